//! Trips: a bankroll played from a fresh shoe until it is lost, reaches its goal or time is up.
//!
//! A party of 64 trips goes through blocks of shoes together, a lane each. While a purse covers anything
//! that a round can ask, money does not change the play, so the kernel's outcomes serve. From the first
//! round where it might not, the rest of that shoe is played on the reference engine.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::block::{Block, LANES, blocks, each_lane};
use super::kernel::{self, Round, Scratch, Sink};
use super::live_shoe::{Cut, LiveShoe};
use super::purse::{Bettor, Purse, Stake};
use super::sheet::outcome_of;
use super::{Bankroll, Contest, Edges, Entrant, Seated, Shift, stopped};
use crate::Spread;
use cutcard_game::{CardSource, MAX_SEATS, Outcome, Seat};
use cutcard_input::Result;
use cutcard_stats::Stream;
use cutcard_strategy::{Player, Progression};

/// The places along a trip at which the bankroll is recorded.
const STOPS: u64 = 20;
/// About how many rounds make a chunk of work.
const CHUNK_ROUNDS: u64 = 1 << 15;

pub struct Trips<'a> {
    pub contest: &'a Contest,
    pub entrant: &'a Entrant,
    pub progression: Option<Progression>,
    pub bankroll: Bankroll,
    pub edges: Edges,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TripTally {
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
        let course = vec![Spread::starting_at(bankroll.start, 3); Trips::stops(bankroll).count()];
        Self {
            goals: 0,
            max_drawdown: Spread::new(4),
            rounds_to_ruin: Spread::new(3),
            end: Spread::starting_at(bankroll.start, 4),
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
        let whole_parties = CHUNK_ROUNDS.div_ceil(self.bankroll.rounds).next_multiple_of(LANES as u64);
        let chunk = if self.entrant.player.is_slow { 1 } else { whole_parties };
        let work = |chunks: &mut dyn Iterator<Item = Range<u64>>| {
            let mut casino = Casino::new(self);
            let (mut block, mut scratch) = (self.contest.block(), Scratch::default());
            for (party, lanes) in chunks.flat_map(blocks) {
                self.play_party((party, lanes), &mut casino, (&mut block, &mut scratch), shift)?;
            }
            Ok(casino.tally)
        };
        shift.share(trips, chunk, work, |mut tally, more| {
            tally.merge(&more);
            tally
        })
    }

    fn play_party(
        &self,
        (party, mut lanes): (u64, u64),
        casino: &mut Casino<'_>,
        (block, scratch): (&mut Block, &mut Scratch),
        shift: Shift<'_>,
    ) -> Result<()> {
        let seed = Stream::new(self.contest.seed, "trips", party).bits();
        let mut trips =
            [Trip { purse: Purse::new(casino.bettor.ticks(self.bankroll.start)), played: 0, stops: 0 };
                LANES];
        let mut rounds: [Vec<Round>; LANES] = std::array::from_fn(|_| Vec::new());
        let mut number = 0;
        while lanes != 0 && !shift.is_stopped() {
            block.shuffle(seed, number);
            number += 1;
            let left = match self.contest.program(self.entrant) {
                Some(program) => {
                    kernel::play_block(program, block, lanes, scratch, Sink::Rounds(&mut rounds))
                }
                None => lanes,
            };
            for lane in each_lane(lanes) {
                let (trip, is_left) = (&mut trips[lane], left >> lane & 1 == 1);
                if let Some(taken) = if is_left { Some(0) } else { casino.take_rounds(trip, &rounds[lane]) } {
                    casino.play_shoe(trip, LiveShoe::new(block, lane, casino.cut), taken)?;
                }
                if casino.is_over(trip) {
                    casino.record(trip);
                    lanes ^= 1 << lane;
                }
            }
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
struct Trip {
    purse: Purse,
    played: u64,
    /// The stops that it has passed.
    stops: usize,
}

/// What the trips of one worker share.
struct Casino<'a> {
    player: &'a Player,
    bettor: Bettor,
    cut: Cut,
    goal: i128,
    stops: Vec<u64>,
    tally: TripTally,
}

impl<'a> Casino<'a> {
    fn new(trips: &Trips<'a>) -> Self {
        let (player, bankroll) = (&trips.entrant.player, &trips.bankroll);
        let bettor = Bettor::new(player, bankroll, trips.progression, trips.edges);
        Self {
            player,
            cut: Cut::new(&player.rules),
            goal: bankroll.goal.map_or(i128::MAX, |goal| bettor.ticks(goal)),
            bettor,
            stops: Trips::stops(bankroll).collect(),
            tally: TripTally::new(bankroll),
        }
    }

    #[inline(always)]
    fn is_over(&self, trip: &Trip) -> bool {
        trip.stops == self.stops.len() || !(self.bettor.unit..self.goal).contains(&trip.purse.money)
    }

    /// Takes a shoe's rounds as the kernel played them. If money runs short, returns how many it took.
    fn take_rounds(&mut self, trip: &mut Trip, rounds: &[Round]) -> Option<usize> {
        for (taken, round) in rounds.iter().enumerate() {
            if self.is_over(trip) {
                break;
            }
            let stake = self.bettor.stake(&trip.purse, round.count);
            if stake.spare.is_some() {
                return Some(taken);
            }
            self.settle(trip, stake, outcome_of(round.code));
        }
        None
    }

    /// Plays a shoe on the reference engine. Its first `taken` rounds are already settled.
    fn play_shoe(&mut self, trip: &mut Trip, mut shoe: LiveShoe<'_>, mut taken: usize) -> Result<()> {
        let (player, mut seats) = (self.player, [Seat::default(); MAX_SEATS]);
        while !self.is_over(trip) && shoe.start_round() {
            let stake = self.bettor.stake(&trip.purse, player.count(shoe.unseen()));
            let seated = Seated::new(player, stake.bet > 0).with_spare(stake.spare.filter(|_| taken == 0));
            let outcome = seated.play(&mut shoe, &mut seats, stake.spots).map_err(stopped)?;
            match taken.checked_sub(1) {
                Some(fewer) => taken = fewer,
                None => self.settle(trip, stake, outcome),
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn settle(&mut self, trip: &mut Trip, stake: Stake, outcome: Outcome) {
        self.bettor.settle(&mut trip.purse, stake, outcome);
        trip.played += 1;
        if trip.played == self.stops[trip.stops] {
            self.tally.course[trip.stops].record(self.bettor.units(trip.purse.money));
            trip.stops += 1;
        }
    }

    fn record(&mut self, Trip { purse, played, stops }: &Trip) {
        let (tally, money) = (&mut self.tally, self.bettor.units(purse.money));
        tally.course[*stops..].iter_mut().chain([&mut tally.end]).for_each(|spread| spread.record(money));
        tally.max_drawdown.record(self.bettor.units(purse.drawdown));
        tally.goals += u64::from(purse.money >= self.goal);
        if purse.money < self.bettor.unit {
            tally.rounds_to_ruin.record(*played as f64);
        }
    }
}
