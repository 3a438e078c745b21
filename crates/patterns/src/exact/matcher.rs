//! Deciding whether a hand meets a condition.

use std::collections::BTreeSet;

use indexmap::{IndexMap, IndexSet};

use super::role_search::{RoleSearch, best};
use super::tally::{Counted, Tallies, Test};
use super::{Condition, Deal, StepLimit};
use cutcard_input::{Error, Result};

/// What a card with several roles can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reading {
    /// It serves in all of them at once.
    Shared,
    /// It serves in one, of the player's choice.
    Separate,
}

/// What conditions can tell about the cards of one group.
#[derive(Clone, Debug)]
pub struct GroupTraits {
    pub roles: Vec<usize>,
    /// Groups with the same number hold cards of the same name.
    pub name: usize,
    /// Whether its cards have an effect, and so may leave the hand.
    pub is_playable: bool,
}

/// What one card adds to tallies: each item is a tally and an amount.
type Gains = Vec<(usize, u32)>;

/// Groups that the condition cannot tell apart.
#[derive(Clone)]
pub(super) struct Class {
    pub groups: Vec<usize>,
    /// By stage. A playable card adds these at the end of each stage in which it is held. Any other card
    /// stays, so it adds all that it ever will in the stage in which it comes.
    pub gains: Vec<Gains>,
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
    pub class_of: Vec<usize>,
    is_playable: Vec<bool>,
    /// For each kind of undecided card, what each of its roles would add to every sum.
    choices: Vec<Vec<Vec<u32>>>,
    /// The stages at whose end it counts cards.
    pub stages_counted: BTreeSet<usize>,
}

impl Matcher {
    pub fn new(
        condition: &Condition,
        groups: &[GroupTraits],
        deal: Deal,
        reading: Reading,
        limit: &mut StepLimit,
    ) -> Result<Self> {
        let mut tallies = Tallies::new(groups, deal);
        let test = tallies.test(condition);
        let sums: Vec<&[Counted]> = tallies.caps.keys().map(Vec::as_slice).collect();
        let counted = sums.concat();
        let roles: usize = groups.iter().map(|group| group.roles.len()).sum();
        limit.spend((5 * (counted.len() + 20) * roles * (1 + deal.turns())) as u64)?;
        let stages_counted: BTreeSet<usize> = counted.iter().map(|counted| counted.stage).collect();

        let mut choices = IndexSet::new();
        let mut alike: IndexMap<Vec<Gains>, Vec<usize>> = IndexMap::new();
        for (index, group) in groups.iter().enumerate() {
            let is_counted = |role: &&usize| counted.iter().any(|counted| counted.role == **role);
            let has_choice =
                reading == Reading::Separate && group.roles.iter().filter(is_counted).count() > 1;
            if group.is_playable && has_choice && stages_counted.len() > 1 {
                return Err(Error::input(
                    "a card with an effect cannot keep one of several roles from turn to turn",
                )
                .remedy("set `roles = \"shared\"`, or have this condition count all its cards at one time"));
            }
            let gains = (0..=deal.turns()).map(|stage| gains(&sums, group, stage, reading, &mut choices));
            alike.entry(gains.collect()).or_default().push(index);
        }
        let no_gains = vec![Gains::new(); 1 + deal.turns()];
        let idle = alike.shift_remove(&no_gains).unwrap_or_default();
        alike.insert(no_gains, idle);
        let classes: Vec<Class> = alike.into_iter().map(|(gains, groups)| Class { groups, gains }).collect();

        let mut caps: Vec<u32> = tallies.caps.into_values().collect();
        for roles in &choices {
            // So many undecided cards could fill every sum that they serve.
            let served = (0..roles[0].len()).filter(|&sum| best(roles, sum) > 0);
            caps.push(served.map(|sum| caps[sum]).fold(0, u32::saturating_add));
        }
        let mut class_of = vec![0; groups.len()];
        for (index, class) in classes.iter().enumerate() {
            class.groups.iter().for_each(|&group| class_of[group] = index);
        }
        let is_playable = groups.iter().map(|group| group.is_playable).collect();
        let choices = choices.into_iter().collect();
        Ok(Self { size: test.size(), test, caps, classes, class_of, is_playable, choices, stages_counted })
    }

    /// The class of the groups that do not matter.
    pub fn idle_class(&self) -> usize {
        self.classes.len() - 1
    }

    /// Whether one more card in the hand never does harm.
    pub fn only_needs(&self) -> bool {
        self.test.only_needs()
    }

    /// Whether playing a card can take from a count.
    pub fn counts_playable_cards(&self) -> bool {
        self.is_playable
            .iter()
            .zip(&self.class_of)
            .any(|(&playable, &class)| playable && class != self.idle_class())
    }

    /// The usual steps that `holds` takes.
    pub fn cost(&self) -> u64 {
        (30 + 3 * self.size + 5 * self.class_of.len() as u64) * (1 + 4 * self.choices.len() as u64)
    }

    /// Whether a game meets the condition, given each group's cards in the hand at the end of each stage.
    /// The last hand given stands for all the later ones.
    pub fn holds(&self, hands: &[impl AsRef<[usize]>]) -> Result<bool> {
        self.decide(&self.tallies(hands), &mut StepLimit::for_conditions())
    }

    /// Roughly how many cards such a game lacks, with each card serving in all its roles.
    pub fn shortfall(&self, hands: &[impl AsRef<[usize]>]) -> i64 {
        let mut tallies = self.tallies(hands);
        let sums = self.width() - self.choices.len();
        for (kind, roles) in (sums..).zip(&self.choices) {
            (0..sums).for_each(|sum| tallies[sum] += tallies[kind] * best(roles, sum));
        }
        self.test.shortfall(&tallies)
    }

    fn tallies(&self, hands: &[impl AsRef<[usize]>]) -> Vec<u32> {
        let mut tallies = vec![0; self.width()];
        for (group, &class) in
            self.class_of.iter().enumerate().filter(|(_, class)| **class != self.idle_class())
        {
            let mut counted_before = 0;
            for stage in 0..self.classes[class].gains.len() {
                let held = hands[stage.min(hands.len() - 1)].as_ref()[group];
                self.add(class, stage, (held - counted_before) as u32, &mut tallies);
                counted_before = if self.is_playable[group] { 0 } else { held };
            }
        }
        tallies
    }

    /// How many tallies there are.
    pub(super) fn width(&self) -> usize {
        self.caps.len()
    }

    pub(super) fn add(&self, class: usize, stage: usize, cards: u32, tallies: &mut [u32]) {
        for &(tally, gain) in &self.classes[class].gains[stage] {
            tallies[tally] = (tallies[tally] + gain * cards).min(self.caps[tally]);
        }
    }

    /// The most that one card of the classes from `first` on adds to each tally at a stage.
    pub(super) fn reach(&self, first: usize, stage: usize) -> Vec<u32> {
        let mut reach = vec![0; self.width()];
        for &(tally, gain) in self.classes[first..].iter().flat_map(|class| &class.gains[stage]) {
            reach[tally] = gain.max(reach[tally]);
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

/// What one card of a group adds to the tallies at a stage.
fn gains(
    sums: &[&[Counted]],
    group: &GroupTraits,
    stage: usize,
    reading: Reading,
    choices: &mut IndexSet<Vec<Vec<u32>>>,
) -> Gains {
    let serving_as = |roles: &[usize]| -> Vec<u32> {
        let counts = |counted: &&Counted| {
            roles.contains(&counted.role)
                && counted.name.is_none_or(|name| name == group.name)
                && (counted.stage == stage || counted.stage > stage && !group.is_playable)
        };
        sums.iter().map(|sum| sum.iter().filter(counts).count() as u32).collect()
    };
    let at_once = if reading == Reading::Shared { group.roles.len().max(1) } else { 1 };
    let mut options: Vec<Vec<u32>> = group.roles.chunks(at_once).map(serving_as).collect();
    options.retain(|gains| gains.iter().any(|&gain| gain > 0));
    options.sort();
    options.dedup();
    if options.len() > 1 {
        return vec![(sums.len() + choices.insert_full(options).0, 1)];
    }
    options.concat().into_iter().enumerate().filter(|&(_, gain)| gain > 0).collect()
}
