//! A request written out again, as a patterns file that needs no other file.

use crate::exact::MulliganRule;
use crate::request::{GOINGS, READINGS, RULES, Request, Setting, word_for};
use crate::result::{MulliganConfig, PatternsConfig};
use cutcard_input::Result;

pub(super) fn resolved(request: &Request) -> Result<PatternsConfig> {
    let (base, options, names) = (&request.base, &request.base.options, request.groups.names());
    let mut scratch = base.clone();
    let sweep = request.axes.iter().zip(&request.settings).map(|(axis, &setting)| {
        Ok((
            axis.key.clone(),
            axis.values.iter().map(|node| scratch.set(setting, node)).collect::<Result<_>>()?,
        ))
    });
    let conditions =
        request.conditions.iter().map(|(name, written)| Ok((name.clone(), written.node.text()?.to_owned())));
    let bounds = request.split.iter().flat_map(|bounds| bounds.least.iter().zip(&bounds.most));
    // The default of `times` follows the hand and the rule.
    let times_varies =
        request.settings.iter().any(|setting| matches!(setting, Setting::Hand | Setting::Rule));
    Ok(PatternsConfig {
        name: request.name.clone(),
        deck: base.deck,
        hand: options.deal.hand,
        draws: options.deal.draws,
        turns: options.deal.going.map(|_| options.deal.turns()),
        going: options.deal.going.map(|going| word_for(&GOINGS, going)),
        roles: word_for(&READINGS, options.reading),
        goal: request.conditions.keys().nth(request.goal).cloned(),
        list: request.list,
        swaps: request.swaps,
        sample: request.sample.map(|sample| sample.deals),
        seed: request.sample.map(|sample| sample.seed),
        names: request.groups.roles[request.groups.card_names.clone()].to_vec(),
        groups: names.iter().cloned().zip(base.sizes.iter().copied()).take(names.len() - 1).collect(),
        effects: request
            .effects
            .iter()
            .map(|(name, written)| (name.clone(), written.config.clone()))
            .collect(),
        conditions: conditions.collect::<Result<_>>()?,
        mulligan: options.mulligan.as_ref().map(|written| MulliganConfig {
            rule: word_for(&RULES, written.rule),
            keep: written.keep.clone(),
            times: if times_varies { written.times } else { options.times() },
            free: (written.rule != MulliganRule::Redraw).then_some(written.free),
        }),
        sweep: sweep.collect::<Result<_>>()?,
        split: names.iter().cloned().zip(bounds.map(|(&least, &most)| [least, most])).collect(),
    })
}
