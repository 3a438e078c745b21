//! A plan, simulated: cells that play alike are played once, and those of one game share their shoes.

mod bankroll;
mod checkpoint;
mod compare;
mod correlation;
#[cfg(test)]
mod coverage_tests;
mod formulas;
mod layout;
mod limit;
#[cfg(test)]
mod luck_tests;
mod merge;
mod progress;
mod reach;
mod record;
mod result;
mod resume;
mod schedule;
mod side_bets;
mod summary;
#[cfg(test)]
mod tests;

pub use bankroll::{BankrollResult, Quantiles};
pub use checkpoint::Checkpoint;
pub use formulas::Formulas;
pub use limit::UnderLimit;
pub use merge::{Merged, merge};
pub use progress::Progress;
pub(crate) use record::FEW_ROUNDS;
pub use result::{CellResult, Comparison, Results};
pub use result::{CountRow, Detail, Timing};
pub use resume::Resumed;
pub use schedule::Shard;
pub(crate) use side_bets::Pooled;
pub use side_bets::{SideBetResult, TurningPoint};

use super::{GameSetup, Plan};
use cutcard_input::{Error, ErrorKind, Result};
use cutcard_job::Control;
use cutcard_sim::{Bankroll, Contest, Edges, Kernel};
use cutcard_strategy::Progression;

pub struct Simulation {
    pub plan: Plan,
    pub shard: Option<Shard>,
    groups: Vec<Group>,
    trip_jobs: Vec<TripJob>,
    /// Where each cell of the plan is played.
    places: Vec<Place>,
}

/// The players of one game, who share its shoes. Cells that play alike share one player.
struct Group {
    game: GameSetup,
    contest: Contest,
}

/// The trips of one player with one bankroll.
#[derive(Clone, Copy)]
struct TripJob {
    group: usize,
    entrant: usize,
    progression: Option<Progression>,
    bankroll: Bankroll,
    edges: Edges,
}

#[derive(Clone, Copy)]
struct Place {
    group: usize,
    entrant: usize,
    trip_job: Option<usize>,
}

impl Simulation {
    /// Plays a whole plan, with nothing saved on the way.
    pub fn run(plan: Plan, kernel: Kernel) -> Result<Results> {
        let simulation = Self::new(plan, kernel, None)?;
        Ok(simulation.results(&simulation.play()?))
    }

    /// Plays from start to end. If the job is cancelled, that is an error.
    pub fn play(&self) -> Result<Progress> {
        let mut progress = self.start();
        self.play_on(&mut progress, |_| {})?;
        self.is_done(&progress)
            .then_some(progress)
            .ok_or_else(|| Error::new(ErrorKind::Interrupted, "interrupted"))
    }

    /// Plays until the end, or until the job is cancelled. `pause` is called a few times a second.
    pub fn play_on(&self, progress: &mut Progress, mut pause: impl FnMut(&Progress)) -> Result<()> {
        let job = Control::current();
        while !self.is_done(progress) && !job.is_cancelled() {
            self.advance(progress, job.stop_flag())?;
            let (done, planned) = self.course(progress);
            job.set_progress(cutcard_job::Progress { unit: "rounds", done, planned });
            pause(progress);
        }
        Ok(())
    }

    /// The kernel that plays, which is the reference engine if no cell can use another.
    pub fn kernel(&self) -> Kernel {
        let mut entrants = self.groups.iter().flat_map(|group| &group.contest.entrants);
        match entrants.all(|entrant| entrant.player.reads_shoe) {
            true => Kernel::Reference,
            false => self.groups[0].contest.kernel,
        }
    }

    /// A sentence for each strategy that no faster engine can play.
    pub fn engine_notes(&self) -> Vec<String> {
        let notes = self.plan.cells.iter().zip(&self.places).filter_map(|(cell, &place)| {
            let note = || {
                format!(
                    "`{}` runs on the reference engine: its policy looks at the unseen cards.",
                    cell.strategy.name
                )
            };
            self.entrant(place).player.reads_shoe.then(note)
        });
        notes.collect::<indexmap::IndexSet<_>>().into_iter().collect()
    }

    fn entrant(&self, place: Place) -> &cutcard_sim::Entrant {
        &self.groups[place.group].contest.entrants[place.entrant]
    }
}
