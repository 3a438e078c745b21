//! Counting the deals that meet a condition, without visiting each pattern.
//!
//! The deck is dealt one class at a time. Partial deals that have as many cards, and leave the same
//! questions open, share a node, and those that are sure to fail are dropped. The paths left are the good
//! patterns. They do not depend on the groups' sizes, which only weigh the edges, so one diagram serves
//! a whole sweep.

use num_traits::NumAssignRef;

use super::layer::{Edge, LayerBuilder, start};
use super::{Deal, Matcher, Odds, StepLimit, choose};
use cutcard_input::Result;
use cutcard_stats::combinatorics::BigUint;

pub struct Diagram {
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

impl Diagram {
    pub fn new(
        matcher: &Matcher,
        deal: Deal,
        most: &[usize],
        deck: usize,
        limit: &mut StepLimit,
    ) -> Result<Self> {
        let (deal, orders) = if matcher.sees_opening() {
            (deal, 1u8.into())
        } else {
            (Deal { hand: deal.seen(), draws: 0 }, deal.orders())
        };
        let mut nodes = start(matcher);
        let mut layers = Vec::new();
        for (class, members) in matcher.classes.iter().enumerate() {
            let size = members.groups.iter().map(|&group| most[group]).sum();
            let edges;
            (edges, nodes) = LayerBuilder::new(matcher, deal, class, size).extend(&nodes, limit)?;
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
