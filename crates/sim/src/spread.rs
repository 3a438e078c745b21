//! The distribution of an amount over many trips, in memory that does not grow with their number.

use std::collections::BTreeMap;

use hdrhistogram::Histogram;
use serde::{Deserialize, Serialize};

/// Amounts are binned in tenths and summed in millionths, both as integers.
const BINS_PER_UNIT: f64 = 10.0;
const SUM_PER_UNIT: f64 = 1e6;
/// A histogram is finest near 0. A bankroll that starts above this many units is binned as if it started here.
const LARGEST_START: f64 = 1000.0;

/// A histogram takes a quarter of a megabyte or more, and a sweep has thousands of spreads. So only one
/// that is being recorded in holds histograms, and what is merged in is kept as the bins in use.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub struct Spread {
    digits: u8,
    /// Bins are finest near 0 and near this, in tenths. It matters only while recording, so it is not stored.
    origin: u64,
    /// The distances recorded in each [`Region`].
    recorded: [Option<Histogram<u64>>; 3],
    merged: Bins,
    sum: u128,
}

/// An amount is recorded as its distance from 0 or from the origin, whichever is nearer.
#[derive(Clone, Copy)]
enum Region {
    NearZero,
    BelowOrigin,
    AboveOrigin,
}

/// The amount that stands for each bin in use, in tenths, and its count.
type Bins = BTreeMap<u64, u64>;

#[derive(Serialize, Deserialize)]
struct Stored {
    digits: u8,
    /// As text, since not every JSON reader takes 128 bits.
    sum: String,
    bins: Vec<(u64, u64)>,
}

impl Spread {
    /// Quantiles keep `digits` significant digits, from 1 to 5.
    pub fn new(digits: u8) -> Self {
        Self { digits, origin: 0, recorded: Default::default(), merged: Bins::new(), sum: 0 }
    }

    /// For a bankroll. However large `start` is, the digits go to what was won or lost.
    pub fn starting_at(start: f64, digits: u8) -> Self {
        Self { origin: ((start - LARGEST_START) * BINS_PER_UNIT).round() as u64, ..Self::new(digits) }
    }

    /// Records an amount that is not negative.
    #[inline]
    pub fn record(&mut self, amount: f64) {
        let (region, distance) = match (amount * BINS_PER_UNIT + 0.5) as u64 {
            tenths if tenths >= self.origin => (Region::AboveOrigin, tenths - self.origin),
            tenths if tenths > self.origin / 2 => (Region::BelowOrigin, self.origin - tenths),
            tenths => (Region::NearZero, tenths),
        };
        let histogram = self.recorded[region as usize]
            .get_or_insert_with(|| Histogram::new(self.digits).expect("the digits are in range"));
        if histogram.record(distance).is_err() {
            histogram.saturating_record(distance);
        }
        self.sum += (amount * SUM_PER_UNIT + 0.5) as u128;
    }

    pub fn merge(&mut self, other: &Self) {
        other.bins().into_iter().for_each(|(bin, trips)| *self.merged.entry(bin).or_default() += trips);
        self.sum += other.sum;
    }

    pub fn count(&self) -> u64 {
        self.merged.values().sum::<u64>() + self.recorded.iter().flatten().map(Histogram::len).sum::<u64>()
    }

    pub fn mean(&self) -> f64 {
        self.sum as f64 / SUM_PER_UNIT / self.count().max(1) as f64
    }

    /// The standard error of the mean.
    pub fn mean_se(&self) -> f64 {
        let (mean, len) = (self.mean(), self.count());
        let square = |(bin, trips): (u64, u64)| (bin as f64 / BINS_PER_UNIT - mean).powi(2) * trips as f64;
        let squares: f64 = self.bins().into_iter().map(square).sum();
        (squares / (len.max(2) - 1) as f64 / len.max(1) as f64).sqrt().abs()
    }

    /// For each share, the lowest amount that so many of the trips do not exceed.
    pub fn quantiles<const N: usize>(&self, shares: [f64; N]) -> [f64; N] {
        let (bins, len) = (self.bins(), self.count());
        shares.map(|share| {
            let (rank, mut so_far) = ((share * len as f64).ceil() as u64, 0);
            let reached = bins.iter().find(|&(_, trips)| {
                so_far += trips;
                so_far >= rank
            });
            reached.map_or(0.0, |(&bin, _)| bin as f64 / BINS_PER_UNIT)
        })
    }

    fn bins(&self) -> Bins {
        let mut bins = self.merged.clone();
        for region in [Region::NearZero, Region::BelowOrigin, Region::AboveOrigin] {
            let Some(histogram) = &self.recorded[region as usize] else { continue };
            for bin in histogram.iter_recorded() {
                let distance = histogram.lowest_equivalent(bin.value_iterated_to());
                let amount = match region {
                    Region::NearZero => distance,
                    Region::BelowOrigin => self.origin - distance,
                    Region::AboveOrigin => self.origin + distance,
                };
                *bins.entry(amount).or_default() += bin.count_at_value();
            }
        }
        bins
    }
}

impl PartialEq for Spread {
    fn eq(&self, other: &Self) -> bool {
        (self.digits, self.sum, self.bins()) == (other.digits, other.sum, other.bins())
    }
}

impl From<Spread> for Stored {
    fn from(spread: Spread) -> Self {
        Self { digits: spread.digits, sum: spread.sum.to_string(), bins: spread.bins().into_iter().collect() }
    }
}

impl TryFrom<Stored> for Spread {
    type Error = Box<dyn std::error::Error>;

    fn try_from(Stored { digits, sum, bins }: Stored) -> Result<Self, Self::Error> {
        match digits {
            1..=5 => Ok(Self { merged: bins.into_iter().collect(), sum: sum.parse()?, ..Self::new(digits) }),
            _ => Err("a histogram keeps 1 to 5 digits".into()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_bankroll_keeps_its_digits_near_its_start_and_near_ruin() {
        let amounts = [0.5, 998_000.5, 999_987.5, 1_000_000.0, 1_000_012.5];
        let mut spread = Spread::starting_at(1e6, 4);
        amounts.into_iter().for_each(|amount| spread.record(amount));
        assert_eq!(spread.quantiles([0.1, 0.3, 0.5, 0.7, 0.9]), amounts);
    }

    #[test]
    fn a_spread_stored_in_coarse_bins_merges_with_a_fine_one() {
        let stored = Stored { digits: 4, sum: "1999990000000".into(), bins: vec![(9_999_872, 2)] };
        let (mut whole, mut more) = (Spread::try_from(stored).unwrap(), Spread::starting_at(1e6, 4));
        more.record(1_000_010.0);
        whole.merge(&more);
        assert_eq!((whole.count(), whole.mean()), (3, 1e6));
        assert_eq!(whole.quantiles([0.5, 0.95]), [999_987.2, 1_000_010.0]);
    }
}
