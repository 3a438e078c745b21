//! The patterns themselves: how many there are, each in turn, and the likeliest.

use std::collections::BinaryHeap;

use num_traits::ToPrimitive;

use super::diagram::binomials;
use super::{Deal, StepLimit};
use cutcard_input::Result;
use cutcard_stats::combinatorics::BigUint;

/// How many patterns `cards` cards from these groups can make.
pub fn count_patterns(sizes: &[usize], cards: usize) -> BigUint {
    let mut patterns = vec![BigUint::ZERO; cards + 1];
    patterns[0] = 1u8.into();
    // Multiplies the generating function by (1 - x^(size + 1)) / (1 - x).
    for &size in sizes.iter().filter(|&&size| size > 0) {
        for held in 1..=cards {
            patterns[held] = &patterns[held] + &patterns[held - 1];
        }
        for held in (size + 1..=cards).rev() {
            patterns[held] = &patterns[held] - &patterns[held - size - 1];
        }
    }
    patterns.swap_remove(cards)
}

/// As `count_patterns`, for pricing work.
pub fn rough_count(sizes: &[usize], cards: usize) -> u64 {
    count_patterns(sizes, cards).to_u64().unwrap_or(u64::MAX)
}

/// Visits the patterns of `cards` cards, in one fixed order.
pub struct PatternWalk<'a> {
    sizes: &'a [usize],
    counts: Vec<usize>,
    unplaced: Option<usize>,
}

impl<'a> PatternWalk<'a> {
    pub fn new(sizes: &'a [usize], cards: usize) -> Self {
        Self { sizes, counts: vec![0; sizes.len()], unplaced: Some(cards) }
    }

    pub fn advance(&mut self) -> Option<&[usize]> {
        let mut loose = self.unplaced.take().or_else(|| self.carry())?;
        for (count, &size) in self.counts.iter_mut().zip(self.sizes) {
            if loose == 0 {
                break;
            }
            *count = size.min(loose);
            loose -= *count;
        }
        (loose == 0).then_some(&self.counts)
    }

    /// Moves one card up to the first group with room, and picks up the cards below it.
    fn carry(&mut self) -> Option<usize> {
        let mut loose = 0;
        for (count, &size) in self.counts.iter_mut().zip(self.sizes) {
            if loose > 0 && *count < size {
                *count += 1;
                return Some(loose - 1);
            }
            loose += std::mem::take(count);
        }
        None
    }
}

/// The `most` likeliest patterns of all the cards seen, likeliest first, each with its number of deals.
pub fn likeliest_patterns(sizes: &[usize], deal: Deal, most: usize) -> Result<Vec<(Vec<usize>, BigUint)>> {
    let (cards, total) = (deal.seen(), rough_count(sizes, deal.seen()));
    let row = |&size: &usize| binomials(BigUint::from(1u8), size).take(size.min(cards) + 1).collect();
    let ways: Vec<Vec<BigUint>> = sizes.iter().map(row).collect();
    let mut patterns = Vec::new();
    StepLimit::for_conditions().spend(total.min(most as u64).saturating_mul(200 * sizes.len() as u64))?;
    if total <= most as u64 {
        let mut all = PatternWalk::new(sizes, cards);
        while let Some(pattern) = all.advance() {
            patterns.push(pattern.to_vec());
        }
    } else {
        patterns = spread_from_mode(sizes, cards, most);
    }
    let orders = deal.total(cards);
    let deals = |pattern: &[usize]| {
        pattern.iter().zip(&ways).fold(orders.clone(), |deals, (&held, ways)| deals * &ways[held])
    };
    let mut counted: Vec<_> = patterns.into_iter().map(|pattern| (deals(&pattern), pattern)).collect();
    counted.sort_unstable_by(|a, b| b.cmp(a));
    Ok(counted.into_iter().map(|(deals, pattern)| (pattern, deals)).collect())
}

/// Finds the likeliest patterns by best-first search. Binomials are log-concave, so the best way to
/// finish a pattern is to add the most promising card each time, and that gives an exact bound.
fn spread_from_mode(sizes: &[usize], cards: usize, most: usize) -> Vec<Vec<usize>> {
    // Logarithms in fixed point, so that sums do not depend on their order and ties stay ties.
    let log = |number: usize| (libm::log(number as f64) * (1u64 << 44) as f64).round() as i64;
    let gains = |size: usize| (0..size.min(cards)).map(move |held| log(size - held) - log(held + 1));
    let running = |gains: &mut dyn Iterator<Item = i64>| -> Vec<i64> {
        gains.fold(vec![0], |mut sums, gain| {
            sums.push(sums[sums.len() - 1] + gain);
            sums
        })
    };
    let own: Vec<Vec<i64>> = sizes.iter().map(|&size| running(&mut gains(size))).collect();
    let best_from = |first: usize| {
        let mut all: Vec<i64> = sizes[first..].iter().flat_map(|&size| gains(size)).collect();
        all.sort_unstable();
        running(&mut all.into_iter().rev().take(cards))
    };
    let best: Vec<Vec<i64>> = (0..=sizes.len()).map(best_from).collect();

    let (mut found, mut floor) = (Vec::new(), i64::MIN);
    let mut frontier = BinaryHeap::from([(best[0][cards], 0, Vec::new())]);
    while let Some((bound, group, start)) = frontier.pop().filter(|_| found.len() < most) {
        if group == sizes.len() {
            found.push(start);
            continue;
        }
        let left = cards - start.iter().sum::<usize>();
        for (held, gain) in own[group].iter().enumerate().take(left + 1) {
            let Some(rest) = best[group + 1].get(left - held) else { continue };
            let bound = bound - best[group][left] + gain + rest;
            if bound >= floor {
                frontier.push((bound, group + 1, [&start[..], &[held]].concat()));
            }
        }
        // Each entry leads to a pattern of its own, so only the best `most` can matter.
        if frontier.len() > 2 * most {
            frontier = frontier.into_sorted_vec().into_iter().rev().take(most).collect();
            floor = frontier.iter().map(|entry| entry.0).min().unwrap_or(floor);
        }
    }
    found
}
