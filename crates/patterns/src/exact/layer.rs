//! Building one layer of a diagram: every way that one class of cards can extend each partial deal.

use std::collections::HashMap;

use indexmap::IndexMap;

use super::{Matcher, StepLimit};
use cutcard_input::Result;

/// Stages in a row that the condition cannot tell apart, and so are dealt as one.
#[derive(Clone, Copy)]
pub(super) struct Period {
    pub first_stage: usize,
    pub cards: usize,
}

/// A node's key is the cards dealt in each period, then what is still open. Its value is the tallies of
/// one partial deal that leads there, or none if success is sure.
pub(super) type Nodes = IndexMap<Box<[u32]>, Option<Box<[u32]>>>;

/// Some cards of the class lead from a node of the layer before to one of this.
pub(super) struct Edge {
    pub from: u32,
    pub to: u32,
    /// The cards taken in each period, as the digits of one number. A period of n cards has base n + 1.
    pub take: u32,
}

/// The one node before any card is dealt.
pub(super) fn start(matcher: &Matcher, periods: &[Period]) -> Nodes {
    Nodes::from([(vec![0; periods.len()].into(), Some(vec![0; matcher.width()].into()))])
}

pub(super) struct LayerBuilder<'a> {
    matcher: &'a Matcher,
    periods: &'a [Period],
    class: usize,
    size: u32,
    /// By period, the most that one card of a later class adds to each tally.
    reach: Vec<Vec<u32>>,
    next: Nodes,
    /// The outcomes of finished deals that took a search, by their key.
    decided: HashMap<Box<[u32]>, bool>,
    /// The partial deal in hand, kept here so that an edge allocates nothing.
    key: Vec<u32>,
    tallies: Vec<u32>,
    room: Vec<u32>,
}

impl<'a> LayerBuilder<'a> {
    pub fn new(matcher: &'a Matcher, periods: &'a [Period], class: usize, size: usize) -> Self {
        Self {
            matcher,
            periods,
            class,
            size: size as u32,
            reach: periods.iter().map(|period| matcher.reach(class + 1, period.first_stage)).collect(),
            next: Nodes::new(),
            decided: HashMap::new(),
            key: Vec::new(),
            tallies: vec![0; matcher.width()],
            room: vec![0; matcher.width()],
        }
    }

    pub fn extend(mut self, nodes: &Nodes, limit: &mut StepLimit) -> Result<(Vec<Edge>, Nodes)> {
        // Paying for the whole layer first refuses a hopeless one before any of it is built.
        for key in nodes.keys() {
            limit.spend(self.takes(key).len() as u64 * (100 + self.matcher.outlook_cost()))?;
        }
        let mut edges = Vec::new();
        for (from, (key, tallies)) in (0..).zip(nodes) {
            for take in self.takes(key) {
                self.deal(key, tallies.as_deref(), take);
                let verdict = if tallies.is_some() { self.verdict(limit)? } else { Some(true) };
                if verdict != Some(false) {
                    edges.push(Edge { from, to: self.node(verdict.is_some(), limit)?, take });
                }
            }
        }
        edges.shrink_to_fit();
        Ok((edges, self.next))
    }

    /// Each [`Edge::take`] that this class can give after a node. The last class must finish the deal.
    fn takes(&self, key: &[u32]) -> Vec<u32> {
        let is_last = self.class == self.matcher.idle_class();
        let mut takes_and_cards_left = vec![(0, self.size)];
        for (period, dealt) in self.periods.iter().zip(key) {
            let (base, room) = (period.cards as u32 + 1, period.cards as u32 - dealt);
            let least = if is_last { room } else { 0 };
            let longer = |(take, left): (u32, u32)| {
                (least..=room.min(left)).map(move |cards| (take * base + cards, left - cards))
            };
            takes_and_cards_left = takes_and_cards_left.into_iter().flat_map(longer).collect();
        }
        takes_and_cards_left.into_iter().map(|(take, _)| take).collect()
    }

    /// Makes the partial deal in hand a node's with some cards of this class.
    fn deal(&mut self, key: &[u32], tallies: Option<&[u32]>, mut take: u32) {
        self.key.clear();
        self.key.extend(&key[..self.periods.len()]);
        if let Some(tallies) = tallies {
            self.tallies.copy_from_slice(tallies);
        }
        for (period, dealt) in self.periods.iter().zip(&mut self.key).rev() {
            let base = period.cards as u32 + 1;
            *dealt += take % base;
            if tallies.is_some() {
                self.matcher.add(self.class, period.first_stage, take % base, &mut self.tallies);
            }
            take /= base;
        }
    }

    /// The outcome of the partial deal in hand, if that is now sure.
    fn verdict(&mut self, limit: &mut StepLimit) -> Result<Option<bool>> {
        self.room.fill(0);
        for ((period, dealt), reach) in self.periods.iter().zip(&self.key).zip(&self.reach) {
            let left = period.cards as u32 - dealt;
            self.room.iter_mut().zip(reach).for_each(|(room, reach)| *room += reach * left);
        }
        let is_finished = self.room.iter().all(|&room| room == 0);
        let verdict = self.matcher.outlook(&self.tallies, &mut self.room, &mut self.key);
        if verdict.is_some() || !is_finished {
            return Ok(verdict);
        }
        let open = &self.key[self.periods.len()..];
        if let Some(&holds) = self.decided.get(open) {
            return Ok(Some(holds));
        }
        self.pay_for_memory(limit)?;
        let holds = self.matcher.decide(&self.tallies, limit)?;
        self.decided.insert(open.into(), holds);
        Ok(Some(holds))
    }

    /// The node of the partial deal in hand.
    fn node(&mut self, is_sure: bool, limit: &mut StepLimit) -> Result<u32> {
        if is_sure {
            self.key.truncate(self.periods.len());
        }
        if let Some(known) = self.next.get_index_of(&self.key[..]) {
            return Ok(known as u32);
        }
        self.pay_for_memory(limit)?;
        let tallies = (!is_sure).then(|| self.tallies[..].into());
        Ok(self.next.insert_full(self.key[..].into(), tallies).0 as u32)
    }

    /// Several steps for each byte kept, so that the limit bounds memory as well as time.
    fn pay_for_memory(&self, limit: &mut StepLimit) -> Result<()> {
        limit.spend(800 + 30 * (self.key.len() + self.tallies.len()) as u64)
    }
}
