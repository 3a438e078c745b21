//! What a player won over some shoes, in integers, so that parts merge exactly in any order.

use std::collections::BTreeMap;
use std::iter::Sum;
use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

use cutcard_game::{Outcome, Payout};

use crate::{LuckTally, SideTally, UNIT};

/// Rounds of one shoe are not independent, so errors come from batches of whole shoes:
/// a shoe's batch is its number modulo this.
pub const BATCHES: usize = 256;
/// How many stretches each doubling of a run is cut into.
const STRETCHES: u64 = 16;

/// The parts of an [`Outcome`] are weighted by the bet, in hundredths of a unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Stored", into = "Stored")]
pub struct Sums {
    pub rounds: i64,
    pub halves: i64,
    pub naturals: i64,
    /// It includes the side bets.
    pub bonus: i64,
}

/// Sums as they are stored. The bonus is left out when it is 0, as the first release did.
#[derive(Serialize, Deserialize)]
struct Stored(i64, i64, i64, #[serde(default, skip_serializing_if = "is_zero")] i64);

type Outcomes = BTreeMap<(i8, Outcome), u64>;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    /// Merging leaves out the empty ones at the end, which keeps a wide sweep of short runs small.
    pub batches: Vec<Sums>,
    /// The same rounds by when they were played; see [`stretch_of`].
    pub stretches: Vec<Sums>,
    /// The rounds of each outcome at each count.
    #[serde(with = "as_rows")]
    pub outcomes: Outcomes,
    /// Apart from those, the rounds that were only watched because the count to enter at had not come.
    #[serde(default, with = "as_rows", skip_serializing_if = "BTreeMap::is_empty")]
    pub before_entering: Outcomes,
    /// The rounds that walking to fresh shoes cost.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub walked: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub luck: Option<LuckTally>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub side: Option<SideTally>,
    /// The shoes that ran out of cards.
    pub ran_dry: u64,
}

impl Tally {
    pub fn rounds(&self) -> u64 {
        self.batches.iter().map(|batch| batch.rounds as u64).sum()
    }

    pub fn merge(&mut self, other: &Self) {
        let used = other.batches.iter().rposition(|batch| batch.rounds > 0).map_or(0, |last| last + 1);
        self.batches.resize(self.batches.len().max(used), Sums::default());
        self.batches.iter_mut().zip(&other.batches).for_each(|(own, &more)| *own = *own + more);
        other.stretches.iter().enumerate().for_each(|(stretch, &more)| self.add_stretch(stretch, more));
        for (outcomes, more) in
            [(&mut self.outcomes, &other.outcomes), (&mut self.before_entering, &other.before_entering)]
        {
            more.iter().for_each(|(&kind, rounds)| *outcomes.entry(kind).or_default() += rounds);
        }
        (self.walked, self.ran_dry) = (self.walked + other.walked, self.ran_dry + other.ran_dry);
        other.luck.iter().for_each(|more| self.luck.get_or_insert_default().merge(more));
        other.side.iter().for_each(|more| self.side.get_or_insert_default().merge(more));
    }

    pub(crate) fn count_outcome(&mut self, count: i8, entered: bool, outcome: Outcome, rounds: u64) {
        let outcomes = if entered { &mut self.outcomes } else { &mut self.before_entering };
        if rounds > 0 {
            *outcomes.entry((count, outcome)).or_default() += rounds;
        }
    }

    pub fn add_stretch(&mut self, stretch: usize, sums: Sums) {
        if sums.rounds > 0 {
            self.stretches.resize(self.stretches.len().max(stretch + 1), Sums::default());
            self.stretches[stretch] = self.stretches[stretch] + sums;
        }
    }
}

/// A run is cut into stretches of blocks that grow with it, so that its course can be drawn, and its
/// precision checked, at places that depend on nothing else.
#[inline]
pub fn stretch_of(block: u64) -> usize {
    let doublings = (block | STRETCHES).ilog2() - STRETCHES.ilog2();
    (u64::from(doublings) * STRETCHES + (block >> doublings)) as usize
}

/// The first block after the stretch that holds `block`.
pub fn end_of_stretch(block: u64) -> u64 {
    let doublings = (block | STRETCHES).ilog2() - STRETCHES.ilog2();
    ((block >> doublings) + 1) << doublings
}

impl Sums {
    /// The net result of all these, in units.
    pub fn units(all: impl IntoIterator<Item = Self>, payout: Payout) -> f64 {
        let add = |(ticks, bonus), sums: Self| {
            (ticks + payout.ticks(sums.halves, sums.naturals), bonus + i128::from(sums.bonus))
        };
        let (ticks, bonus) = all.into_iter().fold((0, 0), add);
        ticks as f64 / (payout.ticks_per_bet() * i64::from(UNIT)) as f64
            + bonus as f64 / f64::from(100 * UNIT)
    }

    fn combined(self, other: Self, combine: fn(i64, i64) -> i64) -> Self {
        Self {
            rounds: combine(self.rounds, other.rounds),
            halves: combine(self.halves, other.halves),
            naturals: combine(self.naturals, other.naturals),
            bonus: combine(self.bonus, other.bonus),
        }
    }
}

impl Add for Sums {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.combined(other, Add::add)
    }
}

impl Sub for Sums {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combined(other, Sub::sub)
    }
}

impl Sum for Sums {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), Add::add)
    }
}

impl From<Stored> for Sums {
    fn from(Stored(rounds, halves, naturals, bonus): Stored) -> Self {
        Self { rounds, halves, naturals, bonus }
    }
}

impl From<Sums> for Stored {
    fn from(sums: Sums) -> Self {
        Self(sums.rounds, sums.halves, sums.naturals, sums.bonus)
    }
}

fn is_zero<T: Default + PartialEq>(number: &T) -> bool {
    *number == T::default()
}

mod as_rows {
    use serde::{Deserializer, Serializer};

    use super::*;

    /// The count, half bets, naturals and rounds, and the bonus unless it is 0.
    #[derive(Serialize, Deserialize)]
    struct Row(i8, i8, u8, u64, #[serde(default, skip_serializing_if = "is_zero")] i32);

    pub fn serialize<S: Serializer>(outcomes: &Outcomes, serializer: S) -> Result<S::Ok, S::Error> {
        let row = |(&(count, Outcome { halves, naturals, bonus }), &rounds)| {
            Row(count, halves, naturals, rounds, bonus)
        };
        serializer.collect_seq(outcomes.iter().map(row))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Outcomes, D::Error> {
        let entry = |Row(count, halves, naturals, rounds, bonus)| {
            ((count, Outcome { halves, naturals, bonus }), rounds)
        };
        Ok(Vec::<Row>::deserialize(deserializer)?.into_iter().map(entry).collect())
    }
}
