//! Choosing how each game is counted, and pricing the work before any is done.

use std::collections::HashMap;

use super::games::{Games, each_setup, most_swaps};
use crate::effects::{Solver, check_size};
use crate::exact::{Diagram, Odds, StepLimit, cost_after_mulligans, odds_after_mulligans};
use crate::game::Game;
use crate::request::{GameOptions, Request, Setup};
use cutcard_input::Result;

pub(super) struct Plan<'a>(HashMap<GameOptions, Counter<'a>>);

/// One game, ready to be counted in many decks.
pub(super) struct Counter<'a> {
    pub game: &'a Game,
    method: Method,
}

enum Method {
    /// One for each condition.
    Diagrams(Vec<Diagram>),
    Mulligans,
    Effects,
}

/// The odds of some conditions in one deck.
pub(super) struct Counted {
    pub odds: Vec<Odds>,
    /// The steps that effects took. They cannot be priced beforehand.
    pub steps: u64,
}

impl<'a> Plan<'a> {
    pub fn new(request: &Request, games: &'a Games) -> Result<Self> {
        let largest = largest_deck(request)?;
        let (mut plan, mut compiling, mut counting) =
            (HashMap::new(), StepLimit::for_conditions(), StepLimit::for_counting());
        each_setup(request, |setup| {
            let game = games.of(setup);
            if !plan.contains_key(&setup.options) {
                let diagrams =
                    game.conditions.iter().zip(request.conditions.values()).map(|(matcher, written)| {
                        Diagram::new(matcher, game.deal, &largest.sizes, largest.deck, &mut compiling)
                            .map_err(|error| written.node.locate(error))
                    });
                let method = match setup.options.mulligan {
                    _ if !game.effects.is_empty() => Method::Effects,
                    Some(_) => Method::Mulligans,
                    None => Method::Diagrams(diagrams.collect::<Result<_>>()?),
                };
                plan.insert(setup.options.clone(), Counter { game, method });
            }
            counting.spend(plan[&setup.options].cost_of_all(&setup.sizes))?;
            if game.effects.is_empty() { Ok(()) } else { check_size(game, &setup.sizes) }
        })?;
        let (base, counter) = (&request.base, &plan[&request.base.options]);
        counting.spend((most_swaps(request) as u64).saturating_mul(counter.cost_of_all(&base.sizes)))?;
        if let Some(bounds) = &request.split {
            let each = counter.cost(request.goal, &bounds.most).saturating_add(500);
            let priced = counting.spend(bounds.splits(base.deck).saturating_mul(each));
            priced.map_err(|error| error.remedy("narrow the bounds in [split], or bound fewer groups"))?;
        }
        Ok(Self(plan))
    }

    pub fn of(&self, setup: &Setup) -> &Counter<'a> {
        &self.0[&setup.options]
    }
}

impl Counter<'_> {
    pub fn count_all(&self, sizes: &[usize]) -> Result<Counted> {
        self.count(0..self.game.conditions.len(), sizes)
    }

    pub fn count(&self, conditions: impl Iterator<Item = usize>, sizes: &[usize]) -> Result<Counted> {
        let Game { mulligans, deal, .. } = self.game;
        let odds = match &self.method {
            Method::Diagrams(diagrams) => conditions.map(|at| diagrams[at].odds(sizes)).collect(),
            Method::Mulligans => conditions
                .map(|at| {
                    odds_after_mulligans(mulligans, *deal, self.game.goal(), &self.game.conditions[at], sizes)
                })
                .collect::<Result<_>>()?,
            Method::Effects => {
                check_size(self.game, sizes)?;
                let mut solver = Solver::new(self.game)?;
                let odds =
                    conditions.map(|at| solver.chance(at, sizes).map(Odds::Solved)).collect::<Result<_>>()?;
                return Ok(Counted { odds, steps: solver.steps_taken() });
            }
        };
        Ok(Counted { odds, steps: 0 })
    }

    /// The steps to count one condition, apart from solving effects.
    fn cost(&self, condition: usize, sizes: &[usize]) -> u64 {
        let Game { mulligans, deal, conditions, .. } = self.game;
        match &self.method {
            Method::Diagrams(diagrams) => diagrams[condition].cost(),
            Method::Mulligans => {
                cost_after_mulligans(mulligans, *deal, self.game.goal(), &conditions[condition], sizes)
            }
            Method::Effects => 100_000,
        }
    }

    fn cost_of_all(&self, sizes: &[usize]) -> u64 {
        let listing = 100 * (sizes.len() * self.game.deal.seen()) as u64;
        let keeping = if matches!(self.method, Method::Diagrams(_)) {
            0
        } else {
            self.game.mulligans.keeping_cost(sizes)
        };
        let conditions = (0..self.game.conditions.len()).map(|condition| self.cost(condition, sizes));
        conditions.chain([keeping]).fold(listing, u64::saturating_add)
    }
}

/// A deck, and groups, at least as large as any that the request counts.
fn largest_deck(request: &Request) -> Result<Setup> {
    let mut largest = request.base.clone();
    largest.sizes.iter_mut().for_each(|size| *size += usize::from(request.swaps));
    let mut widen = |sizes: &[usize], deck: usize| {
        largest.deck = largest.deck.max(deck);
        largest.sizes.iter_mut().zip(sizes).for_each(|(most, &size)| *most = size.max(*most));
    };
    request.split.iter().for_each(|bounds| widen(&bounds.most, 0));
    each_setup(request, |setup| {
        widen(&setup.sizes, setup.deck);
        Ok(())
    })?;
    Ok(largest)
}
