//! Counting the deals that meet a condition, without visiting each pattern.
//!
//! The deck is dealt one class at a time. Partial deals with as many cards and the same tallies have the
//! same future, so they share a node, and those that are sure to fail are dropped. The paths left are
//! the good patterns. They do not depend on the groups' sizes, which only weigh the edges, so one
//! diagram serves a whole sweep.

use std::collections::HashMap;

use indexmap::IndexSet;
use num_traits::NumAssignRef;

use super::{Budget, Deal, Judge, Odds, choose};
use crate::cards::combinatorics::BigUint;
use crate::error::Result;

/// A node is the opening and the later cards dealt, then its tallies unless it is sure to succeed.
type Node = Box<[u32]>;
const DEALT: usize = 2;

pub(crate) struct Diagram {
    layers: Vec<Layer>,
    deal: Deal,
    /// The deals that each path stands for, where the hand and the draws were dealt as one.
    orders: BigUint,
    /// The size of the largest number on the way.
    bits: u64,
}

struct Layer {
    groups: Vec<usize>,
    edges: Vec<Edge>,
    /// How many nodes the edges lead to.
    nodes: usize,
}

struct Edge {
    from: u32,
    to: u32,
    opening: u16,
    later: u16,
}

impl Diagram {
    pub fn new(judge: &Judge, deal: Deal, most: &[usize], deck: usize, budget: &mut Budget) -> Result<Self> {
        let (deal, orders) = if judge.sees_opening() {
            (deal, 1u8.into())
        } else {
            (Deal { hand: deal.seen(), draws: 0 }, deal.orders())
        };
        let mut nodes: IndexSet<Node> = IndexSet::from([vec![0; DEALT + judge.width()].into()]);
        let mut layers = Vec::new();
        for (class, members) in judge.classes.iter().enumerate() {
            let size = members.groups.iter().map(|&group| most[group]).sum();
            let edges;
            (edges, nodes) = Dealing { judge, deal, class, size }.extend(&nodes, budget)?;
            layers.push(Layer { groups: members.groups.clone(), edges, nodes: nodes.len() });
        }
        let widest = |cards: usize| choose(deck, cards.min(deck / 2));
        let bits = (widest(deal.hand) * widest(deal.draws) * deck).bits();
        Ok(Self { layers, deal, orders, bits })
    }

    pub fn cost(&self) -> u64 {
        let weights = (self.deal.hand + 1) * (self.deal.draws + 1);
        let products: usize = self.layers.iter().map(|layer| 20 + layer.edges.len() + 4 * weights).sum();
        products as u64 * if self.bits <= 128 { 4 } else { 100 + self.bits / 4 }
    }

    pub fn odds(&self, sizes: &[usize]) -> Odds {
        if self.bits <= 128 { self.count::<u128>(sizes) } else { self.count::<BigUint>(sizes) }
    }

    fn count<T: Whole>(&self, sizes: &[usize]) -> Odds {
        let mut ways = vec![T::one()];
        for layer in &self.layers {
            let weights = self.weights::<T>(layer.groups.iter().map(|&group| sizes[group]).sum());
            let mut next = vec![T::zero(); layer.nodes];
            for edge in &layer.edges {
                let mut product = ways[edge.from as usize].clone();
                product *=
                    &weights[usize::from(edge.opening) * (self.deal.draws + 1) + usize::from(edge.later)];
                next[edge.to as usize] += product;
            }
            ways = next;
        }
        let last = |mut ways: Vec<T>| ways.pop().map_or(BigUint::ZERO, |ways| ways.into() * &self.orders);
        Odds { count: last(ways), total: last(self.weights(sizes.iter().sum())) }
    }

    /// The ways to take each number of opening cards, and then of later cards, from `size` cards.
    fn weights<T: Whole>(&self, size: usize) -> Vec<T> {
        let openings = binomials(T::one(), size).take(self.deal.hand + 1).enumerate();
        let then_later =
            |(taken, ways)| binomials(ways, size.saturating_sub(taken)).take(self.deal.draws + 1);
        openings.flat_map(then_later).collect()
    }
}

/// A count: a machine integer where that is sure to be wide enough.
pub(super) trait Whole: NumAssignRef + Clone + From<u64> + Into<BigUint> {}
impl Whole for u128 {}
impl Whole for BigUint {}

/// `scale` times the ways to choose 0, 1, 2... of `size` cards.
pub(super) fn binomials<T: Whole>(scale: T, size: usize) -> impl Iterator<Item = T> {
    (0..).scan(scale, move |ways, taken: usize| {
        if taken > 0 {
            *ways *= T::from((size + 1).saturating_sub(taken) as u64);
            *ways /= T::from(taken as u64);
        }
        Some(ways.clone())
    })
}

/// The dealing of one class.
struct Dealing<'a> {
    judge: &'a Judge,
    deal: Deal,
    class: usize,
    size: usize,
}

impl Dealing<'_> {
    fn extend(&self, nodes: &IndexSet<Node>, budget: &mut Budget) -> Result<(Vec<Edge>, IndexSet<Node>)> {
        let width = self.judge.width() as u64;
        // Paying for the whole layer first refuses a hopeless one before any of it is built.
        for node in nodes {
            let takes: usize = self.takes(node).map(|(_, later)| later.count()).sum();
            budget.spend(takes as u64 * (100 + 2 * width))?;
        }
        let (mut edges, mut next) = (Vec::new(), IndexSet::new());
        let mut met: HashMap<Node, Option<u32>> = HashMap::new();
        let mut reached = Vec::new();
        for (from, node) in nodes.iter().enumerate() {
            let takes =
                self.takes(node).flat_map(|(opening, later)| later.map(move |later| (opening, later)));
            for (opening, later) in takes {
                reached.clear();
                reached.extend([node[0] + opening, node[1] + later].iter().chain(&node[DEALT..]));
                if node.len() > DEALT {
                    self.judge.add(self.class, opening, later, &mut reached[DEALT..]);
                }
                let to = match met.get(&reached[..]) {
                    Some(&to) => to,
                    None => {
                        // This charge is what bounds the memory: several steps for each byte kept.
                        budget.spend(700 + 50 * width)?;
                        let to = self.settle(&reached, budget)?.map(|node| next.insert_full(node).0 as u32);
                        *met.entry(reached[..].into()).or_insert(to)
                    }
                };
                let (from, opening, later) = (from as u32, opening as u16, later as u16);
                edges.extend(to.map(|to| Edge { from, to, opening, later }));
            }
        }
        edges.shrink_to_fit();
        Ok((edges, next))
    }

    /// Each number of opening cards that this class can give after `node`, with its range of later cards.
    /// The last class must finish the deal.
    fn takes(&self, node: &[u32]) -> impl Iterator<Item = (u32, std::ops::RangeInclusive<u32>)> + use<> {
        let (hand, draws, size) =
            (self.deal.hand as u32 - node[0], self.deal.draws as u32 - node[1], self.size as u32);
        let least = if self.class + 1 == self.judge.classes.len() { (hand, draws) } else { (0, 0) };
        (least.0..=hand.min(size)).map(move |opening| (opening, least.1..=draws.min(size - opening)))
    }

    /// The node that stands for a partial deal, unless it is sure to fail.
    fn settle(&self, reached: &[u32], budget: &mut Budget) -> Result<Option<Node>> {
        let (dealt, tallies) = reached.split_at(DEALT);
        if tallies.is_empty() && self.judge.width() > 0 {
            return Ok(Some(dealt.into()));
        }
        Ok(match self.judge.verdict(tallies, self.class + 1, budget)? {
            Some(holds) => holds.then(|| dealt.into()),
            None => Some(reached.into()),
        })
    }
}
