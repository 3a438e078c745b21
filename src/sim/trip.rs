//! Trips: a bankroll played from a fresh shoe until it is lost, reaches its goal or time is up.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::deck::Deck;
use super::live_shoe::Cut;
use super::{Bankroll, Seated, Shift, stopped};
use crate::cards::Stream;
use crate::error::Result;
use crate::game::{CardSource, MAX_SEATS, Seat};
use crate::stats::Spread;
use crate::strategy::{Player, Progression, UNIT};

/// The places along a trip at which the bankroll is recorded.
const STOPS: u64 = 20;
/// The limit of a table that names none, in units. It keeps every amount far inside its integer.
const HOUSE_LIMIT: f64 = 1e9;

/// A player's edge as a straight line in the count, and the variance of a round, for Kelly bets.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Edges {
    pub at_zero: f64,
    pub per_count: f64,
    pub variance: f64,
}

pub(crate) struct Trips<'a> {
    pub seed: u64,
    pub player: &'a Player,
    pub progression: Option<Progression>,
    pub bankroll: Bankroll,
    pub edges: Edges,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct TripTally {
    pub goals: u64,
    pub max_drawdown: Spread,
    /// Holds one number for each ruined trip.
    pub rounds_to_ruin: Spread,
    pub end: Spread,
    /// The bankroll at each of [`Trips::stops`].
    pub course: Vec<Spread>,
}

impl TripTally {
    pub fn new(bankroll: &Bankroll) -> Self {
        let course = vec![Spread::new(2); Trips::stops(bankroll).count()];
        Self {
            goals: 0,
            max_drawdown: Spread::new(4),
            rounds_to_ruin: Spread::new(3),
            end: Spread::new(4),
            course,
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.goals += other.goals;
        self.max_drawdown.merge(&other.max_drawdown);
        self.rounds_to_ruin.merge(&other.rounds_to_ruin);
        self.end.merge(&other.end);
        self.course.iter_mut().zip(&other.course).for_each(|(own, more)| own.merge(more));
    }
}

impl Trips<'_> {
    /// The rounds after which the bankroll is recorded; the last is the trip's end.
    pub fn stops(bankroll: &Bankroll) -> impl Iterator<Item = u64> + use<> {
        let (rounds, stops) = (bankroll.rounds, STOPS.min(bankroll.rounds));
        (1..=stops).map(move |stop| rounds * stop / stops)
    }

    /// Plays the first of `trips`, as many as the shift allows. Returns the number of the next trip
    /// and their tally, unless it was stopped.
    pub fn play(&self, trips: Range<u64>, shift: Shift<'_>) -> Result<Option<(u64, TripTally)>> {
        let chunk = if self.player.is_slow { 1 } else { (1u64 << 14).div_ceil(self.bankroll.rounds) };
        let work = |chunks: &mut dyn Iterator<Item = Range<u64>>| {
            let (mut tally, casino) = (TripTally::new(&self.bankroll), Casino::new(self));
            for trip in chunks.flatten() {
                casino.play_trip(trip, &mut tally, shift)?;
            }
            Ok(tally)
        };
        shift.share(trips, chunk, work, |mut tally, more| {
            tally.merge(&more);
            tally
        })
    }
}

/// What every trip shares. Money is in ticks, which make every bet and payout whole.
struct Casino<'a> {
    trips: &'a Trips<'a>,
    cut: Cut,
    /// The ticks in a unit, and in the hundredth of one that bets are sized in.
    unit: i64,
    hundredth: i64,
    /// For each count as a byte, the ramp's bet.
    ramp: [u32; 256],
    max_bet: u64,
}

/// Where a trip stands.
struct Purse {
    money: i128,
    peak: i128,
    drawdown: i128,
    /// The step of the progression.
    step: u32,
}

impl<'a> Casino<'a> {
    fn new(trips: &'a Trips<'a>) -> Self {
        let rules = &trips.player.rules;
        let hundredth = rules.blackjack_pays.ticks_per_bet();
        Self {
            trips,
            cut: Cut::new(rules),
            unit: hundredth * i64::from(UNIT),
            hundredth,
            ramp: std::array::from_fn(|count| trips.player.bet.ramp.at(count as i8)),
            max_bet: (trips.bankroll.max_bet.unwrap_or(HOUSE_LIMIT) * f64::from(UNIT)).round() as u64,
        }
    }

    fn ticks(&self, units: f64) -> i128 {
        (units * self.unit as f64).round() as i128
    }

    fn units(&self, ticks: i128) -> f64 {
        ticks as f64 / self.unit as f64
    }

    fn play_trip(&self, number: u64, tally: &mut TripTally, shift: Shift<'_>) -> Result<()> {
        let Trips { seed, bankroll, player, .. } = self.trips;
        let (start, goal) =
            (self.ticks(bankroll.start), bankroll.goal.map_or(i128::MAX, |goal| self.ticks(goal)));
        let mut purse = Purse { money: start, peak: start, drawdown: 0, step: 0 };
        let mut deck = Deck::new(&player.rules.full_shoe(), Stream::new(*seed, "trip", number));
        let (mut shoe, mut seats) = (deck.shuffled(self.cut), [Seat::default(); MAX_SEATS]);
        let mut played = 0;
        for (stop, course) in Trips::stops(bankroll).zip(&mut tally.course) {
            while played < stop && (self.unit.into()..goal).contains(&purse.money) && !shift.is_stopped() {
                if !shoe.start_round() {
                    shoe = deck.shuffled(self.cut);
                    shoe.start_round();
                }
                self.play_round(&mut purse, &mut shoe, &mut seats)?;
                played += 1;
            }
            course.record(self.units(purse.money));
        }
        tally.goals += u64::from(purse.money >= goal);
        tally.end.record(self.units(purse.money));
        tally.max_drawdown.record(self.units(purse.drawdown));
        if purse.money < self.unit.into() {
            tally.rounds_to_ruin.record(played as f64);
        }
        Ok(())
    }

    #[inline]
    fn play_round(
        &self,
        purse: &mut Purse,
        shoe: &mut impl CardSource,
        seats: &mut [Seat; MAX_SEATS],
    ) -> Result<()> {
        let player = self.trips.player;
        let (bet, spots, spare) =
            self.afford(self.wanted_bet(purse, player.count(shoe.unseen())), purse.money);
        let outcome =
            Seated::new(player, bet > 0).with_spare(spare).play(shoe, seats, spots).map_err(stopped)?;
        let won = i128::from(bet) * i128::from(outcome.ticks(player.rules.blackjack_pays));
        purse.money += won;
        purse.peak = purse.peak.max(purse.money);
        purse.drawdown = purse.drawdown.max(purse.peak - purse.money);
        if let Some(progression) = self.trips.progression {
            purse.step = progression.next_step(purse.step, won.cmp(&0));
        }
        Ok(())
    }

    /// The bet on each spot, in hundredths of a unit, if money were no object.
    #[inline]
    fn wanted_bet(&self, purse: &Purse, count: i8) -> u64 {
        let ramp = u64::from(self.ramp[usize::from(count as u8)]);
        let wanted = match self.trips.progression {
            Some(Progression::Kelly { fraction }) if ramp > 0 => {
                let Edges { at_zero, per_count, variance } = self.trips.edges;
                let share = f64::from(fraction) / 100.0 * (at_zero + per_count * f64::from(count)) / variance;
                ((share * self.units(purse.money)) as u64).saturating_mul(UNIT.into()).max(ramp)
            }
            Some(progression) => ramp.saturating_mul(progression.multiple(purse.step)),
            None => ramp,
        };
        wanted.min(self.max_bet)
    }

    /// The bet and the spots that `money` covers, and the half bets that it leaves. A bet shrinks to the
    /// whole units left, and spots are given up only when there is not a unit for each.
    #[inline]
    fn afford(&self, wanted: u64, money: i128) -> (u64, u8, u32) {
        /// More half bets than four doubled hands and their insurance take.
        const PLENTY: u32 = 20;
        let spots = self.trips.player.bet.spots;
        let half = |bet: u64| i128::from(bet) * i128::from(self.hundredth / 2);
        if money >= half(wanted) * i128::from(PLENTY * u32::from(spots)) {
            return (wanted, spots, u32::MAX);
        }
        let whole_units = (money / i128::from(self.unit)) as u64;
        let (bet, spots) = match money >= 2 * half(wanted) * i128::from(spots) {
            true => (wanted, spots),
            false => {
                let spots = whole_units.min(spots.into());
                ((whole_units / spots * u64::from(UNIT)).min(wanted), spots as u8)
            }
        };
        (bet, spots, (money / half(bet)) as u32 - 2 * u32::from(spots))
    }
}
