//! A shoe whose cards come in a given order.

use super::CardSource;
use crate::{Card, Shoe};

pub struct Stack<'a> {
    cards: &'a [Card],
    unseen: Shoe,
}

impl<'a> Stack<'a> {
    /// `cards` are the top of `shoe`.
    pub fn new(cards: &'a [Card], shoe: Shoe) -> Self {
        Self { cards, unseen: shoe }
    }

    /// The cards not yet drawn.
    pub fn left(&self) -> &'a [Card] {
        self.cards
    }
}

impl CardSource for Stack<'_> {
    fn draw(&mut self) -> Option<Card> {
        self.cards.split_off_first().copied()
    }

    fn show(&mut self, card: Card) {
        self.unseen.remove(card);
    }

    fn unseen(&self) -> &Shoe {
        &self.unseen
    }
}
