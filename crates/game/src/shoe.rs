//! What a shoe holds, without its order.

use super::Card;

/// How many cards of each value are in a shoe. An infinite shoe never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shoe {
    counts: [u16; 10],
    infinite: bool,
}

impl Shoe {
    /// The cards of this value; for an infinite shoe, those of one deck.
    #[inline]
    pub fn count(&self, card: Card) -> u16 {
        self.counts[card.index()]
    }

    /// All the cards; for an infinite shoe, those of one deck.
    #[inline]
    pub fn cards(&self) -> u16 {
        self.counts.iter().sum()
    }

    /// The chance that the next card has this value.
    pub fn chance(&self, card: Card) -> f64 {
        f64::from(self.count(card)) / f64::from(self.cards().max(1))
    }

    /// Whether dealing leaves the shoe as it was.
    pub fn is_infinite(&self) -> bool {
        self.infinite
    }

    #[doc(hidden)]
    pub fn of_decks(decks: u8) -> Self {
        Self::from_counts(Card::ALL.map(|card| u16::from(decks) * if card == Card::TEN { 16 } else { 4 }))
    }

    #[doc(hidden)]
    pub fn infinite() -> Self {
        Self::of_decks(1).made_infinite()
    }

    pub(crate) fn made_infinite(self) -> Self {
        Self { infinite: true, ..self }
    }

    /// Aces first.
    #[doc(hidden)]
    pub fn from_counts(counts: [u16; 10]) -> Self {
        Self { counts, infinite: false }
    }

    #[doc(hidden)]
    pub fn counts(&self) -> [u16; 10] {
        self.counts
    }

    /// The shoe after dealing `card`, if it holds one.
    #[doc(hidden)]
    pub fn without(mut self, card: Card) -> Option<Self> {
        let count = &mut self.counts[card.index()];
        *count = count.checked_sub((!self.infinite).into())?;
        Some(self)
    }

    /// Takes out a card that the shoe is known to hold.
    #[inline]
    #[doc(hidden)]
    pub fn remove(&mut self, card: Card) {
        let count = &mut self.counts[card.index()];
        *count = count.saturating_sub((!self.infinite).into());
    }

    /// The shoe after dealing all of `cards`, if it holds them.
    #[doc(hidden)]
    pub fn without_all(self, cards: impl IntoIterator<Item = Card>) -> Option<Self> {
        cards.into_iter().try_fold(self, Self::without)
    }
}
