//! `history`. Its rows are passed on as they are played, so it has no result to save.

use std::io::Write;
use std::path::Path;

use super::config::Unused;
use super::{ConfigRequest, Work};
use cutcard_blackjack::Plan;
use cutcard_blackjack::history::{self, Columns, Csv};
use cutcard_input::Result;
use cutcard_report::{Origin, OutFile};

/// A row for each of the player's hands in the rounds of a run.
pub struct History(pub ConfigRequest);

impl History {
    /// Writes it as CSV.
    pub fn write(self, out: &mut dyn Write, work: &Work) -> Result<()> {
        write(&laid_out(self.plan(work)?, work)?, out)
    }

    /// Writes it as a CSV file, which has no room for a mark of Cutcard's. So only `force` replaces one.
    pub fn save(self, path: &Path, work: &Work) -> Result<()> {
        let plan = self.plan(work)?;
        let file = OutFile::claim(path, work.saving.force, |_| Origin::Other)?;
        let history = laid_out(plan, work)?;
        file.write_with(|out| write(&history, out))
    }

    /// Gathers it in memory. The plan says which cell is which.
    pub fn columns(self, work: &Work) -> Result<(Plan, Columns)> {
        let plan = self.plan(work)?;
        let (mut columns, history) = (Columns::new(&plan)?, laid_out(plan, work)?);
        history.play(&mut columns)?;
        Ok((history.plan, columns))
    }

    fn plan(self, work: &Work) -> Result<Plan> {
        self.0.plan(work, &Unused { command: "history", keys: &[&["bankroll."]] })
    }
}

/// Seating the players may find more to warn of than the plan did.
fn laid_out(mut plan: Plan, work: &Work) -> Result<history::History> {
    plan.warnings.clear();
    let history = history::History::new(plan)?;
    work.warn_all(&history.plan.warnings);
    Ok(history)
}

fn write(history: &history::History, out: &mut dyn Write) -> Result<()> {
    let mut csv = Csv::new(&history.plan, out);
    history.play(&mut csv)?;
    csv.flush()
}
