//! Cards as poker sees them: thirteen ranks, four suits, and jokers.

use std::fmt;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use cutcard_input::{Node, Result, Source, printable};

pub(super) const RANKS: usize = 13;
pub(super) const SUITS: usize = 4;

/// From the deuce up to the ace.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, schemars::JsonSchema,
)]
#[serde(into = "String", try_from = "String")]
pub struct Rank(u8);

impl Rank {
    pub const TWO: Self = Self(0);
    pub const SIX: Self = Self(4);
    pub const TEN: Self = Self(8);
    pub const ACE: Self = Self(12);

    const LETTERS: &str = "23456789TJQKA";
    const NAMES: [&str; RANKS] = [
        "deuce", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king",
        "ace",
    ];
    pub(super) const CHOICES: &str = "ranks are 2 to 9, T or 10, J, Q, K and A";

    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (0..RANKS as u8).map(Self)
    }

    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    /// Its place in a set of ranks.
    pub(super) fn bit(self) -> u16 {
        1 << self.0
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self.index()]
    }

    pub fn plural(self) -> String {
        format!("{}{}", self.name(), if self == Self::SIX { "es" } else { "s" })
    }

    /// Reads `J`, `j`, `10`, `jack` or `jacks`.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let text = text.trim().to_lowercase();
        match text.as_str() {
            "10" => Some(Self::TEN),
            "two" | "twos" => Some(Self::TWO),
            _ => Self::all().find(|rank| {
                [&rank.to_string().to_lowercase(), rank.name(), &rank.plural()].contains(&&*text)
            }),
        }
    }

    /// Reads ranks typed as `A,K`, `a k`, `AK` or `ace-king`.
    pub(super) fn parse_all(text: &str) -> Option<Vec<Self>> {
        let mut ranks = Vec::new();
        for word in text.replace("10", "T").split(is_gap).filter(|word| !word.is_empty()) {
            match Self::parse(word) {
                Some(rank) => ranks.push(rank),
                None => {
                    for letter in word.chars() {
                        ranks.push(Self::parse(&letter.to_string())?);
                    }
                }
            }
        }
        Some(ranks).filter(|ranks| !ranks.is_empty())
    }

    pub fn read(node: &Node) -> Result<Self> {
        let rank = node.name().ok().and_then(|text| Self::parse(&text));
        rank.ok_or_else(|| node.must_be("one rank").remedy(Self::CHOICES))
    }

    /// One rank or several, highest first.
    pub fn read_all(node: &Node) -> Result<Vec<Self>> {
        let ranks = node.name().ok().and_then(|text| Self::parse_all(&text));
        let mut ranks = ranks.ok_or_else(|| node.must_be("ranks, such as J or A,K").remedy(Self::CHOICES))?;
        ranks.sort_by(|a, b| b.cmp(a));
        Ok(ranks)
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Self::LETTERS[self.index()..=self.index()])
    }
}

impl From<Rank> for String {
    fn from(rank: Rank) -> Self {
        rank.to_string()
    }
}

impl TryFrom<String> for Rank {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Self::parse(&text).ok_or(Self::CHOICES)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PokerCard {
    /// A rank and a suit, which is below `SUITS`.
    Suited(Rank, u8),
    Joker,
}

impl PokerCard {
    const SUIT_MARKS: [&str; SUITS] = ["s♠♤", "h♥♡", "d♦♢", "c♣♧"];
    const JOKER_NAMES: [&str; 5] = ["joker", "jkr", "jk", "x", "*"];

    pub fn rank(self) -> Option<Rank> {
        if let Self::Suited(rank, _) = self { Some(rank) } else { None }
    }

    /// Reads cards typed as `As 10h joker`, `AsTh` or `A♠, T♥`, each with its place in the text.
    pub(crate) fn parse_all(source: &Source) -> Result<Vec<(Self, Range<usize>)>> {
        let text = source.text.to_ascii_lowercase();
        let (mut cards, mut rest) = (Vec::new(), text.trim_start_matches(is_gap));
        while !rest.is_empty() {
            let start = text.len() - rest.len();
            let (card, after) = Self::parse_first(rest).ok_or_else(|| {
                let span = start..start + rest.find(is_gap).unwrap_or(rest.len());
                source
                    .error(span.clone(), format!("unknown card `{}`", printable(&source.text[span])))
                    .remedy("a card is a rank and a suit (s, h, d or c), such as As, 10h or Td, or `joker`")
            })?;
            cards.push((card, start..text.len() - after.len()));
            rest = after.trim_start_matches(is_gap);
        }
        Ok(cards)
    }

    fn parse_first(text: &str) -> Option<(Self, &str)> {
        if let Some(after) = Self::JOKER_NAMES.iter().find_map(|name| text.strip_prefix(name)) {
            return Some((Self::Joker, after));
        }
        let (rank, after) = text.split_at_checked(if text.starts_with("10") { 2 } else { 1 })?;
        let mark = after.chars().next()?;
        let suit = Self::SUIT_MARKS.iter().position(|marks| marks.contains(mark))?;
        Some((Self::Suited(Rank::parse(rank)?, suit as u8), &after[mark.len_utf8()..]))
    }
}

impl fmt::Display for PokerCard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Suited(rank, suit) => write!(f, "{rank}{}", &Self::SUIT_MARKS[usize::from(suit)][..1]),
            Self::Joker => f.write_str("Joker"),
        }
    }
}

/// Phones put a variation selector after a suit's symbol.
fn is_gap(letter: char) -> bool {
    letter.is_whitespace() || ",;-\u{fe0e}\u{fe0f}".contains(letter)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn typed(text: &str) -> Result<String> {
        let cards = PokerCard::parse_all(&Source::typed("--hand", text))?;
        Ok(cards.iter().map(|(card, _)| format!("{card} ")).collect())
    }

    #[test]
    fn cards_are_read_as_people_type_them() {
        for text in ["As Th Joker 2c", "as,10H,JK,2C", "AsThX2c", " A♠\u{fe0f} 10♥ * 2♣ "] {
            assert_eq!(typed(text).unwrap(), "As Th Joker 2c ");
        }
        for text in ["A", "1s", "Az", "♠A", "As K", "é"] {
            assert!(typed(text).is_err(), "{text}");
        }
    }

    #[test]
    fn ranks_are_read_as_people_type_them() {
        for text in ["A,T", "a 10", "A10", "ace-ten", "Aces, tens"] {
            assert_eq!(Rank::parse_all(text).unwrap(), [Rank::ACE, Rank::TEN]);
        }
        for text in ["", "1", "11", "As", "joker"] {
            assert_eq!(Rank::parse_all(text), None, "{text}");
        }
    }
}
