//! Means with honest errors, from batches, and the paired test between two of them.

use super::Z_95;
use crate::tails::{point_with_tail, student_p};

/// With fewer batches than this, their scatter alone is too rough a guide to the error.
const FEW_BATCHES: usize = 30;
/// A sample has shown how common a far outcome is once its scatter equals that of so many of them.
const ENOUGH_FAR_OUTCOMES: f64 = 20.0;
/// An outcome is far if it lies more than so many standard deviations from the mean.
const FAR: f64 = 4.0;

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
            pulls: batches.clone().map(|(sum, size)| (sum - mean * size) / trials.max(1.0)).collect(),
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

    pub fn at_least(self, se: f64) -> Self {
        Self { se: self.se.max(se), ..self }
    }

    /// This error, widened if [`se_allowing_for_unseen`] calls for it.
    pub fn allowing_for_unseen(self, distance: f64, trials: u64) -> Self {
        // With no scatter at all, the error is the allowance alone, which is not estimated.
        let freedom = if self.se == 0.0 { trials.max(2) as f64 - 1.0 } else { self.freedom };
        se_allowing_for_unseen(self.se, distance, trials).map_or(self, |se| Self { se, freedom })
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
            return self.se * point_with_tail(0.05, |t| student_p(t, v));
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
            _ => student_p(difference / self.se, self.freedom).min(1.0),
        }
    }
}

/// A wider standard error for a mean, if trials may land `distance` away from it and too few have done so.
///
/// A sample that has missed a rare large outcome looks far surer than it is. So z² such outcomes, nearly
/// four, are added to its scatter, as Agresti and Coull do for a share. With none seen, the 95% interval then
/// reaches as far as Wilson's bound on their chance.
pub fn se_allowing_for_unseen(se: f64, distance: f64, trials: u64) -> Option<f64> {
    let trials = trials.max(1) as f64;
    let one_outcome = distance / trials;
    let is_far = distance > FAR * se * trials.sqrt();
    let are_few = se * se < ENOUGH_FAR_OUTCOMES * one_outcome * one_outcome;
    (is_far && are_few).then(|| (se * se + (Z_95 * one_outcome).powi(2)).sqrt())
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
    fn the_mean_of_a_rare_large_loss_is_covered_however_few_are_seen() {
        use statrs::distribution::{Binomial, Discrete};
        const TRIALS: u64 = 2000;
        for chance in [1e-5, 3e-4, 1e-3, 2e-3, 5e-3, 0.01, 0.02, 0.1] {
            let covers = |losses: &u64| {
                let share = *losses as f64 / TRIALS as f64;
                let se = crate::share_se(share, TRIALS);
                (share - chance).abs() <= Z_95 * se_allowing_for_unseen(se, 1.0 - share, TRIALS).unwrap_or(se)
            };
            let losses = Binomial::new(chance, TRIALS).unwrap();
            let coverage: f64 = (0..=TRIALS).filter(covers).map(|seen| losses.pmf(seen)).sum();
            assert!(coverage > 0.93, "{chance}: {coverage}");
        }
        assert_eq!(se_allowing_for_unseen(0.01, 3.0, 10_000), None, "three SDs are not far");
    }

    #[test]
    fn holm_steps_down_and_stays_in_order() {
        assert_eq!(holm(&[0.25, 0.125, 0.1875], 3.0), [0.375, 0.375, 0.375]);
        assert_eq!(holm(&[0.5, 0.0625], 2.0), [0.5, 0.125]);
    }
}
