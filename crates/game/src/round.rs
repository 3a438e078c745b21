//! One round as a value that steps: it says what it needs next, and takes that card or decision.
//!
//! This is the reference. Every engine and the solver must agree with it.

mod deal;
mod seat;
#[cfg(test)]
mod tests;

pub use self::deal::Dealing;
use self::seat::Seat;
use crate::{Action, Actions, Card, Hand, Outcome, PlayerHand, Rules};

/// The most seats at a table.
pub const MAX_SEATS: usize = 7;

/// Who sits where. Seats are numbered in dealing order, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Seating {
    /// The other players who act before the player.
    pub before: u8,
    /// The player's own seats.
    pub spots: u8,
    pub after: u8,
}

impl Seating {
    #[inline(always)]
    pub fn new(rules: &Rules, spots: u8) -> Self {
        Self { before: rules.other_players - rules.players_after, spots, after: rules.players_after }
    }

    #[inline(always)]
    pub fn seats(self) -> usize {
        usize::from(self.before + self.spots + self.after)
    }

    #[inline(always)]
    pub fn players_seats(self) -> std::ops::Range<usize> {
        self.before.into()..usize::from(self.before + self.spots)
    }

    /// Where a seat's first card, its second and the up card come among a round's cards.
    #[inline(always)]
    pub fn opening_places(self, seat: usize) -> [usize; 3] {
        [seat, self.seats() + 1 + seat, self.seats()]
    }
}

/// What a round needs in order to go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// For [`Round::deal`].
    Card,
    /// Whether this seat insures, for [`Round::insure`].
    Insurance { seat: usize },
    /// Whether this seat surrenders before the peek, for [`Round::surrender_early`].
    EarlySurrender(Decision),
    /// For [`Round::act`].
    Action(Decision),
    /// Nothing: it has an [`Round::outcome`].
    Done,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decision {
    pub seat: usize,
    pub hand: PlayerHand,
    pub up: Card,
    pub choices: Actions,
}

/// What a step of a round made happen at the table.
#[derive(Clone, Copy, Debug)]
pub enum Event {
    /// A card to a seat's hand, which it makes `hand`.
    Dealt {
        seat: usize,
        card: Card,
        hand: Hand,
        face_up: bool,
    },
    /// A seat's first two cards, which were dealt face down.
    TurnedUp {
        cards: Hand,
    },
    /// The dealer's hole card, face down.
    HoleDealt {
        card: Card,
    },
    /// A card of the dealer's, face up, which makes `hand`.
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Phase {
    FirstCard,
    UpCard,
    SecondCard,
    HoleCard,
    Insurance,
    EarlySurrender,
    HandCard,
    Decision(Actions),
    DealerCard,
    Done,
}

/// A round at a table of up to `SEATS` seats. Every step must be given the same rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Round<const SEATS: usize = MAX_SEATS> {
    seating: Seating,
    seats: [Seat; SEATS],
    phase: Phase,
    /// The seat whose turn it is.
    seat: u8,
    up: Card,
    hole: Option<Card>,
    /// The dealer's cards that are face up.
    dealer: Hand,
    /// Whether the dealer has to draw out.
    contested: bool,
}

impl<const SEATS: usize> Round<SEATS> {
    #[inline(always)]
    pub fn new(seating: Seating) -> Self {
        assert!((1..=SEATS).contains(&seating.seats()));
        Self {
            seating,
            seats: [Seat::default(); SEATS],
            phase: Phase::FirstCard,
            seat: 0,
            up: Card::ACE,
            hole: None,
            dealer: Hand::default(),
            contested: false,
        }
    }

    #[inline(always)]
    pub fn next(&self, rules: &Rules) -> Next {
        let decision = |choices| Decision { seat: self.seat(), hand: *self.held(), up: self.up, choices };
        match self.phase {
            Phase::Decision(choices) => Next::Action(decision(choices)),
            Phase::Insurance => Next::Insurance { seat: self.seat() },
            Phase::EarlySurrender => Next::EarlySurrender(decision(rules.choices(self.held(), self.up, 1))),
            Phase::Done => Next::Done,
            _ => Next::Card,
        }
    }

    /// Answers [`Next::Insurance`].
    #[inline(always)]
    pub fn insure(&mut self, rules: &Rules, insures: bool, watch: &mut impl FnMut(Event)) {
        if insures {
            self.seats[self.seat()].insured = true;
            watch(Event::Insured { seat: self.seat() });
        }
        if self.may_surrender_early(rules) {
            self.phase = Phase::EarlySurrender;
        } else {
            self.offer_next_seat(rules, watch);
        }
    }

    /// Answers [`Next::EarlySurrender`].
    #[inline(always)]
    pub fn surrender_early(&mut self, rules: &Rules, surrenders: bool, watch: &mut impl FnMut(Event)) {
        if surrenders {
            *self.held_mut() = self.held().given_up();
            watch(Event::Acted { seat: self.seat(), action: Action::Surrender });
        }
        self.offer_next_seat(rules, watch);
    }

    /// Answers [`Next::Action`], with one of its choices.
    #[inline(always)]
    pub fn act(&mut self, rules: &Rules, action: Action, watch: &mut impl FnMut(Event)) {
        debug_assert!(matches!(self.phase, Phase::Decision(choices) if choices.contains(action)));
        watch(Event::Acted { seat: self.seat(), action });
        self.phase = Phase::HandCard;
        match action {
            Action::Hit => {}
            Action::Double => *self.held_mut() = self.held().doubled(rules),
            Action::Split => self.seats[self.seat()] = self.seats[self.seat()].split(rules),
            Action::Stand | Action::Surrender => {
                self.held_mut().surrendered = action == Action::Surrender;
                if self.move_to_next_hand(rules, watch) {
                    self.play_on(rules, watch);
                }
            }
        }
    }

    /// The dealer's cards that are face up.
    #[inline(always)]
    pub fn dealer(&self) -> Hand {
        self.dealer
    }

    /// A seat's hands. Once its turn is over, they are in the order in which they were played.
    #[inline(always)]
    pub fn hands(&self, seat: usize) -> &[PlayerHand] {
        self.seats[seat].hands()
    }

    /// What the player's seats won together, once the round is done.
    #[inline(always)]
    pub fn outcome(&self, rules: &Rules) -> Outcome {
        let mut won = Outcome::default();
        for seat in if SEATS == 1 { 0..1 } else { self.seating.players_seats() } {
            won = won + self.seats[seat].outcome(rules, self.dealer);
        }
        won
    }

    /// With room for one seat only, this is a constant, and the loops over seats compile away.
    #[inline(always)]
    fn seat(&self) -> usize {
        if SEATS == 1 { 0 } else { self.seat.into() }
    }

    #[inline(always)]
    fn seats_taken(&self) -> usize {
        if SEATS == 1 { 1 } else { self.seating.seats() }
    }

    #[inline(always)]
    fn held(&self) -> &PlayerHand {
        self.seats[self.seat()].held()
    }

    #[inline(always)]
    fn held_mut(&mut self) -> &mut PlayerHand {
        self.seats[self.seat()].held_mut()
    }

    /// After the last seat it goes back to the first, and returns false.
    #[inline(always)]
    fn move_to_next_seat(&mut self) -> bool {
        let has_next = self.seat() + 1 < self.seats_taken();
        self.seat = if has_next { self.seat + 1 } else { 0 };
        has_next
    }

    #[inline(always)]
    fn turn_up(&mut self, seat: usize, watch: &mut impl FnMut(Event)) {
        if SEATS > 1 && !self.seats[seat].face_down.is_empty() {
            watch(Event::TurnedUp { cards: std::mem::take(&mut self.seats[seat].face_down) });
        }
    }

    #[inline(always)]
    fn show_dealers(&mut self, card: Card, watch: &mut impl FnMut(Event)) {
        self.dealer = self.dealer.with(card);
        watch(Event::Shown { card, hand: self.dealer });
    }

    /// Offers insurance and an early surrender to each seat from this one on, and then peeks.
    #[inline(always)]
    fn make_offers(&mut self, rules: &Rules, watch: &mut impl FnMut(Event)) {
        loop {
            if self.up == Card::ACE {
                return self.phase = Phase::Insurance;
            }
            if self.may_surrender_early(rules) {
                return self.phase = Phase::EarlySurrender;
            }
            if !self.move_to_next_seat() {
                return self.peek(rules, watch);
            }
        }
    }

    #[inline(always)]
    fn offer_next_seat(&mut self, rules: &Rules, watch: &mut impl FnMut(Event)) {
        if self.move_to_next_seat() { self.make_offers(rules, watch) } else { self.peek(rules, watch) }
    }

    #[inline(always)]
    fn may_surrender_early(&self, rules: &Rules) -> bool {
        rules.surrenders_before_peek(self.up)
            && rules.choices(self.held(), self.up, 1).contains(Action::Surrender)
    }

    #[inline(always)]
    fn peek(&mut self, rules: &Rules, watch: &mut impl FnMut(Event)) {
        match self.hole.filter(|&hole| self.dealer.with(hole).is_two_card_21()) {
            Some(hole) => {
                self.show_dealers(hole, watch);
                self.end(watch);
            }
            None => self.play_on(rules, watch),
        }
    }

    /// Goes on from the hand in turn to the next card or decision.
    #[inline(always)]
    fn play_on(&mut self, rules: &Rules, watch: &mut impl FnMut(Event)) {
        loop {
            let hand = self.held();
            if hand.cards.len() == 1 {
                return self.phase = Phase::HandCard;
            }
            let choices = rules.choices_in_turn(hand, self.up, self.seats[self.seat()].hands().len() as u8);
            if choices != Actions::only(Action::Stand) && !hand.surrendered {
                return self.phase = Phase::Decision(choices);
            }
            if !self.move_to_next_hand(rules, watch) {
                return;
            }
        }
    }

    /// Ends the hand in turn. If it was the table's last, starts the dealer's turn and returns false.
    #[inline(always)]
    fn move_to_next_hand(&mut self, rules: &Rules, watch: &mut impl FnMut(Event)) -> bool {
        self.contested |= rules.is_live(self.held());
        let has_next = self.seats[self.seat()].move_to_next_hand() || self.move_to_next_seat();
        if !has_next {
            self.start_dealer(rules, watch);
        }
        has_next
    }

    #[inline(always)]
    fn start_dealer(&mut self, rules: &Rules, watch: &mut impl FnMut(Event)) {
        self.contested |= rules.dealer_always_finishes;
        match self.hole {
            Some(hole) if self.contested || rules.show_hole_card => self.show_dealers(hole, watch),
            None if !self.contested && self.awaits_natural(rules) => return self.phase = Phase::DealerCard,
            _ => {}
        }
        self.draw_or_end(rules, watch);
    }

    /// With no hole card and no hand to beat, whether the dealer still has to show a natural or not.
    #[inline(always)]
    fn awaits_natural(&self, rules: &Rules) -> bool {
        self.up.can_make_natural()
            && (0..self.seats_taken()).any(|seat| self.seats[seat].awaits_natural(rules))
    }

    #[inline(always)]
    fn draw_or_end(&mut self, rules: &Rules, watch: &mut impl FnMut(Event)) {
        if self.contested && rules.dealer_draws(self.dealer.total(), self.dealer.is_soft()) {
            self.phase = Phase::DealerCard;
        } else {
            self.end(watch);
        }
    }

    #[inline(always)]
    fn end(&mut self, watch: &mut impl FnMut(Event)) {
        self.phase = Phase::Done;
        (0..self.seats_taken()).for_each(|seat| self.turn_up(seat, watch));
    }
}
