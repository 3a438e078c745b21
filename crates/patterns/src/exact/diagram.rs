//! Counting the deals that meet a condition, without visiting each pattern.
//!
//! The deck is dealt one class at a time. Partial deals that have as many cards, and leave the same
//! questions open, share a node, and those that are sure to fail are dropped. The paths left are the good
//! patterns. They do not depend on the groups' sizes, which only weigh the edges, so one diagram serves
//! a whole sweep.

use num_traits::NumAssignRef;

use super::deal::ways_to_deal;
use super::layer::{Edge, LayerBuilder, Period, start};
use super::{Deal, Matcher, Odds, StepLimit, choose};
use cutcard_input::Result;
use cutcard_stats::combinatorics::BigUint;

pub struct Diagram {
    layers: Vec<Layer>,
    periods: Vec<Period>,
    /// The deals that each path stands for, since the stages of a period were dealt as one.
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
    /// Serves every deck of at most `deck` cards whose groups are no larger than `most`.
    pub fn new(
        matcher: &Matcher,
        deal: Deal,
        most: &[usize],
        deck: usize,
        limit: &mut StepLimit,
    ) -> Result<Self> {
        let periods = periods(matcher, deal);
        limit.spend(takes(&periods).saturating_mul(500))?;
        let mut nodes = start(matcher, &periods);
        let mut layers = Vec::new();
        for (class, members) in matcher.classes.iter().enumerate() {
            let size = members.groups.iter().map(|&group| most[group]).sum();
            let edges;
            (edges, nodes) = LayerBuilder::new(matcher, &periods, class, size).extend(&nodes, limit)?;
            layers.push(Layer { groups: members.groups.clone(), edges, nodes: nodes.len() });
        }
        let batches: Vec<usize> = periods.iter().map(|period| period.cards).collect();
        let widest: BigUint = batches.iter().map(|&cards| choose(deck, cards.min(deck / 2))).product();
        let orders = deal.total(deal.seen()) / ways_to_deal(deal.seen(), &batches);
        Ok(Self { layers, periods, orders, bits: (widest * deck).bits() })
    }

    /// The steps that one call of `odds` takes.
    pub fn cost(&self) -> u64 {
        let products: u64 =
            self.layers.iter().map(|layer| 20 + layer.edges.len() as u64 + 4 * takes(&self.periods)).sum();
        products * if self.bits <= 128 { 4 } else { 100 + self.bits / 4 }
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
                product *= &weights[edge.take as usize];
                next[edge.to as usize] += product;
            }
            ways = next;
        }
        let last = |mut ways: Vec<T>| ways.pop().map_or(BigUint::ZERO, |ways| ways.into() * &self.orders);
        Odds::Counted { count: last(ways), total: last(self.weights(sizes.iter().sum())) }
    }

    /// The ways to make each [`Edge::take`] from `size` cards.
    fn weights<T: Whole>(&self, size: usize) -> Vec<T> {
        let mut ways_and_cards_left = vec![(T::one(), size)];
        for period in &self.periods {
            let longer = |(ways, left): (T, usize)| {
                (0..=period.cards)
                    .zip(binomials(ways, left))
                    .map(move |(taken, ways)| (ways, left.saturating_sub(taken)))
            };
            ways_and_cards_left = ways_and_cards_left.into_iter().flat_map(longer).collect();
        }
        ways_and_cards_left.into_iter().map(|(ways, _)| ways).collect()
    }
}

fn periods(matcher: &Matcher, deal: Deal) -> Vec<Period> {
    let are_alike = |a: usize, b: usize| matcher.classes.iter().all(|class| class.gains[a] == class.gains[b]);
    let mut periods: Vec<Period> = Vec::new();
    for (stage, cards) in deal.stages().into_iter().enumerate().filter(|&(_, cards)| cards > 0) {
        match periods.last_mut() {
            Some(last) if are_alike(last.first_stage, stage) => last.cards += cards,
            _ => periods.push(Period { first_stage: stage, cards }),
        }
    }
    periods
}

/// How many values an [`Edge::take`] can have.
fn takes(periods: &[Period]) -> u64 {
    periods.iter().map(|period| period.cards as u64 + 1).product()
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
