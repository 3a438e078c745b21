//! Answering a request: exactly, or by a sample alone if it is too large and one was asked for.

mod config;
mod estimate;
mod exactly;
mod games;
mod list;
mod overview;
mod plan;
mod search;
#[cfg(test)]
pub(crate) mod tests;

use games::Games;

use crate::request::Request;
use crate::result::{EffectValues, Group, Outcome, Patterns, PatternsConfig, Search, Swap};
use cutcard_input::{Axis, Node, Result};

/// The chances of the conditions, and all that follows from them.
#[derive(Default)]
struct Answers {
    /// For the deck as written.
    base: Outcome,
    sweep: Vec<Outcome>,
    effects: Option<EffectValues>,
    swaps: Vec<Swap>,
    split: Option<Search>,
}

/// Answers a patterns file, swept over its own axes and then those of `over`.
pub fn run(file: &Node, over: Vec<Axis>) -> Result<Patterns> {
    let request = &Request::read(file, over)?;
    let (listed, games) = (list::how_many(request)?, &Games::compile(request)?);
    estimate::check_play(request, games)?;
    let mut warnings = request.warnings.clone();
    let ranks_decks = request.swaps || request.split.is_some();
    // All else has been checked, so only its size can stop the exact answer.
    let answers = match (exactly::answer(request, games), request.sample) {
        (Ok(answers), _) => answers,
        (Err(too_large), Some(sample)) if !ranks_decks => {
            warnings.push(format!("the chances are estimates from the sample: {}", too_large.reason()));
            estimate::answer(request, games, sample)?
        }
        (Err(too_large), _) => {
            let without = if ranks_decks { ", with no swaps or split" } else { "" };
            let remedy = format!(
                "{}; or estimate the chances with `--sample 100k`{without}",
                too_large.help().unwrap_or("ask for less")
            );
            return Err(too_large.remedy(remedy));
        }
    };
    let (results, base) = if request.axes.is_empty() {
        (vec![answers.base], None)
    } else {
        (answers.sweep, Some(answers.base))
    };
    let list = list::likeliest(request, games.of(&request.base), listed)?;
    Ok(Patterns {
        config: config::resolved(request)?,
        groups: groups(request),
        results,
        base,
        effects: answers.effects,
        fit: request.sample.map(|sample| list::fit(&list, sample.deals)),
        list,
        swaps: answers.swaps,
        cards_to_cut: search::cards_to_cut(request),
        split: answers.split,
        overview: overview::of_bare_list(request),
        notes: request.notes.clone(),
        warnings,
    })
}

/// The `config` of what [`run`] would give, without the counting.
pub fn resolve(file: &Node, over: Vec<Axis>) -> Result<PatternsConfig> {
    config::resolved(&Request::read(file, over)?)
}

/// The cards of `other` are of no interest, and are left out.
fn groups(request: &Request) -> Vec<Group> {
    let groups = request.groups.names().into_iter().zip(&request.base.sizes).zip(&request.groups.cards);
    let mut groups: Vec<Group> =
        groups.map(|((name, &size), cards)| Group { name, size, cards: cards.clone() }).collect();
    groups.last_mut().into_iter().for_each(|other| other.cards.clear());
    groups
}
