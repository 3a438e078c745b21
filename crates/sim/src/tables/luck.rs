//! Adding up a round's luck. For each card that bears on a hand of the player's:
//!
//! ```text
//! luck += worth[card] - sum(worth[value] * chance[value] for each value)
//! ```
//!
//! The chances are those of the cards really left, so each term averages exactly zero. The vectors are of a fixed
//! width and nothing is fused, so every processor gives the same bits.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use super::cards::ShoeCards;
use super::dealer::DealerState;
use super::worth::{ByValue, Worth};

/// By the up card's value, the hole card that makes a natural; 0, which no card has, if none does.
const MAKES_NATURAL: [u8; 16] = [0, 10, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0];

/// The depths of one hand's opening cards.
#[derive(Clone, Copy)]
pub(super) struct OpeningCards {
    pub first: usize,
    pub up: usize,
    pub second: usize,
    /// The hole card, if the game has one.
    pub hole: Option<usize>,
}

/// The engine reports each card here. Cards are named by their depth, and states by their number.
pub(super) trait Luck {
    const IS_MEASURED: bool;

    #[inline(always)]
    fn opening(&mut self, _stand_in: bool, _cards: OpeningCards) {}

    /// The dealer's second card decides so many insurance bets.
    #[inline(always)]
    fn insurance(&mut self, _bets: u8, _depth: usize) {}

    #[inline(always)]
    fn hand_card(&mut self, _state: usize, _depth: usize) {}

    /// The hole card is turned up, when the next card to be drawn is at `depth`.
    #[inline(always)]
    fn hole_card(&mut self, _ending: usize, _showing: DealerState, _cards: OpeningCards, _depth: usize) {}

    #[inline(always)]
    fn dealer_card(&mut self, _ending: usize, _state: DealerState, _depth: usize) {}

    /// The round's luck, after which it starts again from 0.
    #[inline(always)]
    fn take(&mut self) -> f32 {
        0.0
    }
}

pub(super) struct NoLuck;

impl Luck for NoLuck {
    const IS_MEASURED: bool = false;
}

pub(super) struct VectorLuck<'a, S: Simd> {
    worth: &'a Worth,
    cards: &'a ShoeCards,
    /// The worths of the cards that came, and by value, of those that were to be expected.
    came: f32,
    expected: f32x16<S>,
    simd: S,
}

impl<'a, S: Simd> VectorLuck<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, worth: &'a Worth, cards: &'a ShoeCards) -> Self {
        Self { worth, cards, came: 0.0, expected: f32x16::splat(simd, 0.0), simd }
    }

    #[inline(always)]
    fn weighted(&self, worth: &ByValue, depth: usize) -> f32x16<S> {
        f32x16::from_slice(self.simd, &worth.0) * f32x16::from_slice(self.simd, &self.cards.chances(depth).0)
    }

    #[inline(always)]
    fn card(&mut self, worth: &ByValue, depth: usize) {
        self.came += worth.at(self.cards.value(depth));
        self.expected += self.weighted(worth, depth);
    }

    /// Something that is worth `change` if the card at `depth` has this value.
    #[inline(always)]
    fn event(&mut self, change: f32, value: u8, depth: usize) {
        let happened = f32::from(u8::from(self.cards.value(depth) == value));
        self.came += change * (happened - self.cards.chances(depth).at(value));
    }
}

impl<S: Simd> Luck for VectorLuck<'_, S> {
    const IS_MEASURED: bool = true;

    #[inline(always)]
    fn opening(&mut self, stand_in: bool, at: OpeningCards) {
        let (opening, cards) = (&self.worth.openings[usize::from(stand_in)], self.cards);
        let (first, up) = (usize::from(cards.value(at.first)), usize::from(cards.value(at.up)));
        self.card(&opening.first, at.first);
        self.card(&opening.up[first], at.up);
        self.card(&opening.second[first][up], at.second);
        if let Some(hole) = at.hole {
            // The peek tells only whether the hole card makes a natural.
            self.event(opening.natural[first][up].at(cards.value(at.second)), MAKES_NATURAL[up], hole);
        }
    }

    #[inline(always)]
    fn insurance(&mut self, bets: u8, depth: usize) {
        self.event(1.5 * f32::from(bets), 10, depth);
    }

    #[inline(always)]
    fn hand_card(&mut self, state: usize, depth: usize) {
        self.card(&self.worth.hand[state], depth);
    }

    /// No decision has seen it. So of itself and the cards left now, it could equally have been any that the
    /// peek did not rule out. With no cards left, it was certain.
    #[inline(always)]
    fn hole_card(&mut self, ending: usize, showing: DealerState, at: OpeningCards, depth: usize) {
        let (worth, cards) = (&self.worth.dealer[ending][showing.number()], self.cards);
        let Some(hole) = at.hole.filter(|_| depth < cards.len()) else { return };
        let ruled_out = cards.chances(depth).at(MAKES_NATURAL[usize::from(cards.value(at.up))]);
        let (came, share) = (worth.at(cards.value(hole)), cards.share(depth));
        let scale = 1.0 / (1.0 + share - ruled_out);
        self.came += came * (1.0 - share * scale);
        self.expected += self.weighted(worth, depth) * scale;
    }

    #[inline(always)]
    fn dealer_card(&mut self, ending: usize, state: DealerState, depth: usize) {
        self.card(&self.worth.dealer[ending][state.number()], depth);
    }

    #[inline(always)]
    fn take(&mut self) -> f32 {
        let luck = self.came - self.expected.reduce_sum();
        (self.came, self.expected) = (0.0, f32x16::splat(self.simd, 0.0));
        luck
    }
}
