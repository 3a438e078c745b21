//! Hand histories: a row for each of the player's hands in the rounds of a run.

mod columns;
mod csv;

use cutcard_input::Result;
use cutcard_sim::{Block, Kernel, LANES, ShoeHistory};
use cutcard_strategy::explain;

pub use self::columns::{Column, Columns};
pub use self::csv::Csv;
use crate::simulation::Simulation;
use crate::{Plan, PlanCell};

/// Where the rows go.
pub trait Rows {
    /// The shoes that follow are this cell's.
    fn begin(&mut self, cell: &PlanCell);

    fn add(&mut self, shoe: PlayedShoe<'_>) -> Result<()>;
}

pub struct PlayedShoe<'a> {
    /// Counted from 0, as `replay --shoe` does.
    pub number: u64,
    /// The number of its first round, counted from 1 over the cell's whole run.
    pub first_round: u64,
    pub history: &'a ShoeHistory<'a>,
}

/// A plan, with the shoes that `run` would play for each of its cells.
pub struct History {
    pub plan: Plan,
    shoes: Vec<u64>,
}

impl History {
    pub fn new(plan: Plan) -> Result<Self> {
        let simulation = Simulation::new(plan, Kernel::Auto, None)?;
        Ok(Self { shoes: simulation.shoes_of_cells()?, plan: simulation.plan })
    }

    /// Plays one cell after another, a shoe at a time.
    pub fn play(&self, rows: &mut impl Rows) -> Result<()> {
        cutcard_job::begin_stage("shoes", self.shoes.iter().fold(0, |sum, &shoes| shoes.saturating_add(sum)));
        for (cell, &shoes) in self.plan.cells.iter().zip(&self.shoes) {
            let player = cell.strategy.player(&cell.game.rules)?;
            let (mut history, mut block) = (ShoeHistory::new(&player), Block::new(player.rules.full_shoe()));
            let mut first_round = 1;
            rows.begin(cell);
            for first in (0..shoes).step_by(LANES) {
                block.shuffle(cell.game.seed, first / LANES as u64);
                let numbers = first..shoes.min(first + LANES as u64);
                for (lane, number) in numbers.clone().enumerate() {
                    history.play(&mut block, lane).map_err(explain)?;
                    rows.add(PlayedShoe { number, first_round, history: &history })?;
                    first_round += u64::from(history.rounds);
                }
                cutcard_job::step(numbers.end - first);
            }
        }
        Ok(())
    }
}
