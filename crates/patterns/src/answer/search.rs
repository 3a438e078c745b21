//! Better decks: every one-card swap, and the best split within bounds.

use rayon::prelude::*;

use super::plan::Compiled;
use crate::exact::{Bounds, Odds, best_splits};
use crate::request::Request;
use crate::result::{Search, Split, Swap};
use cutcard_input::Result;

const SPLITS_SHOWN: usize = 10;

/// `before` holds each condition's odds in the deck as written.
pub(crate) fn swaps(request: &Request, compiled: &Compiled, before: &[Odds]) -> Result<Vec<Swap>> {
    let (sizes, goal, names) = (&request.base.sizes, request.goal, request.groups.names());
    let pairs = (0..sizes.len()).flat_map(|remove| (0..sizes.len()).map(move |add| (remove, add)));
    let pairs: Vec<_> = pairs.filter(|&(remove, add)| remove != add && sizes[remove] > 0).collect();
    let rated = pairs.into_par_iter().map(|(remove, add)| {
        cutcard_job::stop_if_cancelled();
        let mut sizes = sizes.clone();
        sizes[remove] -= 1;
        sizes[add] += 1;
        Ok((remove, add, compiled.odds(&sizes)?))
    });
    let mut rated = rated.collect::<Result<Vec<_>>>()?;
    rated.retain(|(.., odds)| odds[goal].is_defined());
    // The other conditions, in their order, settle ties.
    let order = || std::iter::once(goal).chain(0..before.len());
    rated.sort_by(|(.., a), (.., b)| {
        order()
            .map(|at| b[at].compare(&a[at]))
            .find(|order| order.is_ne())
            .unwrap_or(std::cmp::Ordering::Equal)
    });
    let swaps = rated.iter().map(|(remove, add, odds)| Swap {
        remove: names[*remove].clone(),
        add: names[*add].clone(),
        probability: odds[goal].probability(),
        improvements: request
            .conditions
            .keys()
            .cloned()
            .zip(odds.iter().zip(before).map(|(now, then)| now.gain_over(then)))
            .collect(),
    });
    Ok(swaps.collect())
}

pub(crate) fn split(
    request: &Request,
    compiled: &Compiled,
    bounds: &Bounds,
    before: &[Odds],
) -> Result<Search> {
    let best = best_splits(&compiled.counters[request.goal], bounds, &request.base.sizes, SPLITS_SHOWN)?;
    let best = best.into_iter().map(|(sizes, odds)| Split {
        groups: request.groups.names().into_iter().zip(sizes).collect(),
        probability: odds.probability(),
        improvement: odds.gain_over(&before[request.goal]),
    });
    Ok(Search { tried: bounds.splits(request.base.deck), best: best.collect() })
}
