//! Dealing hands at random, to set beside the exact counts.

use std::collections::HashMap;

use rayon::prelude::*;

use crate::cards::Stream;
use crate::cards::combinatorics::ratio;
use crate::error::Result;
use crate::exact::patterns::{Deal, likeliest_patterns};

/// Each block of deals has a stream of its own, so that results do not depend on the threads.
const BLOCK: u64 = 1 << 14;

/// Every pattern of a `hand` from groups of these `sizes`, likeliest first: its exact chance, and how
/// often it came in so many seeded `deals`.
pub(crate) fn sample_patterns(
    sizes: &[usize],
    hand: usize,
    deals: u64,
    seed: u64,
) -> Result<Vec<(f64, u64)>> {
    let deal = Deal { hand, draws: 0 };
    let patterns = likeliest_patterns(sizes, deal, usize::MAX)?;
    let places: HashMap<&[usize], usize> =
        patterns.iter().enumerate().map(|(place, (pattern, _))| (&pattern[..], place)).collect();
    let seen = in_blocks(sizes, deals, seed, patterns.len(), |dealer, deals, seen| {
        for _ in 0..deals {
            dealer.deal(deal);
            seen[places[&dealer.opening[..]]] += 1;
        }
        Ok(())
    })?;
    let total = deal.total(sizes.iter().sum());
    Ok(patterns.iter().map(|(_, count)| ratio(count, &total)).zip(seen).collect())
}

/// Shares out the deals, and adds up the `tallies` counts that `play` keeps for each block.
fn in_blocks(
    sizes: &[usize],
    deals: u64,
    seed: u64,
    tallies: usize,
    play: impl Fn(&mut Dealer, u64, &mut [u64]) -> Result<()> + Sync,
) -> Result<Vec<u64>> {
    let blocks = (0..deals.div_ceil(BLOCK)).into_par_iter().map(|block| {
        let mut counts = vec![0; tallies];
        let mut dealer = Dealer::new(sizes, Stream::new(seed, "patterns", block));
        play(&mut dealer, BLOCK.min(deals - block * BLOCK), &mut counts).map(|()| counts)
    });
    blocks.try_reduce(|| vec![0; tallies], |a, b| Ok(a.iter().zip(b).map(|(a, b)| a + b).collect()))
}

struct Dealer {
    stream: Stream,
    /// The group of each card.
    deck: Vec<usize>,
    /// Each group's cards in the last deal.
    opening: Vec<usize>,
    later: Vec<usize>,
}

impl Dealer {
    fn new(sizes: &[usize], stream: Stream) -> Self {
        let deck = sizes.iter().enumerate().flat_map(|(group, &size)| std::iter::repeat_n(group, size));
        Self { stream, deck: deck.collect(), opening: vec![0; sizes.len()], later: vec![0; sizes.len()] }
    }

    fn deal(&mut self, deal: Deal) {
        let (opening, later) = self.stream.deal(&mut self.deck, deal.seen()).split_at(deal.hand);
        for (counts, cards) in [(&mut self.opening, opening), (&mut self.later, later)] {
            counts.fill(0);
            cards.iter().for_each(|&group| counts[group] += 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::{share_se, z_score};

    #[test]
    fn sampled_patterns_come_as_often_as_they_should() {
        let patterns = sample_patterns(&[9, 8, 23], 5, 100_000, 1).unwrap();
        assert_eq!(patterns.iter().map(|(_, seen)| seen).sum::<u64>(), 100_000);
        for (chance, seen) in patterns {
            assert!(z_score(seen as f64 / 1e5, chance, share_se(chance, 100_000)).abs() < 4.0);
        }
    }
}
