//! The cards that come without any effect: the opening hand, and the later draws.

use super::{Time, choose};
use cutcard_stats::combinatorics::BigUint;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Going {
    /// Draws no card on the first turn.
    First,
    Second,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Deal {
    pub hand: usize,
    pub draws: usize,
    /// With it the draws come one a turn. Without, they come together at the start of the only turn.
    pub going: Option<Going>,
}

impl Deal {
    pub fn of_hand(hand: usize) -> Self {
        Self { hand, draws: 0, going: None }
    }

    pub fn seen(self) -> usize {
        self.hand + self.draws
    }

    pub fn turns(self) -> usize {
        self.going.map_or(1, |going| self.draws + usize::from(going == Going::First))
    }

    /// The cards dealt at each stage of the game. Stage 0 is the opening hand, and stage n is turn n.
    pub fn stages(self) -> Vec<usize> {
        let drawn = |turn| match self.going {
            None => self.draws,
            Some(going) => usize::from(turn > 1 || going == Going::Second),
        };
        std::iter::once(self.hand).chain((1..=self.turns()).map(drawn)).collect()
    }

    /// The stage at whose end a count is taken.
    pub fn stage(self, time: Time) -> usize {
        match time {
            Time::Opening => 0,
            Time::Turn(turn) => turn.min(self.turns()),
            Time::End => self.turns(),
        }
    }

    /// How many different deals a deck of this size has.
    pub fn total(self, deck: usize) -> BigUint {
        ways_to_deal(deck, &self.stages())
    }
}

/// The ways to deal batches of these sizes, one after another.
pub(super) fn ways_to_deal(deck: usize, batches: &[usize]) -> BigUint {
    let each = batches.iter().scan(deck, |left, &cards| {
        let ways = choose(*left, cards);
        *left = left.saturating_sub(cards);
        Some(ways)
    });
    each.product()
}
