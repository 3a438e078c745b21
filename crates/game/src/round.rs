//! One round, card by card. This is the reference: every kernel and solver must agree with it.

use std::hint::cold_path;

use super::seat::{Held, Seat};
use super::{Action, Actions, HoleCard, Rules, Stage, Turn};
use crate::{Card, Hand, Shoe};
use cutcard_input::Error;

/// Where a round's cards come from.
pub trait CardSource {
    /// The next card, face down.
    fn draw(&mut self) -> Option<Card>;

    /// Turns a drawn card face up.
    fn show(&mut self, card: Card);

    fn unseen(&self) -> &Shoe;
}

/// Whoever decides for the seats, which are numbered in dealing order.
pub trait Players {
    fn decide(&mut self, seat: usize, turn: &Turn<'_>) -> Result<Action, Halt>;

    /// Asked before the peek, where the rules allow it then.
    fn surrenders_early(&mut self, seat: usize, turn: &Turn<'_>) -> Result<bool, Halt> {
        Ok(self.decide(seat, turn)? == Action::Surrender)
    }

    fn insures(&mut self, _seat: usize, _unseen: &Shoe) -> bool {
        false
    }

    /// Whether the seat has the money to double or split.
    fn can_match_bet(&self, _seat: usize) -> bool {
        true
    }

    fn watch(&mut self, _event: Event) {}
}

/// What happens at the table, for narration.
#[derive(Clone, Copy, Debug)]
pub enum Event {
    /// A card to a seat's hand, which it makes `hand`.
    Dealt {
        seat: usize,
        card: Card,
        hand: Hand,
    },
    /// A card of the dealer's turned face up, which makes `hand`.
    Shown {
        card: Card,
        hand: Hand,
    },
    Insured {
        seat: usize,
    },
    Acted {
        seat: usize,
        action: Action,
    },
}

/// Why a round could not be finished.
#[derive(Debug)]
pub enum Halt {
    OutOfCards,
    Refused(Box<Error>),
}

/// Plays a round and leaves each seat's result in its `outcome`.
#[inline(always)]
pub fn play_round(
    rules: &Rules,
    source: &mut impl CardSource,
    players: &mut impl Players,
    seats: &mut [Seat],
) -> Result<(), Halt> {
    Round { rules, source, players, up: Card::ACE, dealer: Hand::default() }.play(seats)
}

struct Round<'a, S, P> {
    rules: &'a Rules,
    source: &'a mut S,
    players: &'a mut P,
    up: Card,
    /// The dealer's cards that are face up.
    dealer: Hand,
}

impl<S: CardSource, P: Players> Round<'_, S, P> {
    #[inline(always)]
    fn play(mut self, seats: &mut [Seat]) -> Result<(), Halt> {
        for (number, seat) in seats.iter_mut().enumerate() {
            seat.start(self.deal(number, Hand::default())?);
        }
        self.up = self.draw()?;
        self.show_dealer(self.up);
        for (number, seat) in seats.iter_mut().enumerate() {
            seat.hands[0].cards = self.deal(number, seat.hands[0].cards)?;
        }
        let hole = if self.rules.hole_card == HoleCard::Peek { Some(self.draw()?) } else { None };

        for (number, seat) in seats.iter_mut().enumerate() {
            self.offer_insurance(number, seat);
            self.offer_early_surrender(number, seat)?;
        }
        let peeked_natural = hole.is_some_and(|hole| self.dealer.with(hole).is_two_card_21());
        if !peeked_natural {
            for (number, seat) in seats.iter_mut().enumerate() {
                self.play_seat(number, seat)?;
            }
        }
        self.play_dealer(seats, hole, peeked_natural)?;
        for seat in seats {
            seat.settle(self.dealer, self.rules);
        }
        Ok(())
    }

    #[inline(always)]
    fn offer_insurance(&mut self, number: usize, seat: &mut Seat) {
        if self.up == Card::ACE && self.players.insures(number, self.source.unseen()) {
            seat.insured = true;
            self.players.watch(Event::Insured { seat: number });
        }
    }

    /// Only a peek needs this extra turn: without one, nothing happens before the seat's own turn.
    #[inline(always)]
    fn offer_early_surrender(&mut self, number: usize, seat: &mut Seat) -> Result<(), Halt> {
        if self.surrenders_before_peek() && !seat.has_natural() {
            let hand = seat.hands[0].cards;
            let legal = self.rules.legal(hand, self.up, None, 1);
            if legal.contains(Action::Surrender) {
                let turn = Turn::new(hand, self.up, Stage::Opening, legal, self.source.unseen());
                seat.surrendered = self.players.surrenders_early(number, &turn)?;
            }
            if seat.surrendered {
                self.players.watch(Event::Acted { seat: number, action: Action::Surrender });
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn surrenders_before_peek(&self) -> bool {
        self.rules.surrenders_early() && self.rules.hole_card == HoleCard::Peek && self.up.can_make_natural()
    }

    #[inline(always)]
    fn play_seat(&mut self, number: usize, seat: &mut Seat) -> Result<(), Halt> {
        let mut playing = 0;
        while playing < seat.count && !seat.surrendered {
            seat.hands[usize::from(playing)] = self.play_hand(number, seat, playing.into())?;
            playing += 1;
        }
        Ok(())
    }

    #[inline(always)]
    fn play_hand(&mut self, number: usize, seat: &mut Seat, index: usize) -> Result<Held, Halt> {
        let mut cards = seat.hands[index].cards;
        if cards.len() == 1 {
            cards = self.deal(number, cards)?;
        }
        while cards.total() < 21 {
            let mut legal = self.rules.legal(cards, self.up, seat.split, seat.count);
            if self.surrenders_before_peek() {
                legal = legal.without(Action::Surrender);
            }
            if !self.players.can_match_bet(number) {
                legal = legal.without(Action::Double).without(Action::Split);
            }
            if legal == Actions::only(Action::Stand) {
                break;
            }
            let action = self.ask(number, cards, Stage::of(cards, seat.split.is_some()), legal)?;
            self.players.watch(Event::Acted { seat: number, action });
            match action {
                Action::Hit => cards = self.deal(number, cards)?,
                Action::Split => {
                    cold_path();
                    cards = self.deal(number, seat.split_off(cards))?;
                }
                Action::Double => return Ok(Held { cards: self.deal(number, cards)?, doubled: true }),
                Action::Stand => break,
                Action::Surrender => {
                    cold_path();
                    seat.surrendered = true;
                    break;
                }
            }
        }
        Ok(Held { cards, doubled: false })
    }

    #[inline(always)]
    fn ask(&mut self, number: usize, hand: Hand, stage: Stage, legal: Actions) -> Result<Action, Halt> {
        let turn = Turn::new(hand, self.up, stage, legal, self.source.unseen());
        let action = self.players.decide(number, &turn)?;
        if turn.can(action) { Ok(action) } else { Err(Halt::Refused(Box::new(turn.refuse(action)))) }
    }

    #[inline(always)]
    fn play_dealer(&mut self, seats: &[Seat], hole: Option<Card>, peeked_natural: bool) -> Result<(), Halt> {
        let contested = seats.iter().any(Seat::has_live_hand);
        let natural_matters =
            || self.up.can_make_natural() && seats.iter().any(|seat| seat.hangs_on_natural(self.rules));
        match hole {
            Some(hole) if contested || peeked_natural || self.rules.show_hole_card => self.show_dealer(hole),
            None if contested || natural_matters() => self.deal_dealer()?,
            _ => {}
        }
        while contested && self.rules.dealer_draws(self.dealer.total(), self.dealer.is_soft()) {
            self.deal_dealer()?;
        }
        Ok(())
    }

    #[inline(always)]
    fn draw(&mut self) -> Result<Card, Halt> {
        self.source.draw().ok_or(Halt::OutOfCards)
    }

    #[inline(always)]
    fn deal(&mut self, seat: usize, hand: Hand) -> Result<Hand, Halt> {
        let card = self.draw()?;
        let hand = hand.with(card);
        self.source.show(card);
        self.players.watch(Event::Dealt { seat, card, hand });
        Ok(hand)
    }

    #[inline(always)]
    fn deal_dealer(&mut self) -> Result<(), Halt> {
        self.draw().map(|card| self.show_dealer(card))
    }

    #[inline(always)]
    fn show_dealer(&mut self, card: Card) {
        self.dealer = self.dealer.with(card);
        self.source.show(card);
        self.players.watch(Event::Shown { card, hand: self.dealer });
    }
}
