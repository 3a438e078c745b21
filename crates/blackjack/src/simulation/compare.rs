//! Results head to head.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;

use super::Comparison;
use cutcard_stats::{Estimate, Uncertainty, critical_z, holm};

/// The chance, over all the pairs together, of calling a difference real when it is not.
pub(super) const LEVEL: f64 = 0.05;
/// With more results than this, only the best is compared with each.
const MAX_FOR_ALL_PAIRS: usize = 10;
/// The z-score that a true difference falls short of only one time in five.
const POWER_Z: f64 = 0.841_621_233_572_914;

/// One player's `ev`.
pub(super) struct Sample {
    /// Equal for cells that were played as one.
    pub player: (usize, usize),
    pub rounds: u64,
    pub estimate: Estimate,
    pub uncertainty: Uncertainty,
    /// The most that the ramp first stakes on a round, in units.
    pub top_stake: f64,
    /// Whether `uncertainty` was widened because too few of those bets were placed.
    pub is_widened: bool,
    /// False until enough bets have been placed for `uncertainty` to mean anything.
    pub has_interval: bool,
}

impl Sample {
    /// The half-width of the 95% interval.
    pub fn margin(&self) -> Option<f64> {
        self.has_interval.then(|| self.uncertainty.margin())
    }
}

/// The first of `among` with the highest `ev`.
pub(super) fn best_of(samples: &[&Sample], among: impl Iterator<Item = usize>) -> usize {
    let merit = |index: usize| (samples[index].rounds > 0, samples[index].estimate.mean);
    among.reduce(|best, index| if merit(index) > merit(best) { index } else { best }).unwrap_or(0)
}

/// The best was picked after looking at all, so even when only it is compared, every pair counts as a test.
pub(super) fn compare(samples: &[&Sample], best: usize) -> Vec<Comparison> {
    let cells = samples.len();
    let pairs: Vec<(usize, usize)> = match cells <= MAX_FOR_ALL_PAIRS {
        true => (0..cells).flat_map(|a| (a + 1..cells).map(move |b| (a, b))).collect(),
        false => (0..cells).filter(|&other| other != best).map(|other| (best, other)).collect(),
    };
    let players = samples.iter().map(|sample| sample.player).collect::<HashSet<_>>().len() as f64;
    let tests = (players * (players - 1.0) / 2.0).max(1.0);
    let key = |(a, b): (usize, usize)| {
        let (a, b) = (samples[a].player, samples[b].player);
        (a.min(b), a.max(b))
    };
    let mut tested = IndexMap::new();
    for &(a, b) in &pairs {
        tested.entry(key((a, b))).or_insert_with(|| test(samples[a], samples[b], tests));
    }
    let p_values: Vec<f64> = tested.values().map(|comparison| comparison.p).collect();
    let adjusted: HashMap<_, _> = tested.keys().zip(holm(&p_values, tests)).collect();
    let comparisons = pairs.into_iter().map(|(a, b)| {
        let (shared, p_adjusted) = (tested[&key((a, b))], adjusted[&key((a, b))]);
        let difference = samples[a].estimate.mean - samples[b].estimate.mean;
        let rounds_to_settle = shared.rounds_to_settle.filter(|_| p_adjusted >= LEVEL);
        Comparison { a, b, difference, p_adjusted, rounds_to_settle, ..shared }
    });
    comparisons.collect()
}

fn test(a: &Sample, b: &Sample, tests: f64) -> Comparison {
    let (identical, difference) = (a.player == b.player, a.estimate.mean - b.estimate.mean);
    let can_tell = a.has_interval && b.has_interval;
    let uncertainty = match a.estimate.paired_with(&b.estimate).filter(|_| can_tell) {
        // They have not yet played a hand differently. When they do, one may win what the other loses.
        Some(paired) if paired.se == 0.0 => {
            paired.allowing_for_unseen(a.top_stake + b.top_stake, a.rounds.min(b.rounds))
        }
        // Pairing cancels luck, but not the doubt about large bets that neither has placed.
        Some(paired) if a.is_widened || b.is_widened => {
            paired.allowing_for_unseen(a.top_stake.max(b.top_stake), a.rounds.min(b.rounds))
        }
        Some(paired) => paired,
        None => a.uncertainty.unpaired(b.uncertainty),
    };
    let (se, margin) = if identical { (0.0, 0.0) } else { (uncertainty.se, uncertainty.margin()) };
    let rounds = a.rounds.min(b.rounds) as f64;
    let needed = rounds * ((critical_z(LEVEL / tests) + POWER_Z) * se / difference).powi(2);
    Comparison {
        a: 0,
        b: 0,
        difference,
        se,
        margin,
        p: if can_tell { uncertainty.p_value(difference) } else { 1.0 },
        p_adjusted: 1.0,
        identical,
        rounds_to_settle: (can_tell && needed.is_normal()).then(|| needed.max(2.0 * rounds).ceil()),
    }
}
