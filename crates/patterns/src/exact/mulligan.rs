//! Chances after mulligans. Each new hand comes from the whole deck, reshuffled.

use indexmap::IndexMap;

use super::diagram::binomials;
use super::list::{Patterns, rough_count};
use super::{Deal, Judge, Odds, choose};
use cutcard_input::Result;
use cutcard_stats::combinatorics::{BigUint, ratio};

#[derive(Clone)]
pub struct Mulligans {
    pub deal: Deal,
    /// What the first hand must meet to be kept, then the second, and so on. The last serves from then on.
    pub keep: Vec<Judge>,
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
        self.judging_cost(&self.merged(None, sizes))
    }

    /// The steps to judge and weigh every hand at every stage.
    fn judging_cost(&self, sizes: &[usize]) -> u64 {
        let each = self.keep.iter().map(Judge::cost).max().unwrap_or(0) + 200 * self.deal.hand as u64;
        rough_count(sizes, self.deal.hand).saturating_mul(each * self.stages().count() as u64)
    }

    /// The steps that `odds` takes.
    pub fn cost(&self, judge: &Judge, sizes: &[usize]) -> u64 {
        let sizes = self.merged(Some(judge), sizes);
        let [hands, draws] = [self.deal.hand, self.deal.draws].map(|cards| rough_count(&sizes, cards) as f64);
        let stage = |taken| {
            let lost = self.lost(taken);
            let choices =
                ratio(&choose(self.deal.hand, lost), &1u8.into()).min(rough_count(&sizes, lost) as f64);
            hands * choices * draws * judge.cost() as f64
        };
        self.judging_cost(&sizes).saturating_add(self.stages().map(stage).sum::<f64>() as u64)
    }

    /// With a limit, the cases are every run of hands that might be dealt, needed or not, and the later
    /// draws. With none, they are the deals whose hand is kept. Later draws must number under 10^30.
    pub fn odds(&self, judge: &Judge, sizes: &[usize]) -> Result<Odds> {
        let (sizes, deck) = (self.merged(Some(judge), sizes), sizes.iter().sum());
        let (hands, draws) = (choose(deck, self.deal.hand), choose(deck - self.deal.hand, self.deal.draws));
        let (mut count, mut total, mut reaching) = (BigUint::ZERO, draws, BigUint::from(1u8));
        for taken in self.stages() {
            let (mut kept, mut good) = (BigUint::ZERO, BigUint::ZERO);
            self.each_kept(&sizes, taken, |hand, ways| {
                good += &ways * self.best_hand(judge, &sizes, hand, taken)?.1;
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

    /// The cards of a kept `hand` that give the condition its best chance, and the later draws that then
    /// meet it. The choice is made before those draws are seen, and the cards put back are not drawn.
    pub fn best_hand(
        &self,
        judge: &Judge,
        sizes: &[usize],
        hand: &[usize],
        taken: usize,
    ) -> Result<(Vec<usize>, u128)> {
        let left: Vec<usize> = sizes.iter().zip(hand).map(|(size, held)| size - held).collect();
        let row = |&size: &usize| binomials(1u128, size).take(size.min(self.deal.draws) + 1).collect();
        let (ways, all): (Vec<Vec<u128>>, Vec<u128>) =
            (left.iter().map(row).collect(), row(&left.iter().sum()));
        let mut best: Option<(Vec<usize>, u128)> = None;
        let mut choices = Patterns::new(hand, self.deal.hand - self.lost(taken));
        while let Some(held) = choices.advance() {
            let (mut draws, mut good) = (Patterns::new(&left, self.deal.draws), 0);
            while let Some(later) = draws.advance() {
                if judge.holds(held, later)? {
                    good += later.iter().zip(&ways).map(|(&drawn, ways)| ways[drawn]).product::<u128>();
                }
            }
            if best.as_ref().is_none_or(|(_, most)| good > *most) {
                best = Some((held.to_vec(), good));
            }
            if all.last() == Some(&good) {
                break;
            }
        }
        Ok(best.unwrap_or_default())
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
        let mut hands = Patterns::new(sizes, self.deal.hand);
        while let Some(hand) = hands.advance() {
            if self.keeps(taken, hand)? {
                let held = sizes.iter().zip(hand).filter(|(_, held)| **held > 0);
                visit(hand, held.map(|(&size, &held)| choose(size, held)).product())?;
            }
        }
        Ok(())
    }

    /// The same deck, with groups that no judge can tell apart poured into the first of them.
    fn merged(&self, judge: Option<&Judge>, sizes: &[usize]) -> Vec<usize> {
        let (mut firsts, mut merged) = (IndexMap::new(), vec![0; sizes.len()]);
        for (group, size) in sizes.iter().enumerate() {
            let classes: Vec<usize> =
                self.keep.iter().chain(judge).map(|judge| judge.class_of[group]).collect();
            merged[*firsts.entry(classes).or_insert(group)] += size;
        }
        merged
    }
}
