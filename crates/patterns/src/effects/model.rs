//! The states of a game with effects, and what each move does to them.

use super::classes::{Classes, effect_bits};
use super::pile::{Pile, cards_in, classes_in, minus, plus};
use super::{Action, Move, Position};
use crate::exact::{Standing, Tracker};
use crate::game::Game;
use cutcard_input::Result;

pub(super) const MAX_PLAYABLE_CLASSES: usize = 8;

/// A [`Position`] by class. Of the hand it keeps only the playable cards: the standings sum up the rest.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct State {
    pub unseen: Pile,
    pub bottom: Pile,
    pub hand: [u8; MAX_PLAYABLE_CLASSES],
    /// With the goal, and with the condition being scored.
    pub standings: [Standing; 2],
    pub barred: u16,
    pub banished: u8,
    pub stage: u8,
    /// Whether the searches' targets have become blanks, so that a search takes a blank.
    pub finds_blanks: bool,
}

/// A move up to the point where chance decides which of the unseen cards are shown.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Reveal {
    pub state: State,
    pub cards: u8,
    pub then: Then,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Then {
    /// So many of the cards shown go to the hand, and the rest to the bottom.
    Take(u8),
    /// The cards shown are the banished ones: a look through the deck tells which they are.
    Search { effect: u8 },
}

/// The player's choice of so many cards.
pub(super) struct Offer {
    /// The state if none were taken.
    state: State,
    pub cards: Pile,
    pub take: u8,
    is_search: bool,
}

pub(super) struct Model<'a> {
    pub game: &'a Game,
    pub stages: Vec<usize>,
    /// By effect, those that it bars for the rest of the turn.
    bars: Vec<u16>,
    pub searches: u16,
    once: u16,
    pub counts_playable_cards: bool,
    /// The goal's, and that of the condition being scored.
    pub trackers: Vec<Tracker<'a>>,
}

impl<'a> Model<'a> {
    pub fn new(game: &'a Game) -> Result<Self> {
        let action = |effect: usize| &game.effects[effect].action;
        let draws = effect_bits(game, |effect| matches!(action(effect), Action::Draw(_)));
        let bars = game.effects.iter().enumerate().map(|(index, effect)| {
            u16::from(effect.once) << index | if effect.no_more_draws { draws } else { 0 }
        });
        Ok(Self {
            game,
            stages: game.deal.stages(),
            bars: bars.collect(),
            searches: effect_bits(game, |effect| matches!(action(effect), Action::Search(_))),
            once: effect_bits(game, |effect| game.effects[effect].once),
            counts_playable_cards: game.goal().counts_playable_cards(),
            trackers: vec![Tracker::new(game.goal(), game.deal)?],
        })
    }

    pub fn state(&mut self, classes: &Classes, position: &Position) -> Result<State> {
        let pile = |by_group: &[usize]| {
            let mut pile = Pile::default();
            by_group.iter().zip(&classes.of_group).for_each(|(&cards, &class)| pile[class] += cards as u8);
            pile
        };
        let mut state = State {
            unseen: pile(&position.unseen),
            bottom: pile(&position.bottom),
            hand: Default::default(),
            standings: [Standing::FAILED; 2],
            barred: 0,
            banished: position.banished as u8,
            stage: 0,
            finds_blanks: false,
        };
        (0..classes.conditions)
            .for_each(|condition| state.standings[condition] = self.trackers[condition].start);
        let mut counted = Pile::default();
        for (stage, hand) in position.hands.iter().enumerate() {
            if stage > 0 {
                self.end_stage(classes, &mut state)?;
            }
            state.hand = Default::default();
            self.add_to_hand(classes, &mut state, &minus(&pile(hand), &counted))?;
            counted = pile(hand);
            counted[..classes.playable].fill(0);
        }
        Ok(State { barred: position.barred, ..state })
    }

    #[inline]
    pub fn is_last_turn(&self, state: &State) -> bool {
        usize::from(state.stage) + 1 == self.stages.len()
    }

    /// Makes states with the same future equal: cards that can no longer matter become blanks, and the
    /// bottom is forgotten once no search can reach it. Returns the effects that might yet be played.
    #[inline]
    pub fn simplify(&self, classes: &Classes, state: &mut State) -> u16 {
        let is_last_turn = self.is_last_turn(state);
        let (mut playable, mut on_bottom) = (0, 0);
        for (index, class) in classes.list[..classes.playable].iter().enumerate() {
            playable |= if state.hand[index] + state.unseen[index] > 0 { class.effects } else { 0 };
            on_bottom |= if state.bottom[index] > 0 { class.effects } else { 0 };
        }
        let allowed = if is_last_turn { !state.barred } else { u16::MAX };
        if playable & allowed & self.searches == 0 {
            (state.bottom, on_bottom, state.finds_blanks) = (Pile::default(), 0, false);
        }
        let playable = (playable | on_bottom) & allowed;
        state.barred = if is_last_turn { !playable } else { state.barred & playable };
        let (blank, finding) = (classes.blank(), if state.finds_blanks { 0 } else { playable });
        for (index, class) in classes.list[..blank].iter().enumerate() {
            let in_hand = if index < classes.playable { state.hand[index] } else { 0 };
            if in_hand | state.unseen[index] | state.bottom[index] == 0 || class.found_by & finding != 0 {
                continue;
            }
            let plays_left = self.plays_left(state, class.effects & playable);
            if in_hand >= plays_left && !self.is_counted(classes, state, index) {
                state.unseen[blank] += std::mem::take(&mut state.unseen[index]);
                state.bottom[blank] += std::mem::take(&mut state.bottom[index]);
                if in_hand > 0 {
                    state.hand[index] = plays_left;
                }
            }
        }
        playable
    }

    /// Each effect spends a card to get one or more, which bounds the cards that effects can add to the hand.
    #[inline]
    pub fn most_cards_from_effects(&self, classes: &Classes, state: &State) -> usize {
        let in_hand = usize::from(state.hand.iter().sum::<u8>());
        if in_hand == 0 && self.is_last_turn(state) {
            return 0;
        }
        let copies =
            |class: usize| usize::from(state.hand[class] + state.unseen[class] + state.bottom[class]);
        in_hand
            + (0..classes.playable)
                .map(|class| classes.list[class].extra_cards * copies(class))
                .sum::<usize>()
    }

    /// The most cards that can still be played for these effects. Copies beyond them are blanks.
    #[inline]
    fn plays_left(&self, state: &State, effects: u16) -> u8 {
        if effects == 0 {
            return 0;
        }
        if !effects.is_power_of_two() || effects & self.once == 0 {
            return u8::MAX;
        }
        let later_turns = self.stages.len() as u8 - 1 - state.stage;
        later_turns + u8::from(state.stage > 0 && state.barred & effects == 0)
    }

    #[inline]
    pub fn is_counted(&self, classes: &Classes, state: &State, class: usize) -> bool {
        let [in_goal, in_scored] = classes.list[class].in_matcher;
        self.trackers[0].matters(state.standings[0], in_goal)
            || classes.conditions > 1 && self.trackers[1].matters(state.standings[1], in_scored)
    }

    /// The moves in the order that settles ties: ending the turn, then the effects as they are listed.
    pub fn moves(&self, classes: &Classes, state: &State) -> Vec<Move> {
        let mut moves = vec![Move::EndTurn];
        let in_deck = plus(&state.unseen, &state.bottom);
        for (index, effect) in self.game.effects.iter().enumerate() {
            let has_target = || classes_in(&in_deck).any(|class| state.is_target(classes, class, index));
            let is_legal = state.stage > 0
                && state.barred >> index & 1 == 0
                && effect.banish <= state.drawable().into()
                && (self.searches >> index & 1 == 0 || has_target());
            let has_effect = |&card: &usize| {
                is_legal && state.hand[card] > 0 && classes.list[card].effects >> index & 1 == 1
            };
            moves.extend(
                (0..classes.playable).filter(has_effect).map(|card| Move::Play { effect: index, card }),
            );
        }
        moves
    }

    pub fn begin(&mut self, classes: &Classes, mut state: State, chosen: Move) -> Result<Reveal> {
        let (cards, take) = match chosen {
            Move::EndTurn => {
                self.end_stage(classes, &mut state)?;
                let Some(&draws) = self.stages.get(usize::from(state.stage)) else {
                    return Ok(Reveal { state, cards: 0, then: Then::Take(0) });
                };
                (draws, draws)
            }
            Move::Play { effect, card } => {
                state.hand[card] -= 1;
                state.barred |= self.bars[effect];
                state.banished += self.game.effects[effect].banish as u8;
                match self.game.effects[effect].action {
                    Action::Draw(cards) => (cards, cards),
                    Action::Look { cards, take } => (cards, take),
                    Action::Search(_) => {
                        return Ok(Reveal {
                            state,
                            cards: state.banished,
                            then: Then::Search { effect: effect as u8 },
                        });
                    }
                }
            }
        };
        self.simplify(classes, &mut state);
        let cards = cards.min(state.drawable().into());
        Ok(Reveal { state, cards: cards as u8, then: Then::Take(take.min(cards) as u8) })
    }

    #[inline]
    pub fn take(&mut self, classes: &Classes, offer: &Offer, taken: &Pile) -> Result<State> {
        let mut state = offer.state;
        let source = if offer.is_search { &mut state.unseen } else { &mut state.bottom };
        *source = minus(source, taken);
        self.add_to_hand(classes, &mut state, taken)?;
        Ok(state)
    }

    #[inline]
    fn add_to_hand(&mut self, classes: &Classes, state: &mut State, cards: &Pile) -> Result<()> {
        for class in classes_in(cards) {
            match class < classes.playable {
                true => state.hand[class] += cards[class],
                false => self.count(classes, state, class, cards[class])?,
            }
        }
        Ok(())
    }

    /// A playable card counts only now, when it is known to have stayed in the hand.
    fn end_stage(&mut self, classes: &Classes, state: &mut State) -> Result<()> {
        for class in 0..classes.playable {
            self.count(classes, state, class, state.hand[class])?;
        }
        for (tracker, standing) in self.trackers.iter_mut().zip(&mut state.standings[..classes.conditions]) {
            *standing = tracker.end_stage(*standing)?;
        }
        (state.stage, state.barred) = (state.stage + 1, 0);
        Ok(())
    }

    #[inline]
    fn count(&mut self, classes: &Classes, state: &mut State, class: usize, cards: u8) -> Result<()> {
        for at in 0..classes.conditions {
            let counted_as = classes.list[class].in_matcher[at];
            state.standings[at] = self.trackers[at].add(state.standings[at], counted_as, cards.into())?;
        }
        Ok(())
    }
}

impl State {
    #[inline]
    pub fn is_target(&self, classes: &Classes, class: usize, search: usize) -> bool {
        match self.finds_blanks {
            true => class == classes.blank(),
            false => classes.list[class].found_by >> search & 1 == 1,
        }
    }

    fn drawable(&self) -> u8 {
        cards_in(&self.unseen) - self.banished
    }
}

/// In whole words, which is much quicker than field by field.
impl std::hash::Hash for State {
    #[inline]
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        hasher.write_u128(u128::from_le_bytes(self.unseen));
        hasher.write_u128(u128::from_le_bytes(self.bottom));
        hasher.write_u64(u64::from_le_bytes(self.hand));
        (self.standings[0], self.standings[1], self.barred, self.banished).hash(hasher);
    }
}

impl Reveal {
    #[inline]
    pub fn offer(&self, classes: &Classes, shown: &Pile) -> Offer {
        let State { unseen, bottom, .. } = self.state;
        let unseen = minus(&unseen, shown);
        match self.then {
            Then::Take(take) => {
                let state = State { unseen, bottom: plus(&bottom, shown), ..self.state };
                Offer { state, cards: *shown, take, is_search: false }
            }
            Then::Search { effect } => {
                let state = State {
                    unseen: plus(&unseen, &bottom),
                    bottom: Pile::default(),
                    banished: 0,
                    ..self.state
                };
                let mut cards = Pile::default();
                for class in
                    classes_in(&state.unseen).filter(|&class| state.is_target(classes, class, effect.into()))
                {
                    cards[class] = state.unseen[class];
                }
                Offer { state, cards, take: cards_in(&cards).min(1), is_search: true }
            }
        }
    }
}
