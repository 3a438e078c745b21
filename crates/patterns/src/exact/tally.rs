//! A condition reduced to one kind of comparison, between numbered tallies of cards.

use indexmap::IndexMap;

use super::{Condition, Deal, GroupTraits, Relation, Sum};

#[derive(Clone, Debug)]
pub(super) enum Test {
    Fixed(bool),
    /// A count has reached so many cards. Only these claim cards when roles need separate ones.
    Need {
        id: u32,
        count: Count,
        cards: u32,
    },
    /// One count leads another by at least the margin.
    Leads {
        id: u32,
        more: Count,
        less: Count,
        margin: i64,
    },
    Not(Box<Test>),
    All(Vec<Test>),
    Any(Vec<Test>),
}

/// One side of a comparison: a tally of cards, and one more for each tally of `names` that is not zero.
#[derive(Clone, Debug)]
pub(super) struct Count {
    cards: usize,
    names: Vec<usize>,
}

/// The cards of a role, or only those of one name, that are held at the end of a stage.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Counted {
    pub role: usize,
    pub stage: usize,
    pub name: Option<usize>,
}

/// What a test reads, gathered as it is made.
pub(super) struct Tallies<'a> {
    /// What each tally adds up, and the value past which more cards change nothing.
    pub caps: IndexMap<Vec<Counted>, u32>,
    comparisons: u32,
    groups: &'a [GroupTraits],
    deal: Deal,
}

impl<'a> Tallies<'a> {
    pub fn new(groups: &'a [GroupTraits], deal: Deal) -> Self {
        Self { caps: IndexMap::new(), comparisons: 0, groups, deal }
    }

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
                more: self.count(more, u32::MAX),
                less: self.count(less, u32::MAX),
                margin,
            },
        }
    }

    fn need(&mut self, sum: &Sum, cards: i64) -> Test {
        match u32::try_from(cards.max(0)) {
            Ok(0) => Test::Fixed(true),
            Ok(cards) => Test::Need { id: self.comparisons, count: self.count(sum, cards), cards },
            Err(_) => Test::Fixed(false),
        }
    }

    fn count(&mut self, sum: &Sum, cap: u32) -> Count {
        let (mut cards, mut names) = (Vec::new(), Vec::new());
        for term in &sum.terms {
            let counted = Counted { role: term.role, stage: self.deal.stage(term.time), name: None };
            if !term.distinct {
                cards.push(counted);
                continue;
            }
            let in_role = self.groups.iter().filter(|group| group.roles.contains(&term.role));
            for name in in_role.map(|group| group.name).collect::<std::collections::BTreeSet<_>>() {
                names.push(self.tally(vec![Counted { name: Some(name), ..counted }], 1));
            }
        }
        cards.sort();
        Count { cards: self.tally(cards, cap), names }
    }

    fn tally(&mut self, counted: Vec<Counted>, cap: u32) -> usize {
        let entry = self.caps.entry(counted);
        let index = entry.index();
        entry.and_modify(|own| *own = cap.max(*own)).or_insert(cap);
        index
    }
}

impl Count {
    fn value(&self, tallies: &[u32]) -> i64 {
        i64::from(tallies[self.cards]) + self.names.iter().filter(|&&name| tallies[name] > 0).count() as i64
    }

    /// How much it can grow.
    fn room(&self, tallies: &[u32], room: &impl Fn(usize) -> u32) -> i64 {
        let missing = self.names.iter().filter(|&&name| tallies[name] == 0 && room(name) > 0);
        i64::from(room(self.cards)) + missing.count() as i64
    }

    /// A further card of a name that is held adds nothing, so those names are part of what is open.
    fn add_names_held(&self, tallies: &[u32], room: &impl Fn(usize) -> u32, open: &mut Vec<u32>) {
        const NAME_HELD: u32 = u32::MAX;
        let held = self.names.iter().filter(|&&name| tallies[name] > 0 && room(name) > 0);
        held.for_each(|&name| open.extend([NAME_HELD, name as u32]));
    }
}

impl Test {
    fn negated(self) -> Self {
        Self::Not(Box::new(self))
    }

    pub fn size(&self) -> u64 {
        match self {
            Self::Fixed(_) => 1,
            Self::Need { count, .. } => 1 + count.names.len() as u64,
            Self::Leads { more, less, .. } => 1 + (more.names.len() + less.names.len()) as u64,
            Self::Not(inner) => 1 + inner.size(),
            Self::All(parts) | Self::Any(parts) => 1 + parts.iter().map(Self::size).sum::<u64>(),
        }
    }

    /// Whether it only asks for cards, so that one more never does harm.
    pub fn only_needs(&self) -> bool {
        match self {
            Self::Fixed(_) | Self::Need { .. } => true,
            Self::Leads { .. } | Self::Not(_) => false,
            Self::All(parts) | Self::Any(parts) => parts.iter().all(Self::only_needs),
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
        let mut compare = |id: u32, margin: i64, more: &Count, less: Option<&Count>| {
            let short = margin + less.map_or(0, |less| less.value(tallies)) - more.value(tallies);
            if short > more.room(tallies, room) || short <= -less.map_or(0, |less| less.room(tallies, room)) {
                return Some(short <= 0);
            }
            open.extend([id, short as u32]);
            less.into_iter().chain([more]).for_each(|count| count.add_names_held(tallies, room, open));
            None
        };
        match self {
            Self::Fixed(holds) => Some(*holds),
            Self::Need { id, count, cards } => compare(*id, (*cards).into(), count, None),
            Self::Leads { id, more, less, margin } => compare(*id, *margin, more, Some(less)),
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

    /// Roughly how many cards are missing. A limit that is broken counts as two.
    pub fn shortfall(&self, tallies: &[u32]) -> i64 {
        match self {
            Self::Need { count, cards, .. } => (i64::from(*cards) - count.value(tallies)).max(0),
            Self::Leads { more, less, margin, .. } => {
                (margin + less.value(tallies) - more.value(tallies)).max(0)
            }
            Self::All(parts) => parts.iter().map(|part| part.shortfall(tallies)).sum(),
            Self::Any(parts) => parts.iter().map(|part| part.shortfall(tallies)).min().unwrap_or(0),
            Self::Fixed(_) | Self::Not(_) => 2 * i64::from(!self.holds(tallies)),
        }
    }
}
