//! One seat's hands and bets in a round, and what they win.

use std::hint::select_unpredictable;
use std::ops::Add;

use super::{HoleCard, Payout, Rules};
use crate::{Card, Hand};

/// The most seats at a table.
pub const MAX_SEATS: usize = 7;

/// What a round won for each unit bet. Naturals are kept apart, so that any payout stays exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Outcome {
    /// Half bets won or lost, naturals aside.
    pub halves: i8,
    /// Naturals paid.
    pub naturals: u8,
}

impl Outcome {
    /// The result in [`Payout::ticks_per_bet`]ths of a bet.
    pub fn ticks(self, payout: Payout) -> i64 {
        payout.ticks(self.halves.into(), self.naturals.into()) as i64
    }

    pub fn net(self, payout: Payout) -> f64 {
        self.ticks(payout) as f64 / payout.ticks_per_bet() as f64
    }
}

impl Add for Outcome {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { halves: self.halves + other.halves, naturals: self.naturals + other.naturals }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Held {
    pub cards: Hand,
    pub doubled: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Seat {
    pub outcome: Outcome,
    pub(crate) hands: [Held; 4],
    /// How many of `hands` are in play.
    pub(crate) count: u8,
    /// The card that was split, if one was.
    pub(crate) split: Option<Card>,
    pub(crate) insured: bool,
    pub(crate) surrendered: bool,
}

impl Seat {
    #[inline(always)]
    pub(crate) fn start(&mut self, cards: Hand) {
        self.hands[0] = Held { cards, doubled: false };
        (self.count, self.split, self.insured, self.surrendered) = (1, None, false, false);
    }

    /// Starts another hand with one card of a pair, and returns the other card.
    pub(crate) fn split_off(&mut self, pair: Hand) -> Hand {
        self.split = pair.pair();
        let cards = Hand::of(self.split.as_slice());
        self.hands[usize::from(self.count)] = Held { cards, doubled: false };
        self.count += 1;
        cards
    }

    #[inline(always)]
    pub(crate) fn has_natural(&self) -> bool {
        self.count == 1 && self.hands[0].cards.is_two_card_21()
    }

    /// Whether the dealer has a hand here to beat.
    #[inline(always)]
    pub(crate) fn has_live_hand(&self) -> bool {
        !self.surrendered && !self.has_natural() && self.held().iter().any(|hand| !hand.cards.is_bust())
    }

    /// Whether a dealer's natural would change the result of a seat with no live hand.
    pub(crate) fn hangs_on_natural(&self, rules: &Rules) -> bool {
        let raised = self.count > 1 || self.hands[0].doubled;
        self.insured
            || self.has_natural()
            || (self.surrendered && !rules.surrenders_early())
            || (raised && rules.hole_card == HoleCard::NoneOriginalBets)
    }

    #[inline(always)]
    pub(crate) fn settle(&mut self, dealer: Hand, rules: &Rules) {
        let dealer_natural = dealer.is_two_card_21();
        let insurance = match (self.insured, dealer_natural) {
            (false, _) => 0,
            (true, true) => 2,
            (true, false) => -1,
        };
        let halves = if self.surrendered {
            if dealer_natural && !rules.surrenders_early() { -2 } else { -1 }
        } else if self.has_natural() {
            0
        } else if dealer_natural && rules.hole_card == HoleCard::NoneOriginalBets {
            -2
        } else {
            // Nearly every seat has just one hand.
            let rest = self.held()[1..].iter().map(|hand| hand.halves_against(dealer));
            self.hands[0].halves_against(dealer) + if self.count > 1 { rest.sum() } else { 0 }
        };
        let naturals = u8::from(self.has_natural() && !dealer_natural);
        self.outcome = Outcome { halves: halves + insurance, naturals };
    }

    #[inline(always)]
    fn held(&self) -> &[Held] {
        &self.hands[..self.count.into()]
    }
}

impl Held {
    /// A bust hand loses even to a bust dealer, and any hand loses to a natural.
    #[inline(always)]
    fn halves_against(self, dealer: Hand) -> i8 {
        let own = select_unpredictable(self.cards.is_bust(), 0, self.cards.total());
        let dealers =
            select_unpredictable(dealer.is_bust(), 1, dealer.total() + u8::from(dealer.is_two_card_21()));
        own.cmp(&dealers) as i8 * if self.doubled { 4 } else { 2 }
    }
}
