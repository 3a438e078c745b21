//! Hands that pay more than even money, described as data.

use std::fmt;

use schemars::JsonSchema;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::declare::{OrNone, Written, read_written, written_as};
use crate::{Card, Hand, Payout, Suit};

const MAX_BONUSES: usize = 12;
/// A hand of two cards is still subject to the peek, and so cannot win at once.
const FEWEST_CARDS: usize = 3;

/// A hand earns a bonus if it meets every condition that is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Bonus {
    /// Exactly these cards, in any order, such as "6-7-8". T is any ten-value.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    ranks: Option<Ranks>,
    /// "same" for any one suit, or the suit that every card must be of.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub suits: Option<BonusSuits>,
    /// The hand's total.
    #[serde(default, skip_serializing_if = "Option::is_none", with = "OrNone::<6, 21>")]
    total: Option<u8>,
    /// The fewest cards.
    #[serde(default, skip_serializing_if = "Option::is_none", with = "OrNone::<3, 21>")]
    cards: Option<u8>,
    /// What it wins, such as "3:2".
    pub pays: BonusPay,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum BonusSuits {
    Same,
    Spades,
    Hearts,
    Diamonds,
    Clubs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Ranks(Hand);

/// A pay in hundredths of the bet, which keeps sums of different pays exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BonusPay(u16);

/// A list with room for a fixed number, so that rules can be copied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, JsonSchema)]
#[schemars(with = "Vec<Bonus>")]
pub struct Bonuses([Option<Bonus>; MAX_BONUSES]);

impl Bonus {
    /// Whether a hand that is not bust earns it. `suit` is the one that all its cards share, if there is one.
    pub fn fits(&self, cards: Hand, suit: Option<Suit>) -> bool {
        cards.len() >= self.cards.map_or(FEWEST_CARDS, usize::from)
            && self.ranks.is_none_or(|ranks| ranks.0 == cards)
            && self.total.is_none_or(|total| total == cards.total())
            && self.suits.is_none_or(|wanted| suit.is_some_and(|suit| wanted.allows(suit)))
    }

    /// Whether it asks for a suit that `suit` would satisfy, and these cards could yet grow into it.
    pub(crate) fn may_need(&self, cards: Hand, suit: Suit) -> bool {
        self.suits.is_some_and(|wanted| wanted.allows(suit))
            && self.ranks.is_none_or(|ranks| ranks.0.holds(cards))
            && cards.hard_total() <= self.total.unwrap_or(21)
    }

    /// Whether it names ranks that these cards are, or could grow into.
    pub(crate) fn may_need_ranks(&self, cards: Hand) -> bool {
        self.ranks.is_some_and(|ranks| ranks.0.holds(cards))
    }

    /// Whether it says which hands earn it, and some hand does.
    pub(super) fn is_possible(&self) -> bool {
        match self.ranks {
            Some(Ranks(cards)) => Self { suits: None, ..*self }.fits(cards, None),
            None => (self.total.is_some() || self.cards.is_some()) && self.cards <= self.total.or(self.cards),
        }
    }
}

impl BonusSuits {
    fn allows(self, suit: Suit) -> bool {
        let by_suit = [Self::Spades, Self::Hearts, Self::Diamonds, Self::Clubs];
        self == Self::Same || self == by_suit[suit as usize]
    }
}

impl BonusPay {
    const WANTED: &str = "a ratio such as \"3:2\" or a number, from 1 to 100 in whole hundredths";

    pub fn hundredths(self) -> u16 {
        self.0
    }

    fn read(written: Written<'_>) -> Option<Self> {
        let Payout { win, stake } = Payout::read(written)?;
        (100 % stake == 0 && win >= stake).then(|| Self((win * (100 / stake)) as u16))
    }
}

impl fmt::Display for BonusPay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Payout::new(self.0.into(), 100).fmt(f)
    }
}

impl Serialize for BonusPay {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for BonusPay {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_written(deserializer, Self::WANTED, Self::read)
    }
}

written_as!(BonusPay, { "type": ["string", "number"], "examples": ["3:2", "2:1"] });

/// For `#[serde(with)]`: a pay, or "none".
pub(super) struct PayOrNone;

impl PayOrNone {
    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<BonusPay>, D::Error> {
        read_written(deserializer, BonusPay::WANTED, |pay| {
            if pay.is("none") { Some(None) } else { BonusPay::read(pay).map(Some) }
        })
    }

    pub fn serialize<S: Serializer>(pay: &Option<BonusPay>, serializer: S) -> Result<S::Ok, S::Error> {
        OrNone::<0, 0>::serialize(pay, serializer)
    }
}

written_as!(PayOrNone, { "type": ["string", "number"], "examples": ["none", "2:1"] });

impl Serialize for Ranks {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0.cards().map(|card| card.to_string()).collect::<Vec<_>>().join("-"))
    }
}

impl<'de> Deserialize<'de> for Ranks {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let wanted = "three cards or more that do not bust, such as \"6-7-8\", with T for any ten-value";
        read_written(deserializer, wanted, |written| {
            let text = match written {
                Written::Number(digits) => digits.to_string(),
                // A hand is known by its values, so a jack could not be told from a queen.
                Written::Text(text) => Some(text).filter(|text| !text.contains(['j', 'q', 'k']))?.to_owned(),
            };
            let cards = Card::parse_all(&text).ok()?;
            let total: usize = cards.iter().map(|card| usize::from(card.value())).sum();
            (cards.len() >= FEWEST_CARDS && total <= 21).then(|| Self(Hand::of(&cards)))
        })
    }
}

written_as!(Ranks, { "type": ["string", "integer"], "examples": ["7-7-7"] });

impl Bonuses {
    pub const NONE: Self = Self([None; MAX_BONUSES]);

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0[0].is_none()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Bonus> {
        self.0.iter().map_while(Option::as_ref)
    }
}

impl Serialize for Bonuses {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de> Deserialize<'de> for Bonuses {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let listed = Vec::<Bonus>::deserialize(deserializer)?;
        match listed.len() {
            ..=MAX_BONUSES => Ok(Self(std::array::from_fn(|at| listed.get(at).copied()))),
            more => Err(D::Error::invalid_length(
                more,
                &format!("a list of at most {MAX_BONUSES} hands").as_str(),
            )),
        }
    }
}
