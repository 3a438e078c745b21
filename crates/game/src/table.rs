//! A policy of totals, written out in full for one set of rules.

use super::{Action, Actions, Chart, Play, Policy, Row, Rules, Stage, Turn};
use crate::{Card, Forbidden, Hand};

/// The action for every stage, row and up card. Turns that the rules never bring up hold `Stand`,
/// so two policies that play alike have equal tables.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Table([[[Action; 10]; Row::COUNT]; Stage::ALL.len()]);

impl Table {
    /// Asks the policy about every turn. `None` if it looks at more than a table can hold, or chooses by chance.
    pub fn of(policy: &dyn Policy, rules: &Rules) -> Result<Option<Self>, Forbidden> {
        let mut table = Self([[[Action::Stand; 10]; Row::COUNT]; Stage::ALL.len()]);
        let full = rules.full_shoe();
        for (stage, row, up, hand, legal) in Self::turns(rules) {
            let unseen = full.without_all(hand.cards().chain([up])).unwrap_or(full);
            let turn = Turn::new(hand, up, stage, legal, &unseen);
            let Some(action) = policy.chances(&turn).certain().filter(|_| !turn.looked_closer()) else {
                return Ok(None);
            };
            table.0[stage as usize][row.index()][up.index()] = turn.check(action)?;
        }
        Ok(Some(table))
    }

    pub fn from_chart(chart: &Chart, rules: &Rules) -> Self {
        let table = Self::of(&|turn: &Turn<'_>| chart.decide(turn, rules), rules);
        table.ok().flatten().expect("a chart reads only totals and picks only legal actions")
    }

    /// Every turn that the rules bring up, with a hand that stands for its row and what is legal on it.
    pub fn turns(rules: &Rules) -> impl Iterator<Item = (Stage, Row, Card, Hand, Actions)> {
        let rows = Stage::ALL.into_iter().flat_map(|stage| Row::all().map(move |row| (stage, row)));
        let hands = rows.filter_map(|(stage, row)| Some((stage, row, example(stage, row)?)));
        hands.filter(|&(stage, ..)| stage != Stage::AfterSplit || rules.max_hands > 1).flat_map(
            move |(stage, row, hand)| {
                Card::ALL.into_iter().filter_map(move |up| {
                    // Soft 12 can only be two aces; other soft totals also come from splitting another card.
                    let split = if row.as_total() == Row::Soft(12) { Card::ACE } else { Card::TEN };
                    let legal = match stage {
                        Stage::AfterSplit => rules.legal(hand, up, Some(split), 2),
                        _ => rules.legal(hand, up, None, 1),
                    };
                    let legal = match row {
                        Row::Pair(_) => legal.contains(Action::Split).then_some(legal)?,
                        _ => legal.without(Action::Split),
                    };
                    (legal != Actions::only(Action::Stand)).then_some((stage, row, up, hand, legal))
                })
            },
        )
    }

    #[inline]
    pub fn action(&self, stage: Stage, row: Row, up: Card) -> Action {
        self.0[stage as usize][row.index()][up.index()]
    }

    /// The nearest chart: the opening play, with the play on more cards as its fallback.
    pub fn to_chart(&self, rules: &Rules) -> Chart {
        Chart::from_fn(|row, up| {
            let own_row = if rules.max_hands > 1 { row } else { row.as_total() };
            let later =
                if example(Stage::Drawn, row.as_total()).is_some() { Stage::Drawn } else { Stage::Opening };
            let hits = self.action(later, row.as_total(), up) != Action::Stand;
            match self.action(Stage::Opening, own_row, up) {
                Action::Stand => Play::Stand,
                Action::Hit => Play::Hit,
                Action::Split => Play::Split,
                Action::Double if hits => Play::DoubleOrHit,
                Action::Double => Play::DoubleOrStand,
                Action::Surrender if self.action(Stage::AfterSplit, row, up) == Action::Split => {
                    Play::SurrenderOrSplit
                }
                Action::Surrender if hits => Play::SurrenderOrHit,
                Action::Surrender => Play::SurrenderOrStand,
            }
        })
    }
}

impl Policy for Table {
    #[inline]
    fn decide(&self, turn: &Turn<'_>) -> Action {
        self.0[turn.stage() as usize][turn.row_index()][turn.up().index()]
    }
}

/// A hand of this row at this stage, if one ever needs a decision.
fn example(stage: Stage, row: Row) -> Option<Hand> {
    let hand = |values: &[u8]| values.iter().fold(Hand::default(), |hand, &value| hand.with(Card::of(value)));
    Some(match (stage, row) {
        (_, Row::Hard(21) | Row::Soft(21))
        | (Stage::Drawn, Row::Pair(_) | Row::Hard(..6) | Row::Soft(12)) => return None,
        (Stage::Drawn, Row::Hard(total)) => hand(&[2, (total - 2) / 2, (total - 1) / 2]),
        (Stage::Drawn, Row::Soft(total)) => hand(&[1, 1, total - 12]),
        (_, Row::Hard(total)) => hand(&[total / 2, total.div_ceil(2)]),
        (_, Row::Soft(total)) => hand(&[1, total - 11]),
        (_, Row::Pair(card)) => Hand::of(&[card, card]),
    })
}
