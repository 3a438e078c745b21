//! A policy of totals, written out in full for one set of rules.

use crate::{
    Action, Actions, Bonuses, Card, Chart, Forbidden, Hand, Line, Money, Play, PlayerHand, Policy, Row,
    Rules, Section, Stage, Turn,
};

/// The action for every stage, row and up card. Turns that the rules never bring up hold `Stand`,
/// so two policies that play alike have equal tables.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Table([[[Action; 10]; Row::COUNT]; LAYERS]);

/// One for each stage, and the last for hands of three cards or more that may be doubled.
const LAYERS: usize = 5;

#[inline]
fn layer(stage: Stage, legal: Actions) -> usize {
    if (stage == Stage::Drawn) & legal.contains(Action::Double) { LAYERS - 1 } else { stage as usize }
}

impl Table {
    /// Asks the policy about every turn. `None` if it looks at more than a table can hold, or chooses by chance.
    pub fn of(policy: &dyn Policy, rules: &Rules) -> Result<Option<Self>, Forbidden> {
        let mut table = Self([[[Action::Stand; 10]; Row::COUNT]; LAYERS]);
        let full = rules.full_shoe();
        for (stage, row, up, hand, legal) in Self::turns(rules) {
            let unseen = full.without_all(hand.cards().chain([up])).unwrap_or(full);
            let turn = Turn::new(hand, up, stage, legal, &unseen);
            let Some(action) = policy.chances(&turn).certain().filter(|_| !turn.looked_closer()) else {
                return Ok(None);
            };
            table.0[layer(stage, legal)][row.index()][up.index()] = turn.check(action)?;
        }
        Ok(Some(table))
    }

    /// The table of a chart's plain rows. Only [`Chart::under`] plays the lines that a variant's chart adds.
    pub fn from_chart(chart: &Chart, rules: &Rules) -> Self {
        let table = Self::of(&Chart::from_fn(|row, up| chart.play(row, up)).under(rules), rules);
        table.ok().flatten().expect("a plain chart reads only totals and picks only legal actions")
    }

    /// Every turn that the rules bring up, with a hand that stands for its row and what is legal on it.
    pub fn turns(rules: &Rules) -> impl Iterator<Item = (Stage, Row, Card, Hand, Actions)> + use<> {
        // The hand that stands for a row must not win at once, since the row's other hands may not.
        let rules = Rules { bonuses: Bonuses::NONE, charlie: None, ..*rules };
        let splits = rules.max_hands > 1;
        let kinds = [
            (Stage::Opening, false, true),
            (Stage::AfterSplit, true, splits),
            (Stage::Drawn, false, true),
            (Stage::Drawn, true, splits && rules.double_any_cards && !rules.double_after_split),
            (Stage::Doubled, false, rules.double_rescue),
        ];
        let mut turns = Vec::new();
        for (stage, from_split, _) in kinds.into_iter().filter(|&(.., comes_up)| comes_up) {
            for (row, cards) in Row::all().filter_map(|row| Some((row, example(stage, row)?))) {
                let hand = PlayerHand {
                    from_split,
                    // Soft 12 can only be two aces; other soft totals also come from splitting another card.
                    from_split_aces: from_split && row.as_total() == Row::Soft(12),
                    double: (stage == Stage::Doubled).then_some(Money::Added),
                    ..PlayerHand::of(cards)
                };
                for up in Card::ALL {
                    let legal = rules.choices(&hand, up, 1 + u8::from(from_split));
                    let legal =
                        if matches!(row, Row::Pair(_)) { legal } else { legal.without(Action::Split) };
                    let is_its_row = legal.contains(Action::Split) == matches!(row, Row::Pair(_));
                    if is_its_row && legal != Actions::only(Action::Stand) {
                        turns.push((stage, row, up, cards, legal));
                    }
                }
            }
        }
        turns.into_iter()
    }

    /// At [`Stage::Drawn`], the action of a hand that may not be doubled.
    #[inline]
    pub fn action(&self, stage: Stage, row: Row, up: Card) -> Action {
        self.0[stage as usize][row.index()][up.index()]
    }

    /// The nearest chart: the opening play, with the play on more cards as its fallback.
    pub fn to_chart(&self, rules: &Rules) -> Chart {
        let mut chart = Chart::from_fn(|row, up| self.nearest_play(rules, row, up));
        for row in Line::RESCUE_TOTALS.map(Row::Hard) {
            let plays = Card::ALL.map(|up| match self.action(Stage::Doubled, row, up) {
                Action::Surrender => Play::SurrenderOrStand,
                _ => Play::Stand,
            });
            if plays != [Play::Stand; 10] {
                chart.set_plays(Line::new(Section::Rescue, row), plays);
            }
        }
        chart
    }

    fn nearest_play(&self, rules: &Rules, row: Row, up: Card) -> Play {
        let later = match example(Stage::Drawn, row.as_total()) {
            None => self.action(Stage::Opening, row.as_total(), up),
            Some(_) if rules.double_any_cards => self.0[LAYERS - 1][row.as_total().index()][up.index()],
            Some(_) => self.action(Stage::Drawn, row.as_total(), up),
        };
        let hits = later != Action::Stand;
        let first = match row {
            Row::Hard(21) => later,
            _ => self.action(Stage::Opening, if rules.max_hands > 1 { row } else { row.as_total() }, up),
        };
        match first {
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
    }
}

impl Policy for Table {
    #[inline]
    fn decide(&self, turn: &Turn<'_>) -> Action {
        self.0[layer(turn.stage(), turn.legal())][turn.row_index()][turn.up().index()]
    }
}

/// A hand of this row at this stage, if there is one.
fn example(stage: Stage, row: Row) -> Option<Hand> {
    let hand = |values: &[u8]| values.iter().fold(Hand::default(), |hand, &value| hand.with(Card::of(value)));
    let has_drawn = matches!(stage, Stage::Drawn | Stage::Doubled);
    Some(match (has_drawn, row) {
        (true, Row::Pair(_) | Row::Hard(..6) | Row::Soft(12)) | (false, Row::Hard(21)) => return None,
        (true, Row::Hard(total)) => hand(&[2, (total - 2) / 2, (total - 1) / 2]),
        (true, Row::Soft(total)) => hand(&[1, 1, total - 12]),
        (false, Row::Hard(total)) => hand(&[total / 2, total.div_ceil(2)]),
        (false, Row::Soft(total)) => hand(&[1, total - 11]),
        (false, Row::Pair(card)) => Hand::of(&[card, card]),
    })
}
