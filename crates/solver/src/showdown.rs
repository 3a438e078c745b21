//! What a finished hand pays back, on average over the dealer's draws.
//!
//! A *payback* is what a hand wins plus the stake that it would lose by busting. A bust therefore pays back
//! nothing, and need not be listed.

use std::ops::{Add, Sub};

use super::column::Column;
use super::dealer::Finals;
use cutcard_game::{Hand, HoleCard, Money, PlayerHand};

/// The chances that some cards are dealt, in one given order, and then fare in each way against the dealer's.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Showdown {
    pub dealt: f64,
    /// Dealt, and the dealer has no natural.
    pub live: f64,
    /// The dealer draws to a higher total.
    beaten: f64,
    /// The dealer draws to the same total.
    tied: f64,
    /// The dealer draws to a 22 that pushes.
    pushed: f64,
}

impl Showdown {
    pub fn new(hand: Hand, finals: &Finals) -> Self {
        let [ref totals @ .., pushed] = finals.totals;
        let (tied, higher) = match usize::from(hand.total()).checked_sub(17) {
            Some(place) => (totals[place], &totals[place + 1..]),
            None => (0.0, &totals[..]),
        };
        Self {
            dealt: finals.dealt,
            live: finals.dealt - finals.natural,
            beaten: higher.iter().sum(),
            tied,
            pushed,
        }
    }

    #[inline]
    pub fn mean(&self, amount: Amount) -> f64 {
        amount.against_natural * self.dealt + amount.more_otherwise * self.live
    }
}

/// A figure that depends only on whether the dealer has a natural.
#[derive(Clone, Copy, Default)]
pub(crate) struct Amount {
    against_natural: f64,
    more_otherwise: f64,
}

impl Amount {
    #[inline]
    fn new(against_natural: f64, otherwise: f64) -> Self {
        Self { against_natural, more_otherwise: otherwise - against_natural }
    }
}

impl Add for Amount {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self {
            against_natural: self.against_natural + other.against_natural,
            more_otherwise: self.more_otherwise + other.more_otherwise,
        }
    }
}

impl Sub for Amount {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self + Self { against_natural: -other.against_natural, more_otherwise: -other.more_otherwise }
    }
}

/// How the results of some hands differ from those of as many busts.
#[derive(Clone, Copy, Default)]
pub(crate) struct Results {
    pub win: f64,
    pub draw: f64,
    /// By how much the squares of the results exceed those of the stakes, in all but the draws.
    pub excess_square: f64,
}

impl Results {
    pub fn add(&mut self, other: Self, weight: f64) {
        self.win += weight * other.win;
        self.draw += weight * other.draw;
        self.excess_square += weight * other.excess_square;
    }
}

/// A hand that the dealer has to draw against, in the rounds without a natural.
struct Contest {
    win: f64,
    draw: f64,
    pays: f64,
}

impl Column {
    pub fn peeks(&self) -> bool {
        self.rules.hole_card == HoleCard::Peek
    }

    /// What the hand loses if it busts.
    #[inline]
    pub fn stake(&self, hand: &PlayerHand) -> Amount {
        Amount::new(self.lost_to_natural(hand), hand.bets_at_risk().into())
    }

    /// The payback of a hand that takes no more cards.
    #[inline]
    pub fn finished(&self, hand: &PlayerHand, showdown: &Showdown) -> f64 {
        let Some(Contest { win, draw, pays }) = self.contest(hand, showdown) else {
            let won = Amount::new(self.against_natural(hand), self.net(hand, Hand::default()));
            return showdown.mean(won + self.stake(hand));
        };
        let at_risk = f64::from(hand.bets_at_risk());
        (pays + at_risk) * win + at_risk * draw + self.payback_of_naturals(hand, showdown)
    }

    /// What a hand pays back in the rounds that the peek ends, whatever it would have done.
    #[inline]
    pub fn at_peek(&self, hand: &PlayerHand, showdown: impl FnOnce() -> Showdown) -> f64 {
        if self.peeks() && hand.is_natural() { self.payback_of_naturals(hand, &showdown()) } else { 0.0 }
    }

    /// The results of a hand that takes no more cards, and has some money at stake.
    pub fn results(&self, hand: &PlayerHand, showdown: &Showdown) -> Results {
        let (contest, at_risk) = (self.contest(hand, showdown), f64::from(hand.bets_at_risk()));
        let uncontested = if contest.is_some() { -at_risk } else { self.net(hand, Hand::default()) };
        let mut results = self.fixed_results(hand, showdown, uncontested);
        if let Some(Contest { win, draw, pays }) = contest {
            results.add(Results { win, draw, excess_square: win * (pays * pays - at_risk * at_risk) }, 1.0);
        }
        results
    }

    /// The results of a hand that wins `otherwise` unless the dealer has a natural.
    pub fn fixed_results(&self, hand: &PlayerHand, showdown: &Showdown, otherwise: f64) -> Results {
        let (natural, at_risk) = (self.against_natural(hand), f64::from(hand.bets_at_risk()));
        let mean = |figure: fn(f64, f64) -> f64| {
            showdown
                .mean(Amount::new(figure(natural, self.lost_to_natural(hand)), figure(otherwise, at_risk)))
        };
        Results {
            win: mean(|net, _| f64::from(net > 0.0)),
            draw: mean(|net, _| f64::from(net == 0.0)),
            excess_square: mean(|net, stake| if net == 0.0 { 0.0 } else { net * net - stake * stake }),
        }
    }

    #[inline]
    fn contest(&self, hand: &PlayerHand, showdown: &Showdown) -> Option<Contest> {
        let (draw, pays) = match (self.rules.is_live(hand), hand.is_natural()) {
            (false, _) => return None,
            (true, true) => (showdown.tied, self.net(hand, Hand::default())),
            (true, false) => (showdown.tied + showdown.pushed, hand.bets_to_win().into()),
        };
        Some(Contest { win: showdown.live - draw - showdown.beaten, draw, pays })
    }

    #[inline]
    fn payback_of_naturals(&self, hand: &PlayerHand, showdown: &Showdown) -> f64 {
        match showdown.dealt - showdown.live {
            0.0 => 0.0,
            natural => natural * (self.against_natural(hand) + self.lost_to_natural(hand)),
        }
    }

    /// What the hand wins if the dealer has a natural. A peek comes before all play but an early surrender.
    #[inline]
    fn against_natural(&self, hand: &PlayerHand) -> f64 {
        let is_as_dealt = hand.is_natural() || (hand.surrendered && hand.double.is_none());
        if self.peeks() && !is_as_dealt { -self.lost_to_natural(hand) } else { self.net(hand, Hand::NATURAL) }
    }

    #[inline]
    fn lost_to_natural(&self, hand: &PlayerHand) -> f64 {
        match self.rules.hole_card {
            HoleCard::None => hand.bets_at_risk().into(),
            HoleCard::Peek | HoleCard::NoneOriginalBets => (hand.bet == Money::Original).into(),
        }
    }

    fn net(&self, hand: &PlayerHand, dealer: Hand) -> f64 {
        self.rules.pay(hand, dealer).net(self.rules.blackjack_pays)
    }
}
