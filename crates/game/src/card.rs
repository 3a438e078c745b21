//! A card as blackjack sees it: a value, with no suit.

use std::fmt;
use std::ops::Range;

/// A card's value, from ace (1) to ten. Jacks, queens and kings are tens.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(Value);

/// An enum, so that the compiler knows that a card's index needs no bounds check.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
enum Value {
    Ace = 1,
    Two,
    Three,
    Four,
    Five,
    Six,
    Seven,
    Eight,
    Nine,
    Ten,
}

impl Card {
    /// The ace.
    pub const ACE: Self = Self(Value::Ace);
    /// A ten, jack, queen or king.
    pub const TEN: Self = Self(Value::Ten);
    /// Every value, ace first.
    pub const ALL: [Self; 10] = Self::each([1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
    /// Every value in the order of a chart's columns, ace last.
    #[doc(hidden)]
    pub const COLUMNS: [Self; 10] = Self::each([2, 3, 4, 5, 6, 7, 8, 9, 10, 1]);

    /// The card worth `value`, if that is from 1 to 10.
    #[inline]
    pub const fn new(value: u8) -> Option<Self> {
        Some(Self(match value {
            1 => Value::Ace,
            2 => Value::Two,
            3 => Value::Three,
            4 => Value::Four,
            5 => Value::Five,
            6 => Value::Six,
            7 => Value::Seven,
            8 => Value::Eight,
            9 => Value::Nine,
            10 => Value::Ten,
            _ => return None,
        }))
    }

    /// From 1 for an ace to 10.
    pub const fn value(self) -> u8 {
        self.0 as u8
    }

    /// For a value that is known to be from 1 to 10.
    #[doc(hidden)]
    #[inline]
    pub const fn of(value: u8) -> Self {
        Self::new(value).expect("a card is worth from 1 to 10")
    }

    /// Its place in [`Card::ALL`].
    #[doc(hidden)]
    pub const fn index(self) -> usize {
        self.0 as usize - 1
    }

    /// Whether one more card can make this one a natural.
    #[doc(hidden)]
    pub const fn can_make_natural(self) -> bool {
        matches!(self.0, Value::Ace | Value::Ten)
    }

    /// Reads one card: `A`, `2` to `10`, `T`, `J`, `Q` or `K`, in either case.
    #[doc(hidden)]
    pub fn parse(text: &str) -> Option<Self> {
        match text.trim().to_ascii_uppercase().as_bytes() {
            b"A" => Some(Self::ACE),
            b"10" | b"T" | b"J" | b"Q" | b"K" => Some(Self::TEN),
            [digit @ b'2'..=b'9'] => Self::new(digit - b'0'),
            _ => None,
        }
    }

    /// Reads cards typed as `A7`, `A,7`, `a 7` or `10 K`. The error is the place of a word that is no card.
    #[doc(hidden)]
    pub fn parse_all(text: &str) -> Result<Vec<Self>, Range<usize>> {
        let is_gap = |letter: char| letter.is_whitespace() || ",;-".contains(letter);
        let (mut cards, mut rest) = (Vec::new(), text.trim_start_matches(is_gap));
        while let Some(first) = rest.chars().next() {
            let (word, after) = rest.split_at(if rest.starts_with("10") { 2 } else { first.len_utf8() });
            cards.push(Self::parse(word).ok_or_else(|| {
                let (start, unknown) = (text.len() - rest.len(), rest.split(is_gap).next().unwrap_or(word));
                start..start + unknown.len()
            })?);
            rest = after.trim_start_matches(is_gap);
        }
        Ok(cards)
    }

    const fn each(values: [u8; 10]) -> [Self; 10] {
        let (mut cards, mut index) = ([Self::ACE; 10], 0);
        while index < values.len() {
            cards[index] = Self::of(values[index]);
            index += 1;
        }
        cards
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["A", "2", "3", "4", "5", "6", "7", "8", "9", "T"][self.index()])
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cards_are_read_as_people_type_them() {
        for text in ["A7T", "A,7,10", "a 7 k", " A, 7, Q ", "a710"] {
            assert_eq!(Card::parse_all(text).unwrap(), [Card::ACE, Card::of(7), Card::TEN]);
        }
        for text in ["A 1", "11", "X", "7♠", "0"] {
            assert!(Card::parse_all(text).is_err(), "{text}");
        }
    }
}
