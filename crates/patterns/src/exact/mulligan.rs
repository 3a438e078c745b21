//! Mulligans. Each new hand comes from the whole deck, reshuffled.

use std::collections::HashMap;

use super::{Matcher, PatternWalk, choose, rough_count};
use cutcard_input::Result;
use cutcard_stats::combinatorics::{BigUint, ratio};

/// What a mulligan costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MulliganRule {
    Redraw,
    /// A full hand is dealt, and one more of its cards goes to the bottom each time.
    London,
    /// One card fewer is dealt each time.
    Paris,
}

#[derive(Clone)]
pub struct Mulligans {
    pub rule: MulliganRule,
    pub hand: usize,
    /// What the first hand must meet to be kept, then the second, and so on. The last serves from then on.
    pub keep: Vec<Matcher>,
    /// After this many the hand is kept, whatever it is. With none, there is one `keep` and no card is lost.
    pub times: Option<usize>,
    /// The mulligans that cost no card.
    pub free: usize,
}

/// One try at an opening hand.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Attempt {
    /// The mulligans before it.
    pub taken: usize,
    pub dealt: usize,
    /// The cards that stay in the hand. The others dealt go to the bottom.
    pub held: usize,
}

/// How the mulligans go.
pub struct Keeping {
    /// The chance of keeping after no mulligan, one, two and so on; with no limit, the first few.
    pub after: Vec<f64>,
    /// The mean number of mulligans; infinite if no hand can be kept.
    pub average: f64,
}

impl Mulligans {
    /// The first hand is always kept.
    pub fn none(hand: usize) -> Self {
        Self { rule: MulliganRule::Redraw, hand, keep: Vec::new(), times: Some(0), free: 0 }
    }

    pub fn attempt(&self, taken: usize) -> Attempt {
        let smaller = self.hand.saturating_sub(taken.saturating_sub(self.free));
        match self.rule {
            MulliganRule::Redraw => Attempt { taken, dealt: self.hand, held: self.hand },
            MulliganRule::London => Attempt { taken, dealt: self.hand, held: smaller },
            MulliganRule::Paris => Attempt { taken, dealt: smaller, held: smaller },
        }
    }

    /// With no limit there is one, which stands for them all.
    pub fn attempts(&self) -> impl Iterator<Item = Attempt> {
        (0..=self.times.unwrap_or(0)).map(|taken| self.attempt(taken))
    }

    /// Whether cards may have to be chosen for the bottom.
    pub fn has_choices(&self) -> bool {
        self.attempts().any(|attempt| attempt.held < attempt.dealt)
    }

    pub fn keeps(&self, attempt: Attempt, hand: &[usize]) -> Result<bool> {
        Ok(self.times == Some(attempt.taken)
            || self.keep[attempt.taken.min(self.keep.len() - 1)].holds(&[hand])?)
    }

    /// The classes of each group under each keep condition.
    pub fn classes(&self) -> Vec<&[usize]> {
        self.keep.iter().map(|keep| &keep.class_of[..]).collect()
    }

    /// The steps that `keeping` takes.
    pub fn keeping_cost(&self, sizes: &[usize]) -> u64 {
        self.cost(&merged(sizes, None, &self.classes()))
    }

    /// The steps to test and weigh every hand of every attempt, with the groups as they are given.
    pub(super) fn cost(&self, sizes: &[usize]) -> u64 {
        let each = self.keep.iter().map(Matcher::cost).max().unwrap_or(0) + 200 * self.hand as u64;
        self.attempts()
            .map(|attempt| rough_count(sizes, attempt.dealt).saturating_mul(each))
            .fold(0, u64::saturating_add)
    }

    /// Visits each pattern that is kept, with its number of hands, and returns the number of them all.
    pub fn each_kept(
        &self,
        sizes: &[usize],
        attempt: Attempt,
        mut visit: impl FnMut(&[usize], &BigUint) -> Result<()>,
    ) -> Result<BigUint> {
        let (mut hands, mut kept) = (PatternWalk::new(sizes, attempt.dealt), BigUint::ZERO);
        while let Some(hand) = hands.advance() {
            cutcard_job::stop_if_cancelled();
            if self.keeps(attempt, hand)? {
                let held = sizes.iter().zip(hand).filter(|(_, held)| **held > 0);
                let ways = held.map(|(&size, &held)| choose(size, held)).product();
                visit(hand, &ways)?;
                kept += ways;
            }
        }
        Ok(kept)
    }

    /// The mean `value` of the hand that is kept. It is NaN if none ever is.
    pub fn mean(
        &self,
        sizes: &[usize],
        mut value: impl FnMut(Attempt, &[usize]) -> Result<f64>,
    ) -> Result<f64> {
        let (mut sum, mut keeping, mut reaching) = (0.0, 0.0, 1.0);
        for attempt in self.attempts() {
            let hands = choose(sizes.iter().sum(), attempt.dealt);
            let kept = self.each_kept(sizes, attempt, |hand, ways| {
                let chance = reaching * ratio(ways, &hands);
                sum += chance * value(attempt, hand)?;
                keeping += chance;
                Ok(())
            })?;
            reaching *= ratio(&(&hands - kept), &hands);
        }
        Ok(sum / keeping)
    }

    pub fn keeping(&self, sizes: &[usize]) -> Result<Keeping> {
        const SHOWN_OF_ENDLESS: usize = 5;
        let sizes = merged(sizes, None, &self.classes());
        let mut chances = Vec::new();
        for attempt in self.attempts() {
            let hands = choose(sizes.iter().sum(), attempt.dealt);
            let kept = self.each_kept(&sizes, attempt, |_, _| Ok(()))?;
            chances.push((ratio(&kept, &hands), ratio(&(&hands - &kept), &hands)));
        }
        let stages = chances.iter().cycle().take(self.times.map_or(SHOWN_OF_ENDLESS, |times| times + 1));
        let after = stages.scan(1.0, |reaching, (kept, refused)| {
            Some(std::mem::replace(reaching, *reaching * refused) * kept)
        });
        let after: Vec<f64> = after.collect();
        let average = match self.times {
            Some(_) => after.iter().enumerate().map(|(taken, chance)| taken as f64 * chance).sum(),
            None => chances[0].1 / chances[0].0,
        };
        Ok(Keeping { after, average })
    }
}

/// The `cards` of a `hand` that `rate` likes best, where `class_of` says which groups are alike to it.
/// Ties go to the first classes, and within a class to the first groups.
pub fn best_cards_to_hold<Rating>(
    hand: &[usize],
    cards: usize,
    class_of: &[usize],
    mut rate: impl FnMut(&[usize]) -> Result<Rating>,
    is_better: impl Fn(&Rating, &Rating) -> bool,
) -> Result<Vec<usize>> {
    if cards == hand.iter().sum::<usize>() {
        return Ok(hand.to_vec());
    }
    let mut by_class = vec![0; class_of.iter().max().map_or(0, |last| last + 1)];
    hand.iter().zip(class_of).for_each(|(cards, &class)| by_class[class] += cards);
    let (mut choices, mut best) = (PatternWalk::new(&by_class, cards), None);
    while let Some(choice) = choices.advance() {
        let (mut wanted, mut held) = (choice.to_vec(), hand.to_vec());
        for (cards, &class) in held.iter_mut().zip(class_of) {
            *cards = wanted[class].min(*cards);
            wanted[class] -= *cards;
        }
        let rating = rate(&held)?;
        if best.as_ref().is_none_or(|(_, most)| is_better(&rating, most)) {
            best = Some((held, rating));
        }
    }
    Ok(best.map_or_else(Vec::new, |(held, _)| held))
}

/// The same deck, with groups that are in one class of each of `classes` joined in the first of them.
/// `held_by` is the `class_of` of [`best_cards_to_hold`], if cards are chosen. The order of the groups in
/// each of its classes then matters, so only neighbours there are joined.
pub fn merged(sizes: &[usize], held_by: Option<&[usize]>, classes: &[&[usize]]) -> Vec<usize> {
    let traits = |group: usize| classes.iter().map(|class_of| class_of[group]).collect::<Vec<_>>();
    let (mut open_groups, mut merged) = (HashMap::new(), vec![0; sizes.len()]);
    for (group, &size) in sizes.iter().enumerate().filter(|(_, size)| **size > 0) {
        let key = held_by.map_or_else(|| traits(group), |class_of| vec![class_of[group]]);
        let first = open_groups.entry(key).or_insert(group);
        if traits(*first) != traits(group) {
            *first = group;
        }
        merged[*first] += size;
    }
    merged
}
