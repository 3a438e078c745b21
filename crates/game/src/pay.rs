//! What a hand pays. Every engine and the solver take it from here.

use std::cmp::Ordering;
use std::hint::select_unpredictable;
use std::iter::Sum;
use std::ops::Add;

use crate::{BonusPay, Card, Hand, HoleCard, Money, Payout, PlayerHand, Rules, Suit};

/// What was won for each unit bet, in whole numbers, so that any sum of outcomes is exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Outcome {
    /// Half bets won or lost, apart from naturals and bonuses.
    pub halves: i8,
    /// Naturals paid at `blackjack_pays`.
    pub naturals: u8,
    /// What bonus hands and suited naturals won, in hundredths of a bet.
    pub bonus: i32,
}

impl Outcome {
    pub const fn of_halves(halves: i8) -> Self {
        Self { halves, naturals: 0, bonus: 0 }
    }

    /// Insurance stakes half a bet, and pays 2:1.
    #[inline]
    pub const fn of_insurance(dealer_natural: bool) -> Self {
        Self::of_halves(if dealer_natural { 2 } else { -1 })
    }

    /// The result in bets, when a natural pays `payout`.
    #[inline]
    pub fn net(self, payout: Payout) -> f64 {
        let ticks = payout.ticks(self.halves.into(), self.naturals.into()) as i64;
        ticks as f64 / payout.ticks_per_bet() as f64 + f64::from(self.bonus) / 100.0
    }

    const fn of_bets(bets: i8) -> Self {
        Self::of_halves(2 * bets)
    }

    fn of_bonus(pays: BonusPay) -> Self {
        Self { bonus: pays.hundredths().into(), ..Self::default() }
    }
}

impl Add for Outcome {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self {
            halves: self.halves + other.halves,
            naturals: self.naturals + other.naturals,
            bonus: self.bonus + other.bonus,
        }
    }
}

impl Sum for Outcome {
    #[inline(always)]
    fn sum<I: Iterator<Item = Self>>(outcomes: I) -> Self {
        outcomes.fold(Self::default(), Add::add)
    }
}

impl PlayerHand {
    /// The bets that a win pays.
    #[inline(always)]
    pub fn bets_to_win(&self) -> i8 {
        1 + i8::from(self.double.is_some())
    }

    /// The bets that a loss costs: those that are the player's own money.
    #[inline(always)]
    pub fn bets_at_risk(&self) -> i8 {
        i8::from(self.bet != Money::Free) + i8::from(self.double == Some(Money::Added))
    }
}

#[doc(hidden)]
impl Rules {
    /// What a finished hand wins against the dealer's cards. Unless [`Rules::is_live`], the dealer's hand
    /// need not be complete: all that can matter then is whether it is a natural.
    #[inline(always)]
    pub fn pay(&self, hand: &PlayerHand, dealer: Hand) -> Outcome {
        let dealer_natural = dealer.is_two_card_21();
        if hand.is_natural() {
            return self.pay_natural(hand, dealer);
        }
        if let Some(won) = self.won_at_once(hand) {
            return won;
        }
        if hand.surrendered && hand.double.is_none() {
            return Outcome::of_halves(if dealer_natural && !self.surrenders_early() { -2 } else { -1 });
        }
        if dealer_natural && self.hole_card == HoleCard::NoneOriginalBets {
            return Outcome::of_bets(-i8::from(hand.bet == Money::Original));
        }
        if hand.surrendered {
            // The rescue takes back the double, and gives up the bet under it.
            return Outcome::of_bets(-i8::from(hand.bet != Money::Free));
        }
        let showdown = self.showdown(hand.cards, dealer);
        let bets = select_unpredictable(showdown.is_lt(), hand.bets_at_risk(), hand.bets_to_win());
        Outcome::of_bets(showdown as i8 * bets)
    }

    /// What a hand wins whatever the dealer draws: as a bonus hand, a Charlie, or a 21 that always wins.
    #[inline(always)]
    pub fn won_at_once(&self, hand: &PlayerHand) -> Option<Outcome> {
        if self.charlie.is_none() && !self.player_21_wins && self.bonuses.is_empty() {
            return None;
        }
        self.variant_win(*hand)
    }

    /// Whether the dealer has to draw out for this finished hand to be paid.
    #[inline(always)]
    pub fn is_live(&self, hand: &PlayerHand) -> bool {
        match hand.is_natural() {
            true => self.natural_pushes_21,
            false => !hand.surrendered & !hand.cards.is_bust() && self.won_at_once(hand).is_none(),
        }
    }

    /// Whether a dealer's natural would change what this finished hand pays, which is not live.
    pub fn awaits_natural(&self, hand: &PlayerHand) -> bool {
        self.pay(hand, Hand::NATURAL) != self.pay(hand, Hand::of(&[Card::TEN; 2]))
    }

    /// Whether nothing but its total and its number of cards can change what this hand goes on to pay.
    pub fn pays_by_total_and_length(&self, hand: &PlayerHand) -> bool {
        hand.suit().is_none() && !self.bonuses.iter().any(|bonus| bonus.may_need_ranks(hand.cards))
    }

    /// Whether any hand is paid in hundredths of a bet.
    pub fn pays_bonuses(&self) -> bool {
        self.suited_blackjack_pays.is_some() || !self.bonuses.is_empty()
    }

    /// Whether it could yet pay this hand that all its cards are of `suit`.
    pub(crate) fn suit_may_earn(&self, hand: &PlayerHand, suit: Suit) -> bool {
        let as_natural =
            self.suited_blackjack_pays.is_some() && !hand.from_split && Hand::NATURAL.holds(hand.cards);
        as_natural
            || (self.may_earn_bonus(hand)
                && self.bonuses.iter().any(|bonus| bonus.may_need(hand.cards, suit)))
    }

    fn may_earn_bonus(&self, hand: &PlayerHand) -> bool {
        hand.double.is_none() && (self.bonus_after_split || !hand.from_split)
    }

    #[inline(never)]
    fn variant_win(&self, hand: PlayerHand) -> Option<Outcome> {
        if hand.cards.is_bust() || hand.is_natural() {
            return None;
        }
        let fitting = self.bonuses.iter().filter(|bonus| bonus.fits(hand.cards, hand.suit()));
        let bonus = fitting.map(|bonus| bonus.pays).max().filter(|_| self.may_earn_bonus(&hand));
        let wins = self.charlie.is_some_and(|cards| hand.cards.len() >= cards.into())
            || (self.player_21_wins && hand.cards.total() == 21);
        bonus.map(Outcome::of_bonus).or(wins.then(|| Outcome::of_bets(hand.bets_to_win())))
    }

    #[inline(always)]
    fn pay_natural(&self, hand: &PlayerHand, dealer: Hand) -> Outcome {
        let pushes = match dealer.is_two_card_21() {
            true => !self.natural_beats_natural,
            false => self.natural_pushes_21 && dealer.total() == 21,
        };
        match self.suited_blackjack_pays.filter(|_| hand.suit().is_some()) {
            _ if pushes => Outcome::default(),
            Some(pays) => Outcome::of_bonus(pays),
            None => Outcome { naturals: 1, ..Outcome::default() },
        }
    }

    /// A bust hand loses even to a bust dealer, and a dealer's natural ranks above 21.
    #[inline(always)]
    fn showdown(&self, cards: Hand, dealer: Hand) -> Ordering {
        if self.dealer_22_pushes && dealer.hard_total() == 22 && !cards.is_bust() {
            return Ordering::Equal;
        }
        let natural = u8::from(dealer.is_two_card_21() & !self.dealer_natural_is_21);
        let players = select_unpredictable(cards.is_bust(), 0, cards.total());
        players.cmp(&select_unpredictable(dealer.is_bust(), 1, dealer.total() + natural))
    }
}
