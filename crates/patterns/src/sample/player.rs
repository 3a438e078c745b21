//! One player with a shuffled deck of real cards. Its adviser sees only the position, never their order.

use super::{Adviser, cards_of};
use crate::effects::{Action, Move, Position, is_better};
use crate::exact::PatternWalk;
use crate::game::Game;
use cutcard_input::{Error, Result};
use cutcard_stats::Stream;

/// An endless run of redraws is given up after so many, where it could not be foreseen.
const MOST_REDRAWS: usize = 10_000_000;

pub(super) struct Player<'a, 'g> {
    game: &'a Game,
    sizes: &'a [usize],
    adviser: &'a Adviser<'g>,
    stream: Stream,
    stages: Vec<usize>,
    /// The group of each card, in the order of the last shuffle.
    cards: Vec<usize>,
    /// In the game being played: the deck with its top card last, and the cards put under it or banished.
    deck: Vec<usize>,
    under: Vec<usize>,
    banished: Vec<usize>,
}

impl<'a, 'g> Player<'a, 'g> {
    pub fn new(game: &'a Game, sizes: &'a [usize], adviser: &'a Adviser<'g>, stream: Stream) -> Self {
        let (deck, under, banished) = Default::default();
        Self {
            game,
            sizes,
            adviser,
            stream,
            stages: game.deal.stages(),
            cards: cards_of(sizes),
            deck,
            under,
            banished,
        }
    }

    /// Plays one game, and returns the hand at the end of each stage.
    pub fn play(&mut self) -> Result<Vec<Vec<usize>>> {
        let mut position = self.open()?;
        for turn in 1..self.stages.len() {
            position.start_next_turn();
            let drawn = self.lift(self.stages[turn]);
            position.take(&drawn, &drawn);
            while let Move::Play { effect, card } = self.choose_move(&position)? {
                position = self.play_effect(position, effect, card)?;
            }
        }
        Ok(position.hands)
    }

    fn open(&mut self) -> Result<Position> {
        for taken in 0..MOST_REDRAWS {
            let attempt = self.game.mulligans.attempt(taken);
            let within_reach = if self.game.effects.is_empty() {
                attempt.dealt + self.game.deal.draws
            } else {
                self.cards.len()
            };
            self.deck.clear();
            self.deck.extend(self.stream.deal(&mut self.cards, within_reach).iter().rev());
            let dealt = self.lift(attempt.dealt);
            if self.game.mulligans.keeps(attempt, &dealt)? {
                let position =
                    Position::opening(self.sizes, &dealt, &self.adviser.cards_to_hold(attempt, &dealt)?);
                (self.under, self.banished) = (cards_of(&position.bottom), Vec::new());
                return Ok(position);
            }
        }
        Err(Error::input("no hand was kept in 10 million redraws, so they might never end")
            .remedy("loosen `keep`, or limit the redraws with `times`"))
    }

    /// Takes so many cards off the top of the deck, or all that are left, and counts them by group.
    fn lift(&mut self, cards: usize) -> Vec<usize> {
        let rest = self.deck.len().saturating_sub(cards);
        by_group(self.deck.drain(rest..), self.sizes.len())
    }

    /// Of equally good moves it makes the first.
    fn choose_move(&self, position: &Position) -> Result<Move> {
        if self.game.effects.is_empty() {
            return Ok(Move::EndTurn);
        }
        let moves = position.moves(self.game);
        let (mut best, mut most) = (Move::EndTurn, 0.0);
        for &chosen in moves.iter().filter(|_| moves.len() > 1) {
            let rating = self.adviser.rate(position, Some(chosen))?;
            if is_better(&rating, &most) {
                (best, most) = (chosen, rating);
            }
        }
        Ok(best)
    }

    fn play_effect(&mut self, mut position: Position, effect: usize, card: usize) -> Result<Position> {
        let game = self.game;
        position.spend(game, effect, card);
        let rest = self.deck.len() - game.effects[effect].banish;
        self.banished.extend(self.deck.drain(rest..));
        match &game.effects[effect].action {
            Action::Draw(cards) => {
                let drawn = self.lift(*cards);
                position.take(&drawn, &drawn);
            }
            Action::Look { cards, take } => {
                let shown = self.lift(*cards);
                let taken = self.choose_cards(&shown, *take, |taken| position.after_taking(&shown, taken))?;
                position.take(&shown, &taken);
                self.under.extend(cards_of(
                    &shown.iter().zip(&taken).map(|(shown, taken)| shown - taken).collect::<Vec<_>>(),
                ));
            }
            Action::Search(wanted) => {
                let found = position.search(&by_group(self.banished.drain(..), self.sizes.len()), wanted);
                let taken = self.choose_cards(&found, 1, |taken| position.after_taking(taken, taken))?;
                position.take(&taken, &taken);
                self.deck.append(&mut self.under);
                if let Some(place) = self.deck.iter().position(|&group| taken[group] > 0) {
                    self.deck.swap_remove(place);
                }
                let cards = self.deck.len();
                self.stream.deal(&mut self.deck, cards);
            }
        }
        Ok(position)
    }

    /// The best cards to `take` of those `offered`. Of equally good ones it takes some at random.
    fn choose_cards(
        &mut self,
        offered: &[usize],
        take: usize,
        after_taking: impl Fn(&[usize]) -> Position,
    ) -> Result<Vec<usize>> {
        let (mut choices, mut rated) =
            (PatternWalk::new(offered, take.min(offered.iter().sum())), Vec::new());
        while let Some(taken) = choices.advance() {
            rated.push((self.adviser.rate(&after_taking(taken), None)?, taken.to_vec()));
        }
        let most = rated.iter().map(|(rating, _)| *rating).fold(0.0, f64::max);
        let (mut chosen, mut ways_so_far) = (Vec::new(), 0);
        for (_, taken) in rated.into_iter().filter(|(rating, _)| !is_better(&most, rating)) {
            let ways = ways_to_take(offered, &taken);
            ways_so_far += ways;
            if self.stream.below(ways_so_far) < ways {
                chosen = taken;
            }
        }
        Ok(chosen)
    }
}

fn by_group(cards: impl Iterator<Item = usize>, groups: usize) -> Vec<usize> {
    let mut counts = vec![0; groups];
    cards.for_each(|group| counts[group] += 1);
    counts
}

/// A look is at 60 cards or fewer, so this fits.
fn ways_to_take(offered: &[usize], taken: &[usize]) -> u64 {
    let of_group = |(&offered, &taken): (&usize, &usize)| {
        (0..taken as u64).fold(1, |ways, chosen| ways * (offered as u64 - chosen) / (chosen + 1))
    };
    offered.iter().zip(taken).map(of_group).product()
}
