//! The rules of play, by group. They are stated apart from the solver's model, so that each checks the other.

use crate::effects::{Action, Move, Position};
use crate::game::Game;

impl Position {
    pub(super) fn hand(&self) -> &[usize] {
        &self.hands[self.turn()]
    }

    /// From 1, or 0 for the opening hand.
    pub(super) fn turn(&self) -> usize {
        self.hands.len() - 1
    }

    /// The cards that a draw or a look can reach.
    pub(super) fn drawable(&self) -> usize {
        self.unseen.iter().sum::<usize>() - self.banished
    }

    /// Ending the turn comes first, then the effects as they are listed.
    pub(super) fn moves(&self, game: &Game) -> Vec<Move> {
        let mut moves = vec![Move::EndTurn];
        for (index, effect) in game.effects.iter().enumerate() {
            let might_find = match &effect.action {
                Action::Search(groups) => {
                    groups.iter().any(|&group| self.unseen[group] + self.bottom[group] > 0)
                }
                _ => true,
            };
            if self.turn() > 0
                && self.barred & 1 << index == 0
                && effect.banish <= self.drawable()
                && might_find
            {
                let in_hand = effect.groups.iter().filter(|&&group| self.hand()[group] > 0);
                moves.extend(in_hand.map(|&card| Move::Play { effect: index, card }));
            }
        }
        moves
    }

    pub(super) fn start_next_turn(&mut self) {
        self.hands.push(self.hand().to_vec());
        self.barred = 0;
    }

    /// Spends a card for its effect, and pays the price.
    pub(super) fn spend(&mut self, game: &Game, effect: usize, card: usize) {
        let (turn, played) = (self.turn(), &game.effects[effect]);
        self.hands[turn][card] -= 1;
        self.banished += played.banish;
        for (index, other) in game.effects.iter().enumerate() {
            if played.once && index == effect
                || played.no_more_draws && matches!(other.action, Action::Draw(_))
            {
                self.barred |= 1 << index;
            }
        }
    }

    /// Of the unseen cards `shown`, those `taken` go to the hand and the rest to the bottom.
    pub(super) fn take(&mut self, shown: &[usize], taken: &[usize]) {
        let turn = self.turn();
        for group in 0..shown.len() {
            self.unseen[group] -= shown[group];
            self.hands[turn][group] += taken[group];
            self.bottom[group] += shown[group] - taken[group];
        }
    }

    pub(super) fn after_taking(&self, shown: &[usize], taken: &[usize]) -> Self {
        let mut next = self.clone();
        next.take(shown, taken);
        next
    }

    /// A search shows which cards were `banished`, and its shuffle brings back those on the bottom.
    /// Returns the cards of the `wanted` groups that it finds.
    pub(super) fn search(&mut self, banished: &[usize], wanted: &[usize]) -> Vec<usize> {
        for (group, unseen) in self.unseen.iter_mut().enumerate() {
            *unseen = *unseen - banished[group] + std::mem::take(&mut self.bottom[group]);
        }
        self.banished = 0;
        self.unseen
            .iter()
            .enumerate()
            .map(|(group, &cards)| if wanted.contains(&group) { cards } else { 0 })
            .collect()
    }
}
