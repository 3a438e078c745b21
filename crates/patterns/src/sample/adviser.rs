//! How the sampling player makes its choices.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::look_ahead::LookAhead;
use crate::effects::{Action, Move, Position, Solver, goal_classes, is_better};
use crate::exact::{Attempt, LaterDraws, best_cards_to_hold};
use crate::game::Game;
use crate::result::SampledPlay;
use cutcard_input::Result;

/// Bounds the memory for opening hands that are remembered.
const MOST_NUMBERS_KEPT: usize = 2_000_000;

/// An attempt, and each group's cards in its hand.
type DealtHand = (Attempt, Vec<usize>);

/// Its ratings do not depend on what was asked before, so threads can share it.
pub(crate) struct Adviser<'a> {
    game: &'a Game,
    sizes: &'a [usize],
    class_of: Vec<usize>,
    method: Method<'a>,
    /// The cards held of a hand dealt. Each choice is a search, so it is remembered.
    held: Mutex<HashMap<DealtHand, Vec<usize>>>,
}

enum Method<'a> {
    /// With no effects, the only choice is of cards for the bottom.
    Count(Mutex<LaterDraws<'a>>),
    LookAhead(Mutex<LookAhead<'a>>),
    Solver(Mutex<Solver<'a>>),
    RuleOfThumb,
}

impl<'a> Adviser<'a> {
    /// For a game that was solved. The player thinks for itself if the game is small enough.
    pub fn best(game: &'a Game, sizes: &'a [usize]) -> Result<Self> {
        let method = if game.effects.is_empty() {
            Method::Count(LaterDraws::new(game.goal(), game.deal)?.into())
        } else if let Ok((own, _)) = LookAhead::new(game, sizes) {
            Method::LookAhead(own.into())
        } else {
            Method::Solver(Solver::new(game)?.into())
        };
        Ok(Self { method, ..Self::rule_of_thumb(game, sizes) })
    }

    /// For a game of any size.
    pub fn rule_of_thumb(game: &'a Game, sizes: &'a [usize]) -> Self {
        Self {
            game,
            sizes,
            class_of: goal_classes(game),
            method: Method::RuleOfThumb,
            held: Mutex::default(),
        }
    }

    /// How the choices are made, where the reader needs to know.
    pub fn play(&self) -> Option<SampledPlay> {
        let has_choices = !self.game.effects.is_empty() || self.game.mulligans.has_choices();
        match self.method {
            Method::Count(_) => None,
            Method::LookAhead(_) => Some(SampledPlay::OwnSearch),
            Method::Solver(_) => Some(SampledPlay::SolverRatings),
            Method::RuleOfThumb => has_choices.then_some(SampledPlay::RuleOfThumb),
        }
    }

    /// How good a position is for the goal: after the move given, or else after the best. It is never negative.
    pub(super) fn rate(&self, position: &Position, chosen: Option<Move>) -> Result<f64> {
        match &self.method {
            Method::Count(draws) => Ok(lock(draws).good(position.hand(), &position.unseen)? as f64),
            Method::LookAhead(search) => lock(search).rate(position, chosen),
            Method::Solver(solver) => lock(solver).rate(position, chosen),
            Method::RuleOfThumb => {
                Ok(chosen.map_or_else(|| self.closeness(position), |chosen| self.priority(position, chosen)))
            }
        }
    }

    pub(super) fn cards_to_hold(&self, attempt: Attempt, dealt: &[usize]) -> Result<Vec<usize>> {
        if attempt.held == attempt.dealt {
            return Ok(dealt.to_vec());
        }
        let key = (attempt, dealt.to_vec());
        if let Some(held) = lock(&self.held).get(&key) {
            return Ok(held.clone());
        }
        let rate = |held: &[usize]| self.rate(&Position::opening(self.sizes, dealt, held), None);
        let held = best_cards_to_hold(dealt, attempt.held, &self.class_of, rate, is_better)?;
        let mut known = lock(&self.held);
        if known.len() * held.len() < MOST_NUMBERS_KEPT {
            known.insert(key, held.clone());
        }
        Ok(held)
    }

    /// A card that the goal lacks is worth more than any number of cards with effects.
    fn closeness(&self, position: &Position) -> f64 {
        let groups = self.game.effects.iter().flat_map(|effect| &effect.groups);
        let playable = groups.map(|&group| position.hand()[group]).sum::<usize>() as f64;
        1.0 / (self.game.goal().shortfall(&position.hands) as f64 + 1.0 / (1.0 + playable))
    }

    /// While the goal lacks cards: search for one, else draw, else look. What ends the drawing comes last.
    fn priority(&self, position: &Position, chosen: Move) -> f64 {
        let Move::Play { effect, card } = chosen else { return 1.0 };
        let shortfall = |position: &Position| self.game.goal().shortfall(&position.hands);
        let (lacking, mut spent) = (shortfall(position), position.clone());
        spent.spend(self.game, effect, card);
        let would_help = |&group: &usize| {
            let mut hands = spent.hands.clone();
            hands[spent.turn()][group] += 1;
            spent.unseen[group] + spent.bottom[group] > 0 && self.game.goal().shortfall(&hands) < lacking
        };
        let effect = &self.game.effects[effect];
        match &effect.action {
            _ if lacking == 0 || shortfall(&spent) > lacking => 0.0,
            Action::Search(wanted) => {
                if wanted.iter().any(would_help) {
                    5.0
                } else {
                    0.0
                }
            }
            _ if effect.no_more_draws => 2.0,
            Action::Draw(_) => 4.0,
            Action::Look { .. } => 3.0,
        }
    }
}

/// Cancelled work leaves only whole answers behind.
fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
