//! The chance of a condition when the game is played for the goal.
//!
//! Its states tell apart all that either condition does, and the solver makes each choice from the part
//! that the goal sees. Of equally good moves the first is made, so an effect is played only if it helps.
//! Of equally good cards to take, each is as likely as the next.

use super::classes::Classes;
use super::model::{Offer, Reveal, State};
use super::pile::{Pile, choose};
use super::sets::{Choices, Link, STEPS_PER_CHOICE, STEPS_PER_STATE, Set, Sets};
use super::{Move, Solver, is_better};
use crate::exact::{Matcher, Standing, Tracker, merged};
use cutcard_input::Result;

struct Scorer<'s, 'a> {
    solver: &'s mut Solver<'a>,
    classes: Classes,
    /// The solver's class for each of these.
    goal_class: Vec<usize>,
    states: Sets<State, StateLinks>,
    /// For each choice, the solver's state and then the scorer's.
    reveals: Sets<Reveal, Choices<(Link, Link)>>,
}

struct StateLinks {
    /// The solver's state.
    for_goal: Link,
    /// For each move, the solver's reveal and then the scorer's.
    moves: Vec<(Link, u32)>,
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
    let mut scorer = Scorer { solver, classes, goal_class, states: Sets::new(), reveals: Sets::new() };
    game.mulligans.mean(&sizes, |attempt, hand| {
        let position = scorer.solver.best_opening(&sizes, attempt, hand)?;
        let (state, unseen) = scorer.solver.model.state(&scorer.classes, &position)?;
        scorer.link(state).and_then(|link| scorer.chance(link, unseen))
    })
}

impl Scorer<'_, '_> {
    fn chance(&mut self, state: Link, unseen: Pile) -> Result<f64> {
        let set = match state {
            Link::Decided(is_met) => return Ok(is_met.into()),
            Link::Set(set) => set,
        };
        let unseen = self.states[set].simplified(unseen);
        if let Some(chance) = self.states[set].known(unseen) {
            return Ok(chance);
        }
        cutcard_job::stop_if_cancelled();
        self.solver.limit.spend(STEPS_PER_STATE)?;
        let reveal = self.best_move(set, unseen)?;
        let chance = self.mean_over_cards_shown(reveal, self.reveals[reveal].simplified(unseen))?;
        Ok(self.states[set].remember(unseen, chance))
    }

    fn best_move(&mut self, set: u32, unseen: Pile) -> Result<u32> {
        let (unseen, last) = (self.for_goal(unseen), self.states[set].links.moves.len() - 1);
        let best = if last > 0 { self.solver.best(self.states[set].links.for_goal, unseen)? } else { 0.0 };
        for nth in 0..last {
            let (for_goal, own) = self.states[set].links.moves[nth];
            if best == 0.0 || !is_better(&best, &self.solver.after(for_goal, unseen)?) {
                return Ok(own);
            }
        }
        // If no other move is the best, the last is.
        Ok(self.states[set].links.moves[last].1)
    }

    fn mean_over_cards_shown(&mut self, set: u32, unseen: Pile) -> Result<f64> {
        let reveal = *self.reveals.shared(set);
        let cards = reveal.cards_shown(unseen).expect("a move that cannot be paid for is never the best");
        let (mut good, mut choices) = (0.0, Vec::new());
        unseen.each_pattern(cards, |shown, ways| {
            let offer = reveal.offer(unseen, shown);
            let has_choice = offer.take < offer.cards.cards();
            choices.clear();
            offer.cards.each_pattern(offer.take, |taken, ways| {
                self.solver.limit.spend(2 * STEPS_PER_CHOICE)?;
                let ((goals, own), unseen) =
                    (self.link_choice(set, &offer, taken)?, offer.unseen_after(&reveal, taken));
                let for_goal = if has_choice { self.solver.best(goals, self.for_goal(unseen))? } else { 0.0 };
                choices.push((for_goal, own, unseen, ways));
                Ok(())
            })?;
            let best = choices.iter().map(|(for_goal, ..)| *for_goal).fold(0.0, f64::max);
            let (mut met, mut all) = (0.0, 0.0);
            for (_, next, unseen, ways) in choices.iter().filter(|(for_goal, ..)| !is_better(&best, for_goal))
            {
                (met, all) = (met + ways * self.chance(*next, *unseen)?, all + ways);
            }
            good += ways * met / all;
            Ok(())
        })?;
        Ok((good / choose(unseen.cards(), cards)).min(1.0))
    }

    #[inline(always)]
    fn link_choice(&mut self, set: u32, offer: &Offer, taken: Pile) -> Result<(Link, Link)> {
        if let Some(links) = *self.reveals[set].links.after(offer, taken) {
            return Ok(links);
        }
        let next = self.solver.model.take(&self.classes, self.reveals.shared(set), offer, taken)?;
        let links = (self.solver.link(self.state_for_goal(&next))?, self.link(next)?);
        Ok(*self.reveals[set].links.after(offer, taken).insert(links))
    }

    fn link(&mut self, mut state: State) -> Result<Link> {
        if let Some(is_met) = state.standings[1].verdict() {
            return Ok(Link::Decided(is_met));
        }
        let (model, blank) = (&mut self.solver.model, self.classes.blank());
        // Once the goal is decided, no effect is played again.
        let is_decided = state.standings[0].verdict().is_some();
        for class in 0..self.classes.playable {
            if is_decided && !model.is_counted(&self.classes, &state, class) {
                state.deck = state.deck.joined(class, blank);
                state.hand[class] = 0;
            }
        }
        let playable = model.simplify(&self.classes, &mut state);
        if !model.counts_playable_cards {
            let cards = model.most_cards_from_effects(&self.classes, &state);
            model.simplify_searches(&self.classes, &mut state, playable, cards)?;
        }
        if let Some(set) = self.states.find(&state) {
            return Ok(Link::Set(set));
        }
        let moves = if is_decided { vec![Move::EndTurn] } else { model.moves(&self.classes, &state) };
        let moves = moves.into_iter().map(|chosen| self.link_move(state, chosen)).collect::<Result<_>>()?;
        let links = StateLinks { for_goal: self.solver.link(self.state_for_goal(&state))?, moves };
        self.states.add(state, Set::new(state.deck, blank, links), &mut self.solver.limit).map(Link::Set)
    }

    fn link_move(&mut self, state: State, chosen: Move) -> Result<(Link, u32)> {
        let for_goal = match chosen {
            Move::EndTurn => Move::EndTurn,
            Move::Play { effect, card } => Move::Play { effect, card: self.goal_class[card] },
        };
        let goals = self.solver.link_move(self.state_for_goal(&state), for_goal)?;
        let reveal = self.solver.model.begin(&self.classes, state, chosen)?;
        if let Some(own) = self.reveals.find(&reveal) {
            return Ok((goals, own));
        }
        let set = Set::new(reveal.state.deck, self.classes.blank(), Choices::new());
        Ok((goals, self.reveals.add(reveal, set, &mut self.solver.limit)?))
    }

    /// A pile by the solver's classes.
    #[inline]
    fn for_goal(&self, pile: Pile) -> Pile {
        pile.classes().map(|own| (self.goal_class[own], pile.count(own))).collect()
    }

    fn state_for_goal(&self, state: &State) -> State {
        let mut hand = [0; _];
        (0..self.classes.playable).for_each(|own| hand[self.goal_class[own]] += state.hand[own]);
        State {
            deck: self.for_goal(state.deck),
            hand,
            standings: [state.standings[0], Standing::FAILED],
            ..*state
        }
    }
}
