//! Whether sampled counts fit exact chances. The p-values hold far into the tail, where a run of many tests looks.

use libm::{expm1, log1p};
use serde::{Deserialize, Serialize};

use super::{chi_square_tail, two_sided_p};

/// Cells are pooled until each expects this many. The textbook's 5 is too few for p-values near 0.00001.
const LEAST_EXPECTED: f64 = 25.0;

/// A likelihood-ratio chi-square test. Its tail is much truer than Pearson's when some cells are small.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct ChiSquare {
    pub statistic: f64,
    /// Degrees of freedom: one fewer than the cells left after pooling.
    pub degrees: u64,
    /// The chance of a fit this bad; 0 if something impossible was seen.
    pub p: f64,
}

impl ChiSquare {
    /// Tests independent trials, counted in cells whose chances sum to 1.
    pub fn of(counts: &[u64], chances: &[f64]) -> Self {
        let trials = counts.iter().sum::<u64>() as f64;
        let cells = pooled(counts.iter().zip(chances).map(|(&seen, chance)| (seen as f64, trials * chance)));
        let degrees = cells.len().saturating_sub(1);
        let statistic = if degrees == 0 {
            0.0
        } else {
            // Williams' correction removes the statistic's bias, which many cells would add up.
            let rarity: f64 = cells.iter().map(|(_, expected)| 1.0 / expected).sum();
            let bias = 1.0 + (rarity - 1.0 / trials) / (6.0 * degrees as f64);
            cells.iter().map(|&(seen, expected)| deviance(seen, expected)).sum::<f64>() / bias
        };
        let impossible = counts.iter().zip(chances).any(|(&seen, &chance)| seen > 0 && chance == 0.0);
        let p = if impossible { 0.0 } else { chi_square_tail(statistic, degrees as u64) };
        Self { statistic, degrees: degrees as u64, p }
    }
}

/// The two-sided p-value of `hits` in independent trials. It is never too small, however rare a hit is:
/// the tails are Zubkov and Serov's bounds, which lie within one hit of the binomial's own.
pub fn binomial_p(hits: u64, trials: u64, chance: f64) -> f64 {
    (2.0 * at_least(hits, trials, chance).min(at_least(trials - hits, trials, 1.0 - chance))).min(1.0)
}

/// An upper bound on the chance of `hits` or more.
fn at_least(hits: u64, trials: u64, chance: f64) -> f64 {
    let (fewer, trials) = (hits as f64 - 1.0, trials as f64);
    match hits {
        0 => 1.0,
        _ if chance <= 0.0 => 0.0,
        1 => -expm1(trials * log1p(-chance)),
        _ if fewer <= trials * chance => 1.0,
        _ => {
            let squared =
                deviance(fewer, trials * chance) + deviance(trials - fewer, trials * (1.0 - chance));
            two_sided_p(squared.sqrt()) / 2.0
        }
    }
}

/// One cell's part of twice the log likelihood ratio, in a form that keeps its digits for huge counts.
fn deviance(seen: f64, expected: f64) -> f64 {
    let excess = seen - expected;
    if seen == 0.0 { 2.0 * expected } else { (2.0 * (seen * log1p(excess / expected) - excess)).max(0.0) }
}

/// Joins the rarest (seen, expected) cells. What is joined depends on the expected counts alone.
fn pooled(cells: impl Iterator<Item = (f64, f64)>) -> Vec<(f64, f64)> {
    let mut cells: Vec<_> = cells.collect();
    cells.sort_by(|a, b| a.1.total_cmp(&b.1));
    let (mut pools, mut open) = (Vec::new(), (0.0, 0.0));
    for (seen, expected) in cells {
        open = (open.0 + seen, open.1 + expected);
        if open.1 >= LEAST_EXPECTED {
            pools.push(std::mem::take(&mut open));
        }
    }
    if let Some(last) = pools.last_mut() {
        *last = (last.0 + open.0, last.1 + open.1);
    }
    pools
}

#[cfg(test)]
mod tests {
    use statrs::distribution::{Binomial, Discrete};

    use super::*;

    fn binomial(hits: u64, trials: u64, chance: f64) -> f64 {
        Binomial::new(chance, trials).unwrap().pmf(hits)
    }

    #[test]
    fn a_binomial_alarm_is_never_commoner_than_its_level() {
        for trials in [1, 2, 7, 100, 5000] {
            for chance in [1e-7, 1e-3, 0.02, 0.5, 0.95] {
                for level in [0.05, 1e-3, 1e-6] {
                    let alarms = (0..=trials).filter(|&hits| binomial_p(hits, trials, chance) < level);
                    let rate: f64 = alarms.map(|hits| binomial(hits, trials, chance)).sum();
                    assert!(rate <= level, "{trials} trials of {chance}: {rate} > {level}");
                }
            }
        }
    }

    #[test]
    fn a_binomial_p_value_is_the_normal_one_for_large_counts() {
        let p = binomial_p(500_000_000_000 + 1_500_000, 1_000_000_000_000, 0.5);
        assert!((p - 0.002_699_8).abs() < 1e-6, "{p}");
        assert_eq!((binomial_p(1, 10, 0.0), binomial_p(0, 10, 0.0)), (0.0, 1.0));
        assert_eq!((binomial_p(9, 10, 1.0), binomial_p(10, 10, 1.0)), (0.0, 1.0));
    }

    #[test]
    fn chi_square_keeps_its_level_in_the_far_tail_with_the_smallest_cells() {
        let (trials, chances) = (400, [0.0625, 0.0625, 0.875]);
        let mut rate = 0.0;
        for (first, second) in (0..100).flat_map(|first| (0..100).map(move |second| (first, second))) {
            if ChiSquare::of(&[first, second, trials - first - second], &chances).p < 1e-5 {
                rate += binomial(first, trials, 0.0625) * binomial(second, trials - first, 0.0625 / 0.9375);
            }
        }
        assert!((0.8e-5..1.2e-5).contains(&rate), "{rate}");
    }

    #[test]
    fn rare_cells_are_pooled_and_impossible_ones_fail() {
        let chances = [0.001, 0.009, 0.02, 0.47, 0.5, 0.0];
        let fit = ChiSquare::of(&[3, 7, 20, 470, 500, 0], &chances);
        assert!(fit.degrees == 2 && fit.p > 0.999, "{fit:?}");
        assert_eq!(ChiSquare::of(&[3, 7, 20, 470, 499, 1], &chances).p, 0.0);
        assert_eq!(ChiSquare::of(&[1, 0, 0, 0, 0, 0], &chances).p, 1.0);
    }
}
