//! The sampling player's own search for the best play: every move, and every way that the cards can fall.
//!
//! It takes none of the solver's short cuts, so it is a check on them, and serves small games only.

use rustc_hash::FxHashMap;

use crate::effects::{Action, Move, Position, goal_classes, is_better};
use crate::exact::{PatternWalk, StepLimit, best_cards_to_hold, merged};
use crate::game::Game;
use cutcard_input::Result;

pub(crate) struct LookAhead<'a> {
    game: &'a Game,
    /// For each group, the first that is alike to the goal and to every effect.
    first_alike: Vec<usize>,
    known: FxHashMap<(Position, Option<Move>), f64>,
    /// Set while it finds out whether the game is small enough.
    limit: Option<StepLimit>,
}

impl<'a> LookAhead<'a> {
    /// Searches the whole game, and gives the goal's chance too. A large game is refused.
    pub fn new(game: &'a Game, sizes: &[usize]) -> Result<(Self, f64)> {
        let class_of = goal_classes(game);
        let first_alike =
            class_of.iter().filter_map(|own| class_of.iter().position(|class| class == own)).collect();
        let mut search =
            Self { game, first_alike, known: FxHashMap::default(), limit: Some(StepLimit::for_look_ahead()) };
        let sizes = merged(sizes, None, &[game.mulligans.classes(), vec![&class_of]].concat());
        let chance = game.mulligans.mean(&sizes, |attempt, hand| {
            let mut rate = |held: &[usize]| search.rate(&Position::opening(&sizes, hand, held), None);
            let held = best_cards_to_hold(hand, attempt.held, &class_of, &mut rate, is_better)?;
            rate(&held)
        })?;
        Ok((Self { limit: None, ..search }, chance))
    }

    /// The goal's chance from a position: after the move given, or else after the best.
    pub fn rate(&mut self, position: &Position, chosen: Option<Move>) -> Result<f64> {
        let chosen = chosen.map(|chosen| match chosen {
            Move::Play { effect, card } => Move::Play { effect, card: self.first_alike[card] },
            Move::EndTurn => Move::EndTurn,
        });
        let steps = 400 + 50 * (position.unseen.len() * position.hands.len()) as u64;
        self.limit.iter_mut().try_for_each(|limit| limit.spend(steps))?;
        let key = (self.plain(position), chosen);
        if let Some(&chance) = self.known.get(&key) {
            return Ok(chance);
        }
        let chance = match chosen {
            Some(chosen) => self.after(key.0.clone(), chosen)?,
            None => key.0.moves(self.game).into_iter().try_fold(0.0, |best, chosen| match best < 1.0 {
                true => self.rate(&key.0, Some(chosen)).map(|chance| chance.max(best)),
                false => Ok(best),
            })?,
        };
        self.known.insert(key, chance);
        Ok(chance)
    }

    /// The position without what can make no difference: which of like groups a card is in, the hands
    /// that the goal does not count, and the bottom of a deck that nothing searches.
    fn plain(&self, position: &Position) -> Position {
        let joined = |cards: &[usize], is_kept: bool| {
            let mut joined = vec![0; cards.len()];
            cards
                .iter()
                .zip(&self.first_alike)
                .filter(|_| is_kept)
                .for_each(|(cards, &first)| joined[first] += cards);
            joined
        };
        let is_counted =
            |stage: usize| self.game.goal().stages_counted.first().is_some_and(|&first| first <= stage);
        let hands = position
            .hands
            .iter()
            .enumerate()
            .map(|(stage, hand)| joined(hand, stage == position.turn() || is_counted(stage)));
        let has_search = self.game.effects.iter().any(|effect| matches!(effect.action, Action::Search(_)));
        Position {
            hands: hands.collect(),
            unseen: joined(&position.unseen, true),
            bottom: joined(&position.bottom, has_search),
            ..*position
        }
    }

    fn after(&mut self, mut position: Position, chosen: Move) -> Result<f64> {
        let game = self.game;
        let Move::Play { effect, card } = chosen else {
            let Some(&draws) = game.deal.stages().get(position.turn() + 1) else {
                return game.goal().holds(&position.hands).map(f64::from);
            };
            position.start_next_turn();
            return self.after_look(&position, draws, draws);
        };
        position.spend(game, effect, card);
        match &game.effects[effect].action {
            Action::Draw(cards) => self.after_look(&position, *cards, *cards),
            Action::Look { cards, take } => self.after_look(&position, *cards, *take),
            Action::Search(wanted) => mean(&position.unseen, position.banished, |banished| {
                let mut position = position.clone();
                let found = position.search(banished, wanted);
                self.after_best_take(&found, 1, |taken| position.after_taking(taken, taken))
            }),
        }
    }

    fn after_look(&mut self, position: &Position, cards: usize, take: usize) -> Result<f64> {
        mean(&position.unseen, cards.min(position.drawable()), |shown| {
            self.after_best_take(shown, take, |taken| position.after_taking(shown, taken))
        })
    }

    fn after_best_take(
        &mut self,
        offered: &[usize],
        take: usize,
        after_taking: impl Fn(&[usize]) -> Position,
    ) -> Result<f64> {
        let (mut choices, mut best) = (PatternWalk::new(offered, take.min(offered.iter().sum())), 0.0);
        while let Some(taken) = choices.advance() {
            best = self.rate(&after_taking(taken), None)?.max(best);
        }
        Ok(best)
    }
}

/// The mean `value` of so many cards taken at random from a pile.
fn mean(pile: &[usize], cards: usize, mut value: impl FnMut(&[usize]) -> Result<f64>) -> Result<f64> {
    let choose = |(&cards, &taken): (&usize, &usize)| {
        (0..taken).fold(1.0, |ways, chosen| ways * (cards - chosen) as f64 / (chosen + 1) as f64)
    };
    let (mut patterns, mut sum, mut all) = (PatternWalk::new(pile, cards), 0.0, 0.0);
    while let Some(pattern) = patterns.advance() {
        let ways: f64 = pile.iter().zip(pattern).map(choose).product();
        sum += ways * value(pattern)?;
        all += ways;
    }
    Ok(sum / all)
}
