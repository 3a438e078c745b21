//! The best chance of the goal from any state.
//!
//! ```text
//! best(state)        = the most, over its moves, of after(state, move)
//! after(state, move) = the mean, over the cards shown, of the most, over the cards taken, of best(next)
//! ```
//!
//! Each state is solved once. Moves are left out only where another is provably as good.

use rustc_hash::FxHashMap;

use super::classes::Classes;
use super::model::{Model, Reveal, State, Then};
use super::pile::{Patterns, Pile, cards_in, choose, classes_in};
use super::{Action, Move, Position, is_better};
use crate::exact::{Attempt, Standing, StepLimit, best_cards_to_hold, merged};
use crate::game::Game;
use cutcard_input::Result;

pub(super) const STEPS_PER_CHOICE: u64 = 60;
/// More than it takes in time, so that the limit on steps also bounds memory.
pub(super) const STEPS_PER_STATE: u64 = 1500;

pub(crate) struct Solver<'a> {
    pub(super) model: Model<'a>,
    pub(super) classes: Classes,
    pub(super) limit: StepLimit,
    best: FxHashMap<State, f64>,
    reveals: FxHashMap<Reveal, f64>,
    more_cards_never_hurt: bool,
}

impl<'a> Solver<'a> {
    /// The game must have passed [`super::check_size`].
    pub fn new(game: &'a Game) -> Result<Self> {
        Ok(Self {
            model: Model::new(game)?,
            classes: Classes::new(game, None),
            limit: StepLimit::for_effects(),
            best: FxHashMap::default(),
            reveals: FxHashMap::default(),
            more_cards_never_hurt: game.goal().only_needs() && !game.goal().counts_playable_cards(),
        })
    }

    /// A condition's chance in a deck, when the goal is played for. It is NaN if no hand is ever kept.
    pub fn chance(&mut self, condition: usize, sizes: &[usize]) -> Result<f64> {
        let game = self.model.game;
        if condition != game.goal {
            return super::scorer::score(self, &game.conditions[condition], sizes);
        }
        let merged = merged(sizes, None, &[game.mulligans.classes(), vec![&self.classes.of_group]].concat());
        game.mulligans.mean(&merged, |attempt, hand| {
            let position = self.best_opening(&merged, attempt, hand)?;
            self.rate(&position, None)
        })
    }

    /// The goal's chance from a position: after the move given, or else after the best.
    pub fn rate(&mut self, position: &Position, chosen: Option<Move>) -> Result<f64> {
        let state = self.model.state(&self.classes, position)?;
        match chosen {
            None => self.best(state),
            Some(Move::EndTurn) => self.after(state, Move::EndTurn),
            Some(Move::Play { effect, card }) => {
                self.after(state, Move::Play { effect, card: self.classes.of_group[card] })
            }
        }
    }

    pub fn steps_taken(&self) -> u64 {
        self.limit.spent()
    }

    /// The position once the right cards of a kept hand are on the bottom.
    pub(super) fn best_opening(
        &mut self,
        sizes: &[usize],
        attempt: Attempt,
        hand: &[usize],
    ) -> Result<Position> {
        let class_of = self.classes.of_group.clone();
        let rate = |held: &[usize]| self.rate(&Position::opening(sizes, hand, held), None);
        Ok(Position::opening(
            sizes,
            hand,
            &best_cards_to_hold(hand, attempt.held, &class_of, rate, is_better)?,
        ))
    }

    /// The goal's chance after a move.
    pub(super) fn after(&mut self, state: State, chosen: Move) -> Result<f64> {
        let reveal = self.model.begin(&self.classes, state, chosen)?;
        self.remembered(reveal)
    }

    fn remembered(&mut self, reveal: Reveal) -> Result<f64> {
        if let Some(is_met) = reveal.state.standings[0].verdict() {
            return Ok(is_met.into());
        }
        if let Some(&chance) = self.reveals.get(&reveal) {
            return Ok(chance);
        }
        self.limit.spend(STEPS_PER_STATE)?;
        let chance = self.mean_over_cards_shown(&reveal)?;
        self.reveals.insert(reveal, chance);
        Ok(chance)
    }

    pub(super) fn best(&mut self, mut state: State) -> Result<f64> {
        if let Some(is_met) = state.standings[0].verdict() {
            return Ok(is_met.into());
        }
        let mut playable = self.model.simplify(&self.classes, &mut state);
        if !self.model.counts_playable_cards {
            let cards = self.model.most_cards_from_effects(&self.classes, &state);
            let can_meet = self.model.trackers[0].can_meet(state.standings[0], cards)?;
            if !can_meet || cards == 0 && self.model.is_last_turn(&state) {
                return Ok(can_meet.into());
            }
            playable = self.model.simplify_searches(&self.classes, &mut state, playable, cards)?;
        }
        match self.best.get(&state) {
            Some(&chance) => Ok(chance),
            None => self.solve(state, playable),
        }
    }

    fn solve(&mut self, state: State, playable: u16) -> Result<f64> {
        cutcard_job::stop_if_cancelled();
        self.limit.spend(STEPS_PER_STATE)?;
        let mut moves = self.model.moves(&self.classes, &state);
        if let Some(&draw) = moves.iter().find(|&&chosen| self.is_draw_not_worth_delaying(chosen, playable)) {
            moves = vec![draw];
        }
        // A search is the likeliest move to make the goal certain, which ends the work.
        moves.sort_by_key(
            |chosen| !matches!(chosen, Move::Play { effect, .. } if self.model.searches >> effect & 1 == 1),
        );
        let mut best = 0.0;
        for chosen in moves {
            let reveal = self.model.begin(&self.classes, state, chosen)?;
            // One card is quicker to draw again than to remember.
            let chance = if reveal.cards > 1 {
                self.remembered(reveal)?
            } else {
                self.mean_over_cards_shown(&reveal)?
            };
            best = chance.max(best);
            if best >= 1.0 {
                break;
            }
        }
        self.best.insert(state, best);
        Ok(best)
    }

    fn mean_over_cards_shown(&mut self, reveal: &Reveal) -> Result<f64> {
        let (standing, mut pile) = (reveal.state.standings[0], reveal.state.unseen);
        if let Some(is_met) = standing.verdict() {
            return Ok(is_met.into());
        }
        let all = choose(cards_in(&pile), reveal.cards);
        // Showing any card that meets the goal by itself is a win, whatever else is shown.
        if let Then::Take(_) = reveal.then {
            for class in classes_in(&pile).filter(|&class| class >= self.classes.playable) {
                if self.model.trackers[0].add(standing, self.classes.list[class].in_matcher[0], 1)?
                    == Standing::MET
                {
                    pile[class] = 0;
                }
            }
        }
        let mut good = all - choose(cards_in(&pile), reveal.cards);
        for (shown, ways) in Patterns::new(&pile, reveal.cards) {
            let (offer, mut best) = (reveal.offer(&self.classes, &shown), 0.0);
            for (taken, _) in Patterns::new(&offer.cards, offer.take) {
                if best < 1.0 && !self.prefers_blank(&offer.cards, &taken) {
                    self.limit.spend(STEPS_PER_CHOICE)?;
                    let next = self.model.take(&self.classes, &offer, &taken)?;
                    best = self.best(next)?.max(best);
                }
            }
            good += ways * best;
        }
        Ok((good / all).min(1.0))
    }

    /// Drawing at once gets as good a card as drawing later, and is known sooner. That fails if a search
    /// could thin the deck first, or if the cards could be needed to pay a price.
    fn is_draw_not_worth_delaying(&self, chosen: Move, playable: u16) -> bool {
        let Move::Play { effect, card } = chosen else { return false };
        let effects = &self.model.game.effects;
        self.more_cards_never_hurt
            && playable & self.model.searches == 0
            && self.classes.list[card].effects == 1 << effect
            && matches!(effects[effect].action, Action::Draw(_))
            && effects.iter().all(|effect| effect.banish == 0 && !effect.no_more_draws)
    }

    /// Whether a blank is taken where a card that can only help is left. A card that a search could find
    /// is not such a card: the search may want it in the deck.
    #[inline]
    fn prefers_blank(&self, offered: &Pile, taken: &Pile) -> bool {
        let blank = self.classes.blank();
        let is_useful_and_left = |class: usize| {
            class < blank && taken[class] < offered[class] && self.classes.list[class].found_by == 0
        };
        self.more_cards_never_hurt && taken[blank] > 0 && classes_in(offered).any(is_useful_and_left)
    }
}
