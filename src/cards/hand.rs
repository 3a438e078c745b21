//! A blackjack hand and its total.

use super::Card;

/// The cards of one hand, without their order. Small enough to copy and to use as a key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Hand {
    /// How many of each value, in `BITS` bits each, aces lowest.
    counts: u64,
    /// The total with every ace as 1.
    hard: u8,
    len: u8,
}

/// Enough for the 21 aces that a hand can hold.
const BITS: usize = 5;
const MASK: u64 = (1 << BITS) - 1;

impl Hand {
    /// The cards must not go on past a bust.
    pub fn of(cards: &[Card]) -> Self {
        cards.iter().fold(Self::default(), |hand, &card| hand.with(card))
    }

    #[must_use]
    pub fn with(self, card: Card) -> Self {
        Self {
            counts: self.counts + (1 << (BITS * card.index())),
            hard: self.hard + card.value(),
            len: self.len + 1,
        }
    }

    pub fn len(self) -> usize {
        self.len.into()
    }

    pub fn count(self, card: Card) -> u8 {
        (self.counts >> (BITS * card.index()) & MASK) as u8
    }

    /// The cards, lowest first.
    pub fn cards(self) -> impl Iterator<Item = Card> {
        Card::ALL.into_iter().flat_map(move |card| std::iter::repeat_n(card, self.count(card).into()))
    }

    /// A number that differs for every set of cards.
    pub fn key(self) -> u64 {
        self.counts
    }

    pub fn hard_total(self) -> u8 {
        self.hard
    }

    /// Whether an ace counts as 11.
    pub fn is_soft(self) -> bool {
        (self.counts & MASK != 0) & (self.hard <= 11)
    }

    pub fn total(self) -> u8 {
        self.hard + 10 * u8::from(self.is_soft())
    }

    pub fn is_bust(self) -> bool {
        self.hard > 21
    }

    /// Two cards that make 21: a natural, unless they follow a split.
    pub fn is_two_card_21(self) -> bool {
        self.counts == 1 | 1 << (BITS * Card::TEN.index())
    }

    /// The value of the cards, if they are two alike.
    pub fn pair(self) -> Option<Card> {
        (self.len == 2 && self.counts.is_power_of_two()).then(|| Card::of(self.hard / 2))
    }
}
