//! LayerBuilder hands at random, to set beside the exact counts.

use std::collections::HashMap;
use std::sync::RwLock;

use rayon::prelude::*;

use crate::exact::{Deal, Matcher, Mulligans, likeliest_patterns};
use cutcard_input::Result;
use cutcard_stats::Stream;
use cutcard_stats::combinatorics::ratio;
use cutcard_stats::sampling::{added, blocks};

/// Every pattern of a `hand` from groups of these `sizes`, likeliest first: its exact chance, and how
/// often it came in so many seeded `deals`.
pub fn sample_patterns(sizes: &[usize], hand: usize, deals: u64, seed: u64) -> Result<Vec<(f64, u64)>> {
    let patterns = likeliest_patterns(sizes, Deal { hand, draws: 0 }, usize::MAX)?;
    let seen =
        Sample { deals, seed }.patterns(sizes, hand, patterns.iter().map(|(pattern, _)| &pattern[..]))?;
    let total = Deal { hand, draws: 0 }.total(sizes.iter().sum());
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
    ) -> Result<Vec<u64>> {
        let places: HashMap<&[usize], usize> = patterns.zip(0..).collect();
        self.in_blocks(sizes, places.len(), |dealer, seen| {
            dealer.deal(Deal { hand: cards, draws: 0 });
            if let Some(&place) = places.get(&dealer.opening[..]) {
                seen[place] += 1;
            }
            Ok(())
        })
    }

    /// How often each condition was met.
    pub fn conditions(
        self,
        sizes: &[usize],
        deal: Deal,
        matchers: &[Matcher],
        mulligans: Option<&Mulligans>,
    ) -> Result<Vec<u64>> {
        let choices = Choices::default();
        self.in_blocks(sizes, matchers.len(), |dealer, met| {
            let taken = dealer.deal_until_kept(deal, mulligans)?;
            for (condition, matcher) in matchers.iter().enumerate() {
                let holds = match mulligans.filter(|mulligans| mulligans.lost(taken) > 0) {
                    None => matcher.holds(&dealer.opening, &dealer.later)?,
                    Some(mulligans) => {
                        let choose = || mulligans.best_hand(sizes, &dealer.opening, taken);
                        matcher
                            .holds(&choices.recall((taken, dealer.opening.clone()), choose)?, &dealer.later)?
                    }
                };
                met[condition] += u64::from(holds);
            }
            Ok(())
        })
    }

    /// Calls `play` once for each deal, and adds up the `tallies` counts that it keeps.
    fn in_blocks(
        self,
        sizes: &[usize],
        tallies: usize,
        play: impl Fn(&mut Dealer, &mut [u64]) -> Result<()> + Sync,
    ) -> Result<Vec<u64>> {
        let count_block = |(stream, deals)| {
            let (mut dealer, mut counts) = (Dealer::new(sizes, stream), vec![0; tallies]);
            (0..deals).try_for_each(|_| play(&mut dealer, &mut counts))?;
            Ok(counts)
        };
        let counts = blocks((self.seed, "patterns"), self.deals).map(count_block);
        counts.try_reduce(|| vec![0; tallies], |sums, counts| Ok(added(sums, counts)))
    }
}

/// The mulligans taken, and the hand dealt.
type Situation = (usize, Vec<usize>);

/// The cards held after a London mulligan. Each choice is a search, so it is remembered.
#[derive(Default)]
struct Choices(RwLock<HashMap<Situation, Vec<usize>>>);

impl Choices {
    fn recall(
        &self,
        situation: Situation,
        choose: impl FnOnce() -> Result<Vec<usize>>,
    ) -> Result<Vec<usize>> {
        const MOST_NUMBERS_KEPT: usize = 2_000_000;
        if let Some(held) = self.0.read().ok().and_then(|known| known.get(&situation).cloned()) {
            return Ok(held);
        }
        let held = choose()?;
        if let Some(mut known) =
            self.0.write().ok().filter(|known| known.len() * held.len() < MOST_NUMBERS_KEPT)
        {
            known.insert(situation, held.clone());
        }
        Ok(held)
    }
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

    /// Returns the mulligans taken.
    fn deal_until_kept(&mut self, deal: Deal, mulligans: Option<&Mulligans>) -> Result<usize> {
        let mut taken = 0;
        loop {
            self.deal(deal);
            match mulligans {
                Some(mulligans) if !mulligans.keeps(taken, &self.opening)? => taken += 1,
                _ => return Ok(taken),
            }
        }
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
