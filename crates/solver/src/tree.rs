//! The hands that can grow from some two-card starts against one up card, and what each pays back.
//!
//! Every figure is joint: it is multiplied by the chance of dealing the hand in one given order. A draw is
//! then worth the plain sum of the hands that it leads to, and a peek needs no conditioning. A *payback*
//! includes the stake, so a bust pays back nothing and need not be listed.

use super::chances::Chances;
use super::dealer::{Dealer, Finals};
use super::hands::{HANDS, Id};
use cutcard_game::{Action, Actions, Card, Hand, HoleCard, Policy, Rules, Shoe, Stage, Turn};

/// One up card of a game: the problem that the solver works on.
#[derive(Clone, Copy)]
pub(crate) struct Column {
    pub rules: Rules,
    pub up: Card,
    /// Without the up card, and with the player's cards still in it.
    pub shoe: Shoe,
}

impl Column {
    /// The up cards that the shoe holds, each with its chance.
    pub fn all(rules: &Rules, shoe: &Shoe) -> impl Iterator<Item = (Self, f64)> {
        let column = |up| Some((Self { rules: *rules, up, shoe: shoe.without(up)? }, shoe.chance(up)));
        Card::ALL.into_iter().filter_map(column)
    }
}

/// A hand against the dealer, if it takes no more cards.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Showdown {
    pub dealt: f64,
    /// Dealt, and the dealer has no natural.
    pub live: f64,
    pub win: f64,
    pub draw: f64,
}

impl Showdown {
    fn new(hand: Hand, finals: &Finals) -> Self {
        let live = finals.dealt - finals.natural;
        let (draw, higher) = match usize::from(hand.total()).checked_sub(17) {
            Some(own) => (finals.totals[own], &finals.totals[own + 1..]),
            None => (0.0, &finals.totals[..]),
        };
        Self { dealt: finals.dealt, live, win: live - draw - higher.iter().sum::<f64>(), draw }
    }

    fn payback(&self) -> f64 {
        2.0 * self.win + self.draw
    }
}

/// A hand that a policy comes to, in so many orders, and what it does there.
#[derive(Clone, Copy)]
pub(crate) struct Visit {
    pub id: Id,
    pub orders: f64,
    pub action: Action,
}

/// Where a tree's hands stand in their round.
#[derive(Clone, Copy)]
pub(crate) struct Seat {
    pub split: Option<Card>,
    pub hands: u8,
}

pub(crate) struct Tree {
    pub column: Column,
    seat: Seat,
    /// The first two cards, and the orders in which they come.
    starts: Vec<(Id, f64)>,
    chances: Chances,
    /// For each hand, its place in `showdowns` counted from 1, or 0 before it is settled.
    places: Vec<u16>,
    showdowns: Vec<Showdown>,
}

impl Tree {
    pub fn new(column: &Column, seat: Seat, starts: Vec<(Id, f64)>, chances: Chances) -> Self {
        Self { column: *column, seat, starts, chances, places: vec![0; HANDS.count()], showdowns: Vec::new() }
    }

    pub fn unsplit(column: &Column) -> Self {
        Self::new(
            column,
            Seat { split: None, hands: 1 },
            HANDS.openings().collect(),
            Chances::new(&column.shoe),
        )
    }

    pub fn starts(&self) -> &[(Id, f64)] {
        &self.starts
    }

    /// Works out the showdowns of these hands, which is where the time goes, unless they are known.
    pub fn settle(&mut self, ids: impl IntoIterator<Item = Id>) {
        let mut hands = Vec::new();
        for id in ids {
            if self.places[id] == 0 {
                hands.push(HANDS.hand(id));
                self.places[id] = (self.showdowns.len() + hands.len()) as u16;
            }
        }
        if !hands.is_empty() {
            let finals = Dealer::of(&self.column.rules, self.column.up).finals(&self.chances, &hands);
            self.showdowns
                .extend(hands.iter().zip(&finals).map(|(&hand, finals)| Showdown::new(hand, finals)));
        }
    }

    /// The hand must be settled.
    #[inline]
    pub fn showdown(&self, id: Id) -> &Showdown {
        &self.showdowns[usize::from(self.places[id]) - 1]
    }

    #[inline]
    pub fn legal(&self, hand: Hand) -> Actions {
        if hand.total() == 21 {
            return Actions::only(Action::Stand);
        }
        self.column.rules.legal(hand, self.column.up, self.seat.split, self.seat.hands)
    }

    #[inline]
    pub fn action(&self, id: Id, policy: &impl Policy) -> Action {
        let hand = HANDS.hand(id);
        let (stage, legal) = (Stage::of(hand, self.seat.split.is_some()), self.legal(hand));
        if legal == Actions::only(Action::Stand) {
            return Action::Stand;
        }
        policy.decide(&Turn::new(hand, self.column.up, stage, legal, &self.column.shoe))
    }

    /// The hands that the policy comes to, with the starts and every hand that it ends on settled.
    pub fn follow(&mut self, policy: &impl Policy) -> Vec<Visit> {
        let mut visits = Vec::new();
        HANDS.walk(&self.starts, |id, orders| {
            let action = self.action(id, policy);
            visits.push(Visit { id, orders, action });
            action == Action::Hit
        });
        let mut ends: Vec<Id> = self.starts.iter().map(|&(id, _)| id).collect();
        for visit in &visits {
            match visit.action {
                Action::Stand => ends.push(visit.id),
                Action::Double => ends.extend(HANDS.draws(visit.id)),
                _ => {}
            }
        }
        ends.sort();
        self.settle(ends);
        visits
    }

    /// What a double or a split adds to the stakes: a natural takes the second bet under one rule only.
    pub fn second_bet(&self, id: Id) -> f64 {
        let showdown = self.showdown(id);
        if self.column.rules.hole_card == HoleCard::None { showdown.dealt } else { showdown.live }
    }

    pub fn is_natural(&self, id: Id) -> bool {
        self.seat.split.is_none() && HANDS.hand(id).is_two_card_21()
    }

    /// The payback of an action that ends the hand, less any second bet. Hits and splits pay nothing yet.
    #[inline]
    pub fn payback(&self, id: Id, action: Action) -> f64 {
        let rules = &self.column.rules;
        match action {
            Action::Stand if self.is_natural(id) => {
                self.showdown(id).dealt + self.showdown(id).live * rules.blackjack_pays.value()
            }
            Action::Stand => self.showdown(id).payback(),
            Action::Double => {
                2.0 * HANDS.draws(id).map(|next| self.showdown(next).payback()).sum::<f64>()
                    - self.second_bet(id)
            }
            Action::Surrender if rules.surrenders_early() => 0.5 * self.showdown(id).dealt,
            Action::Hit | Action::Split => 0.0,
            _ => 0.5 * self.showdown(id).live,
        }
    }

    /// What all these visits pay back, apart from their splits.
    pub fn paybacks(&self, visits: &[Visit]) -> f64 {
        visits.iter().map(|visit| visit.orders * self.payback(visit.id, visit.action)).sum()
    }
}
