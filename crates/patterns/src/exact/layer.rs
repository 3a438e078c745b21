//! Building one layer of a diagram: every way that one class of cards can extend each partial deal.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use indexmap::IndexMap;

use super::{Deal, Matcher, StepLimit};
use cutcard_input::Result;

/// A node's key is the opening and the later cards dealt, then what is still open. Its value is the
/// tallies of one partial deal that leads there, or none if success is sure.
pub(super) type Nodes = IndexMap<Box<[u32]>, Option<Box<[u32]>>>;
const DEALT: usize = 2;

/// So many cards of the class lead from a node of the layer before to one of this.
pub(super) struct Edge {
    pub from: u32,
    pub to: u32,
    pub opening: u16,
    pub later: u16,
}

/// The one node before any card is dealt.
pub(super) fn start(matcher: &Matcher) -> Nodes {
    Nodes::from([([0; DEALT].into(), Some(vec![0; matcher.width()].into()))])
}

pub(super) struct LayerBuilder<'a> {
    matcher: &'a Matcher,
    deal: [u32; 2],
    class: usize,
    size: u32,
    reach: Vec<[u32; 2]>,
    next: Nodes,
    /// The outcomes of finished deals that took a search, by their key.
    decided: HashMap<Box<[u32]>, bool>,
    /// The partial deal in hand, kept here so that an edge allocates nothing.
    key: Vec<u32>,
    tallies: Vec<u32>,
    room: Vec<u32>,
}

impl<'a> LayerBuilder<'a> {
    pub fn new(matcher: &'a Matcher, deal: Deal, class: usize, size: usize) -> Self {
        Self {
            matcher,
            deal: [deal.hand as u32, deal.draws as u32],
            class,
            size: size as u32,
            reach: matcher.reach(class + 1),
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
            let takes: usize = self.takes(key).map(|(_, later)| later.count()).sum();
            limit.spend(takes as u64 * (100 + self.matcher.outlook_cost()))?;
        }
        let mut edges = Vec::new();
        for (from, (key, tallies)) in (0..).zip(nodes) {
            for (opening, later) in
                self.takes(key).flat_map(|(opening, later)| later.map(move |later| (opening, later)))
            {
                self.key.clear();
                self.key.extend([key[0] + opening, key[1] + later]);
                let verdict = match tallies {
                    Some(tallies) => self.verdict_with(tallies, opening, later, limit)?,
                    None => Some(true),
                };
                if verdict != Some(false) {
                    let to = self.node(verdict.is_some(), limit)?;
                    edges.push(Edge { from, to, opening: opening as u16, later: later as u16 });
                }
            }
        }
        edges.shrink_to_fit();
        Ok((edges, self.next))
    }

    /// Each number of opening cards that this class can give after a node, with its range of later cards.
    /// The last class must finish the deal.
    fn takes(&self, key: &[u32]) -> impl Iterator<Item = (u32, RangeInclusive<u32>)> + use<> {
        let (hand, draws, size) = (self.deal[0] - key[0], self.deal[1] - key[1], self.size);
        let least = if self.class + 1 == self.matcher.classes.len() { (hand, draws) } else { (0, 0) };
        (least.0..=hand.min(size)).map(move |opening| (opening, least.1..=draws.min(size - opening)))
    }

    /// Adds cards of this class to a partial deal, and returns its outcome if that is now sure.
    fn verdict_with(
        &mut self,
        before: &[u32],
        opening: u32,
        later: u32,
        limit: &mut StepLimit,
    ) -> Result<Option<bool>> {
        self.tallies.copy_from_slice(before);
        self.matcher.add(self.class, opening, later, &mut self.tallies);
        let left = [self.deal[0] - self.key[0], self.deal[1] - self.key[1]];
        for (room, reach) in self.room.iter_mut().zip(&self.reach) {
            *room = reach[0] * left[0] + reach[1] * left[1];
        }
        let is_finished = self.room.iter().all(|&room| room == 0);
        let verdict = self.matcher.outlook(&self.tallies, &mut self.room, &mut self.key);
        if verdict.is_some() || !is_finished {
            return Ok(verdict);
        }
        if let Some(&holds) = self.decided.get(&self.key[DEALT..]) {
            return Ok(Some(holds));
        }
        self.pay_for_memory(limit)?;
        let holds = self.matcher.decide(&self.tallies, limit)?;
        self.decided.insert(self.key[DEALT..].into(), holds);
        Ok(Some(holds))
    }

    /// The node of the partial deal in hand.
    fn node(&mut self, is_sure: bool, limit: &mut StepLimit) -> Result<u32> {
        if is_sure {
            self.key.truncate(DEALT);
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
