//! Dealing and playing games at random, to set beside the exact chances or to stand in for them.

mod adviser;
mod look_ahead;
mod player;
mod rules;

use std::collections::HashMap;

use rayon::prelude::*;

pub(crate) use adviser::Adviser;
#[cfg(test)]
pub(crate) use look_ahead::LookAhead;
use player::Player;

use crate::exact::{Deal, likeliest_patterns};
use crate::game::Game;
use cutcard_input::Result;
use cutcard_stats::Stream;
use cutcard_stats::combinatorics::ratio;
use cutcard_stats::sampling::{added, blocks, count_cells};

/// Names the random streams, and so is part of what a seed means.
const PURPOSE: &str = "patterns";

/// Every pattern of a `hand` from groups of these `sizes`, likeliest first: its exact chance, and how
/// often it came in so many seeded `deals`.
pub fn sample_patterns(sizes: &[usize], hand: usize, deals: u64, seed: u64) -> Result<Vec<(f64, u64)>> {
    let patterns = likeliest_patterns(sizes, Deal::of_hand(hand), usize::MAX)?;
    let seen = Sample { deals, seed }.patterns(sizes, hand, patterns.iter().map(|(pattern, _)| &pattern[..]));
    let total = Deal::of_hand(hand).total(sizes.iter().sum());
    Ok(patterns.iter().map(|(_, count)| ratio(count, &total)).zip(seen).collect())
}

#[derive(Clone, Copy)]
pub(crate) struct Sample {
    pub deals: u64,
    pub seed: u64,
}

impl Sample {
    /// How often each of these patterns of `cards` cards came.
    pub fn patterns<'a>(
        self,
        sizes: &[usize],
        cards: usize,
        patterns: impl Iterator<Item = &'a [usize]>,
    ) -> Vec<u64> {
        let places: &HashMap<&[usize], usize> = &patterns.zip(0..).collect();
        let unlisted = places.len();
        let mut seen = count_cells((self.seed, PURPOSE), self.deals, unlisted + 1, || {
            let (mut deck, mut pattern) = (cards_of(sizes), vec![0; sizes.len()]);
            move |stream: &mut Stream| {
                pattern.fill(0);
                stream.deal(&mut deck, cards).iter().for_each(|&group| pattern[group] += 1);
                *places.get(&pattern[..]).unwrap_or(&unlisted)
            }
        });
        seen.truncate(unlisted);
        seen
    }

    /// How often each condition was met.
    pub fn conditions(self, game: &Game, sizes: &[usize], adviser: &Adviser) -> Result<Vec<u64>> {
        let none_met = || vec![0; game.conditions.len()];
        let play_block = |(stream, deals)| {
            let (mut player, mut met) = (Player::new(game, sizes, adviser, stream), none_met());
            for _ in 0..deals {
                cutcard_job::stop_if_cancelled();
                let hands = player.play()?;
                for (met, condition) in met.iter_mut().zip(&game.conditions) {
                    *met += u64::from(condition.holds(&hands)?);
                }
            }
            Ok(met)
        };
        blocks((self.seed, PURPOSE), self.deals)
            .map(play_block)
            .try_reduce(none_met, |sums, met| Ok(added(sums, met)))
    }
}

/// The group of each card of a deck.
fn cards_of(sizes: &[usize]) -> Vec<usize> {
    sizes.iter().enumerate().flat_map(|(group, &size)| std::iter::repeat_n(group, size)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use cutcard_stats::{share_se, z_score};

    #[test]
    fn sampled_patterns_come_as_often_as_they_should() {
        let patterns = sample_patterns(&[9, 8, 23], 5, 100_000, 1).unwrap();
        assert_eq!(patterns.iter().map(|(_, seen)| seen).sum::<u64>(), 100_000);
        for (chance, seen) in patterns {
            assert!(z_score(seen as f64 / 1e5, chance, share_se(chance, 100_000)).abs() < 4.0);
        }
    }
}
