//! A figure together with what it would be without each batch of the sample, which gives its error.

use std::iter::Sum;
use std::ops::{Add, Sub};

pub(super) const BATCHES: usize = 16;
/// Standard errors in the half-width of a 95% interval, by Student's t for so many batches.
pub const T_95: f64 = 2.131;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Jackknife([f64; BATCHES + 1]);

impl Jackknife {
    /// `without` is asked about each batch, and last about [`BATCHES`], which leaves nothing out.
    pub fn from_fn(without: impl FnMut(usize) -> f64) -> Self {
        Self(std::array::from_fn(without))
    }

    pub fn value(&self) -> f64 {
        self.0[BATCHES]
    }

    pub fn se(&self) -> f64 {
        let (parts, batches) = (&self.0[..BATCHES], BATCHES as f64);
        let mean = parts.iter().sum::<f64>() / batches;
        (parts.iter().map(|part| (part - mean).powi(2)).sum::<f64>() * (batches - 1.0) / batches).sqrt()
    }

    /// Whether its 95% interval lies above 0.
    pub fn is_surely_positive(&self) -> bool {
        self.value() > T_95 * self.se()
    }
}

impl Add for Jackknife {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::from_fn(|batch| self.0[batch] + other.0[batch])
    }
}

impl Sub for Jackknife {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::from_fn(|batch| self.0[batch] - other.0[batch])
    }
}

impl Sum for Jackknife {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), Add::add)
    }
}
