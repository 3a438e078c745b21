//! One round as a value that steps: it says what it needs next, and takes that card or decision.
//!
//! This is the reference. Every engine and the solver must agree with it.

use crate::{Action, Actions, Card, Hand, HoleCard, Outcome, PlayerHand, Rules, Suit};

/// The most seats at a table.
pub const MAX_SEATS: usize = 7;
const MAX_HANDS: usize = 4;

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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Seat {
    hands: [PlayerHand; MAX_HANDS],
    /// One fewer than the hands in play.
    splits: u8,
    insured: bool,
    /// The cards that the player cannot see yet.
    face_down: Hand,
}

/// A round at a table of up to `SEATS` seats. Every step must be given the same rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Round<const SEATS: usize = MAX_SEATS> {
    seating: Seating,
    seats: [Seat; SEATS],
    phase: Phase,
    /// The seat whose turn it is, and which of its hands.
    seat: u8,
    hand: u8,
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
            hand: 0,
            up: Card::ACE,
            hole: None,
            dealer: Hand::default(),
            contested: false,
        }
    }

    #[inline(always)]
    pub fn next(&self, rules: &Rules) -> Next {
        let decision = |choices| Decision { seat: self.seat(), hand: self.held(), up: self.up, choices };
        match self.phase {
            Phase::Decision(choices) => Next::Action(decision(choices)),
            Phase::Insurance => Next::Insurance { seat: self.seat() },
            Phase::EarlySurrender => Next::EarlySurrender(decision(rules.choices(&self.held(), self.up, 1))),
            Phase::Done => Next::Done,
            _ => Next::Card,
        }
    }

    /// Answers [`Next::Card`]. `suit` may be left out unless [`Rules::reads_suits`].
    #[inline(always)]
    pub fn deal(&mut self, rules: &Rules, card: Card, suit: Option<Suit>, watch: &mut impl FnMut(Event)) {
        match self.phase {
            Phase::FirstCard => {
                self.deal_opening_card(rules, card, suit, watch);
                if !self.move_to_next_seat() {
                    self.phase = Phase::UpCard;
                }
            }
            Phase::UpCard => {
                (self.up, self.phase) = (card, Phase::SecondCard);
                self.show_dealers(card, watch);
            }
            Phase::SecondCard => {
                self.deal_opening_card(rules, card, suit, watch);
                match (self.move_to_next_seat(), rules.hole_card) {
                    (true, _) => {}
                    (false, HoleCard::Peek) => self.phase = Phase::HoleCard,
                    (false, _) => self.make_offers(rules, watch),
                }
            }
            Phase::HoleCard => {
                self.hole = Some(card);
                watch(Event::HoleDealt { card });
                self.make_offers(rules, watch);
            }
            Phase::HandCard => {
                self.give_card(rules, card, suit, true, watch);
                self.turn_up_if_due(watch);
                self.play_on(rules, watch);
            }
            Phase::DealerCard => {
                self.show_dealers(card, watch);
                self.draw_or_end(rules, watch);
            }
            _ => panic!("the round did not ask for a card"),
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
            Action::Double => {
                *self.held_mut() = self.held().doubled(rules);
            }
            Action::Split => {
                self.split(rules);
            }
            Action::Stand | Action::Surrender => {
                self.held_mut().surrendered = action == Action::Surrender;
                if self.move_to_next_hand(rules, watch) {
                    self.play_on(rules, watch);
                }
            }
        }
    }

    /// The dealer's cards that are face up.
    pub fn dealer(&self) -> Hand {
        self.dealer
    }

    /// A seat's hands, in the order in which they are played.
    #[inline(always)]
    pub fn hands(&self, seat: usize) -> &[PlayerHand] {
        &self.seats[seat].hands[..=usize::from(self.seats[seat].splits)]
    }

    /// What the player's seats won together, once the round is done.
    #[inline(always)]
    pub fn outcome(&self, rules: &Rules) -> Outcome {
        let mut won = Outcome::default();
        for seat in if SEATS == 1 { 0..1 } else { self.seating.players_seats() } {
            for hand in self.hands(seat) {
                won = won + rules.pay(hand, self.dealer);
            }
            if self.seats[seat].insured {
                won = won + Outcome::of_insurance(self.dealer.is_two_card_21());
            }
        }
        won
    }

    /// With room for one seat only, this is a constant, and the loops over seats compile away.
    #[inline(always)]
    fn seat(&self) -> usize {
        if SEATS == 1 { 0 } else { self.seat.into() }
    }

    #[inline(always)]
    fn held(&self) -> PlayerHand {
        self.seats[self.seat()].hands[usize::from(self.hand) % MAX_HANDS]
    }

    #[inline(always)]
    fn held_mut(&mut self) -> &mut PlayerHand {
        &mut self.seats[self.seat()].hands[usize::from(self.hand) % MAX_HANDS]
    }

    /// After the last seat it goes back to the first, and returns false.
    #[inline(always)]
    fn move_to_next_seat(&mut self) -> bool {
        let has_next = SEATS > 1 && self.seat() + 1 < self.seating.seats();
        (self.seat, self.hand) = (if has_next { self.seat + 1 } else { 0 }, 0);
        has_next
    }

    #[inline(always)]
    fn deal_opening_card(
        &mut self,
        rules: &Rules,
        card: Card,
        suit: Option<Suit>,
        watch: &mut impl FnMut(Event),
    ) {
        let face_down = SEATS > 1 && rules.face_down && !self.seating.players_seats().contains(&self.seat());
        self.give_card(rules, card, suit, !face_down, watch);
        if face_down {
            self.seats[self.seat()].face_down = self.held().cards;
            self.turn_up_if_due(watch);
        }
    }

    #[inline(always)]
    fn give_card(
        &mut self,
        rules: &Rules,
        card: Card,
        suit: Option<Suit>,
        face_up: bool,
        watch: &mut impl FnMut(Event),
    ) {
        let hand = self.held().with(rules, card, suit);
        *self.held_mut() = hand;
        watch(Event::Dealt { seat: self.seat(), card, hand: hand.cards, face_up });
    }

    #[inline(always)]
    fn turn_up_if_due(&mut self, watch: &mut impl FnMut(Event)) {
        if SEATS > 1 && self.held().is_turned_up() {
            self.turn_up(self.seat(), watch);
        }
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

    fn offer_next_seat(&mut self, rules: &Rules, watch: &mut impl FnMut(Event)) {
        if self.move_to_next_seat() { self.make_offers(rules, watch) } else { self.peek(rules, watch) }
    }

    #[inline(always)]
    fn may_surrender_early(&self, rules: &Rules) -> bool {
        rules.surrenders_before_peek(self.up)
            && rules.choices(&self.held(), self.up, 1).contains(Action::Surrender)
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
            let choices = rules.choices_in_turn(&hand, self.up, self.seats[self.seat()].splits + 1);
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
        self.contested |= rules.is_live(&self.held());
        self.hand += 1;
        let has_next = self.hand <= self.seats[self.seat()].splits || self.move_to_next_seat();
        if !has_next {
            self.start_dealer(rules, watch);
        }
        has_next
    }

    /// The new hand comes directly after the one that it was split from.
    #[cold]
    fn split(&mut self, rules: &Rules) {
        let (halves, at) = (self.held().split(rules), usize::from(self.hand));
        let seat = &mut self.seats[self.seat()];
        seat.hands[at + 1..].rotate_right(1);
        seat.hands[at..at + 2].copy_from_slice(&halves);
        seat.splits += 1;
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
    fn awaits_natural(&self, rules: &Rules) -> bool {
        let awaits = |seat: usize| {
            self.seats[seat].insured || self.hands(seat).iter().any(|hand| rules.awaits_natural(hand))
        };
        self.up.can_make_natural() && (0..self.seating.seats()).any(awaits)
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
        (0..SEATS).for_each(|seat| self.turn_up(seat, watch));
    }
}

#[cfg(test)]
mod tests;
