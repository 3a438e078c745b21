//! A condition reduced to one kind of comparison, between numbered tallies of cards.

use indexmap::IndexMap;

use super::{Condition, Relation, Sum, Term};

#[derive(Clone, Debug)]
pub(super) enum Test {
    Fixed(bool),
    /// A tally has reached so many cards. Only these claim cards when roles need separate ones.
    Need {
        id: u32,
        tally: usize,
        cards: u32,
    },
    /// One tally leads another by at least the margin.
    Leads {
        id: u32,
        more: usize,
        less: usize,
        margin: i64,
    },
    Not(Box<Test>),
    All(Vec<Test>),
    Any(Vec<Test>),
}

/// What a test reads, gathered as it is made.
#[derive(Default)]
pub(super) struct Sums {
    /// Each sum, and the value past which more cards change nothing.
    pub caps: IndexMap<Vec<Term>, u32>,
    comparisons: u32,
}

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
        self.comparisons += 1;
        match (more.terms.is_empty(), less.terms.is_empty()) {
            (true, true) => Test::Fixed(margin <= 0),
            (false, true) => self.need(more, margin),
            (true, false) => self.need(less, 1 - margin).negated(),
            (false, false) => Test::Leads {
                id: self.comparisons,
                more: self.tally(more, u32::MAX),
                less: self.tally(less, u32::MAX),
                margin,
            },
        }
    }

    fn need(&mut self, sum: &Sum, cards: i64) -> Test {
        match u32::try_from(cards.max(0)) {
            Ok(0) => Test::Fixed(true),
            Ok(cards) => Test::Need { id: self.comparisons, tally: self.tally(sum, cards), cards },
            Err(_) => Test::Fixed(false),
        }
    }

    fn tally(&mut self, sum: &Sum, cap: u32) -> usize {
        let mut terms = sum.terms.clone();
        terms.sort();
        let entry = self.caps.entry(terms);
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

    /// The outcome, if it is sure however each tally grows within its `room`. If it is not, the
    /// comparisons that can still sway it are added to `open`, each with how far it is from holding.
    pub fn verdict(
        &self,
        tallies: &[u32],
        room: &impl Fn(usize) -> u32,
        open: &mut Vec<u32>,
    ) -> Option<bool> {
        let mut compare = |id: u32, short: i64, rise: u32, fall: u32| {
            if short > rise.into() || short <= -i64::from(fall) {
                return Some(short <= 0);
            }
            open.extend([id, short as u32]);
            None
        };
        let value = |tally: usize| i64::from(tallies[tally]);
        match self {
            Self::Fixed(holds) => Some(*holds),
            &Self::Need { id, tally, cards } => compare(id, i64::from(cards) - value(tally), room(tally), 0),
            &Self::Leads { id, more, less, margin } => {
                compare(id, margin + value(less) - value(more), room(more), room(less))
            }
            Self::Not(inner) => inner.verdict(tallies, room, open).map(|holds| !holds),
            Self::All(parts) | Self::Any(parts) => {
                let (decisive, before) = (matches!(self, Self::Any(_)), open.len());
                if parts.iter().any(|part| part.verdict(tallies, room, open) == Some(decisive)) {
                    open.truncate(before);
                    return Some(decisive);
                }
                (open.len() == before).then_some(!decisive)
            }
        }
    }

    pub fn holds(&self, tallies: &[u32]) -> bool {
        self.verdict(tallies, &|_| 0, &mut Vec::new()) == Some(true)
    }
}
