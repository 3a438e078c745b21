//! A condition reduced to one kind of comparison, between numbered tallies of cards.

use indexmap::IndexMap;

use super::{Condition, Relation, Sum, Term};

#[derive(Clone, Debug)]
pub(super) enum Test {
    Fixed(bool),
    /// A tally has reached a number. Only these claim cards when roles need separate ones.
    Need(usize, u32),
    /// The first tally leads the second by at least the margin.
    Leads(usize, usize, i64),
    Not(Box<Test>),
    All(Vec<Test>),
    Any(Vec<Test>),
}

/// Each sum that a test reads, and its cap: the value past which more cards change nothing.
#[derive(Default)]
pub(super) struct Sums(pub IndexMap<Vec<Term>, u32>);

impl Sums {
    pub fn test(&mut self, condition: &Condition) -> Test {
        match condition {
            Condition::Not(inner) => self.test(inner).negated(),
            Condition::All(parts) => Test::All(parts.iter().map(|part| self.test(part)).collect()),
            Condition::Any(parts) => Test::Any(parts.iter().map(|part| self.test(part)).collect()),
            Condition::Compare(left, relation, right) => match relation {
                Relation::AtLeast => self.leads(left, right, 0),
                Relation::Above => self.leads(left, right, 1),
                Relation::AtMost => self.leads(right, left, 0),
                Relation::Below => self.leads(right, left, 1),
                Relation::Equal => Test::All(vec![self.leads(left, right, 0), self.leads(right, left, 0)]),
                Relation::Unequal => Test::Any(vec![self.leads(left, right, 1), self.leads(right, left, 1)]),
            },
        }
    }

    fn leads(&mut self, more: &Sum, less: &Sum, by: i64) -> Test {
        let margin = by + less.constant - more.constant;
        match (more.terms.is_empty(), less.terms.is_empty()) {
            (true, true) => Test::Fixed(margin <= 0),
            (false, true) => self.need(more, margin),
            (true, false) => self.need(less, 1 - margin).negated(),
            (false, false) => Test::Leads(self.tally(more, u32::MAX), self.tally(less, u32::MAX), margin),
        }
    }

    fn need(&mut self, sum: &Sum, cards: i64) -> Test {
        match u32::try_from(cards.max(0)) {
            Ok(0) => Test::Fixed(true),
            Ok(cards) => Test::Need(self.tally(sum, cards), cards),
            Err(_) => Test::Fixed(false),
        }
    }

    fn tally(&mut self, sum: &Sum, cap: u32) -> usize {
        let mut terms = sum.terms.clone();
        terms.sort();
        let entry = self.0.entry(terms);
        let index = entry.index();
        entry.and_modify(|own| *own = cap.max(*own)).or_insert(cap);
        index
    }
}

impl Test {
    fn negated(self) -> Self {
        Self::Not(Box::new(self))
    }

    pub fn size(&self) -> u64 {
        match self {
            Self::Not(inner) => 1 + inner.size(),
            Self::All(parts) | Self::Any(parts) => 1 + parts.iter().map(Self::size).sum::<u64>(),
            _ => 1,
        }
    }

    /// The outcome, if it is already sure. Only the tallies that are `open` may still grow.
    pub fn verdict(&self, tallies: &[u32], open: &impl Fn(usize) -> bool) -> Option<bool> {
        let sure = |holds: bool, undoing: usize| (!open(undoing)).then_some(holds);
        match self {
            Self::Fixed(holds) => Some(*holds),
            &Self::Need(tally, cards) if tallies[tally] >= cards => Some(true),
            &Self::Need(tally, _) => sure(false, tally),
            &Self::Leads(more, less, margin) => {
                let holds = i64::from(tallies[more]) - i64::from(tallies[less]) >= margin;
                sure(holds, if holds { less } else { more })
            }
            Self::Not(inner) => inner.verdict(tallies, open).map(|holds| !holds),
            Self::All(parts) | Self::Any(parts) => {
                let decisive = matches!(self, Self::Any(_));
                let mut verdict = Some(!decisive);
                for part in parts {
                    match part.verdict(tallies, open) {
                        Some(holds) if holds == decisive => return Some(decisive),
                        Some(_) => {}
                        None => verdict = None,
                    }
                }
                verdict
            }
        }
    }

    pub fn holds(&self, tallies: &[u32]) -> bool {
        self.verdict(tallies, &|_| false) == Some(true)
    }
}
