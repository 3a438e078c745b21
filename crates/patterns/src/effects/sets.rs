//! Keeping states in sets that differ only in which of the deck's cards are on the bottom.
//!
//! What a move does to the hand and the conditions is worked out once for a whole set, and kept as a link to the
//! next set. Within a set, a state is only its pile of unseen cards, which is quick to change and to look up.

use std::hash::Hash;
use std::ops::{Index, IndexMut};

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::model::Offer;
use super::pile::{ClassSet, MAX_CLASSES, Pile};
use crate::exact::StepLimit;
use cutcard_input::Result;

pub(super) const STEPS_PER_CHOICE: u64 = 20;
/// These two are more than they take in time, so that the limit on steps also bounds memory.
pub(super) const STEPS_PER_STATE: u64 = 400;
const STEPS_PER_SET: u64 = 6000;

#[derive(Clone, Copy)]
pub(super) enum Link {
    /// Whether the condition is met, whatever is unseen.
    Decided(bool),
    /// A set's number.
    Set(u32),
}

/// By what their states share, which is a `K`.
pub(super) struct Sets<K, L>(IndexMap<K, Set<L>, FxBuildHasher>);

pub(super) struct Set<L> {
    /// Those that its deck still has.
    classes: ClassSet,
    blank: usize,
    /// By the unseen cards, as two words, which pack closer than a pile.
    chances: FxHashMap<(u64, u64), f64>,
    pub links: L,
}

/// The link that follows each choice from an offer.
pub(super) struct Choices<L> {
    /// By the class of the one card taken, which is the usual case.
    one_card: [Option<L>; MAX_CLASSES],
    /// By the cards gone and those taken.
    others: FxHashMap<[Pile; 2], Option<L>>,
}

impl<K: Hash + Eq, L> Sets<K, L> {
    pub fn new() -> Self {
        Self(IndexMap::default())
    }

    pub fn find(&self, shared: &K) -> Option<u32> {
        self.0.get_index_of(shared).map(|number| number as u32)
    }

    pub fn add(&mut self, shared: K, set: Set<L>, limit: &mut StepLimit) -> Result<u32> {
        limit.spend(STEPS_PER_SET)?;
        Ok(self.0.insert_full(shared, set).0 as u32)
    }

    pub fn shared(&self, number: u32) -> &K {
        self.0.get_index(number as usize).expect("no set is ever removed").0
    }
}

impl<K, L> Index<u32> for Sets<K, L> {
    type Output = Set<L>;

    #[inline]
    fn index(&self, number: u32) -> &Set<L> {
        &self.0[number as usize]
    }
}

impl<K, L> IndexMut<u32> for Sets<K, L> {
    #[inline]
    fn index_mut(&mut self, number: u32) -> &mut Set<L> {
        &mut self.0[number as usize]
    }
}

impl<L> Set<L> {
    pub fn new(deck: Pile, blank: usize, links: L) -> Self {
        Self { classes: deck.classes().collect(), blank, chances: FxHashMap::default(), links }
    }

    /// The unseen cards of an earlier set, with those that have since become blanks moved to that class.
    #[inline(always)]
    pub fn simplified(&self, unseen: Pile) -> Pile {
        let kept = unseen & self.classes;
        if kept == unseen { kept } else { kept + Pile::of_class(self.blank, (unseen - kept).cards()) }
    }

    #[inline(always)]
    pub fn known(&self, unseen: Pile) -> Option<f64> {
        self.chances.get(&unseen.words()).copied()
    }

    pub fn remember(&mut self, unseen: Pile, chance: f64) -> f64 {
        self.chances.insert(unseen.words(), chance);
        chance
    }
}

impl<L: Copy> Choices<L> {
    pub fn new() -> Self {
        Self { one_card: [None; _], others: FxHashMap::default() }
    }

    #[inline(always)]
    pub fn after(&mut self, offer: &Offer, taken: Pile) -> &mut Option<L> {
        match taken.classes().next() {
            Some(class) if offer.take == 1 && offer.gone == Pile::EMPTY => &mut self.one_card[class],
            _ => self.others.entry([offer.gone, taken]).or_default(),
        }
    }
}
