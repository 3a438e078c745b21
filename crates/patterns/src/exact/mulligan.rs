//! Chances after mulligans. Each new hand comes from the whole deck, reshuffled.

use indexmap::IndexMap;

use super::diagram::binomials;
use super::list::{PatternWalk, rough_count};
use super::{Deal, Matcher, Odds, choose};
use cutcard_input::Result;
use cutcard_stats::combinatorics::{BigUint, ratio};

#[derive(Clone)]
pub struct Mulligans {
    pub deal: Deal,
    /// What the first hand must meet to be kept, then the second, and so on. The last serves from then on.
    pub keep: Vec<Matcher>,
    /// The condition that the cards put on the bottom are chosen for.
    pub goal: Option<Matcher>,
    /// After this many the hand is kept, whatever it is. With none, there is one `keep` and no card is lost.
    pub times: Option<usize>,
    /// Under the London rule, the mulligans that are free. Each later one costs a card.
    pub free: Option<usize>,
}

/// How the mulligans go.
pub struct Keeping {
    /// The chance of keeping after no mulligan, one, two and so on; with no limit, the first few.
    pub after: Vec<f64>,
    /// The mean number of mulligans; infinite if no hand can be kept.
    pub average: f64,
}

impl Mulligans {
    /// Whether this hand is kept after `taken` mulligans.
    pub fn keeps(&self, taken: usize, hand: &[usize]) -> Result<bool> {
        Ok(self.times == Some(taken) || self.keep[taken.min(self.keep.len() - 1)].holds(hand, &[])?)
    }

    /// The cards that go to the bottom of the deck after `taken` mulligans.
    pub fn lost(&self, taken: usize) -> usize {
        self.free.map_or(0, |free| taken.saturating_sub(free).min(self.deal.hand))
    }

    /// The steps that `keeping` takes.
    pub fn keeping_cost(&self, sizes: &[usize]) -> u64 {
        self.matching_cost(&self.merged(None, sizes))
    }

    /// The steps to matcher and weigh every hand at every stage.
    fn matching_cost(&self, sizes: &[usize]) -> u64 {
        let each = self.keep.iter().map(Matcher::cost).max().unwrap_or(0) + 200 * self.deal.hand as u64;
        rough_count(sizes, self.deal.hand).saturating_mul(each * self.stages().count() as u64)
    }

    /// The steps that `odds` takes.
    pub fn cost(&self, matcher: &Matcher, sizes: &[usize]) -> u64 {
        let sizes = self.merged(Some(matcher), sizes);
        let [hands, draws] = [self.deal.hand, self.deal.draws].map(|cards| rough_count(&sizes, cards) as f64);
        let stage = |taken| {
            let lost = self.lost(taken);
            let choices =
                ratio(&choose(self.deal.hand, lost), &1u8.into()).min(rough_count(&sizes, lost) as f64);
            hands * choices * draws * matcher.cost() as f64
        };
        self.matching_cost(&sizes).saturating_add(self.stages().map(stage).sum::<f64>() as u64)
    }

    /// With a limit, the cases are every run of hands that might be dealt, needed or not, and the later
    /// draws. With none, they are the deals whose hand is kept. Later draws must number under 10^30.
    pub fn odds(&self, matcher: &Matcher, sizes: &[usize]) -> Result<Odds> {
        let (sizes, deck) = (self.merged(Some(matcher), sizes), sizes.iter().sum());
        let (hands, draws) = (choose(deck, self.deal.hand), choose(deck - self.deal.hand, self.deal.draws));
        let (mut count, mut total, mut reaching) = (BigUint::ZERO, draws, BigUint::from(1u8));
        for taken in self.stages() {
            let (mut kept, mut good) = (BigUint::ZERO, BigUint::ZERO);
            self.each_kept(&sizes, taken, |hand, ways| {
                good +=
                    &ways * self.good_draws(matcher, &sizes, hand, &self.best_hand(&sizes, hand, taken)?)?;
                kept += ways;
                Ok(())
            })?;
            count = count * &hands + &reaching * good;
            reaching *= &hands - &kept;
            total *= if self.times.is_some() { &hands } else { &kept };
        }
        Ok(Odds { count, total })
    }

    pub fn keeping(&self, sizes: &[usize]) -> Result<Keeping> {
        const SHOWN_OF_ENDLESS: usize = 5;
        let (sizes, hands) = (self.merged(None, sizes), choose(sizes.iter().sum(), self.deal.hand));
        let mut chances = Vec::new();
        for taken in self.stages() {
            let mut kept = BigUint::ZERO;
            self.each_kept(&sizes, taken, |_, ways| {
                kept += ways;
                Ok(())
            })?;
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

    /// The cards of a kept `hand` that give the goal its best chance, chosen before the later draws are seen.
    /// Of cards that the goal cannot tell apart, those of the groups listed first are held.
    pub fn best_hand(&self, sizes: &[usize], hand: &[usize], taken: usize) -> Result<Vec<usize>> {
        let Some(goal) = self.goal.as_ref().filter(|_| self.lost(taken) > 0) else {
            return Ok(hand.to_vec());
        };
        let by_class: Vec<usize> =
            goal.classes.iter().map(|class| class.groups.iter().map(|&group| hand[group]).sum()).collect();
        let mut best: Option<(Vec<usize>, u128)> = None;
        let mut choices = PatternWalk::new(&by_class, self.deal.hand - self.lost(taken));
        while let Some(choice) = choices.advance() {
            let (mut wanted, mut held) = (choice.to_vec(), hand.to_vec());
            for (cards, &class) in held.iter_mut().zip(&goal.class_of) {
                *cards = wanted[class].min(*cards);
                wanted[class] -= *cards;
            }
            let good = self.good_draws(goal, sizes, hand, &held)?;
            if best.as_ref().is_none_or(|(_, most)| good > *most) {
                best = Some((held, good));
            }
        }
        Ok(best.unwrap_or_default().0)
    }

    /// The later draws that meet a condition with the cards `held`. The rest of the `hand` is not drawn.
    fn good_draws(&self, matcher: &Matcher, sizes: &[usize], hand: &[usize], held: &[usize]) -> Result<u128> {
        let left: Vec<usize> = sizes.iter().zip(hand).map(|(size, held)| size - held).collect();
        let row = |&size: &usize| binomials(1u128, size).take(size.min(self.deal.draws) + 1).collect();
        let ways: Vec<Vec<u128>> = left.iter().map(row).collect();
        let (mut draws, mut good) = (PatternWalk::new(&left, self.deal.draws), 0);
        while let Some(later) = draws.advance() {
            if matcher.holds(held, later)? {
                good += later.iter().zip(&ways).map(|(&drawn, ways)| ways[drawn]).product::<u128>();
            }
        }
        Ok(good)
    }

    fn stages(&self) -> std::ops::RangeInclusive<usize> {
        0..=self.times.unwrap_or(0)
    }

    fn each_kept(
        &self,
        sizes: &[usize],
        taken: usize,
        mut visit: impl FnMut(&[usize], BigUint) -> Result<()>,
    ) -> Result<()> {
        let mut hands = PatternWalk::new(sizes, self.deal.hand);
        while let Some(hand) = hands.advance() {
            if self.keeps(taken, hand)? {
                let held = sizes.iter().zip(hand).filter(|(_, held)| **held > 0);
                visit(hand, held.map(|(&size, &held)| choose(size, held)).product())?;
            }
        }
        Ok(())
    }

    /// The same deck, with groups that no matcher can tell apart poured into the first of them.
    fn merged(&self, matcher: Option<&Matcher>, sizes: &[usize]) -> Vec<usize> {
        let goal = self.goal.as_ref().filter(|_| self.free.is_some() && matcher.is_some());
        let (mut firsts, mut merged) = (IndexMap::new(), vec![0; sizes.len()]);
        for (group, size) in sizes.iter().enumerate() {
            let classes: Vec<usize> =
                self.keep.iter().chain(matcher).map(|matcher| matcher.class_of[group]).collect();
            // Groups are held in their order within a class of the goal, so only neighbours there may merge.
            let key = goal.map_or(classes.clone(), |goal| vec![goal.class_of[group]]);
            let first = firsts.entry(key).or_insert((classes.clone(), group));
            if first.0 != classes {
                *first = (classes, group);
            }
            merged[first.1] += size;
        }
        merged
    }
}
