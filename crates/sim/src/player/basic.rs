//! Basic strategy, as other players and a stand-in play it.

use cutcard_game::{Action, Chart, Policy, Rules, Table, Turn};
use cutcard_solver::best_chart;

pub struct Basic {
    /// The chart's plain rows, which are all of it in a classic game.
    pub table: Table,
    chart: Chart,
    is_plain: bool,
    rules: Rules,
}

impl Basic {
    pub(super) fn new(rules: &Rules) -> Self {
        let chart = best_chart(rules);
        Self { table: Table::from_chart(&chart, rules), is_plain: chart.is_plain(), chart, rules: *rules }
    }

    /// The table does not know that an early surrender is no longer on offer after the peek.
    #[inline(always)]
    pub fn decide(&self, turn: &Turn<'_>) -> Action {
        let tabled = Some(self.table.decide(turn)).filter(|&action| self.is_plain && turn.can(action));
        // With a copy here, the usual case need not write the turn to memory.
        tabled.unwrap_or_else(|| self.chart.decide(&turn.clone(), &self.rules))
    }
}
