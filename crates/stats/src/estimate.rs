//! Means with honest errors, from batches, and the paired test between two of them.

use statrs::distribution::{ContinuousCDF, StudentsT};

use super::Z_95;

/// With fewer batches than this, their scatter alone is too rough a guide to the error.
const FEW_BATCHES: usize = 30;

/// The ratio of two sums over independent batches, such as net result over rounds.
#[derive(Clone, Debug)]
pub struct Estimate {
    pub mean: f64,
    /// How far each batch pulls the mean. Two estimates from the same shoes are paired by these.
    pulls: Vec<f64>,
    /// The batches that hold anything.
    used: usize,
}

/// A standard error, with the degrees of freedom behind it.
#[derive(Clone, Copy, Debug)]
pub struct Uncertainty {
    pub se: f64,
    freedom: f64,
}

impl Estimate {
    /// `batches` are pairs of a sum and the number of trials in it.
    pub fn new(mean: f64, batches: impl Iterator<Item = (f64, f64)> + Clone) -> Self {
        let trials: f64 = batches.clone().map(|(_, trials)| trials).sum();
        Self {
            mean,
            pulls: batches.clone().map(|(sum, own)| (sum - mean * own) / trials.max(1.0)).collect(),
            used: batches.filter(|&(_, trials)| trials > 0.0).count(),
        }
    }

    /// `independent` is the error if every trial were independent, which stands in while batches are few.
    pub fn uncertainty(&self, independent: Uncertainty) -> Uncertainty {
        let batched = Uncertainty::of(&self.pulls, self.used);
        if self.used < FEW_BATCHES {
            Uncertainty { se: batched.se.max(independent.se), ..independent }
        } else {
            batched
        }
    }

    /// The error of this mean less the other's, or `None` if there is only one batch to judge by.
    pub fn paired_with(&self, other: &Self) -> Option<Uncertainty> {
        let pull = |of: &Self, batch: usize| of.pulls.get(batch).copied().unwrap_or(0.0);
        let batches = 0..self.pulls.len().max(other.pulls.len());
        let pulls: Vec<f64> = batches.map(|batch| pull(self, batch) - pull(other, batch)).collect();
        (self.used.min(other.used) > 1).then(|| Uncertainty::of(&pulls, self.used.max(other.used)))
    }
}

impl Uncertainty {
    /// The error of the mean of independent trials.
    pub fn independent(sd: f64, trials: u64) -> Self {
        Self { se: sd / (trials.max(1) as f64).sqrt(), freedom: trials.max(2) as f64 - 1.0 }
    }

    /// The error of a difference of two independent means.
    pub fn unpaired(self, other: Self) -> Self {
        Self { se: (self.se.powi(2) + other.se.powi(2)).sqrt(), freedom: self.freedom.min(other.freedom) }
    }

    /// When a few batches hold all the scatter, as for strategies that seldom differ, the error is
    /// less sure than their number suggests. Satterthwaite's degrees of freedom allow for that.
    fn of(pulls: &[f64], used: usize) -> Self {
        let batches = used.max(2) as f64;
        let [squares, fourths] = [2, 4].map(|power| pulls.iter().map(|pull| pull.powi(power)).sum::<f64>());
        let freedom = 2.0 * squares.powi(2) / (fourths - squares.powi(2) / batches).max(f64::MIN_POSITIVE);
        Self {
            se: (squares * batches / (batches - 1.0)).sqrt().abs(),
            freedom: freedom.clamp(1.0, batches - 1.0),
        }
    }

    /// The half-width of a 95% interval.
    pub fn margin(self) -> f64 {
        let (z, v) = (Z_95, self.freedom);
        if v < FEW_BATCHES as f64 {
            return self.se * self.student().inverse_cdf(0.975);
        }
        // Fisher's expansion of Student's quantile, which is quick and good to four digits here.
        self.se
            * (z + (z.powi(3) + z) / (4.0 * v)
                + (5.0 * z.powi(5) + 16.0 * z.powi(3) + 3.0 * z) / (96.0 * v * v))
    }

    /// The chance of a difference at least this large, if there is truly none.
    pub fn p_value(self, difference: f64) -> f64 {
        match (difference == 0.0, self.se == 0.0) {
            (true, _) => 1.0,
            (false, true) => 0.0,
            _ => (2.0 * self.student().sf(difference.abs() / self.se)).min(1.0),
        }
    }

    fn student(self) -> StudentsT {
        StudentsT::new(0.0, 1.0, self.freedom).expect("the degrees of freedom are at least 1")
    }
}

/// Holm's adjustment of p-values that are some of `tests` tests; those not given count as 1.
pub fn holm(p_values: &[f64], tests: f64) -> Vec<f64> {
    let mut order: Vec<usize> = (0..p_values.len()).collect();
    order.sort_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));
    let (mut adjusted, mut so_far) = (p_values.to_vec(), 0.0);
    for (rank, test) in order.into_iter().enumerate() {
        so_far = (p_values[test] * (tests - rank as f64).max(1.0)).clamp(so_far, 1.0);
        adjusted[test] = so_far;
    }
    adjusted
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn margins_match_tables_of_students_t() {
        for (trials, t) in [(2, 12.706), (11, 2.228), (31, 2.042), (121, 1.980)] {
            let error = Uncertainty::independent((trials as f64).sqrt(), trials);
            assert!((error.margin() - t).abs() < 1e-3, "{trials}: {}", error.margin());
            assert!((error.p_value(t) - 0.05).abs() < 1e-4);
        }
    }

    #[test]
    fn holm_steps_down_and_stays_in_order() {
        assert_eq!(holm(&[0.25, 0.125, 0.1875], 3.0), [0.375, 0.375, 0.375]);
        assert_eq!(holm(&[0.5, 0.0625], 2.0), [0.5, 0.125]);
    }
}
