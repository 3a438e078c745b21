//! The chance of a condition when the game is played for the goal.
//!
//! Its states tell apart all that either condition does, and the solver makes each choice from the part
//! that the goal sees. Of equally good moves the first is made, so an effect is played only if it helps.
//! Of equally good cards to take, each is as likely as the next.

use rustc_hash::FxHashMap;

use super::classes::Classes;
use super::model::{Offer, State};
use super::pile::{Patterns, Pile, cards_in, choose};
use super::solver::{STEPS_PER_CHOICE, STEPS_PER_STATE};
use super::{Move, Solver, is_better};
use crate::exact::{Matcher, Standing, Tracker, merged};
use cutcard_input::Result;

struct Scorer<'s, 'a> {
    solver: &'s mut Solver<'a>,
    classes: Classes,
    /// The solver's class for each of these.
    goal_class: Vec<usize>,
    known: FxHashMap<State, f64>,
}

pub(super) fn score<'a>(solver: &mut Solver<'a>, condition: &'a Matcher, sizes: &[usize]) -> Result<f64> {
    let game = solver.model.game;
    let classes = Classes::new(game, Some(condition));
    let mut goal_class = vec![solver.classes.blank(); classes.list.len()];
    classes.of_group.iter().zip(&solver.classes.of_group).for_each(|(&own, &goals)| goal_class[own] = goals);
    let held_by = game.mulligans.has_choices().then_some(&solver.classes.of_group[..]);
    let sizes = merged(sizes, held_by, &[game.mulligans.classes(), vec![&classes.of_group]].concat());
    solver.model.trackers.truncate(1);
    solver.model.trackers.push(Tracker::new(condition, game.deal)?);
    let mut scorer = Scorer { solver, classes, goal_class, known: FxHashMap::default() };
    game.mulligans.mean(&sizes, |attempt, hand| {
        let position = scorer.solver.best_opening(&sizes, attempt, hand)?;
        let state = scorer.solver.model.state(&scorer.classes, &position)?;
        scorer.chance(state)
    })
}

impl Scorer<'_, '_> {
    fn chance(&mut self, mut state: State) -> Result<f64> {
        if let Some(is_met) = state.standings[1].verdict() {
            return Ok(is_met.into());
        }
        // Once the goal is decided, no effect is played again.
        if state.standings[0].verdict().is_some() {
            for class in 0..self.classes.playable {
                self.forget_unless_counted(&mut state, class);
            }
        }
        let model = &mut self.solver.model;
        let playable = model.simplify(&self.classes, &mut state);
        if !model.counts_playable_cards {
            let cards = model.most_cards_from_effects(&self.classes, &state);
            model.simplify_searches(&self.classes, &mut state, playable, cards)?;
        }
        if let Some(&chance) = self.known.get(&state) {
            return Ok(chance);
        }
        cutcard_job::stop_if_cancelled();
        self.solver.limit.spend(STEPS_PER_STATE)?;
        let chosen = self.best_move(&state)?;
        let reveal = self.solver.model.begin(&self.classes, state, chosen)?;
        let mut good = 0.0;
        for (shown, ways) in Patterns::new(&reveal.state.unseen, reveal.cards) {
            good += ways * self.after_taking(&reveal.offer(&self.classes, &shown))?;
        }
        let chance = (good / choose(cards_in(&reveal.state.unseen), reveal.cards)).min(1.0);
        self.known.insert(state, chance);
        Ok(chance)
    }

    fn forget_unless_counted(&self, state: &mut State, class: usize) {
        if !self.solver.model.is_counted(&self.classes, state, class) {
            state.unseen[self.classes.blank()] += std::mem::take(&mut state.unseen[class]);
            (state.hand[class], state.bottom[class]) = (0, 0);
        }
    }

    fn best_move(&mut self, state: &State) -> Result<Move> {
        let for_goal = self.for_goal(state);
        let best = self.solver.best(for_goal)?;
        let moves = self.solver.model.moves(&self.classes, state);
        // If no other move is the best, the last is.
        let (&last, others) = moves.split_last().unwrap_or((&Move::EndTurn, &[]));
        for &chosen in others {
            let for_solver = match chosen {
                Move::EndTurn => Move::EndTurn,
                Move::Play { effect, card } => Move::Play { effect, card: self.goal_class[card] },
            };
            if best == 0.0 || !is_better(&best, &self.solver.after(for_goal, for_solver)?) {
                return Ok(chosen);
            }
        }
        Ok(last)
    }

    fn after_taking(&mut self, offer: &Offer) -> Result<f64> {
        let has_choice = offer.take < cards_in(&offer.cards);
        let mut choices = Vec::new();
        for (taken, ways) in Patterns::new(&offer.cards, offer.take) {
            self.solver.limit.spend(2 * STEPS_PER_CHOICE)?;
            let next = self.solver.model.take(&self.classes, offer, &taken)?;
            if !has_choice {
                return self.chance(next);
            }
            choices.push((self.solver.best(self.for_goal(&next))?, next, ways));
        }
        let best = choices.iter().map(|(for_goal, ..)| *for_goal).fold(0.0, f64::max);
        let (mut good, mut all) = (0.0, 0.0);
        for (_, next, ways) in choices.into_iter().filter(|(for_goal, ..)| !is_better(&best, for_goal)) {
            good += ways * self.chance(next)?;
            all += ways;
        }
        Ok(good / all)
    }

    /// The part of a state that the goal sees.
    fn for_goal(&self, state: &State) -> State {
        let (mut unseen, mut bottom, mut hand) = (Pile::default(), Pile::default(), [0; _]);
        for (own, &class) in self.goal_class.iter().enumerate() {
            unseen[class] += state.unseen[own];
            bottom[class] += state.bottom[own];
            if own < self.classes.playable {
                hand[class] += state.hand[own];
            }
        }
        State { unseen, bottom, hand, standings: [state.standings[0], Standing::FAILED], ..*state }
    }
}
