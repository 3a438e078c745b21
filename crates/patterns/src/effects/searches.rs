//! Forgetting what a search can no longer make use of.
//!
//! A search thins and shuffles the deck, even if the card that it finds is of no use. So while one may yet be played,
//! a state must tell its targets from the blanks, which multiplies the states many times over.

use super::classes::Classes;
use super::model::{Model, State};
use cutcard_input::Result;

impl Model<'_> {
    /// Takes a state that is [simplified](Self::simplify), with its `playable` effects and the most `cards` that
    /// they can give. The goal must count no playable card. Returns the effects that are still playable.
    pub fn simplify_searches(
        &mut self,
        classes: &Classes,
        state: &mut State,
        playable: u16,
        cards: usize,
    ) -> Result<u16> {
        let searches = playable & self.searches;
        if searches == 0 || !state.finds_blanks && self.has_useful_target(classes, state, searches) {
            return Ok(playable);
        }
        let spare = self.spare_cards(state, cards)?;
        if spare == 0 {
            state.barred |= searches;
        } else if !state.finds_blanks && self.targets_last(classes, state, searches, spare) {
            state.finds_blanks = true;
        } else {
            return Ok(playable);
        }
        Ok(self.simplify(classes, state))
    }

    fn has_useful_target(&self, classes: &Classes, state: &State, searches: u16) -> bool {
        state.deck.classes().any(|class| {
            classes.list[class].found_by & searches != 0
                && (class < classes.playable || self.is_counted(classes, state, class))
        })
    }

    /// The most useless cards that can still come to the hand in a game that meets the goal.
    fn spare_cards(&mut self, state: &State, cards: usize) -> Result<usize> {
        let mut needed = 0;
        while needed < cards && !self.trackers[0].can_meet(state.standings[0], needed)? {
            needed += 1;
        }
        Ok(cards - needed + self.stages[usize::from(state.stage) + 1..].iter().sum::<usize>())
    }

    /// Whether each search is sure to find a card, for as long as the goal can be met.
    fn targets_last(&self, classes: &Classes, state: &State, searches: u16, spare: usize) -> bool {
        let targets = |search: usize| {
            let found = state.deck.classes().filter(|&class| state.is_target(classes, class, search));
            found.map(|class| usize::from(state.deck.count(class))).sum::<usize>()
        };
        let mut effects = self.game.effects.iter().enumerate();
        effects.all(|(index, effect)| {
            effect.banish == 0 && (searches >> index & 1 == 0 || targets(index) >= spare)
        })
    }
}
