//! The answer from a sample alone, for a request too large to count.

use super::Answers;
use super::games::{Games, bare_outcome, each_setup, keeping, sweep};
use crate::effects::Action;
use crate::exact::{Matcher, StepLimit, rough_choices};
use crate::game::Game;
use crate::request::{Request, Setup};
use crate::result::{Chance, Met, Outcome};
use crate::sample::{Adviser, Sample};
use cutcard_input::Result;

pub(super) fn answer(request: &Request, games: &Games, sample: Sample) -> Result<Answers> {
    let outcome = |setup: &Setup| {
        let game = games.of(setup);
        if game.conditions.is_empty() {
            return Ok(bare_outcome(setup));
        }
        let adviser = Adviser::rule_of_thumb(game, &setup.sizes);
        let met = sample.conditions(game, &setup.sizes, &adviser)?.into_iter();
        let met = met.map(|met| Met { chance: Chance::estimated(met, sample.deals), improvement: None });
        let conditions = request.conditions.keys().cloned().zip(met).collect();
        Ok(Outcome { conditions, sampled_play: adviser.play(), ..bare_outcome(setup) })
    };
    let (sweep, _) = sweep(request, usize::MAX, |setup| Ok((outcome(setup)?, ())))?;
    Ok(Answers { base: outcome(&request.base)?, sweep, ..Answers::default() })
}

/// Refuses redraws that would never end, and a sample that would take too long.
pub(super) fn check_play(request: &Request, games: &Games) -> Result<()> {
    /// A guess, for endless redraws that are too costly to count.
    const HANDS_DEALT: usize = 20;
    let (mut counting, mut sampling) = (StepLimit::for_conditions(), StepLimit::for_sampling());
    each_setup(request, |setup| {
        let game = games.of(setup);
        let is_needed =
            setup.options.mulligan.is_some() && (request.sample.is_some() || game.mulligans.times.is_none());
        let hands = match is_needed && counting.spend(game.mulligans.keeping_cost(&setup.sizes)).is_ok() {
            true => keeping(request, game, setup)?.map_or(1.0, |keeping| 1.0 + keeping.average),
            false => game.mulligans.times.map_or(HANDS_DEALT, |times| times + 1) as f64,
        };
        let Some(sample) = request.sample else { return Ok(()) };
        let dealing = 50 + 10 * if game.effects.is_empty() { game.deal.seen() } else { setup.deck } as u64;
        let matching: u64 = game.conditions.iter().map(Matcher::cost).sum();
        let (for_bottom, for_effects) = choices(game, &setup.sizes);
        // The cards for the bottom are remembered, so they are chosen less often than this.
        let choosing = (for_bottom / 100.0 + for_effects) * (500 + matching) as f64;
        sampling.spend((sample.deals as f64 * (hands * (dealing + matching) as f64 + choosing)) as u64)
    })
}

/// Roughly how many choices one game weighs for the bottom, and for its effects.
fn choices(game: &Game, sizes: &[usize]) -> (f64, f64) {
    let for_bottom =
        game.mulligans.attempts().map(|attempt| rough_choices(sizes, attempt.dealt, attempt.held)).max();
    let for_effects = game.effects.iter().map(|effect| {
        let takes = if let Action::Look { cards, take } = effect.action {
            rough_choices(sizes, cards, take)
        } else {
            1
        };
        effect.groups.iter().map(|&group| sizes[group]).sum::<usize>() as f64 * takes as f64
    });
    (for_bottom.unwrap_or(1) as f64, for_effects.sum())
}
