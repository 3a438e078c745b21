//! What a player won over some shoes, in integers, so that parts merge exactly in any order.

use std::collections::BTreeMap;
use std::iter::Sum;
use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

use cutcard_game::{Outcome, Payout};

/// Rounds of one shoe are not independent, so errors come from batches of whole shoes:
/// a shoe's batch is its number modulo this.
pub const BATCHES: usize = 256;
/// How many stretches each doubling of a run is cut into.
const STRETCHES: u64 = 16;

/// Half bets and naturals are weighted by the bet, in hundredths of a unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "[i64; 3]", into = "[i64; 3]")]
pub struct Sums {
    pub rounds: i64,
    pub halves: i64,
    pub naturals: i64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    /// Merging leaves out the empty ones at the end, which keeps a wide sweep of short runs small.
    pub batches: Vec<Sums>,
    /// The same rounds by when they were played; see [`stretch_of`].
    pub stretches: Vec<Sums>,
    /// The rounds of each outcome at each count.
    #[serde(with = "as_rows")]
    pub outcomes: BTreeMap<(i8, Outcome), u64>,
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
        other
            .outcomes
            .iter()
            .for_each(|(&(count, outcome), &rounds)| self.count_outcome(count, outcome, rounds));
        self.ran_dry += other.ran_dry;
    }

    pub fn count_outcome(&mut self, count: i8, outcome: Outcome, rounds: u64) {
        if rounds > 0 {
            *self.outcomes.entry((count, outcome)).or_default() += rounds;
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
    /// The net result in ticks of a hundredth of a unit.
    pub fn ticks(self, payout: Payout) -> i128 {
        payout.ticks(self.halves, self.naturals)
    }
}

impl Add for Sums {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            rounds: self.rounds + other.rounds,
            halves: self.halves + other.halves,
            naturals: self.naturals + other.naturals,
        }
    }
}

impl Sub for Sums {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + Self { rounds: -other.rounds, halves: -other.halves, naturals: -other.naturals }
    }
}

impl Sum for Sums {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), Add::add)
    }
}

impl From<[i64; 3]> for Sums {
    fn from([rounds, halves, naturals]: [i64; 3]) -> Self {
        Self { rounds, halves, naturals }
    }
}

impl From<Sums> for [i64; 3] {
    fn from(sums: Sums) -> Self {
        [sums.rounds, sums.halves, sums.naturals]
    }
}

/// Outcomes are stored as rows of count, half bets, naturals and rounds.
mod as_rows {
    use serde::{Deserializer, Serializer};

    use super::*;

    type Outcomes = BTreeMap<(i8, Outcome), u64>;

    pub fn serialize<S: Serializer>(outcomes: &Outcomes, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(
            outcomes
                .iter()
                .map(|((count, outcome), rounds)| (count, outcome.halves, outcome.naturals, rounds)),
        )
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Outcomes, D::Error> {
        let rows = Vec::<(i8, i8, u8, u64)>::deserialize(deserializer)?.into_iter();
        Ok(rows
            .map(|(count, halves, naturals, rounds)| ((count, Outcome { halves, naturals }), rounds))
            .collect())
    }
}
