//! The best way to share a deck among its groups.

use std::cmp::Ordering;

use rayon::prelude::*;

use super::Odds;
use super::list::{PatternWalk, rough_count};
use cutcard_input::Result;

/// The fewest and the most cards that each group may have.
pub struct Bounds {
    pub least: Vec<usize>,
    pub most: Vec<usize>,
}

impl Bounds {
    /// How many splits of `deck` cards lie within the bounds.
    pub fn splits(&self, deck: usize) -> u64 {
        self.slack(deck).map_or(0, |slack| rough_count(&self.room(), slack))
    }

    fn room(&self) -> Vec<usize> {
        self.most.iter().zip(&self.least).map(|(most, least)| most - least).collect()
    }

    fn slack(&self, deck: usize) -> Option<usize> {
        deck.checked_sub(self.least.iter().sum())
    }
}

/// Tries every split within the bounds and returns the best `wanted`, best first. Of equal splits, the
/// one nearest to the `current` deck comes first.
pub fn best_splits(
    odds: impl Fn(&[usize]) -> Result<Odds> + Sync,
    decks_at_once: usize,
    bounds: &Bounds,
    current: &[usize],
    wanted: usize,
) -> Result<Vec<(Vec<usize>, Odds)>> {
    const BATCH: usize = 4096;
    let Some(slack) = bounds.slack(current.iter().sum()) else { return Ok(Vec::new()) };
    let changes =
        |split: &[usize]| split.iter().zip(current).map(|(new, old)| new.abs_diff(*old)).sum::<usize>();
    let better = |a: &(Vec<usize>, Odds), b: &(Vec<usize>, Odds)| -> Ordering {
        b.1.compare(&a.1).then_with(|| changes(&a.0).cmp(&changes(&b.0))).then_with(|| b.0.cmp(&a.0))
    };
    let room = bounds.room();
    let mut extras = PatternWalk::new(&room, slack);
    let mut splits = std::iter::from_fn(|| {
        Some(extras.advance()?.iter().zip(&bounds.least).map(|(extra, least)| extra + least).collect())
    })
    .fuse();
    let mut best = Vec::new();
    loop {
        cutcard_job::stop_if_cancelled();
        let batch: Vec<Vec<usize>> = splits.by_ref().take(BATCH).collect();
        if batch.is_empty() {
            return Ok(best);
        }
        let per_thread = batch.len().div_ceil(decks_at_once);
        let rated = batch
            .into_par_iter()
            .with_min_len(per_thread)
            .map(|split| odds(&split).map(|odds| (split, odds)));
        let mut rated = rated.collect::<Result<Vec<_>>>()?;
        rated.retain(|split| split.1.is_defined());
        rated.retain(|split| best.get(wanted - 1).is_none_or(|worst| better(split, worst).is_lt()));
        best.extend(rated);
        best.sort_by(better);
        best.truncate(wanted);
    }
}
