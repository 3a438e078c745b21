//! A card as it is printed, for the bets and bonuses that look past its value.

use std::fmt;

use crate::Card;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Suit {
    Spades,
    Hearts,
    Diamonds,
    Clubs,
}

impl Suit {
    pub const ALL: [Self; 4] = [Self::Spades, Self::Hearts, Self::Diamonds, Self::Clubs];

    pub fn is_red(self) -> bool {
        matches!(self, Self::Hearts | Self::Diamonds)
    }

    pub fn name(self) -> &'static str {
        ["spades", "hearts", "diamonds", "clubs"][self as usize]
    }

    /// Reads `s`, `h`, `d` or `c` in either case, or the suit's symbol.
    pub fn parse(letter: char) -> Option<Self> {
        let spellings = ["sS♠♤", "hH♥♡", "dD♦♢", "cC♣♧"];
        Self::ALL.into_iter().find(|&suit| spellings[suit as usize].contains(letter))
    }
}

/// One of the 52 cards of a deck.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Face(u8);

impl Face {
    pub const COUNT: usize = 52;
    const RANKS: [char; 13] = ['A', '2', '3', '4', '5', '6', '7', '8', '9', 'T', 'J', 'Q', 'K'];

    /// Aces first, and each rank in the order of [`Suit::ALL`].
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..Self::COUNT as u8).map(Self)
    }

    /// `rank` is from 1 for an ace to 13 for a king.
    pub const fn new(rank: u8, suit: Suit) -> Self {
        debug_assert!(matches!(rank, 1..=13));
        Self(4 * (rank - 1) + suit as u8)
    }

    /// The one with this [`Face::index`].
    #[doc(hidden)]
    #[inline(always)]
    pub const fn at(index: u8) -> Self {
        debug_assert!((index as usize) < Self::COUNT);
        Self(index)
    }

    /// Its place in [`Face::all`].
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub const fn rank(self) -> u8 {
        self.0 / 4 + 1
    }

    #[inline]
    pub const fn suit(self) -> Suit {
        match self.0 % 4 {
            0 => Suit::Spades,
            1 => Suit::Hearts,
            2 => Suit::Diamonds,
            _ => Suit::Clubs,
        }
    }

    pub fn card(self) -> Card {
        Card::of(self.rank().min(10))
    }

    /// Reads a rank: `A`, `2` to `10`, `T`, `J`, `Q` or `K`, in either case.
    pub fn parse_rank(text: &str) -> Option<u8> {
        let text = text.trim().to_ascii_uppercase().replace("10", "T");
        (1..).zip(Self::RANKS).find(|&(_, letter)| text.chars().eq([letter])).map(|(rank, _)| rank)
    }

    /// Reads a rank and a suit, such as `Qh` or `10♠`.
    pub fn parse(text: &str) -> Option<Self> {
        let (at, suit) = text.trim_end().char_indices().next_back()?;
        Some(Self::new(Self::parse_rank(&text[..at])?, Suit::parse(suit)?))
    }
}

impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", Self::RANKS[usize::from(self.rank()) - 1], &self.suit().name()[..1])
    }
}

impl fmt::Debug for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_face_reads_back_as_it_prints() {
        assert!(Face::all().all(|face| Face::parse(&face.to_string()) == Some(face)));
        assert_eq!(Face::parse("10♥"), Some(Face::new(10, Suit::Hearts)));
        assert_eq!(Face::parse("qS").map(Face::card), Some(Card::TEN));
        assert_eq!(Face::parse("7"), None);
    }
}
