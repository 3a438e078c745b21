//! A blackjack hand and its total.

use super::Card;

/// The cards of one hand, without their order, in one word, so that taking a card is one addition.
/// From the top: the total with every ace as 1, the number of cards, and how many of each value, aces lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Hand(u64);

/// Enough for the 21 aces that a hand can hold.
const BITS: usize = 5;
const MASK: u64 = (1 << BITS) - 1;
const LEN_AT: usize = 10 * BITS;
const HARD_AT: usize = 56;

/// The hand of one card, by its value.
const SINGLE: [u64; 16] = {
    let (mut hands, mut value) = ([0; 16], 1);
    while value <= 10 {
        hands[value] = (value as u64) << HARD_AT | 1 << LEN_AT | 1 << (BITS * (value - 1));
        value += 1;
    }
    hands
};

impl Hand {
    pub const NATURAL: Self = Self(SINGLE[1] + SINGLE[10]);

    /// The cards must not go on past a bust.
    #[inline]
    pub fn of(cards: &[Card]) -> Self {
        cards.iter().fold(Self::default(), |hand, &card| hand.with(card))
    }

    #[must_use]
    #[inline]
    pub fn with(self, card: Card) -> Self {
        Self(self.0 + SINGLE[usize::from(card.value()) % SINGLE.len()])
    }

    #[inline]
    pub fn len(self) -> usize {
        (self.0 >> LEN_AT & MASK) as usize
    }

    #[inline]
    pub fn count(self, card: Card) -> u8 {
        (self.0 >> (BITS * card.index()) & MASK) as u8
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether all of `part` is among these cards.
    #[inline]
    pub fn holds(self, part: Self) -> bool {
        Card::ALL.into_iter().all(|card| part.count(card) <= self.count(card))
    }

    /// The cards, lowest first.
    #[inline]
    pub fn cards(self) -> impl Iterator<Item = Card> {
        Card::ALL.into_iter().flat_map(move |card| std::iter::repeat_n(card, self.count(card).into()))
    }

    /// A number that differs for every set of cards.
    #[inline]
    pub fn key(self) -> u64 {
        self.0 & ((1 << LEN_AT) - 1)
    }

    #[inline]
    pub fn hard_total(self) -> u8 {
        (self.0 >> HARD_AT) as u8
    }

    /// Whether an ace counts as 11.
    #[inline]
    pub fn is_soft(self) -> bool {
        (self.count(Card::ACE) != 0) & (self.hard_total() <= 11)
    }

    #[inline]
    pub fn total(self) -> u8 {
        self.hard_total() + std::hint::select_unpredictable(self.is_soft(), 10, 0)
    }

    #[inline]
    pub fn is_bust(self) -> bool {
        self.hard_total() > 21
    }

    /// Two cards that make 21: a natural, unless they follow a split.
    #[inline]
    pub fn is_two_card_21(self) -> bool {
        self == Self::NATURAL
    }

    #[inline]
    pub fn is_pair(self) -> bool {
        self.0 == 2 * SINGLE[usize::from(self.hard_total() / 2) % SINGLE.len()] && self.0 != 0
    }

    /// The value of the cards, if they are two alike.
    #[inline]
    pub fn pair(self) -> Option<Card> {
        self.is_pair().then(|| Card::of(self.hard_total() / 2))
    }
}
