//! How much a player bets, on how many spots, and when.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::Progression;

/// Bets are kept in hundredths of the minimum bet.
pub const UNIT: u32 = 100;

/// It serializes as the `[bet]` table of a strategy.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Bet {
    pub ramp: Ramp,
    /// How many seats the player takes, with the same bet on each.
    pub spots: Spots,
    /// Each shoe is only watched until the count first reaches this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub enter: Option<i8>,
    /// At or below this count before a deal, the player goes to a fresh shoe.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub leave: Option<i8>,
    /// The rounds watched that leaving costs.
    #[serde(skip_serializing_if = "is_zero")]
    pub walk: u16,
    /// How the bet follows results or the bankroll, on trips.
    #[serde(flatten)]
    pub progression: Option<Progression>,
}

/// A value from each count up to the next one. The lowest extends downwards. Never empty.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ByCount<T>(pub BTreeMap<i8, T>);

/// The bet on each spot, in hundredths of a unit.
pub type Ramp = ByCount<u32>;
pub type Spots = ByCount<u8>;

/// What a round is played for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wager {
    /// The count that it goes by.
    pub count: i8,
    /// On each spot, in hundredths of a unit. With none, a stand-in plays the spots by basic strategy.
    pub bet: u64,
    pub spots: u8,
    /// The side bets on each spot together, in hundredths of a unit.
    pub side: u32,
    /// The half bets left for doubles, splits and insurance; `None` if there are enough for anything.
    pub spare: Option<u32>,
}

/// A number of hundredths, which serializes as users write it: 250 as 2.5, and 300 as 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hundredths(pub i32);

impl Default for Bet {
    fn default() -> Self {
        let (ramp, spots) = (Ramp::constant(UNIT), Spots::constant(1));
        Self { ramp, spots, enter: None, leave: None, walk: 0, progression: None }
    }
}

impl Bet {
    pub fn is_plain(&self) -> bool {
        *self == Self::default()
    }

    /// Whether the count changes the bet, the spots or which rounds are played.
    pub fn follows_count(&self) -> bool {
        self.ramp.flat().is_none() || self.spots.flat().is_none() || self.enter.or(self.leave).is_some()
    }

    /// Whether some rounds are played by a stand-in.
    pub fn sits_out(&self) -> bool {
        self.ramp.sits_out() || self.enter.is_some()
    }
}

impl<T: Copy + Ord> ByCount<T> {
    pub fn constant(value: T) -> Self {
        Self([(0, value)].into())
    }

    pub fn at(&self, count: i8) -> T {
        *self.0.range(..=count).next_back().or(self.0.first_key_value()).expect("it is never empty").1
    }

    /// The value, if it is the same at every count.
    pub fn flat(&self) -> Option<T> {
        Some(self.at(0)).filter(|first| self.0.values().all(|value| value == first))
    }

    pub fn most(&self) -> T {
        self.0.values().copied().fold(self.at(0), T::max)
    }
}

impl Ramp {
    pub fn sits_out(&self) -> bool {
        self.0.values().any(|&bet| bet == 0)
    }
}

impl Serialize for Ramp {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(count, &bet)| (count.to_string(), Hundredths(bet as i32))))
    }
}

impl Serialize for Spots {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.flat() {
            Some(spots) => serializer.serialize_u8(spots),
            None => serializer.collect_map(self.0.iter().map(|(count, spots)| (count.to_string(), spots))),
        }
    }
}

impl Serialize for Hundredths {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 % 100 {
            0 => serializer.serialize_i32(self.0 / 100),
            _ => serializer.serialize_f64(f64::from(self.0) / 100.0),
        }
    }
}

fn is_zero(rounds: &u16) -> bool {
    *rounds == 0
}
