//! The values that rules take, and how each is read and written.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::declare::{Written, read_written, written_as};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Decks {
    Finite(u8),
    Infinite,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Shuffle {
    CutCard,
    EveryRound,
}

/// How much of the shoe lies in front of the cut card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Penetration {
    /// A share in billionths, so that the cut is rounded exactly.
    Billionths(u32),
    Cards(u16),
}

/// A natural wins `win` for each `stake`, in lowest terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Payout {
    pub win: u32,
    pub stake: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum HoleCard {
    Peek,
    None,
    NoneOriginalBets,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Double {
    Any,
    #[serde(rename = "9-11")]
    NineToEleven,
    #[serde(rename = "10-11")]
    TenOrEleven,
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Surrender {
    None,
    Late,
    Early,
    EarlyNotAce,
}

impl Serialize for Decks {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Finite(decks) => serializer.serialize_u8(*decks),
            Self::Infinite => serializer.serialize_str("infinite"),
        }
    }
}

impl<'de> Deserialize<'de> for Decks {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_written(deserializer, "from 1 to 32, or \"infinite\"", |decks| {
            if decks.is("infinite") { Some(Self::Infinite) } else { decks.whole(1, 32).map(Self::Finite) }
        })
    }
}

written_as!(Decks, { "anyOf": [{ "type": "integer", "minimum": 1, "maximum": 32 }, { "enum": ["infinite"] }] });

impl Penetration {
    const WHOLE: u32 = 1_000_000_000;

    pub fn of_share(share: f64) -> Self {
        Self::Billionths((share * f64::from(Self::WHOLE)).round() as u32)
    }

    /// The cards in front of the cut card, in a shoe of so many.
    #[doc(hidden)]
    pub fn cut(self, cards: u16) -> usize {
        let whole = u64::from(Self::WHOLE);
        match self {
            Self::Billionths(share) => ((u64::from(share) * u64::from(cards) + whole / 2) / whole) as usize,
            Self::Cards(cut) => cut.into(),
        }
    }
}

impl fmt::Display for Penetration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            // A fraction such as 5/6 is shown to two decimals.
            Self::Billionths(share) if share % 1000 != 0 => write!(f, "{:.2}%", f64::from(share) / 1e7),
            Self::Billionths(share) => write!(f, "{}%", f64::from(share) / 1e7),
            Self::Cards(cards) => write!(f, "{cards} cards"),
        }
    }
}

impl Serialize for Penetration {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Billionths(share) => serializer.serialize_f64(f64::from(share) / f64::from(Self::WHOLE)),
            Self::Cards(_) => serializer.collect_str(self),
        }
    }
}

impl<'de> Deserialize<'de> for Penetration {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let wanted = "above 0 and at most 1, written as 0.75 or \"75%\", \"4.5/6\" or \"234 cards\"";
        let share = |share: f64| (share > 0.0 && share <= 1.0).then(|| Self::of_share(share));
        read_written(deserializer, wanted, |written| match written {
            Written::Number(number) => share(number),
            Written::Text(text) => match text.strip_suffix("cards") {
                Some(cards) => cards.trim().parse().ok().filter(|&cards| cards > 0).map(Self::Cards),
                None => share(quotient(text.trim_end_matches("decks"), &['/'])?),
            },
        })
    }
}

written_as!(Penetration, {
    "anyOf": [
        { "type": "number", "exclusiveMinimum": 0, "maximum": 1 },
        { "type": "string", "pattern": "^ *([0-9.]+ */ *[0-9.]+( *decks)?|[0-9]+ *cards) *$" },
    ]
});

impl Payout {
    const MOST: f64 = 100.0;
    const FINEST_STAKE: u32 = 1_000_000;

    /// Reads a ratio or a number as the exact ratio that it stands for, so that results can be summed in integers.
    pub(super) fn read(written: Written<'_>) -> Option<Self> {
        let pays = match written {
            Written::Number(pays) => pays,
            Written::Text(text) => {
                quotient(&text.replace(['-', '_'], " ").replace(" to ", ":"), &[':', '/'])?
            }
        };
        let fits = (1.0 / f64::from(Self::FINEST_STAKE)..=Self::MOST).contains(&pays);
        let wins = (1..=Self::FINEST_STAKE).map(|stake| (pays * f64::from(stake), stake));
        let (win, stake) =
            wins.take_while(|_| fits).find(|(win, _)| (win - win.round()).abs() <= win * 1e-14)?;
        Some(Self::new(win.round() as u32, stake))
    }

    pub fn new(win: u32, stake: u32) -> Self {
        let (mut divisor, mut rest) = (win, stake);
        while rest != 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        Self { win: win / divisor, stake: stake / divisor }
    }

    pub fn value(self) -> f64 {
        f64::from(self.win) / f64::from(self.stake)
    }

    /// A bet is so many ticks that half of it and a natural's winnings are both whole.
    #[inline]
    #[doc(hidden)]
    pub fn ticks_per_bet(self) -> i64 {
        2 * i64::from(self.stake)
    }

    /// The ticks in so many half bets and paid naturals.
    #[inline]
    #[doc(hidden)]
    pub fn ticks(self, halves: i64, naturals: i64) -> i128 {
        i128::from(halves) * i128::from(self.stake) + i128::from(naturals) * 2 * i128::from(self.win)
    }
}

impl fmt::Display for Payout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.win, self.stake)
    }
}

impl Serialize for Payout {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Payout {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let wanted = "a ratio such as \"3:2\" or a number with at most six decimals, above 0 and at most 100";
        read_written(deserializer, wanted, Self::read)
    }
}

written_as!(Payout, {
    "examples": ["3:2", "6:5"],
    "anyOf": [
        { "type": "string", "pattern": "^ *[0-9.]+ ?(:|/| [Tt][Oo] ) ?[0-9.]+ *$" },
        { "type": "number", "exclusiveMinimum": 0, "maximum": 100 },
    ]
});

/// The first of two positive numbers over the second.
fn quotient(text: &str, separators: &[char]) -> Option<f64> {
    let positive = |text: &str| text.trim().parse::<f64>().ok().filter(|&number| number > 0.0);
    let (top, bottom) = text.split_once(separators)?;
    Some(positive(top)? / positive(bottom)?)
}
