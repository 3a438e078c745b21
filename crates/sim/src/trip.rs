//! Trips: a bankroll played from a fresh shoe until it is lost, reaches its goal or time is up.
//!
//! 64 trips go through blocks of shoes together, a lane each. While a purse covers anything that a round can
//! ask, money does not change the play, so a fast engine's outcomes serve. From the first round where it might
//! not, the rest of that shoe is played on the reference engine.

use std::ops::Range;

use cutcard_game::{Outcome, Round};
use cutcard_stats::Stream;
use serde::{Deserialize, Serialize};

use crate::block::{Block, LANES, blocks, each_lane};
use crate::entrant::{Engines, ShoeRoom};
use crate::kernel::{self, CodedRound, Scratch, Sink};
use crate::purse::{Bettor, Purse};
use crate::totals::outcome_of;
use crate::{
    Bankroll, Contest, Edges, Entrant, Halt, PlayedRound, PlayedShoe, Player, Progression, SeededShoe,
    Session, SideRound, Spread, TimeSlice, Wager, play_shoe,
};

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

    /// Plays the first of `trips`, as many as there is time for. Returns the number of the next trip
    /// and their tally, unless it was stopped.
    pub fn play(&self, trips: Range<u64>, time: TimeSlice<'_>) -> Result<Option<(u64, TripTally)>, Halt> {
        let whole_blocks = CHUNK_ROUNDS.div_ceil(self.bankroll.rounds).next_multiple_of(LANES as u64);
        let chunk = if self.entrant.player.reads_shoe { 1 } else { whole_blocks };
        let work = |chunks: &mut dyn Iterator<Item = Range<u64>>| {
            let mut worker = Worker {
                engines: self.entrant.engines_for_trips(self.contest.kernel)?,
                accounts: Accounts::new(self),
                block: self.contest.block(),
                scratch: Scratch::default(),
                room: ShoeRoom::new(&self.contest.rules),
            };
            for (number, lanes) in chunks.flat_map(blocks) {
                worker.play(Stream::new(self.contest.seed, "trips", number).bits(), lanes, time)?;
            }
            Ok(worker.accounts.tally)
        };
        time.share(trips, chunk, work, |mut tally, more| {
            tally.merge(&more);
            tally
        })
    }
}

struct Worker<'a> {
    engines: Engines<'a>,
    accounts: Accounts<'a>,
    block: Block,
    scratch: Scratch,
    room: ShoeRoom,
}

impl Worker<'_> {
    /// Plays a trip in each of `lanes`, on the blocks of this seed.
    fn play(&mut self, seed: u64, mut lanes: u64, time: TimeSlice<'_>) -> Result<(), Halt> {
        let mut trips = [Trip { purse: Purse::new(self.accounts.start), played: 0, stops: 0 }; LANES];
        let mut coded: [Vec<CodedRound>; LANES] = std::array::from_fn(|_| Vec::new());
        let mut number = 0;
        while lanes != 0 && !time.is_stopped() {
            self.block.shuffle(seed, number);
            number += 1;
            let unplayed = self.engines.masks.map_or(lanes, |program| {
                kernel::play_block(
                    program,
                    &mut self.block,
                    lanes,
                    &mut self.scratch,
                    Sink::Rounds(&mut coded),
                )
            });
            self.room.play_block(&self.engines, &mut self.block, unplayed);
            for lane in each_lane(lanes) {
                let trip = &mut trips[lane];
                self.play_shoe(trip, lane, Some(&coded[lane][..]).filter(|_| unplayed >> lane & 1 == 0))?;
                if self.accounts.is_over(trip) {
                    self.accounts.record(trip);
                    lanes ^= 1 << lane;
                }
            }
        }
        Ok(())
    }

    /// `coded` are the shoe's rounds, if the mask kernel has played it.
    fn play_shoe(&mut self, trip: &mut Trip, lane: usize, coded: Option<&[CodedRound]>) -> Result<(), Halt> {
        let (accounts, player) = (&mut self.accounts, self.engines.player);
        let short_after = match coded {
            Some(rounds) => accounts.take_rounds(
                trip,
                rounds.iter().map(|round| TripRound {
                    wager: player.wager(round.count, true),
                    outcome: outcome_of(round.code),
                    side_won: 0,
                }),
            ),
            None if self.engines.by_reference => Some(0),
            None => {
                let played = self.room.shoe(&self.engines, &mut self.block, lane)?;
                let rounds = (0..played.rounds.len()).map(|number| TripRound::of(player, played, number));
                let short_after = accounts.take_rounds(trip, rounds);
                if played.left && short_after.is_none() {
                    accounts.walk(trip);
                }
                short_after
            }
        };
        let Some(settled) = short_after else { return Ok(()) };
        let mut session = ShortOfMoney { accounts, trip, settled, wager: player.wager(0, true), side_won: 0 };
        play_shoe(player, &mut SeededShoe::for_player(&mut self.block, lane, player), &mut session)
    }
}

#[derive(Clone, Copy)]
struct Trip {
    purse: Purse,
    /// The rounds watched.
    played: u64,
    /// The stops that it has passed.
    stops: usize,
}

/// What a round was played for, and how it went.
#[derive(Clone, Copy)]
struct TripRound {
    wager: Wager,
    outcome: Outcome,
    /// By the side bets, in ten-thousandths of a unit.
    side_won: i64,
}

impl TripRound {
    #[inline(always)]
    fn of(player: &Player, played: &PlayedShoe, number: usize) -> Self {
        let PlayedRound { count, entered, outcome, .. } = played.rounds[number];
        let mut round = Self { wager: player.wager(count, entered), outcome, side_won: 0 };
        for (index, bet) in player.side_bets.iter().enumerate() {
            let result = played.side_bet(index)[number];
            round.wager.side += if result.stakes > 0 { bet.stake } else { 0 };
            round.side_won += result.net(bet);
        }
        round
    }
}

/// Keeps the money of one worker's trips, and tallies them.
struct Accounts<'a> {
    player: &'a Player,
    bettor: Bettor,
    start: i128,
    goal: i128,
    stops: Vec<u64>,
    tally: TripTally,
}

impl<'a> Accounts<'a> {
    fn new(trips: &Trips<'a>) -> Self {
        let (player, bankroll) = (&trips.entrant.player, &trips.bankroll);
        let bettor = Bettor::new(player, bankroll, trips.progression, trips.edges);
        Self {
            player,
            start: bettor.ticks(bankroll.start),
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

    /// Takes a shoe's rounds as they were played with money no object. If it runs short, returns how many it took.
    fn take_rounds(&mut self, trip: &mut Trip, rounds: impl Iterator<Item = TripRound>) -> Option<usize> {
        for (taken, round) in rounds.enumerate() {
            if self.is_over(trip) {
                break;
            }
            let wager = self.bettor.stake(&trip.purse, round.wager);
            if wager.spare.is_some() {
                return Some(taken);
            }
            self.settle(trip, TripRound { wager, ..round });
        }
        None
    }

    #[inline(always)]
    fn settle(&mut self, trip: &mut Trip, TripRound { wager, outcome, side_won }: TripRound) {
        self.bettor.settle(&mut trip.purse, wager, outcome, side_won);
        self.pass_round(trip);
    }

    fn walk(&mut self, trip: &mut Trip) {
        for _ in 0..self.player.bet.walk {
            if !self.is_over(trip) {
                self.pass_round(trip);
            }
        }
    }

    #[inline(always)]
    fn pass_round(&mut self, trip: &mut Trip) {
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

/// A shoe in which the money may change the play.
struct ShortOfMoney<'a, 'b> {
    accounts: &'a mut Accounts<'b>,
    trip: &'a mut Trip,
    /// The rounds at the shoe's start that are settled already, and are played again only to get past them.
    settled: usize,
    wager: Wager,
    side_won: i64,
}

impl Session for ShortOfMoney<'_, '_> {
    fn stake(&mut self, wager: Wager) -> Wager {
        self.wager =
            if self.settled > 0 { wager } else { self.accounts.bettor.stake(&self.trip.purse, wager) };
        self.wager
    }

    fn goes_on(&self) -> bool {
        !self.accounts.is_over(self.trip)
    }

    fn side_bet(&mut self, index: usize, result: SideRound, _: &[u8]) {
        self.side_won += result.net(&self.accounts.player.side_bets[index]);
    }

    fn settle<const SEATS: usize>(&mut self, played: PlayedRound, _: &Round<SEATS>) {
        let round = TripRound {
            wager: self.wager,
            outcome: played.outcome,
            side_won: std::mem::take(&mut self.side_won),
        };
        match self.settled.checked_sub(1) {
            Some(fewer) => self.settled = fewer,
            None => self.accounts.settle(self.trip, round),
        }
    }

    fn leave(&mut self) {
        self.accounts.walk(self.trip);
    }
}
