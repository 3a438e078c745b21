//! Basic strategy, as other players and a stand-in play it.

use cutcard_game::{Action, Chart, Policy, Rules, Table, Turn};
use cutcard_solver::best_chart;

pub struct Basic {
    /// The chart's plain rows, which are all of it in a classic game.
    pub table: Table,
    /// The whole chart, if it has more.
    chart: Option<Chart>,
    rules: Rules,
}

impl Basic {
    pub(super) fn new(rules: &Rules) -> Self {
        let chart = best_chart(rules);
        Self {
            table: Table::from_chart(&chart, rules),
            chart: (!chart.is_plain()).then_some(chart),
            rules: *rules,
        }
    }

    #[inline]
    pub fn decide(&self, turn: &Turn<'_>) -> Action {
        self.chart.as_ref().map_or_else(|| self.table.decide(turn), |chart| chart.decide(turn, &self.rules))
    }
}
