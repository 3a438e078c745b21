//! `history`: a row for each of the player's hands in the rounds of a run.

use std::io::Write;

pub use cutcard_history::Columns;
use cutcard_history::{COLUMNS, CsvRows, NumberedShoe, ShoeHistory};
use cutcard_input::{Error, ErrorKind, Result};
use cutcard_report::Records;
use cutcard_sim::{Block, Kernel, LANES};
use cutcard_strategy::explain;

use crate::simulation::Simulation;
use crate::{Plan, PlanCell};

const BUFFER_BYTES: usize = 1 << 16;
/// About 8 GB, once they are in a data frame.
const MOST_ROUNDS_IN_MEMORY: u64 = 50_000_000;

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

    pub fn check_fits_memory(plan: &Plan) -> Result<()> {
        if plan.cells.iter().map(|cell| cell.game.rounds).fold(0, u64::saturating_add)
            <= MOST_ROUNDS_IN_MEMORY
        {
            return Ok(());
        }
        Err(Error::input("a history in memory is limited to 50 million rounds")
            .remedy("ask for fewer rounds, or write them to a file with the command `cutcard history`"))
    }

    /// Writes it as it is played.
    pub fn write_csv(&self, out: &mut dyn Write) -> Result<()> {
        let mut write = |buffer: &mut Vec<u8>| {
            let written = out.write_all(buffer).and_then(|()| out.flush());
            buffer.clear();
            written.map_err(|cause| Error::new(ErrorKind::Io, format!("cannot write the history: {cause}")))
        };
        let (axes, mut rows) = (&self.plan.axes, CsvRows::default());
        let headings = ["strategy"]
            .into_iter()
            .chain(axes.iter().map(String::as_str))
            .chain(COLUMNS.map(|(name, _)| name));
        rows.buffer = Records::new(headings).render().into();
        for (cell, shoes) in self.begin() {
            let values = axes.iter().map(|axis| cell.parameters.get(axis).cloned().unwrap_or_default());
            let labels: Vec<_> = [cell.strategy.name.as_str().into()].into_iter().chain(values).collect();
            rows.begin(Records::line(&labels), cell.strategy.count.is_some());
            play(cell, shoes, |shoe| {
                rows.add(shoe);
                if rows.buffer.len() >= BUFFER_BYTES { write(&mut rows.buffer) } else { Ok(()) }
            })?;
        }
        write(&mut rows.buffer)
    }

    pub fn columns(&self) -> Result<Columns> {
        let mut columns = Columns::default();
        for (cell, shoes) in self.begin() {
            columns.begin();
            play(cell, shoes, |shoe| {
                columns.add(shoe);
                Ok(())
            })?;
        }
        Ok(columns)
    }

    /// Starts the progress, and gives each cell with its number of shoes.
    fn begin(&self) -> impl Iterator<Item = (&PlanCell, u64)> {
        cutcard_job::begin_stage("shoes", self.shoes.iter().fold(0, |sum, &shoes| shoes.saturating_add(sum)));
        self.plan.cells.iter().zip(self.shoes.iter().copied())
    }
}

fn play(cell: &PlanCell, shoes: u64, mut add: impl FnMut(NumberedShoe<'_>) -> Result<()>) -> Result<()> {
    let player = cell.strategy.player(&cell.game.rules)?;
    let (mut history, mut block) = (ShoeHistory::new(&player), Block::new(player.rules.full_shoe()));
    let mut first_round = 1;
    for first in (0..shoes).step_by(LANES) {
        block.shuffle(cell.game.seed, first / LANES as u64);
        let numbers = first..shoes.min(first + LANES as u64);
        for (lane, number) in numbers.clone().enumerate() {
            history.play(&mut block, lane).map_err(explain)?;
            add(NumberedShoe { number, first_round, history: &history })?;
            first_round += u64::from(history.rounds);
        }
        cutcard_job::step(numbers.end - first);
    }
    Ok(())
}
