//! Answering a request.

mod plan;
mod search;

use rayon::prelude::*;

use plan::{Compiled, Plan, patterns_to_list};

use crate::condition::Written;
use crate::exact::{Odds, count_patterns, likeliest_patterns};
use crate::request::{Request, Setup};
use crate::result::{
    Chance, Group, Met, MulliganRule, MulligansTaken, Outcome, Pattern, Patterns, PatternsConfig, number,
};
use cutcard_input::{Axis, Node, Result, cells};
use cutcard_stats::ChiSquare;

/// Answers a patterns file, swept over its own axes and then those of `over`.
pub fn run(file: &Node, over: Vec<Axis>) -> Result<Patterns> {
    let request = &Request::read(file, over)?;
    let (listed, plan) = (patterns_to_list(request)?, Plan::new(request)?);
    let compiled = plan.of(&request.base);
    let (base, odds) = outcome(request, compiled, &request.base)?;
    let (results, base) =
        if request.axes.is_empty() { (vec![base], None) } else { (sweep(request, &plan)?, Some(base)) };
    let list = list(request, compiled, listed)?;
    let groups = request.groups.names().into_iter().zip(&request.base.sizes).zip(&request.groups.cards);
    Ok(Patterns {
        config: config(request)?,
        groups: groups.map(|((name, &size), cards)| Group { name, size, cards: cards.clone() }).collect(),
        results,
        base,
        fit: request.sample.map(|sample| fit(&list, sample.deals)),
        list,
        swaps: if request.swaps { search::swaps(request, compiled, &odds)? } else { Vec::new() },
        split: request
            .split
            .as_ref()
            .map(|bounds| search::split(request, compiled, bounds, &odds))
            .transpose()?,
        notes: request.notes.clone(),
        warnings: request.warnings.clone(),
    })
}

/// The `config` of what [`run`] would give, without the counting.
pub fn resolve(file: &Node, over: Vec<Axis>) -> Result<PatternsConfig> {
    config(&Request::read(file, over)?)
}

fn outcome(request: &Request, compiled: &Compiled, cell: &Setup) -> Result<(Outcome, Vec<Odds>)> {
    let (keeping, odds, deal) =
        (compiled.keeping(request, cell)?, compiled.odds(&cell.sizes)?, cell.game.deal);
    let sample = request.sample.filter(|_| !odds.is_empty());
    let sampled = sample
        .map(|sample| sample.conditions(&cell.sizes, deal, &compiled.matchers, compiled.mulligans.as_ref()))
        .transpose()?;
    let conditions = request.conditions.keys().zip(&odds).enumerate().map(|(at, (name, odds))| {
        (
            name.clone(),
            Met { chance: Chance::new(odds, sampled.as_ref().map(|met| met[at])), improvement: None },
        )
    });
    let (total, total_digits) =
        number(&odds.first().map_or_else(|| deal.total(cell.deck), |odds| odds.total.clone()));
    let (patterns, patterns_digits) = number(&count_patterns(&cell.sizes, deal.seen()));
    let outcome = Outcome {
        parameters: Default::default(),
        role_totals: Default::default(),
        total,
        total_digits,
        patterns,
        patterns_digits,
        conditions: conditions.collect(),
        mulligans: keeping
            .map(|keeping| MulligansTaken { kept_after: keeping.after, average: keeping.average }),
    };
    Ok((outcome, odds))
}

fn sweep(request: &Request, plan: &Plan) -> Result<Vec<Outcome>> {
    let cells: Vec<Vec<&Node>> = cells(&request.axes)?.collect();
    let outcomes = cells.par_iter().map(|values| {
        cutcard_job::stop_if_cancelled();
        let (cell, values) = request.setup(values)?;
        let (outcome, odds) = outcome(request, plan.of(&cell), &cell)?;
        let parameters = request.axes.iter().map(|axis| axis.key.clone()).zip(values).collect();
        Ok((Outcome { parameters, role_totals: request.swept_role_totals(&cell), ..outcome }, odds))
    });
    let (mut outcomes, odds): (Vec<Outcome>, Vec<Vec<Odds>>) = outcomes.collect::<Result<_>>()?;
    let steps = request.axes.last().map_or(1, |axis| axis.values.len());
    for (cell, outcome) in outcomes.iter_mut().enumerate().filter(|(cell, _)| cell % steps > 0) {
        for (met, (now, before)) in
            outcome.conditions.values_mut().zip(odds[cell].iter().zip(&odds[cell - 1]))
        {
            met.improvement = Some(now.gain_over(before));
        }
    }
    Ok(outcomes)
}

fn list(request: &Request, compiled: &Compiled, most: usize) -> Result<Vec<Pattern>> {
    let (sizes, deal) = (&request.base.sizes, request.base.game.deal);
    let (patterns, total) = (likeliest_patterns(sizes, deal, most)?, deal.total(request.base.deck));
    let each = || patterns.iter().map(|(cards, _)| &cards[..]);
    let seen = request.sample.map(|sample| sample.patterns(sizes, deal.seen(), each())).transpose()?;
    let matchers = || {
        request
            .conditions
            .keys()
            .zip(&compiled.matchers)
            .filter(|(_, matcher)| deal.draws == 0 || !matcher.sees_opening())
    };
    let listed = patterns.into_iter().enumerate().map(|(at, (cards, count))| {
        let meets = matchers().filter_map(|(name, matcher)| {
            matcher.holds(&cards, &[]).map(|holds| holds.then(|| name.clone())).transpose()
        });
        let chance = Chance::new(&Odds { count, total: total.clone() }, seen.as_ref().map(|seen| seen[at]));
        Ok(Pattern { meets: meets.collect::<Result<_>>()?, cards, chance })
    });
    listed.collect()
}

/// The patterns that are not listed make one more cell.
fn fit(list: &[Pattern], deals: u64) -> ChiSquare {
    let cells = list.iter().map(|pattern| (pattern.chance.sampled.unwrap_or(0), pattern.chance.probability));
    let (mut seen, mut chances): (Vec<u64>, Vec<f64>) = cells.unzip();
    seen.push(deals - seen.iter().sum::<u64>());
    chances.push((1.0 - chances.iter().sum::<f64>()).max(0.0));
    ChiSquare::of(&seen, &chances)
}

fn config(request: &Request) -> Result<PatternsConfig> {
    let (base, names) = (&request.base, request.groups.names());
    let text = |written: &Written| written.node.as_text().unwrap_or_default().to_owned();
    let mut scratch = base.clone();
    let sweep = request.axes.iter().zip(&request.settings).map(|(axis, &setting)| {
        Ok((
            axis.key.clone(),
            axis.values.iter().map(|node| scratch.set(setting, node)).collect::<Result<_>>()?,
        ))
    });
    let bounds = request.split.iter().flat_map(|bounds| bounds.least.iter().zip(&bounds.most));
    Ok(PatternsConfig {
        name: request.name.clone(),
        deck: base.deck,
        hand: base.game.deal.hand,
        draws: base.game.deal.draws,
        roles: base.reading().into(),
        goal: request.conditions.keys().nth(request.goal).cloned(),
        list: request.list,
        swaps: request.swaps,
        sample: request.sample.map(|sample| sample.deals),
        seed: request.sample.map(|sample| sample.seed),
        groups: names.iter().cloned().zip(base.sizes.iter().copied()).take(names.len() - 1).collect(),
        conditions: request.conditions.iter().map(|(name, written)| (name.clone(), text(written))).collect(),
        mulligan: request.mulligan.as_ref().map(|rule| MulliganRule {
            rule: if rule.free.is_some() { "london" } else { "redraw" }.into(),
            keep: rule.keep.iter().map(text).collect(),
            times: base.game.times,
            free: rule.free,
        }),
        sweep: sweep.collect::<Result<_>>()?,
        split: names.iter().cloned().zip(bounds.map(|(&least, &most)| [least, most])).collect(),
    })
}
