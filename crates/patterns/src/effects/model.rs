//! The states of a game with effects, and what each move does to them.

use super::classes::{Classes, effect_bits};
use super::pile::{ClassSet, Pile};
use super::{Action, Move, Position};
use crate::exact::{Standing, Tracker};
use crate::game::Game;
use cutcard_input::Result;

pub(super) const MAX_PLAYABLE_CLASSES: usize = 8;

/// A [`Position`] by class, but for which of the deck's cards are on the bottom. Of the hand it keeps only the
/// playable cards: the standings sum up the rest.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct State {
    /// The unseen cards, and those on the bottom.
    pub deck: Pile,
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
    /// Fewer are shown if fewer are left.
    pub cards: u8,
    pub then: Then,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Then {
    /// So many of the cards shown go to the hand, and the rest to the bottom.
    Take(u8),
    /// The cards shown are the banished ones: a look through the deck for one of these classes tells which they are.
    Search(ClassSet),
}

/// The player's choice of so many cards.
#[derive(Clone, Copy)]
pub(super) struct Offer {
    pub cards: Pile,
    pub take: u8,
    /// The banished cards that a search has shown to be gone.
    pub gone: Pile,
    /// The unseen cards afterwards, unless the deck is shuffled.
    unseen: Option<Pile>,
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

    /// It comes with the unseen cards.
    pub fn state(&mut self, classes: &Classes, position: &Position) -> Result<(State, Pile)> {
        let pile = |by_group: &[usize]| -> Pile {
            by_group.iter().zip(&classes.of_group).map(|(&cards, &class)| (class, cards as u8)).collect()
        };
        let mut state = State {
            deck: pile(&position.unseen) + pile(&position.bottom),
            hand: Default::default(),
            standings: [Standing::FAILED; 2],
            barred: 0,
            banished: position.banished as u8,
            stage: 0,
            finds_blanks: false,
        };
        (0..classes.conditions)
            .for_each(|condition| state.standings[condition] = self.trackers[condition].start);
        let mut counted = Pile::EMPTY;
        for (stage, hand) in position.hands.iter().enumerate() {
            if stage > 0 {
                self.end_stage(classes, &mut state)?;
            }
            state.hand = Default::default();
            self.add_to_hand(classes, &mut state, pile(hand) - counted)?;
            counted = pile(hand) & (classes.playable..classes.list.len()).collect();
        }
        Ok((State { barred: position.barred, ..state }, pile(&position.unseen)))
    }

    #[inline]
    pub fn is_last_turn(&self, state: &State) -> bool {
        usize::from(state.stage) + 1 == self.stages.len()
    }

    /// Makes states with the same future equal, by turning cards that can no longer matter into blanks.
    /// Returns the effects that might yet be played.
    pub fn simplify(&self, classes: &Classes, state: &mut State) -> u16 {
        let is_last_turn = self.is_last_turn(state);
        let is_left = |&class: &usize| state.hand[class] + state.deck.count(class) > 0;
        let effects =
            (0..classes.playable).filter(is_left).fold(0, |all, class| all | classes.list[class].effects);
        let playable = if is_last_turn { effects & !state.barred } else { effects };
        state.barred = if is_last_turn { !playable } else { state.barred & playable };
        state.finds_blanks &= playable & self.searches != 0;
        let (blank, finding) = (classes.blank(), if state.finds_blanks { 0 } else { playable });
        for (index, class) in classes.list[..blank].iter().enumerate() {
            let in_hand = if index < classes.playable { state.hand[index] } else { 0 };
            let plays_left = self.plays_left(state, class.effects & playable);
            if class.found_by & finding == 0
                && in_hand >= plays_left
                && !self.is_counted(classes, state, index)
            {
                state.deck = state.deck.joined(index, blank);
                if in_hand > 0 {
                    state.hand[index] = plays_left;
                }
            }
        }
        playable
    }

    /// Each effect spends a card to get one or more, which bounds the cards that effects can add to the hand.
    pub fn most_cards_from_effects(&self, classes: &Classes, state: &State) -> usize {
        let in_hand = usize::from(state.hand.iter().sum::<u8>());
        if in_hand == 0 && self.is_last_turn(state) {
            return 0;
        }
        let copies = |class: usize| usize::from(state.hand[class] + state.deck.count(class));
        in_hand
            + (0..classes.playable)
                .map(|class| classes.list[class].extra_cards * copies(class))
                .sum::<usize>()
    }

    /// The most cards that can still be played for these effects. Copies beyond them are blanks.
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

    pub fn is_counted(&self, classes: &Classes, state: &State, class: usize) -> bool {
        let [in_goal, in_scored] = classes.list[class].in_matcher;
        self.trackers[0].matters(state.standings[0], in_goal)
            || classes.conditions > 1 && self.trackers[1].matters(state.standings[1], in_scored)
    }

    /// The moves in the order that settles ties: ending the turn, then the effects as they are listed.
    pub fn moves(&self, classes: &Classes, state: &State) -> Vec<Move> {
        let mut moves = vec![Move::EndTurn];
        for (index, effect) in self.game.effects.iter().enumerate() {
            let has_target = || state.deck.classes().any(|class| state.is_target(classes, class, index));
            let is_legal = state.stage > 0
                && state.barred >> index & 1 == 0
                && effect.banish <= (state.deck.cards() - state.banished).into()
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
                        let targets =
                            state.deck.classes().filter(|&class| state.is_target(classes, class, effect));
                        return Ok(Reveal {
                            state,
                            cards: state.banished,
                            then: Then::Search(targets.collect()),
                        });
                    }
                }
            }
        };
        self.simplify(classes, &mut state);
        let cards = cards.min(state.deck.cards().into());
        Ok(Reveal { state, cards: cards as u8, then: Then::Take(take.min(cards) as u8) })
    }

    pub fn take(&mut self, classes: &Classes, reveal: &Reveal, offer: &Offer, taken: Pile) -> Result<State> {
        let mut state = State { deck: reveal.state.deck - offer.gone - taken, ..reveal.state };
        state.banished -= offer.gone.cards();
        self.add_to_hand(classes, &mut state, taken)?;
        Ok(state)
    }

    fn add_to_hand(&mut self, classes: &Classes, state: &mut State, cards: Pile) -> Result<()> {
        for class in cards.classes() {
            match class < classes.playable {
                true => state.hand[class] += cards.count(class),
                false => self.count(classes, state, class, cards.count(class))?,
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
}

impl Reveal {
    /// How many of the `unseen` cards are shown, unless they are too few to pay the move's price.
    #[inline]
    pub fn cards_shown(&self, unseen: Pile) -> Option<u8> {
        let drawable = unseen.cards().checked_sub(self.state.banished)?;
        Some(if let Then::Take(_) = self.then { self.cards.min(drawable) } else { self.cards })
    }

    #[inline(always)]
    pub fn offer(&self, unseen: Pile, shown: Pile) -> Offer {
        match self.then {
            Then::Take(take) => Offer {
                cards: shown,
                take: take.min(shown.cards()),
                gone: Pile::EMPTY,
                unseen: Some(unseen - shown),
            },
            Then::Search(targets) => {
                let cards = (self.state.deck - shown) & targets;
                Offer { cards, take: cards.cards().min(1), gone: shown, unseen: None }
            }
        }
    }
}

impl Offer {
    #[inline(always)]
    pub fn unseen_after(&self, reveal: &Reveal, taken: Pile) -> Pile {
        self.unseen.unwrap_or_else(|| reveal.state.deck - self.gone - taken)
    }
}
