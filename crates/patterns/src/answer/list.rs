//! The likeliest patterns of the deck as written.

use crate::exact::{Odds, count_patterns, likeliest_patterns};
use crate::game::Game;
use crate::request::Request;
use crate::result::{Chance, Pattern};
use cutcard_input::{Error, Result};
use cutcard_stats::ChiSquare;

/// Refuses a list of every pattern if it would be too long.
pub(super) fn how_many(request: &Request) -> Result<usize> {
    const USUAL: usize = 1000;
    const MOST: usize = 100_000;
    let patterns = count_patterns(&request.base.sizes, request.base.options.deal.seen());
    if request.list && patterns > MOST.into() {
        return Err(Error::input(format!("listing all {patterns} patterns is past the limit of 100,000"))
            .remedy("leave `list` out to get the likeliest 1,000, or join some groups"));
    }
    Ok(if request.list { MOST } else { USUAL })
}

pub(super) fn likeliest(request: &Request, game: &Game, most: usize) -> Result<Vec<Pattern>> {
    let (sizes, deal) = (&request.base.sizes, game.deal);
    let (patterns, total) = (likeliest_patterns(sizes, deal, most)?, deal.total(request.base.deck));
    let each = patterns.iter().map(|(cards, _)| &cards[..]);
    let seen = request.sample.map(|sample| sample.patterns(sizes, deal.seen(), each));
    // A pattern does not say when its cards came.
    let last_draw = deal.stages().iter().rposition(|&cards| cards > 0).unwrap_or(0);
    let marked = request.conditions.keys().zip(&game.conditions);
    let marked: Vec<_> = marked
        .filter(|(_, matcher)| matcher.stages_counted.iter().all(|&stage| stage >= last_draw))
        .collect();
    let listed = patterns.into_iter().enumerate().map(|(at, (cards, count))| {
        let meets = marked.iter().filter_map(|&(name, matcher)| {
            matcher.holds(&[&cards]).map(|holds| holds.then(|| name.clone())).transpose()
        });
        let chance =
            Chance::exact(&Odds::Counted { count, total: total.clone() }, seen.as_ref().map(|seen| seen[at]));
        Ok(Pattern { meets: meets.collect::<Result<_>>()?, cards, chance })
    });
    listed.collect()
}

/// The patterns that are not listed count as one more.
pub(super) fn fit(list: &[Pattern], deals: u64) -> ChiSquare {
    let listed = list.iter().map(|pattern| (pattern.chance.sampled.unwrap_or(0), pattern.chance.probability));
    let (mut seen, mut chances): (Vec<u64>, Vec<f64>) = listed.unzip();
    seen.push(deals - seen.iter().sum::<u64>());
    chances.push((1.0 - chances.iter().sum::<f64>()).max(0.0));
    ChiSquare::of(&seen, &chances)
}
