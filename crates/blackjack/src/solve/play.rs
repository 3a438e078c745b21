//! Solving one cell of a plan.

use std::sync::Arc;

use super::Solution;
use super::own::{nearest_chart, value_at_zero};
use crate::PlanCell;
use cutcard_game::{Chart, Decks, Rules, Table};
use cutcard_input::{Error, MAX_CELLS, Result};
use cutcard_solver::{ByHand, Departure, Memo, Value, best_chart, chart_value, table_value};
use cutcard_strategy::{Knowledge, PolicyKind, Strategy};

const BY_SHOE: &str = "the figure is that of play by the exact hand (expected-value:hand). Play by the shoe \
    differs from that once other hands' cards are seen, and gains most deep in a shoe: only a simulation \
    can measure it.";
const COUNT_PLAYS: &str = "the figure is that of its play without deviations or insurance, at a flat bet. It \
    says nothing of what counting gains: only a simulation can measure that.";
const AT_ZERO: &str = "the figure is that of its play at a count of 0, at a flat bet. It says nothing of what \
    counting gains: only a simulation can measure that.";
const BETS: &str = "the figure is for a bet of 1 on one spot. It says nothing of what the strategy's own bets \
    win: only a simulation can measure that.";
const SIDE_BETS: &str = "the figure leaves out its side bets, which `cutcard side-bet` values exactly.";

/// Solves each different play of each different game once.
pub(super) struct Solver {
    tables: Memo<(Rules, Table), Value>,
    hands: Memo<Rules, (Value, Vec<String>)>,
}

impl Solver {
    pub fn new() -> Self {
        Self { tables: Memo::new(MAX_CELLS), hands: Memo::new(MAX_CELLS) }
    }

    /// The solution's `chart` is left for the caller to number.
    pub fn solve(&self, cell: &PlanCell) -> Result<(Solution, Arc<Chart>)> {
        let (strategy, rules) = (&cell.strategy, cell.game.rules.off_the_top());
        let (mut unsolved, mut chart_is_nearest) = (unsolved(strategy, &cell.game.rules), false);
        let (value, chart, exceptions) = match &strategy.policy {
            PolicyKind::ExpectedValue { knowledge: Knowledge::Hand | Knowledge::Shoe } => {
                let (value, exceptions) = self.hands.get(rules, || by_hand(&rules));
                (value, Arc::new(best_chart(&rules)), Some(exceptions))
            }
            policy => match policy.chart(&rules) {
                Some(chart) => (chart_value(&rules, &chart), chart, None),
                None => {
                    let policy = policy.for_rules(&rules);
                    if let Some(table) = Table::of(&*policy, &rules).map_err(cutcard_strategy::explain)? {
                        let value = self.tables.get((rules, table.clone()), || table_value(&rules, &table));
                        (value, Arc::new(table.to_chart(&rules)), None)
                    } else {
                        let (value, reads_count) = value_at_zero(&*policy, &rules)?;
                        unsolved.extend((reads_count && strategy.count.is_some()).then_some(AT_ZERO));
                        chart_is_nearest = true;
                        (value, Arc::new(nearest_chart(&*policy, &rules)), None)
                    }
                }
            },
        };
        let outcomes = value.outcomes.filter(|_| unsolved.is_empty());
        let bets_vary = strategy.bet != Default::default();
        let notes = unsolved.iter().copied().chain((bets_vary && unsolved.is_empty()).then_some(BETS));
        let solution = Solution {
            strategy: strategy.name.clone(),
            parameters: cell.parameters.clone(),
            ev: value.ev,
            win: outcomes.map(|outcomes| outcomes.win),
            draw: outcomes.map(|outcomes| outcomes.draw),
            loss: outcomes.map(|outcomes| outcomes.loss),
            sd: outcomes.map(|outcomes| outcomes.sd),
            exact: unsolved.is_empty(),
            note: notes.map(str::to_owned).reduce(|first, second| format!("{first} Also, {second}")),
            chart: 0,
            exceptions,
            chart_is_nearest,
        };
        Ok((solution, chart))
    }
}

pub(super) fn table_of(policy: &PolicyKind, rules: &Rules) -> Result<Table> {
    Table::of(&*policy.for_rules(rules), rules)
        .map_err(cutcard_strategy::explain)?
        .ok_or_else(|| Error::input("the policy looks past the total"))
}

fn by_hand(rules: &Rules) -> (Value, Vec<String>) {
    let policy = ByHand::of(rules);
    let departures = policy.departures(rules, &best_chart(rules).under(rules));
    let exceptions = departures.into_iter().map(|Departure { hand, up, action }| {
        let suits = hand.suits.map(|suit| suit.map_or("", |suit| &suit.name()[..1]));
        let cards: Vec<String> =
            hand.cards.cards().zip(suits).map(|(card, suit)| format!("{card}{suit}")).collect();
        format!("{} v {up}: {action}", cards.join(","))
    });
    (policy.value(), exceptions.collect())
}

/// The parts of a strategy's play that the solver leaves out.
fn unsolved(strategy: &Strategy, rules: &Rules) -> Vec<&'static str> {
    let sees_other_hands = rules.max_hands > 1 || rules.other_players > 0 || strategy.bet.spots.most() > 1;
    let by_shoe = matches!(strategy.policy, PolicyKind::ExpectedValue { knowledge: Knowledge::Shoe })
        && rules.decks != Decks::Infinite
        && sees_other_hands;
    let count_plays = strategy
        .count
        .as_ref()
        .is_some_and(|count| count.insurance.is_some() || !count.deviations.is_empty());
    let side_bets = (!strategy.side_bets.is_empty()).then_some(SIDE_BETS);
    [by_shoe.then_some(BY_SHOE), count_plays.then_some(COUNT_PLAYS), side_bets]
        .into_iter()
        .flatten()
        .collect()
}
