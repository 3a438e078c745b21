//! The categories of poker hands.

use serde::{Deserialize, Serialize};

/// From the highest down, as they rank with a full deck.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Category {
    FiveOfAKind,
    RoyalFlush,
    /// Royal flushes apart.
    StraightFlush,
    FourOfAKind,
    FullHouse,
    Flush,
    Straight,
    ThreeOfAKind,
    TwoPair,
    OnePair,
    HighCard,
}

impl Category {
    pub const ALL: [Self; 11] = [
        Self::FiveOfAKind,
        Self::RoyalFlush,
        Self::StraightFlush,
        Self::FourOfAKind,
        Self::FullHouse,
        Self::Flush,
        Self::Straight,
        Self::ThreeOfAKind,
        Self::TwoPair,
        Self::OnePair,
        Self::HighCard,
    ];

    /// Its name in JSON and in pay tables.
    pub const fn key(self) -> &'static str {
        match self {
            Self::FiveOfAKind => "five-of-a-kind",
            Self::RoyalFlush => "royal-flush",
            Self::StraightFlush => "straight-flush",
            Self::FourOfAKind => "four-of-a-kind",
            Self::FullHouse => "full-house",
            Self::Flush => "flush",
            Self::Straight => "straight",
            Self::ThreeOfAKind => "three-of-a-kind",
            Self::TwoPair => "two-pair",
            Self::OnePair => "one-pair",
            Self::HighCard => "high-card",
        }
    }

    /// Its name in a sentence.
    pub fn words(self) -> String {
        self.key().replace('-', " ")
    }
}
