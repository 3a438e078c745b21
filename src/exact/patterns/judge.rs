//! Deciding whether a hand meets a condition.

use indexmap::{IndexMap, IndexSet};

use super::tally::{Sums, Test};
use super::{Budget, Condition};
use crate::error::Result;

/// What a card with several roles can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Reading {
    /// It serves in all of them at once.
    Shared,
    /// It serves in one, of the player's choice.
    Separate,
}

/// What one card adds to tallies: each item is a tally and an amount.
type Gains = Vec<(usize, u32)>;

/// Groups that the condition cannot tell apart.
#[derive(Clone)]
pub(super) struct Class {
    pub groups: Vec<usize>,
    opening: Gains,
    later: Gains,
}

/// A condition compiled for a deck's groups. It sees a hand as tallies: one for each sum in the
/// condition, then one for each kind of card whose role is still to be chosen.
#[derive(Clone)]
pub(crate) struct Judge {
    test: Test,
    size: u64,
    caps: Vec<u32>,
    /// The last holds the groups that do not matter, if only none.
    pub(super) classes: Vec<Class>,
    pub(super) class_of: Vec<usize>,
    /// For each tally, how many classes must be dealt before it stops growing.
    closes: Vec<usize>,
    /// For each kind of undecided card, what each of its roles would add to every sum.
    choices: Vec<Vec<Vec<u32>>>,
}

impl Judge {
    /// `roles` lists the roles of each group.
    pub fn new(
        condition: &Condition,
        roles: &[Vec<usize>],
        reading: Reading,
        budget: &mut Budget,
    ) -> Result<Self> {
        let mut sums = Sums::default();
        let test = sums.test(condition);
        let terms: usize = sums.0.keys().map(Vec::len).sum();
        budget.spend(10 * (terms as u64 + 20) * roles.iter().map(Vec::len).sum::<usize>() as u64)?;
        let mut choices = IndexSet::new();
        let mut alike: IndexMap<[Gains; 2], Vec<usize>> = IndexMap::new();
        for (group, roles) in roles.iter().enumerate() {
            let gains = [true, false].map(|opening| gains(&sums, roles, opening, reading, &mut choices));
            alike.entry(gains).or_default().push(group);
        }
        let idle = alike.shift_remove(&[Gains::new(), Gains::new()]).unwrap_or_default();
        alike.insert(Default::default(), idle);
        let classes: Vec<Class> =
            alike.into_iter().map(|([opening, later], groups)| Class { groups, opening, later }).collect();

        let caps: Vec<u32> = sums.0.into_values().chain(choices.iter().map(|_| u32::MAX)).collect();
        let (mut class_of, mut closes) = (vec![0; roles.len()], vec![0; caps.len()]);
        for (index, class) in classes.iter().enumerate() {
            class.groups.iter().for_each(|&group| class_of[group] = index);
            class.opening.iter().chain(&class.later).for_each(|&(tally, _)| closes[tally] = index + 1);
        }
        let choices = choices.into_iter().collect();
        Ok(Self { size: test.size(), test, caps, classes, class_of, closes, choices })
    }

    /// Whether it matters which cards came in the opening hand.
    pub fn sees_opening(&self) -> bool {
        self.classes.iter().any(|class| class.opening != class.later)
    }

    /// The usual steps that `holds` takes.
    pub fn cost(&self) -> u64 {
        (30 + 3 * self.size + 5 * self.class_of.len() as u64) * (1 + 4 * self.choices.len() as u64)
    }

    /// Judges a deal, given each group's cards in the opening hand and among the later draws.
    /// Slices that are too short stand for no cards.
    pub fn holds(&self, opening: &[usize], later: &[usize]) -> Result<bool> {
        let mut tallies = vec![0; self.width()];
        for (group, &class) in self.class_of.iter().enumerate() {
            let cards = |counts: &[usize]| counts.get(group).map_or(0, |&count| count as u32);
            self.add(class, cards(opening), cards(later), &mut tallies);
        }
        Ok(self.verdict(&tallies, self.classes.len(), &mut Budget::for_conditions())? == Some(true))
    }

    /// How many tallies there are.
    pub(super) fn width(&self) -> usize {
        self.caps.len()
    }

    pub(super) fn add(&self, class: usize, opening: u32, later: u32, tallies: &mut [u32]) {
        let class = &self.classes[class];
        for (gains, cards) in [(&class.opening, opening), (&class.later, later)] {
            for &(tally, gain) in gains {
                tallies[tally] = (tallies[tally] + gain * cards).min(self.caps[tally]);
            }
        }
    }

    /// The outcome if it is sure once the first `dealt` classes are in the tallies.
    pub(super) fn verdict(&self, tallies: &[u32], dealt: usize, budget: &mut Budget) -> Result<Option<bool>> {
        budget.spend(2 * self.size)?;
        if self.choices.is_empty() {
            return Ok(self.test.verdict(tallies, &|tally| self.closes[tally] > dealt));
        }
        if dealt + 1 < self.classes.len() {
            return Ok(None);
        }
        let (sums, undecided) = tallies.split_at(self.width() - self.choices.len());
        let kinds = undecided.iter().zip(&self.choices);
        let cards = kinds.flat_map(|(&count, roles)| std::iter::repeat_n(&roles[..], count as usize));
        Casting::new(sums, cards.collect(), self.size).can_meet(&self.test, budget).map(Some)
    }
}

/// What one card with these roles adds to the tallies.
fn gains(
    sums: &Sums,
    roles: &[usize],
    opening: bool,
    reading: Reading,
    choices: &mut IndexSet<Vec<Vec<u32>>>,
) -> Gains {
    let serving_as = |roles: &[usize]| -> Vec<u32> {
        let counts = |term: &&super::Term| roles.contains(&term.role) && (opening || !term.opening);
        sums.0.keys().map(|terms| terms.iter().filter(counts).count() as u32).collect()
    };
    let at_once = if reading == Reading::Shared { roles.len().max(1) } else { 1 };
    let mut options: Vec<Vec<u32>> = roles.chunks(at_once).map(serving_as).collect();
    options.retain(|gains| gains.iter().any(|&gain| gain > 0));
    options.sort();
    options.dedup();
    if options.len() > 1 {
        return vec![(sums.0.len() + choices.insert_full(options).0, 1)];
    }
    options.concat().into_iter().enumerate().filter(|&(_, gain)| gain > 0).collect()
}

/// The search for one role for each card, such that a test is met.
struct Casting<'a> {
    /// What each undecided card would add in each of its roles. Like cards stand together.
    cards: Vec<&'a [Vec<u32>]>,
    /// The most that each sum can reach, taken alone.
    most: Vec<u32>,
    step: u64,
}

impl<'a> Casting<'a> {
    fn new(sums: &[u32], cards: Vec<&'a [Vec<u32>]>, size: u64) -> Self {
        let most = |(sum, decided)| decided + cards.iter().map(|roles| best(roles, sum)).sum::<u32>();
        let most = sums.iter().copied().enumerate().map(most).collect();
        Self { most, step: 20 + 3 * size + 5 * sums.len() as u64, cards }
    }

    fn can_meet(&self, test: &Test, budget: &mut Budget) -> Result<bool> {
        self.search(&self.needs(test, budget)?, &self.most, 0, 0, budget)
    }

    /// Settles every part that claims no cards. A `not` holds if no casting meets what it denies, so
    /// that a brick cannot be hidden by casting it as something else.
    fn needs(&self, test: &Test, budget: &mut Budget) -> Result<Test> {
        let mut each =
            |parts: &[Test]| parts.iter().map(|part| self.needs(part, budget)).collect::<Result<_>>();
        Ok(match test {
            Test::All(parts) => Test::All(each(parts)?),
            Test::Any(parts) => Test::Any(each(parts)?),
            Test::Not(inner) if matches!(**inner, Test::Need(..)) => Test::Fixed(test.holds(&self.most)),
            Test::Not(inner) => Test::Fixed(!self.can_meet(inner, budget)?),
            Test::Leads(..) => Test::Fixed(test.holds(&self.most)),
            Test::Need(..) | Test::Fixed(_) => test.clone(),
        })
    }

    /// `hopes` are the sums with the cards before `card` cast and the rest counted at their best.
    fn search(
        &self,
        needs: &Test,
        hopes: &[u32],
        card: usize,
        first_role: usize,
        budget: &mut Budget,
    ) -> Result<bool> {
        budget.spend(self.step)?;
        let hopeful = needs.holds(hopes);
        let Some(&roles) = self.cards.get(card).filter(|_| hopeful) else { return Ok(hopeful) };
        let next_is_alike = self.cards.get(card + 1).is_some_and(|&next| std::ptr::eq(next, roles));
        for (role, gains) in roles.iter().enumerate().skip(first_role) {
            let cast: Vec<u32> =
                (0..hopes.len()).map(|sum| hopes[sum] - best(roles, sum) + gains[sum]).collect();
            if self.search(needs, &cast, card + 1, if next_is_alike { role } else { 0 }, budget)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

fn best(roles: &[Vec<u32>], sum: usize) -> u32 {
    roles.iter().map(|gains| gains[sum]).max().unwrap_or(0)
}
