//! What the tests of the deal count in its blocks.

use rayon::prelude::*;

use cutcard_game::{Card, Shoe};
use cutcard_sim::LANES;
use cutcard_stats::sampling::added;

/// The shoes of one block, lane by lane.
pub(super) type Shoes = Vec<Vec<Card>>;

/// Deals a block, given its shoe, depth, seed and number. The tests put crooked ones here.
pub(super) type Dealer<'a> = &'a (dyn Fn(Shoe, usize, u64, u64) -> Shoes + Sync);

pub(super) const VALUES: usize = Card::ALL.len();
/// A table of one card's value against another's.
pub(super) const PAIRS: usize = VALUES * VALUES;
/// Cards this far apart may come from the same random bits.
pub(super) const GAPS: [usize; 4] = [1, 2, 3, 4];
/// The shoe is cut in so many parts, to show a drift that is too slight at any one position.
pub(super) const PARTS: usize = 8;

/// Pairs of shoes that should be independent, in the order of [`Tally::twins`].
pub(super) const TWINS: [&str; 4] =
    ["neighbouring lanes", "neighbouring blocks", "neighbouring seeds", "next seed against next block"];

/// How many cards of a shoe are tested: all of them, or two decks' worth of an infinite one.
pub(super) fn depth(shoe: Shoe) -> usize {
    usize::from(shoe.cards()) * if shoe.is_infinite() { 2 } else { 1 }
}

/// Splits the values about evenly, so that a card is one bit.
pub(super) fn is_high(card: Card) -> bool {
    card.value() >= 7
}

pub(super) struct Tally {
    /// Finite shoes that do not hold exactly their cards.
    pub spoilt: u64,
    /// By position and value.
    pub positions: Vec<u64>,
    /// By lane and value, in the first part of the shoe.
    pub lanes: Vec<u64>,
    /// By gap, and the values of two cards that far apart in one shoe.
    pub successive: Vec<u64>,
    /// By kind of twin, and the values at one position in the two shoes.
    pub twins: Vec<u64>,
    /// By two lanes, the positions at which both are high.
    pub both_high: Vec<u64>,
}

impl Tally {
    pub fn of(dealer: Dealer, shoe: Shoe, seed: u64, blocks: u64) -> Self {
        let deal = |seed, block| dealer(shoe, depth(shoe), seed, block);
        let add_block = |mut tally: Self, block| {
            cutcard_job::stop_if_cancelled();
            let shoes = deal(seed, block);
            tally.add_shoes(&shoes, shoe);
            tally.add_lane_pairs(&shoes);
            let (next_block, next_seed) = (deal(seed, block + 1), deal(seed + 1, block));
            tally.add_twins([
                (&shoes, &shoes[1..]),
                (&shoes, &next_block),
                (&shoes, &next_seed),
                (&next_seed, &next_block),
            ]);
            tally
        };
        let empty = || Self::empty(depth(shoe));
        (0..blocks).into_par_iter().fold(empty, add_block).reduce(empty, Self::merged)
    }

    fn empty(depth: usize) -> Self {
        Self {
            spoilt: 0,
            positions: vec![0; depth * VALUES],
            lanes: vec![0; LANES * VALUES],
            successive: vec![0; GAPS.len() * PAIRS],
            twins: vec![0; TWINS.len() * PAIRS],
            both_high: vec![0; LANES * LANES],
        }
    }

    fn merged(self, other: Self) -> Self {
        Self {
            spoilt: self.spoilt + other.spoilt,
            positions: added(self.positions, other.positions),
            lanes: added(self.lanes, other.lanes),
            successive: added(self.successive, other.successive),
            twins: added(self.twins, other.twins),
            both_high: added(self.both_high, other.both_high),
        }
    }

    fn add_shoes(&mut self, shoes: &Shoes, full: Shoe) {
        for (cards, lane) in shoes.iter().zip(self.lanes.chunks_mut(VALUES)) {
            let mut held = [0; VALUES];
            for (card, position) in cards.iter().zip(self.positions.chunks_exact_mut(VALUES)) {
                position[card.index()] += 1;
                held[card.index()] += 1;
            }
            self.spoilt += u64::from(!full.is_infinite() && held != full.counts());
            cards[..cards.len() / PARTS].iter().for_each(|card| lane[card.index()] += 1);
            for (gap, table) in GAPS.into_iter().zip(self.successive.chunks_mut(PAIRS)) {
                add_pairs(table, cards, &cards[gap..]);
            }
        }
    }

    fn add_twins(&mut self, twins: [(&Shoes, &[Vec<Card>]); TWINS.len()]) {
        for ((left, right), table) in twins.into_iter().zip(self.twins.chunks_mut(PAIRS)) {
            left.iter().zip(right).for_each(|(left, right)| add_pairs(table, left, right));
        }
    }

    fn add_lane_pairs(&mut self, shoes: &Shoes) {
        let word = |cards: &[Card]| cards.iter().fold(0, |word, &card| word << 1 | u64::from(is_high(card)));
        for start in (0..shoes[0].len()).step_by(64) {
            let words: Vec<u64> =
                shoes.iter().map(|cards| word(&cards[start..cards.len().min(start + 64)])).collect();
            for (lane, row) in self.both_high.chunks_mut(LANES).enumerate() {
                for (both, other) in row.iter_mut().zip(&words[..=lane]) {
                    *both += u64::from((words[lane] & other).count_ones());
                }
            }
        }
    }
}

fn add_pairs(table: &mut [u64], first: &[Card], second: &[Card]) {
    for (first, second) in first.iter().zip(second) {
        table[first.index() * VALUES + second.index()] += 1;
    }
}
