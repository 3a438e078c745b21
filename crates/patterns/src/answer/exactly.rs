//! The exact answer, with a sample beside it if one was asked for.

use super::games::{Games, bare_outcome, compile, keeping, most_swaps, sweep};
use super::plan::{Counted, Counter, Plan};
use super::{Answers, search};
use crate::effects::Solver;
use crate::exact::{Odds, StepLimit};
use crate::request::{Request, Setup};
use crate::result::{Chance, EffectValue, EffectValues, Met, MulligansTaken, Outcome, number};
use crate::sample::Adviser;
use cutcard_input::{Result, cells};

pub(super) fn answer(request: &Request, games: &Games) -> Result<Answers> {
    let (plan, base) = (Plan::new(request, games)?, &request.base);
    let counter = plan.of(base);
    let Counted { odds, steps } = counter.count_all(&base.sizes)?;
    let splits = request.split.as_ref().map_or(0, |bounds| bounds.splits(base.deck));
    let decks = splits.saturating_add((cells(&request.axes)?.len() + most_swaps(request)) as u64);
    StepLimit::for_solving().spend(decks.saturating_mul(steps))?;
    // Decks that are solved at once share the memory that one may take.
    let at_once = StepLimit::for_effects().times(steps);

    let (mut outcomes, swept) = sweep(request, at_once, |setup| {
        let odds = plan.of(setup).count_all(&setup.sizes)?.odds;
        Ok((outcome(request, plan.of(setup), setup, &odds)?, odds))
    })?;
    let last_axis = request.axes.last().map_or(1, |axis| axis.values.len());
    for (cell, outcome) in outcomes.iter_mut().enumerate().filter(|(cell, _)| cell % last_axis > 0) {
        for (met, (now, before)) in
            outcome.conditions.values_mut().zip(swept[cell].iter().zip(&swept[cell - 1]))
        {
            met.improvement = Some(now.gain_over(before));
        }
    }
    let finder = search::DeckSearch { request, counter, before: &odds, at_once };
    Ok(Answers {
        base: outcome(request, counter, base, &odds)?,
        sweep: outcomes,
        effects: (!request.effects.is_empty())
            .then(|| effect_values(request, &odds[request.goal]))
            .transpose()?,
        swaps: if request.swaps { finder.swaps()? } else { Vec::new() },
        split: request.split.as_ref().map(|bounds| finder.split(bounds)).transpose()?,
    })
}

fn outcome(
    request: &Request,
    &Counter { game, .. }: &Counter,
    setup: &Setup,
    odds: &[Odds],
) -> Result<Outcome> {
    let mut outcome = bare_outcome(setup);
    outcome.mulligans = keeping(request, game, setup)?
        .map(|keeping| MulligansTaken { kept_after: keeping.after, average: keeping.average });
    let total = match odds.first() {
        Some(odds) => odds.counts().map(|[_, total]| number(total)),
        None => Some(number(&game.deal.total(setup.deck))),
    };
    (outcome.total, outcome.total_digits) =
        total.map_or((None, None), |(total, digits)| (Some(total), digits));
    let mut sampled = Vec::new();
    if let Some(sample) = request.sample.filter(|_| !odds.is_empty()) {
        let adviser = Adviser::best(game, &setup.sizes)?;
        (sampled, outcome.sampled_play) = (sample.conditions(game, &setup.sizes, &adviser)?, adviser.play());
    }
    let met = odds
        .iter()
        .enumerate()
        .map(|(at, odds)| Met { chance: Chance::exact(odds, sampled.get(at).copied()), improvement: None });
    outcome.conditions = request.conditions.keys().cloned().zip(met).collect();
    Ok(outcome)
}

/// Solves the deck again with each effect, and then all of them, taken from its cards.
fn effect_values(request: &Request, with_all: &Odds) -> Result<EffectValues> {
    let without = |is_left_out: &dyn Fn(&str) -> bool| {
        let effects = request
            .effects
            .iter()
            .filter(|(name, _)| !is_left_out(name))
            .map(|(_, written)| written.effect.clone());
        let game =
            compile(request, &request.base.options, effects.collect(), &mut StepLimit::for_conditions())?;
        let chance = Solver::new(&game)?.chance(game.goal, &request.base.sizes)?;
        Ok(EffectValue { without: chance, adds: with_all.gain_over(&Odds::Solved(chance)) })
    };
    let each = request.effects.keys().map(|own| Ok((own.clone(), without(&|name| name == own)?)));
    Ok(EffectValues { each: each.collect::<Result<_>>()?, all: without(&|_| true)? })
}
