//! A trip's money, and the bets that it allows. Money is in ticks, which make every bet and payout whole.

use super::Bankroll;
use cutcard_game::{Outcome, Payout};
use cutcard_strategy::{Player, Progression, UNIT};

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

/// What a round is played for.
#[derive(Clone, Copy)]
pub(crate) struct Stake {
    /// On each spot, in hundredths of a unit.
    pub bet: u64,
    pub spots: u8,
    /// The half bets left for doubles, splits and insurance; `None` if there are enough for anything.
    pub spare: Option<u32>,
}

/// How a player bets on every trip.
pub(crate) struct Bettor {
    /// The ticks in a unit.
    pub unit: i128,
    payout: Payout,
    /// For each count as a byte, the ramp's bet.
    ramp: [u32; 256],
    spots: u8,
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
        let payout = player.rules.blackjack_pays;
        Self {
            unit: i128::from(payout.ticks_per_bet()) * i128::from(UNIT),
            payout,
            ramp: std::array::from_fn(|count| player.bet.ramp.at(count as i8)),
            spots: player.bet.spots,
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
    /// when there is not a unit for each.
    #[inline(always)]
    pub fn stake(&self, purse: &Purse, count: i8) -> Stake {
        let (mut bet, mut spots) = (self.wanted_bet(purse, count), self.spots);
        let halves = |bet: u64, halves: u32| i128::from(bet) * i128::from(self.payout.stake * halves);
        if purse.money >= halves(bet, MOST_STAKED * u32::from(spots)) {
            return Stake { bet, spots, spare: None };
        }
        if purse.money < halves(bet, 2 * u32::from(spots)) {
            let whole_units = (purse.money / self.unit) as u64;
            spots = whole_units.min(spots.into()) as u8;
            bet = bet.min(whole_units / u64::from(spots) * u64::from(UNIT));
        }
        Stake { bet, spots, spare: Some((purse.money / halves(bet, 1)) as u32 - 2 * u32::from(spots)) }
    }

    #[inline(always)]
    pub fn settle(&self, purse: &mut Purse, stake: Stake, outcome: Outcome) {
        let won = i128::from(stake.bet) * i128::from(outcome.ticks(self.payout));
        purse.money += won;
        purse.peak = purse.peak.max(purse.money);
        purse.drawdown = purse.drawdown.max(purse.peak - purse.money);
        if let Some(progression) = self.progression {
            purse.step = progression.next_step(purse.step, won.cmp(&0));
        }
    }

    /// The bet on each spot, in hundredths of a unit, if money were no object.
    #[inline(always)]
    fn wanted_bet(&self, purse: &Purse, count: i8) -> u64 {
        let ramp = u64::from(self.ramp[usize::from(count as u8)]);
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
