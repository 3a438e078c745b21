//! Better decks: every one-card swap, and the best split within bounds.

use std::cmp::Ordering;

use indexmap::IndexMap;
use rayon::prelude::*;

use super::plan::Counter;
use crate::exact::{Bounds, Odds, best_splits};
use crate::request::Request;
use crate::result::{Search, Split, Swap};
use cutcard_input::Result;

const SPLITS_SHOWN: usize = 10;

pub(super) struct DeckSearch<'a> {
    pub request: &'a Request,
    pub counter: &'a Counter<'a>,
    /// Each condition's odds in the deck as written.
    pub before: &'a [Odds],
    /// The most decks to count at once.
    pub at_once: usize,
}

pub(super) fn cards_to_cut(request: &Request) -> IndexMap<String, Vec<String>> {
    let groups = request.groups.names().into_iter().zip(&request.groups.cards);
    let named = groups.filter(|(_, cards)| request.swaps && !cards.is_empty());
    named.map(|(group, cards)| (group, cards.keys().cloned().collect())).collect()
}

impl DeckSearch<'_> {
    pub fn swaps(&self) -> Result<Vec<Swap>> {
        let Request { base, groups, conditions, goal, .. } = self.request;
        let (sizes, names) = (&base.sizes, groups.names());
        let pairs = (0..sizes.len()).flat_map(|remove| (0..sizes.len()).map(move |add| (remove, add)));
        let pairs: Vec<_> = pairs.filter(|&(remove, add)| remove != add && sizes[remove] > 0).collect();
        let rated =
            pairs.par_iter().with_min_len(pairs.len().div_ceil(self.at_once)).map(|&(remove, add)| {
                cutcard_job::stop_if_cancelled();
                let mut sizes = sizes.clone();
                sizes[remove] -= 1;
                sizes[add] += 1;
                Ok((remove, add, self.counter.count_all(&sizes)?.odds))
            });
        let mut rated = rated.collect::<Result<Vec<_>>>()?;
        rated.retain(|(.., odds)| odds[*goal].is_defined());
        // The other conditions, in their order, settle ties.
        let order = || std::iter::once(*goal).chain(0..self.before.len());
        rated.sort_by(|(.., a), (.., b)| {
            order().map(|at| b[at].compare(&a[at])).find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
        });
        let swaps = rated.iter().map(|(remove, add, odds)| Swap {
            remove: names[*remove].clone(),
            add: names[*add].clone(),
            probability: odds[*goal].probability(),
            improvements: conditions
                .keys()
                .cloned()
                .zip(odds.iter().zip(self.before).map(|(now, then)| now.gain_over(then)))
                .collect(),
        });
        Ok(swaps.collect())
    }

    pub fn split(&self, bounds: &Bounds) -> Result<Search> {
        let &Request { ref base, ref groups, goal, .. } = self.request;
        let odds = |sizes: &[usize]| Ok(self.counter.count(std::iter::once(goal), sizes)?.odds.remove(0));
        let best = best_splits(odds, self.at_once, bounds, &base.sizes, SPLITS_SHOWN)?.into_iter().map(
            |(sizes, odds)| Split {
                groups: groups.names().into_iter().zip(sizes).collect(),
                probability: odds.probability(),
                improvement: odds.gain_over(&self.before[goal]),
            },
        );
        Ok(Search { tried: bounds.splits(base.deck), best: best.collect() })
    }
}
