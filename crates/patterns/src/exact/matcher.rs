//! Deciding whether a hand meets a condition.

use indexmap::{IndexMap, IndexSet};

use super::role_search::{RoleSearch, best};
use super::tally::{Sums, Test};
use super::{Condition, StepLimit};
use cutcard_input::Result;

/// What a card with several roles can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reading {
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
pub struct Matcher {
    test: Test,
    size: u64,
    caps: Vec<u32>,
    /// The last holds the groups that do not matter, if only none.
    pub(super) classes: Vec<Class>,
    pub(super) class_of: Vec<usize>,
    /// For each kind of undecided card, what each of its roles would add to every sum.
    choices: Vec<Vec<Vec<u32>>>,
}

impl Matcher {
    /// `roles` lists the roles of each group.
    pub fn new(
        condition: &Condition,
        roles: &[Vec<usize>],
        reading: Reading,
        limit: &mut StepLimit,
    ) -> Result<Self> {
        let mut sums = Sums::default();
        let test = sums.test(condition);
        let terms: usize = sums.caps.keys().map(Vec::len).sum();
        limit.spend(10 * (terms as u64 + 20) * roles.iter().map(Vec::len).sum::<usize>() as u64)?;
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

        let mut caps: Vec<u32> = sums.caps.into_values().collect();
        for roles in &choices {
            // So many undecided cards could fill every sum that they serve.
            let served = (0..roles[0].len()).filter(|&sum| best(roles, sum) > 0);
            caps.push(served.map(|sum| caps[sum]).fold(0, u32::saturating_add));
        }
        let mut class_of = vec![0; roles.len()];
        for (index, class) in classes.iter().enumerate() {
            class.groups.iter().for_each(|&group| class_of[group] = index);
        }
        let choices = choices.into_iter().collect();
        Ok(Self { size: test.size(), test, caps, classes, class_of, choices })
    }

    /// Whether it matters which cards came in the opening hand.
    pub fn sees_opening(&self) -> bool {
        self.classes.iter().any(|class| class.opening != class.later)
    }

    /// The usual steps that `holds` takes.
    pub fn cost(&self) -> u64 {
        (30 + 3 * self.size + 5 * self.class_of.len() as u64) * (1 + 4 * self.choices.len() as u64)
    }

    /// Whether a deal meets the condition, given each group's cards in the opening hand and among the later draws.
    /// Slices that are too short stand for no cards.
    pub fn holds(&self, opening: &[usize], later: &[usize]) -> Result<bool> {
        let mut tallies = vec![0; self.width()];
        for (group, &class) in self.class_of.iter().enumerate() {
            let cards = |counts: &[usize]| counts.get(group).map_or(0, |&count| count as u32);
            self.add(class, cards(opening), cards(later), &mut tallies);
        }
        self.decide(&tallies, &mut StepLimit::for_conditions())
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

    /// The most that one opening card, and one later card, of the classes from `first` on adds to each tally.
    pub(super) fn reach(&self, first: usize) -> Vec<[u32; 2]> {
        let mut reach = vec![[0; 2]; self.width()];
        for class in &self.classes[first..] {
            for (phase, gains) in [&class.opening, &class.later].into_iter().enumerate() {
                gains.iter().for_each(|&(tally, gain)| reach[tally][phase] = gain.max(reach[tally][phase]));
            }
        }
        reach
    }

    /// The steps that `outlook` takes.
    pub(super) fn outlook_cost(&self) -> u64 {
        4 * self.size + (self.width() * (2 + 2 * self.choices.len())) as u64
    }

    /// The outcome, if it is sure however each tally grows within its `room`. If it is not, `open` gains a
    /// description of what is undecided, and hands with the same description have the same future.
    pub(super) fn outlook(&self, tallies: &[u32], room: &mut [u32], open: &mut Vec<u32>) -> Option<bool> {
        let sums = self.width() - self.choices.len();
        for (kind, roles) in (sums..).zip(&self.choices) {
            let cards = tallies[kind] + room[kind];
            (0..sums).for_each(|sum| room[sum] = room[sum].saturating_add(cards * best(roles, sum)));
        }
        open.extend(&tallies[sums..]);
        self.test.verdict(tallies, &|tally| room[tally], open)
    }

    /// Whether a finished deal meets the condition.
    pub(super) fn decide(&self, tallies: &[u32], limit: &mut StepLimit) -> Result<bool> {
        let (sums, undecided) = tallies.split_at(self.width() - self.choices.len());
        if undecided.iter().all(|&cards| cards == 0) {
            return Ok(self.test.holds(sums));
        }
        let kinds = undecided.iter().zip(&self.choices);
        let cards = kinds.flat_map(|(&count, roles)| std::iter::repeat_n(&roles[..], count as usize));
        RoleSearch::new(sums, cards.collect(), self.size).can_meet(&self.test, limit)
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
        sums.caps.keys().map(|terms| terms.iter().filter(counts).count() as u32).collect()
    };
    let at_once = if reading == Reading::Shared { roles.len().max(1) } else { 1 };
    let mut options: Vec<Vec<u32>> = roles.chunks(at_once).map(serving_as).collect();
    options.retain(|gains| gains.iter().any(|&gain| gain > 0));
    options.sort();
    options.dedup();
    if options.len() > 1 {
        return vec![(sums.caps.len() + choices.insert_full(options).0, 1)];
    }
    options.concat().into_iter().enumerate().filter(|&(_, gain)| gain > 0).collect()
}
