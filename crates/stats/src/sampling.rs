//! Counting seeded trials in parallel, and setting the counts beside exact chances.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{Stream, binomial_p, share_se, z_score};

/// Trials to a stream. Part of what a seed means.
const BLOCK: u64 = 1 << 14;

/// So many `trials` as blocks that any thread can take: each one's stream, and its number of trials.
pub fn blocks((seed, purpose): (u64, &str), trials: u64) -> impl ParallelIterator<Item = (Stream, u64)> {
    cutcard_job::begin_stage("deals", trials);
    let block = move |block| {
        let size = BLOCK.min(trials - block * BLOCK);
        cutcard_job::step(size);
        (Stream::new(seed, purpose, block), size)
    };
    (0..trials.div_ceil(BLOCK)).into_par_iter().map(block)
}

/// How many of `trials` fall in each of so many cells, whatever the threads.
/// `start` sets up one block, and gives the trial that draws from the block's stream and names a cell.
pub fn count_cells<Trial: FnMut(&mut Stream) -> usize>(
    key: (u64, &str),
    trials: u64,
    cells: usize,
    start: impl Fn() -> Trial + Sync,
) -> Vec<u64> {
    let count_block = |(mut stream, trials)| {
        let (mut trial, mut counts) = (start(), vec![0; cells]);
        for _ in 0..trials {
            counts[trial(&mut stream)] += 1;
        }
        counts
    };
    blocks(key, trials).map(count_block).reduce(|| vec![0; cells], added)
}

pub fn added(mut sums: Vec<u64>, counts: Vec<u64>) -> Vec<u64> {
    sums.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
    sums
}

/// How often one thing came up, beside its exact chance.
#[derive(Clone, Debug, Serialize, Deserialize, schemars::JsonSchema)]
pub struct SampledCount {
    pub name: String,
    pub count: u64,
    pub expected: f64,
    /// Standard errors above `expected`; null if the count could not have varied, yet did.
    pub z: Option<f64>,
    /// Two-sided, from the binomial, so it holds for rare things where `z` misleads.
    pub p: f64,
}

impl SampledCount {
    pub fn new(name: impl Into<String>, count: u64, trials: u64, chance: f64) -> Self {
        let z = z_score(count as f64 / trials as f64, chance, share_se(chance, trials));
        Self {
            name: name.into(),
            count,
            expected: chance * trials as f64,
            z: z.is_finite().then_some(z),
            p: binomial_p(count, trials, chance),
        }
    }
}
