//! The policies that look past the total: at the cards held, and at every card seen.

use std::sync::{Arc, LazyLock};

use super::actions::column_before;
use super::best_play::{BestPlay, Preferences};
use super::hands::HANDS;
use super::low_shoe::can_finish;
use super::memo::Memo;
use super::tree::Column;
use super::value::{Sums, Value};
use crate::cards::{Card, Hand, Shoe};
use crate::game::{Action, Policy, Rules, Stage, Turn};

/// The best play for the exact cards held, off the top of a shoe (CDZ-).
#[derive(Debug)]
pub(crate) struct ByHand {
    /// For each up card.
    preferences: Vec<Preferences>,
    value: Value,
}

impl ByHand {
    pub fn of(rules: &Rules) -> Arc<Self> {
        static SOLVED: LazyLock<Memo<Rules, Arc<ByHand>>> = LazyLock::new(|| Memo::new(256));
        SOLVED.get(rules.off_the_top(), || {
            let (preferences, value) = solve(rules, &rules.full_shoe());
            Arc::new(Self { preferences, value })
        })
    }

    /// The first round off a full shoe.
    pub fn value(&self) -> Value {
        self.value
    }

    /// The opening hands that are played otherwise than `other` plays them, each with its up card and action.
    pub fn departures(&self, rules: &Rules, other: &impl Policy) -> Vec<(Hand, Card, Action)> {
        let (shoe, mut departures) = (rules.full_shoe(), Vec::new());
        for hand in HANDS.openings().map(|(id, _)| HANDS.hand(id)).filter(|hand| hand.total() < 21) {
            for up in Card::COLUMNS {
                let turn = Turn::new(hand, up, Stage::Opening, rules.legal(hand, up, None, 1), &shoe);
                let action = self.decide(&turn);
                departures.extend((action != other.decide(&turn)).then_some((hand, up, action)));
            }
        }
        departures
    }
}

impl Policy for ByHand {
    #[inline]
    fn decide(&self, turn: &Turn<'_>) -> Action {
        self.preferences[turn.up().index()].decide(turn)
    }
}

/// A round dealt from `shoe`, which must be able to finish it, with each hand played at its best for that shoe.
pub(super) fn value_by_hand(rules: &Rules, shoe: &Shoe) -> Value {
    solve(rules, shoe).1
}

fn solve(rules: &Rules, shoe: &Shoe) -> (Vec<Preferences>, Value) {
    let (mut preferences, mut sums) = (Vec::new(), Sums::default());
    for (column, chance) in Column::all(rules, shoe) {
        let mut best = BestPlay::of_all(&column);
        sums.add(&mut best.tree, &best.preferences, chance);
        preferences.push(best.preferences);
    }
    (preferences, sums.value())
}

/// The best play given every card seen since the shuffle. It knows the hole card only as one of the unseen.
///
/// A first split is valued as [`ByHand`] would play it from this shoe. A resplit, and a split whose
/// hands might use up the shoe, are valued as two hands with no further split.
#[derive(Clone, Debug)]
pub(crate) struct ByShoe {
    rules: Rules,
    /// For an infinite shoe, and for one so low that the round may end on cards that are shuffled in.
    by_hand: Arc<ByHand>,
}

impl ByShoe {
    pub fn new(rules: &Rules) -> Self {
        Self { rules: *rules, by_hand: ByHand::of(rules) }
    }
}

impl Policy for ByShoe {
    fn decide(&self, turn: &Turn<'_>) -> Action {
        let (hand, up, unseen) = (turn.hand(), turn.up(), turn.unseen());
        let fits = |hand, hands| can_finish(&self.rules, unseen, hand, up, hands);
        if unseen.is_infinite() || !fits(turn.pair().map_or(hand, |card| Hand::of(&[card])), 1) {
            return self.by_hand.decide(turn);
        }
        let resplits = turn.stage() == Stage::Opening && fits(hand, self.rules.max_hands);
        let rules = if resplits { self.rules } else { Rules { max_hands: 2, ..self.rules } };
        let best = BestPlay::of(&column_before(&rules, unseen, hand, up), &[hand], turn.pair());
        best.preferences.best(turn)
    }
}
