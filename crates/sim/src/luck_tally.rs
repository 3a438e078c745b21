//! What a player won with the cards' luck taken out, in integers, so that parts merge exactly in any order.

use std::collections::BTreeMap;
use std::ops::AddAssign;

use cutcard_game::Payout;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::side_tally::SIDE_PARTS;
use crate::{BATCHES, PlayedRound, PlayedShoe, Sums, UNIT};

/// A shoe's adjusted result is kept in so many parts of a bet.
const PARTS: f64 = (1 << 24) as f64;

/// The same batches and stretches as its [`crate::Tally`]'s.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LuckTally {
    batches: Vec<Wide>,
    stretches: Vec<Wide>,
    /// For a counter. These are per unit bet, and include the stand-in's rounds.
    pub by_count: BTreeMap<i8, CountSums>,
}

/// Sums over the shoes that reached one count, of x, a shoe's adjusted result at that count, and n, its rounds there.
/// What is left once luck is out depends on the shoe, so its rounds are not independent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CountSums {
    pub shoes: u64,
    n: u64,
    nn: u64,
    x: Wide,
    xx: Wide,
    xn: Wide,
}

/// Stored as text, since not every JSON reader takes 128 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Wide(pub i128);

impl PlayedRound {
    /// Its net result less its luck, per unit bet.
    #[inline(always)]
    pub fn adjusted(&self, natural_pays: f64) -> f64 {
        let outcome = self.outcome;
        let net = 0.5 * f64::from(outcome.halves) + natural_pays * f64::from(outcome.naturals);
        net + 0.01 * f64::from(outcome.bonus) - f64::from(self.luck)
    }
}

impl LuckTally {
    /// Rounding in single precision moves a hand's luck by less than this many bets, on average.
    pub const ROUNDING: f64 = 1e-6;

    /// The adjusted net result of each batch, in units.
    pub fn batches(&self) -> impl Iterator<Item = f64> + Clone {
        (0..BATCHES).map(|batch| self.batches.get(batch).map_or(0.0, |sum| sum.units()))
    }

    pub fn stretch(&self, stretch: usize) -> f64 {
        self.stretches.get(stretch).map_or(0.0, |sum| sum.units())
    }

    pub fn net(&self) -> f64 {
        Wide(self.batches.iter().map(|batch| batch.0).sum()).units()
    }

    pub fn merge(&mut self, other: &Self) {
        add_all(&mut self.batches, &other.batches);
        add_all(&mut self.stretches, &other.stretches);
        other.by_count.iter().for_each(|(&count, &sums)| *self.by_count.entry(count).or_default() += sums);
    }
}

impl CountSums {
    /// The adjusted result of all its rounds, per unit bet.
    pub fn net(&self) -> f64 {
        self.x.0 as f64 / PARTS
    }

    pub fn mean(&self) -> f64 {
        self.net() / self.n.max(1) as f64
    }

    /// The standard error of the mean, from the scatter among shoes.
    pub fn se(&self) -> f64 {
        let (mean, shoes) = (self.mean(), self.shoes.max(2) as f64);
        let squares = self.xx.0 as f64 / PARTS / PARTS - 2.0 * mean * self.xn.0 as f64 / PARTS
            + mean * mean * self.nn as f64;
        (squares.max(0.0) * shoes / (shoes - 1.0)).sqrt() / self.n.max(1) as f64
    }
}

/// One worker's running sums for one player.
pub(crate) struct LuckTotals {
    natural_pays: f64,
    batches: [i128; BATCHES],
    stretches: Vec<Wide>,
    /// By the count, from the lowest that a byte holds. Empty unless the player counts.
    by_count: Vec<CountSums>,
    /// The same for the shoe in hand: its adjusted result and its rounds.
    in_shoe: Option<Box<[(f64, u64); 256]>>,
}

impl LuckTotals {
    pub fn new(payout: Payout, counts: bool) -> Self {
        let by_count = vec![CountSums::default(); if counts { 256 } else { 0 }];
        let in_shoe = counts.then(|| Box::new([(0.0, 0); 256]));
        Self { natural_pays: payout.value(), batches: [0; BATCHES], stretches: Vec::new(), by_count, in_shoe }
    }

    /// `net` is what the shoe won, and `bet` gives each round's in hundredths of a unit.
    #[inline(always)]
    pub fn add_shoe(
        &mut self,
        (batch, stretch): (usize, usize),
        played: &PlayedShoe,
        net: Sums,
        bet: impl Fn(&PlayedRound) -> u32,
    ) {
        let mut luck = 0.0;
        if let Some(in_shoe) = &mut self.in_shoe {
            let (mut lowest, mut highest) = (u8::MAX, 0);
            for round in &played.rounds {
                luck += f64::from(round.luck) * f64::from(bet(round));
                let place = round.count as u8 ^ 128;
                let (x, n) = &mut in_shoe[usize::from(place)];
                (*x, *n) = (*x + round.adjusted(self.natural_pays), *n + 1);
                (lowest, highest) = (lowest.min(place), highest.max(place));
            }
            for place in usize::from(lowest)..usize::from(highest) + 1 {
                let (x, n) = std::mem::take(&mut in_shoe[place]);
                let x = (x * PARTS) as i64;
                let times = |other: i64| Wide(i128::from(x) * i128::from(other));
                self.by_count[place] += CountSums {
                    shoes: n.min(1),
                    n,
                    nn: n * n,
                    x: times(1),
                    xx: times(x),
                    xn: times(n as i64),
                };
            }
        } else if let Some(round) = played.rounds.first() {
            luck =
                played.rounds.iter().map(|round| f64::from(round.luck)).sum::<f64>() * f64::from(bet(round));
        }
        let won = 0.5 * net.halves as f64 + self.natural_pays * net.naturals as f64 + 0.01 * net.bonus as f64;
        let sum = ((won - luck - f64::from(played.later_luck)) * PARTS) as i64;
        self.batches[batch] += i128::from(sum);
        self.stretches.resize(self.stretches.len().max(stretch + 1), Wide(0));
        self.stretches[stretch].0 += i128::from(sum);
    }

    /// Adds what the last shoe's side bets won, in [`SIDE_PARTS`]. Their luck stays in.
    pub fn add_side_bets(&mut self, batch: usize, stretch: usize, won: i64) {
        let parts = i128::from(won) * PARTS as i128 * i128::from(UNIT) / i128::from(SIDE_PARTS);
        self.batches[batch] += parts;
        self.stretches[stretch].0 += parts;
    }

    pub fn finish(self) -> LuckTally {
        let by_count = (i8::MIN..=i8::MAX).zip(self.by_count).filter(|(_, sums)| sums.n > 0).collect();
        let mut tally = LuckTally { by_count, ..LuckTally::default() };
        add_all(&mut tally.batches, &self.batches.map(Wide));
        add_all(&mut tally.stretches, &self.stretches);
        tally
    }
}

/// Leaves out the zeros at the end, which keeps a wide sweep of short runs small.
fn add_all(sums: &mut Vec<Wide>, more: &[Wide]) {
    sums.resize(sums.len().max(more.len()), Wide(0));
    sums.iter_mut().zip(more).for_each(|(sum, more)| sum.0 += more.0);
    sums.truncate(sums.iter().rposition(|sum| sum.0 != 0).map_or(0, |last| last + 1));
    sums.shrink_to_fit();
}

impl AddAssign for CountSums {
    #[inline(always)]
    fn add_assign(&mut self, more: Self) {
        (self.shoes, self.n, self.nn) = (self.shoes + more.shoes, self.n + more.n, self.nn + more.nn);
        (self.x.0, self.xx.0, self.xn.0) =
            (self.x.0 + more.x.0, self.xx.0 + more.xx.0, self.xn.0 + more.xn.0);
    }
}

impl AddAssign for Wide {
    fn add_assign(&mut self, more: Self) {
        self.0 += more.0;
    }
}

impl Wide {
    /// For a sum that is weighted by the bet.
    fn units(self) -> f64 {
        self.0 as f64 / PARTS / f64::from(UNIT)
    }
}

impl Serialize for Wide {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de> Deserialize<'de> for Wide {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map(Self).map_err(serde::de::Error::custom)
    }
}
