//! A trip's money, and the bets that it allows. Money is in ticks, which make every bet and payout whole.

use cutcard_game::{Outcome, Payout};

use crate::{Bankroll, Player, Progression, UNIT, Wager};

/// The limit of a table that names none, in units. It keeps every amount far inside its integer.
const HOUSE_LIMIT: f64 = 1e9;
/// The half bets of four doubled hands and their insurance: the most that a spot can stake.
const MOST_STAKED: u32 = 17;

/// A player's edge as a straight line in the count, and the variance of a round, for Kelly bets.
#[derive(Clone, Copy, Debug, Default)]
pub struct Edges {
    pub at_zero: f64,
    pub per_count: f64,
    pub variance: f64,
}

#[derive(Clone, Copy)]
pub(crate) struct Purse {
    pub money: i128,
    pub drawdown: i128,
    peak: i128,
    /// The step of the progression.
    step: u32,
}

/// How a player bets on every trip.
pub(crate) struct Bettor {
    /// The ticks in a unit.
    pub unit: i128,
    payout: Payout,
    /// How many times finer the ticks are than the payout's own, so that bonuses and side bets are whole too.
    fineness: i64,
    max_bet: u64,
    progression: Option<Progression>,
    edges: Edges,
}

impl Purse {
    pub fn new(money: i128) -> Self {
        Self { money, drawdown: 0, peak: money, step: 0 }
    }
}

impl Bettor {
    pub fn new(player: &Player, bankroll: &Bankroll, progression: Option<Progression>, edges: Edges) -> Self {
        let pays_hundredths = player.rules.pays_bonuses() || !player.side_bets.is_empty();
        let (payout, fineness) = (player.rules.blackjack_pays, if pays_hundredths { 50 } else { 1 });
        Self {
            unit: i128::from(payout.ticks_per_bet() * fineness) * i128::from(UNIT),
            payout,
            fineness,
            max_bet: (bankroll.max_bet.unwrap_or(HOUSE_LIMIT) * f64::from(UNIT)).round() as u64,
            progression,
            edges,
        }
    }

    pub fn ticks(&self, units: f64) -> i128 {
        (units * self.unit as f64).round() as i128
    }

    pub fn units(&self, ticks: i128) -> f64 {
        ticks as f64 / self.unit as f64
    }

    /// A bet that the purse cannot cover shrinks to the whole units left, and spots are given up only
    /// when there is not a unit for each. Side bets are left off unless it covers them all, beside the whole bet.
    #[inline(always)]
    pub fn stake(&self, purse: &Purse, wager: Wager) -> Wager {
        let (mut bet, mut spots) = (self.wanted_bet(purse, wager), wager.spots);
        let halves = |bet: u64, halves: u32| {
            i128::from(bet) * i128::from(i64::from(self.payout.stake * halves) * self.fineness)
        };
        let after_side_bets = purse.money - halves(wager.side.into(), 2 * u32::from(spots));
        if after_side_bets >= halves(bet, MOST_STAKED * u32::from(spots)) {
            return Wager { bet, ..wager };
        }
        let covers_side_bets = after_side_bets >= halves(bet, 2 * u32::from(spots));
        let (side, money) = if covers_side_bets { (wager.side, after_side_bets) } else { (0, purse.money) };
        if money < halves(bet, 2 * u32::from(spots)) {
            let whole_units = (money / self.unit) as u64;
            spots = whole_units.min(spots.into()) as u8;
            bet = bet.min(whole_units / u64::from(spots) * u64::from(UNIT));
        }
        Wager {
            bet,
            spots,
            side,
            spare: Some((money / halves(bet, 1)) as u32 - 2 * u32::from(spots)),
            ..wager
        }
    }

    /// `side_won` is in ten-thousandths of a unit. A progression follows the main bet alone.
    #[inline(always)]
    pub fn settle(&self, purse: &mut Purse, wager: Wager, outcome: Outcome, side_won: i64) {
        let ticks = self.payout.ticks(outcome.halves.into(), outcome.naturals.into()) as i64 * self.fineness;
        let won = i128::from(wager.bet)
            * i128::from(ticks + i64::from(outcome.bonus) * i64::from(self.payout.stake));
        purse.money += won + i128::from(side_won) * i128::from(self.payout.stake);
        purse.peak = purse.peak.max(purse.money);
        purse.drawdown = purse.drawdown.max(purse.peak - purse.money);
        if let Some(progression) = self.progression {
            purse.step = progression.next_step(purse.step, won.cmp(&0));
        }
    }

    /// The bet on each spot, in hundredths of a unit, if money were no object.
    #[inline(always)]
    fn wanted_bet(&self, purse: &Purse, Wager { count, bet: ramp, .. }: Wager) -> u64 {
        let wanted = match self.progression {
            Some(Progression::Kelly { fraction }) if ramp > 0 => {
                let Edges { at_zero, per_count, variance } = self.edges;
                let share = f64::from(fraction) / 100.0 * (at_zero + per_count * f64::from(count)) / variance;
                ((share * self.units(purse.money)) as u64).saturating_mul(UNIT.into()).max(ramp)
            }
            Some(progression) => ramp.saturating_mul(progression.multiple(purse.step)),
            None => ramp,
        };
        wanted.min(self.max_bet)
    }
}
