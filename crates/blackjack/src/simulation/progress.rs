//! How far a simulation has come, and taking it further.

use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Group, Shard, Simulation, TripJob};
use cutcard_game::Shuffle;
use cutcard_input::Result;
use cutcard_sim::{Entrant, Tally, TimeSlice, TripTally, Trips};
use cutcard_strategy::explain;

/// How long the workers play between reports. A stop loses at most this much work.
const WAVE: Duration = Duration::from_millis(200);
/// The first is shorter, so that whoever watches gets an estimate at once.
const FIRST_WAVE: Duration = Duration::from_millis(30);
/// How many jobs each thread takes turns at in one wave. More are started while its time lasts.
const JOBS_PER_THREAD: usize = 8;

/// All that a run needs to go on from where it is. This is a stored format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub(super) groups: Vec<GroupProgress>,
    pub(super) trips: Vec<TripTally>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct GroupProgress {
    pub next_shoe: u64,
    /// The first strategy's rounds in the pilot's shoes, once those are played.
    pub pilot_rounds: Option<u64>,
    /// In a shard, the shoes of the whole run. Its tallies start afresh when that is known.
    pub shard_total: Option<u64>,
    pub tallies: Vec<Tally>,
}

enum Job<'a> {
    Shoes(&'a Group, &'a mut GroupProgress),
    Trips(&'a TripJob, &'a mut TripTally),
}

impl Progress {
    /// The rounds of the first result.
    pub fn first_rounds(&self) -> u64 {
        self.groups[0].tallies[0].rounds()
    }

    /// The rounds that every different player has watched, together.
    pub fn rounds(&self) -> u64 {
        self.groups.iter().flat_map(|group| &group.tallies).map(Tally::rounds).fold(0, u64::saturating_add)
    }

    /// The rounds and trips together, which only grow as one run goes on.
    pub fn work(&self) -> u64 {
        self.trips.iter().map(|trips| trips.end.count()).fold(self.rounds(), u64::saturating_add)
    }
}

impl Simulation {
    pub fn start(&self) -> Progress {
        let groups = self.groups.iter().map(|group| {
            let tallies = vec![Tally::default(); group.contest.entrants.len()];
            let mut progress = GroupProgress { next_shoe: 0, pilot_rounds: None, shard_total: None, tallies };
            group.note_milestones(&mut progress, self.shard);
            progress
        });
        let trips = self.trip_jobs.iter().map(|trip_job| TripTally::new(&trip_job.bankroll));
        Progress { groups: groups.collect(), trips: trips.collect() }
    }

    pub fn is_done(&self, progress: &Progress) -> bool {
        self.groups
            .iter()
            .zip(&progress.groups)
            .all(|(group, own)| group.next_shoes(own, self.shard).is_empty())
            && self
                .trip_jobs
                .iter()
                .zip(&progress.trips)
                .all(|(trip_job, own)| self.next_trips(trip_job, own).is_empty())
    }

    /// How many shoes the whole run plays for each cell. Only as many are played as it takes to know that.
    pub(crate) fn shoes_of_cells(&self) -> Result<Vec<u64>> {
        let (mut progress, job) = (self.start(), cutcard_job::Control::current());
        for (group, own) in self.groups.iter().zip(&mut progress.groups) {
            let is_known =
                |own: &GroupProgress| group.game.precision.is_none() && group.total_shoes(own).is_some();
            while !is_known(own) && !group.next_shoes(own, None).is_empty() {
                cutcard_job::stop_if_cancelled();
                let until = Some(Instant::now() + WAVE / 20);
                group.advance(
                    own,
                    None,
                    TimeSlice { workers: rayon::current_num_threads(), until, stop: job.stop_flag() },
                )?;
            }
            own.next_shoe = group.next_shoes(own, None).end;
            group.contest.entrants.iter().for_each(Entrant::rest);
        }
        Ok(self.places.iter().map(|place| progress.groups[place.group].next_shoe).collect())
    }

    /// The rounds played and the rounds planned, trips included, for a progress bar.
    pub(super) fn course(&self, progress: &Progress) -> (u64, u64) {
        let length = |total: u64| Shard::part(self.shard, total).count() as u64;
        let shoes = self.groups.iter().zip(&progress.groups).map(|(group, own)| {
            let (players, played) = (own.tallies.len() as u64, own.tallies[0].rounds());
            let planned = group.expected_rounds(own).min(length(group.game.rounds)).max(played);
            (played.saturating_mul(players), planned.saturating_mul(players))
        });
        let trips = self.trip_jobs.iter().zip(&progress.trips).map(|(TripJob { bankroll, .. }, own)| {
            (own.end.count() * bankroll.rounds, length(bankroll.trips) * bankroll.rounds)
        });
        shoes.chain(trips).fold((0, 0), |sum, own| (own.0.saturating_add(sum.0), own.1.saturating_add(sum.1)))
    }

    /// Plays for a moment on the current thread pool. Once `stop` is set it returns at once.
    pub(super) fn advance(&self, progress: &mut Progress, stop: &AtomicBool) -> Result<()> {
        let (threads, wave) =
            (rayon::current_num_threads(), if progress.work() == 0 { FIRST_WAVE } else { WAVE });
        let shoes = self.groups.iter().zip(&mut progress.groups);
        let shoes = shoes.filter(|(group, own)| !group.next_shoes(own, self.shard).is_empty());
        let trips = self.trip_jobs.iter().zip(&mut progress.trips);
        let trips = trips.filter(|(trip_job, own)| !self.next_trips(trip_job, own).is_empty());
        let jobs = shoes
            .map(|(group, own)| Job::Shoes(group, own))
            .chain(trips.map(|(trip_job, own)| Job::Trips(trip_job, own)));
        let jobs: Vec<Job<'_>> = jobs.collect();
        let (at_least, end) = (jobs.len().min(JOBS_PER_THREAD * threads), Instant::now() + wave);
        // Every job may use every thread that is idle, so that none waits on a slow neighbour.
        let turn = wave / at_least.div_ceil(threads).max(1) as u32;
        let due =
            jobs.into_iter().enumerate().take_while(|(index, _)| *index < at_least || Instant::now() < end);
        due.par_bridge().try_for_each(|(_, job)| {
            let time = TimeSlice { workers: threads, until: Some(Instant::now() + turn), stop };
            match job {
                Job::Shoes(group, own) => group.advance(own, self.shard, time),
                Job::Trips(trip_job, own) => {
                    let played =
                        self.trips(trip_job).play(self.next_trips(trip_job, own), time).map_err(explain)?;
                    played.iter().for_each(|(_, more)| own.merge(more));
                    Ok(())
                }
            }
        })
    }

    fn next_trips(&self, trip_job: &TripJob, tally: &TripTally) -> Range<u64> {
        let part = Shard::part(self.shard, trip_job.bankroll.trips);
        part.start + tally.end.count()..part.end
    }

    fn trips(&self, trip_job: &TripJob) -> Trips<'_> {
        let (contest, TripJob { progression, bankroll, edges, .. }) =
            (&self.groups[trip_job.group].contest, *trip_job);
        Trips { contest, entrant: &contest.entrants[trip_job.entrant], progression, bankroll, edges }
    }
}

impl Group {
    fn advance(&self, progress: &mut GroupProgress, shard: Option<Shard>, time: TimeSlice<'_>) -> Result<()> {
        loop {
            let shoes = self.next_shoes(progress, shard);
            if shoes.is_empty() {
                self.contest.entrants.iter().for_each(Entrant::rest);
                return Ok(());
            }
            let Some((next_shoe, tallies)) = self.contest.play(shoes, time).map_err(explain)? else {
                return Ok(());
            };
            progress.next_shoe = next_shoe;
            progress.tallies.iter_mut().zip(&tallies).for_each(|(own, more)| own.merge(more));
            self.note_milestones(progress, shard);
            if time.is_over() && !self.next_shoes(progress, shard).is_empty() {
                return Ok(());
            }
        }
    }

    /// Keeps what the pilot found, and sends a shard to its own part once the whole is known.
    fn note_milestones(&self, progress: &mut GroupProgress, shard: Option<Shard>) {
        if progress.shard_total.is_some() {
            return;
        }
        if self.game.rules.shuffle == Shuffle::CutCard && progress.next_shoe == self.pilot_shoes() {
            progress.pilot_rounds = Some(progress.tallies[0].rounds());
        }
        if let Some(total) = self.total_shoes(progress).filter(|_| shard.is_some()) {
            (progress.shard_total, progress.next_shoe) = (Some(total), Shard::part(shard, total).start);
            progress.tallies.fill(Tally::default());
        }
    }
}
