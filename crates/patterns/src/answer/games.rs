//! Compiling a request's conditions, once for each way of playing that it asks about.

use std::collections::HashMap;

use rayon::prelude::*;

use crate::condition::Written;
use crate::effects::Effect;
use crate::exact::{Deal, GroupTraits, Keeping, Matcher, Mulligans, StepLimit, count_patterns};
use crate::game::Game;
use crate::request::{GameOptions, Request, Setup};
use crate::result::{Outcome, number};
use cutcard_input::{Error, Node, Result, cells};

/// The most chances that one result may hold, which keeps it within a few hundred megabytes.
const MAX_CHANCES: usize = 500_000;

pub(super) struct Games(HashMap<GameOptions, Game>);

impl Games {
    pub fn compile(request: &Request) -> Result<Self> {
        if (cells(&request.axes)?.len() + most_swaps(request)) * request.conditions.len() > MAX_CHANCES {
            return Err(Error::input("the decks times the conditions are past the limit of 500,000 chances")
                .remedy("sweep fewer decks, or keep fewer conditions"));
        }
        let (mut games, mut limit) = (HashMap::new(), StepLimit::for_conditions());
        each_setup(request, |Setup { options, .. }| {
            if !games.contains_key(options) {
                let effects = request.effects.values().map(|written| written.effect.clone()).collect();
                games.insert(options.clone(), compile(request, options, effects, &mut limit)?);
            }
            Ok(())
        })?;
        Ok(Self(games))
    }

    pub fn of(&self, setup: &Setup) -> &Game {
        &self.0[&setup.options]
    }
}

pub(super) fn compile(
    request: &Request,
    options: &GameOptions,
    effects: Vec<Effect>,
    limit: &mut StepLimit,
) -> Result<Game> {
    let groups = &request.groups;
    let traits = groups.roles_of.iter().enumerate().map(|(group, roles)| GroupTraits {
        roles: roles.clone(),
        // Cards that a sweep or a swap adds to a group with no name are copies of one new card.
        name: groups.card_name(group).unwrap_or(groups.roles.len() + group),
        is_playable: effects.iter().any(|effect| effect.groups.contains(&group)),
    });
    let traits: Vec<GroupTraits> = traits.collect();
    let in_hand: Vec<GroupTraits> =
        traits.iter().map(|group| GroupTraits { is_playable: false, ..group.clone() }).collect();
    let mut matcher = |written: &Written, groups: &[GroupTraits], deal: Deal| {
        Matcher::new(&written.condition, groups, deal, options.reading, limit)
            .map_err(|error| written.node.locate(error))
    };
    let deal = options.deal;
    let conditions =
        request.conditions.values().map(|written| matcher(written, &traits, deal)).collect::<Result<_>>()?;
    let mut mulligans = Mulligans::none(deal.hand);
    if let Some(written) = &options.mulligan {
        let keep =
            written.keep.iter().map(|text| matcher(&request.keeps[text], &in_hand, Deal::of_hand(deal.hand)));
        let keep = keep.collect::<Result<_>>()?;
        mulligans =
            Mulligans { rule: written.rule, keep, times: options.times(), free: written.free, ..mulligans };
    }
    Ok(Game { deal, mulligans, effects, conditions, goal: request.goal })
}

pub(super) fn most_swaps(request: &Request) -> usize {
    if request.swaps { request.base.sizes.len().pow(2) } else { 0 }
}

/// Visits the deck as written, then each cell of the sweep if there is one.
pub(super) fn each_setup(request: &Request, mut visit: impl FnMut(&Setup) -> Result<()>) -> Result<()> {
    visit(&request.base)?;
    cells(&request.axes)?
        .filter(|values| !values.is_empty())
        .try_for_each(|values| visit(&request.setup(&values)?.0))
}

/// The `outcome` of each cell of the sweep, labelled with its place, and whatever comes with it.
pub(super) fn sweep<T: Send>(
    request: &Request,
    decks_at_once: usize,
    outcome: impl Fn(&Setup) -> Result<(Outcome, T)> + Sync,
) -> Result<(Vec<Outcome>, Vec<T>)> {
    let cells: Vec<Vec<&Node>> = cells(&request.axes)?.filter(|values| !values.is_empty()).collect();
    let outcomes = cells.par_iter().with_min_len(cells.len().div_ceil(decks_at_once)).map(|values| {
        cutcard_job::stop_if_cancelled();
        let (setup, values) = request.setup(values)?;
        let (outcome, more) = outcome(&setup)?;
        let parameters = request.axes.iter().map(|axis| axis.key.clone()).zip(values).collect();
        Ok((Outcome { parameters, role_totals: request.swept_role_totals(&setup), ..outcome }, more))
    });
    outcomes.collect()
}

/// The part of an outcome that needs no conditions.
pub(super) fn bare_outcome(setup: &Setup) -> Outcome {
    let (patterns, patterns_digits) = number(&count_patterns(&setup.sizes, setup.options.deal.seen()));
    Outcome { patterns: Some(patterns), patterns_digits, ..Outcome::default() }
}

/// How the mulligans go, if there are any. A deck that would redraw for ever is refused.
pub(super) fn keeping(request: &Request, game: &Game, setup: &Setup) -> Result<Option<Keeping>> {
    let Some(written) = &setup.options.mulligan else { return Ok(None) };
    let keeping = game.mulligans.keeping(&setup.sizes)?;
    if keeping.average.is_finite() {
        return Ok(Some(keeping));
    }
    let deck = if request.axes.is_empty() { "this deck" } else { "a deck in the sweep" };
    Err(request.keeps[&written.keep[0]]
        .node
        .error(format!("no hand of {deck} can be kept, so the redraws would never end"))
        .remedy("loosen `keep`, or limit the redraws with `times`"))
}
