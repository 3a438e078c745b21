//! A flat bettor's rounds, summed by the depth and the count at which each began.
//!
//! A round is dealt if it begins in front of the cut card, so the sums for any penetration are those of the
//! depths before it, and any ramp is a weighting of the counts. Sums are integers, so parts merge exactly.

mod packed;

use std::ops::AddAssign;

use crate::{PlayedShoe, Player, ShoeTally};
pub use packed::{CountTally, PackedTally};

/// The independent parts of a sample, whose scatter gives its errors.
pub const DEPTH_BATCHES: usize = 32;
/// A round's luck-adjusted result is rounded to so many parts of a bet.
const NET_PARTS: f64 = (1 << 16) as f64;
/// The square of its result is kept in hundredths, which is exact for naturals at 3:2 and 6:5.
const SQUARE_PARTS: f64 = 100.0;
/// Room is made for this many more counts at a time.
const SPARE_COUNTS: i16 = 3;

/// Sums over some rounds, for a bet of 1 on each spot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RoundSums {
    pub rounds: u64,
    net: i64,
    squares: u64,
}

impl RoundSums {
    /// With the luck taken out, if it was measured.
    #[inline]
    pub fn net(&self) -> f64 {
        self.net as f64 / NET_PARTS
    }

    /// Of the results as they were dealt.
    #[inline]
    pub fn squares(&self) -> f64 {
        self.squares as f64 / SQUARE_PARTS
    }
}

impl AddAssign for RoundSums {
    #[inline(always)]
    fn add_assign(&mut self, more: Self) {
        self.rounds = self.rounds.wrapping_add(more.rounds);
        self.net = self.net.wrapping_add(more.net);
        self.squares = self.squares.wrapping_add(more.squares);
    }
}

/// The rounds of one batch that began at one depth.
#[derive(Clone, Default)]
struct AtDepth {
    /// Those that no ramp bets on: watched before entering, or spent walking away from here.
    unbet: u64,
    /// The count of the first of `by_count`.
    lowest: i16,
    by_count: Vec<RoundSums>,
}

impl AtDepth {
    #[inline(always)]
    fn at(&mut self, count: i16) -> &mut RoundSums {
        if (count - self.lowest) as usize >= self.by_count.len() {
            self.widen(count);
        }
        &mut self.by_count[(count - self.lowest) as usize]
    }

    #[cold]
    fn widen(&mut self, count: i16) {
        if self.by_count.is_empty() {
            self.lowest = count;
        }
        let lowest = self.lowest.min(count - SPARE_COUNTS);
        let end = (self.lowest + self.by_count.len() as i16).max(count + SPARE_COUNTS + 1);
        let mut wider = vec![RoundSums::default(); (end - lowest) as usize];
        wider[(self.lowest - lowest) as usize..][..self.by_count.len()].copy_from_slice(&self.by_count);
        (self.lowest, self.by_count) = (lowest, wider);
    }

    /// The counts that came up.
    fn counts(&self) -> impl Iterator<Item = (i16, RoundSums)> + Clone {
        (self.lowest..).zip(self.by_count.iter().copied()).filter(|(_, sums)| sums.rounds > 0)
    }
}

/// The sums while shoes are played. [`PackedTally`] keeps them.
struct DepthTally {
    natural_pays: f64,
    walk: u16,
    /// For each batch, each depth in front of the cut.
    batches: [Vec<AtDepth>; DEPTH_BATCHES],
}

impl DepthTally {
    fn new(player: &Player) -> Self {
        Self {
            natural_pays: player.rules.blackjack_pays.value(),
            walk: player.bet.walk,
            batches: std::array::from_fn(|_| vec![AtDepth::default(); player.rules.cut()]),
        }
    }
}

/// The first shoes go round the batches one by one, so that a short sample has them all. Later ones go in
/// longer and longer runs, so that a batch's sums stay in the cache.
fn batch_of(shoe: u64) -> usize {
    let run_bits = shoe.max(1).ilog2().saturating_sub(7).min(10);
    (shoe >> run_bits) as usize % DEPTH_BATCHES
}

/// The nearest whole number to a value that is far smaller than 2³², without a call to the C library.
#[inline(always)]
fn nearest(value: f64) -> i64 {
    const OFFSET: i64 = 1 << 32;
    (value + (OFFSET as f64 + 0.5)) as i64 - OFFSET
}

impl ShoeTally for DepthTally {
    fn add(&mut self, shoe: u64, played: &PlayedShoe) {
        let depths = &mut self.batches[batch_of(shoe)];
        for round in &played.rounds {
            let at_depth = &mut depths[usize::from(round.depth)];
            if round.entered {
                let adjusted = round.adjusted(self.natural_pays);
                let dealt = adjusted + f64::from(round.luck);
                let (net, squares) = (nearest(adjusted * NET_PARTS), nearest(dealt * dealt * SQUARE_PARTS));
                *at_depth.at(round.count.into()) += RoundSums { rounds: 1, net, squares: squares as u64 };
            } else {
                at_depth.unbet += 1;
            }
        }
        if played.left {
            depths[usize::from(played.left_at)].unbet += u64::from(self.walk);
        }
    }

    fn merge(&mut self, other: Self) {
        for (own, more) in self.batches.iter_mut().flatten().zip(other.batches.iter().flatten()) {
            own.unbet += more.unbet;
            more.counts().for_each(|(count, sums)| *own.at(count) += sums);
        }
    }
}
