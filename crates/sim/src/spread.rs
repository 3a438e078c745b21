//! The distribution of an amount over many trips, in memory that does not grow with their number.

use std::collections::BTreeMap;

use hdrhistogram::Histogram;
use serde::{Deserialize, Serialize};

/// Amounts are binned in tenths and summed in millionths, both as integers.
const BINS_PER_UNIT: f64 = 10.0;
const SUM_PER_UNIT: f64 = 1e6;

/// A histogram takes a quarter of a megabyte or more, and a sweep has thousands of spreads. So only one
/// that is being recorded in holds a histogram, and what is merged in is kept as the bins in use.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub struct Spread {
    digits: u8,
    recorded: Option<Histogram<u64>>,
    merged: Bins,
    sum: u128,
}

/// The lowest value of each bin in use, and its count.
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
        Self { digits, recorded: None, merged: Bins::new(), sum: 0 }
    }

    /// Records an amount that is not negative.
    #[inline]
    pub fn record(&mut self, amount: f64) {
        let bin = (amount * BINS_PER_UNIT + 0.5) as u64;
        add(self.recorded.get_or_insert_with(|| empty_histogram(self.digits)), bin, 1);
        self.sum += (amount * SUM_PER_UNIT + 0.5) as u128;
    }

    pub fn merge(&mut self, other: &Self) {
        other.bins().into_iter().for_each(|(bin, trips)| *self.merged.entry(bin).or_default() += trips);
        self.sum += other.sum;
    }

    pub fn len(&self) -> u64 {
        self.merged.values().sum::<u64>() + self.recorded.as_ref().map_or(0, Histogram::len)
    }

    pub fn mean(&self) -> f64 {
        self.sum as f64 / SUM_PER_UNIT / self.len().max(1) as f64
    }

    /// The standard error of the mean.
    pub fn mean_se(&self) -> f64 {
        let (mean, len) = (self.mean(), self.len());
        let square = |(bin, trips): (u64, u64)| (bin as f64 / BINS_PER_UNIT - mean).powi(2) * trips as f64;
        let squares: f64 = self.bins().into_iter().map(square).sum();
        (squares / (len.max(2) - 1) as f64 / len.max(1) as f64).sqrt().abs()
    }

    pub fn quantiles<const N: usize>(&self, shares: [f64; N]) -> [f64; N] {
        let mut histogram = empty_histogram(self.digits);
        self.bins().into_iter().for_each(|(bin, trips)| add(&mut histogram, bin, trips));
        shares.map(|share| {
            histogram.lowest_equivalent(histogram.value_at_quantile(share)) as f64 / BINS_PER_UNIT
        })
    }

    fn bins(&self) -> Bins {
        let mut bins = self.merged.clone();
        if let Some(histogram) = &self.recorded {
            for bin in histogram.iter_recorded() {
                *bins.entry(histogram.lowest_equivalent(bin.value_iterated_to())).or_default() +=
                    bin.count_at_value();
            }
        }
        bins
    }
}

fn empty_histogram(digits: u8) -> Histogram<u64> {
    Histogram::new(digits).expect("the digits are in range")
}

#[inline]
fn add(histogram: &mut Histogram<u64>, bin: u64, count: u64) {
    if histogram.record_n(bin, count).is_err() {
        histogram.saturating_record_n(bin, count);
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
