//! The distribution of an amount over many trips, in memory that does not grow with their number.

use hdrhistogram::Histogram;
use serde::{Deserialize, Serialize};

/// Amounts are binned in tenths and summed in millionths, both as integers.
const BINS_PER_UNIT: f64 = 10.0;
const SUM_PER_UNIT: f64 = 1e6;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub(crate) struct Spread {
    histogram: Histogram<u64>,
    sum: u128,
}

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
        Self { histogram: Histogram::new(digits).expect("the digits are in range"), sum: 0 }
    }

    /// Records an amount that is not negative.
    #[inline]
    pub fn record(&mut self, amount: f64) {
        let bin = (amount * BINS_PER_UNIT + 0.5) as u64;
        if self.histogram.record(bin).is_err() {
            self.histogram.saturating_record(bin);
        }
        self.sum += (amount * SUM_PER_UNIT + 0.5) as u128;
    }

    pub fn merge(&mut self, other: &Self) {
        self.histogram.add(&other.histogram).expect("a histogram grows to take any other");
        self.sum += other.sum;
    }

    pub fn len(&self) -> u64 {
        self.histogram.len()
    }

    pub fn mean(&self) -> f64 {
        self.sum as f64 / SUM_PER_UNIT / self.len().max(1) as f64
    }

    /// The standard error of the mean.
    pub fn mean_se(&self) -> f64 {
        let squares =
            self.bins().map(|(bin, trips)| (bin as f64 / BINS_PER_UNIT - self.mean()).powi(2) * trips as f64);
        (squares.sum::<f64>() / (self.len().max(2) - 1) as f64 / self.len().max(1) as f64).sqrt().abs()
    }

    pub fn quantile(&self, share: f64) -> f64 {
        self.histogram.lowest_equivalent(self.histogram.value_at_quantile(share)) as f64 / BINS_PER_UNIT
    }

    fn bins(&self) -> impl Iterator<Item = (u64, u64)> {
        let bins = self.histogram.iter_recorded();
        bins.map(|bin| (self.histogram.lowest_equivalent(bin.value_iterated_to()), bin.count_at_value()))
    }
}

impl From<Spread> for Stored {
    fn from(spread: Spread) -> Self {
        Self { digits: spread.histogram.sigfig(), sum: spread.sum.to_string(), bins: spread.bins().collect() }
    }
}

impl TryFrom<Stored> for Spread {
    type Error = Box<dyn std::error::Error>;

    fn try_from(stored: Stored) -> Result<Self, Self::Error> {
        let mut histogram = Histogram::new(stored.digits)?;
        stored.bins.into_iter().try_for_each(|(bin, trips)| histogram.record_n(bin, trips))?;
        Ok(Self { histogram, sum: stored.sum.parse()? })
    }
}
