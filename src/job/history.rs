//! `history`. Its rows are passed on as they are played, so it has no result to save.

use std::io::Write;
use std::path::Path;

use super::config::Unused;
use super::{ConfigRequest, Work};
use cutcard_blackjack::Plan;
use cutcard_blackjack::history::{self, Columns};
use cutcard_input::Result;
use cutcard_report::{Origin, OutFile};

/// A row for each of the player's hands in the rounds of a run.
pub struct History(pub ConfigRequest);

impl History {
    /// Writes it as CSV.
    pub fn write(self, out: &mut dyn Write, work: &Work) -> Result<()> {
        laid_out(self.plan(work)?, work)?.write_csv(out)
    }

    /// Writes it as a CSV file, which has no room for a mark of Cutcard's. So only `force` replaces one.
    pub fn save(self, path: &Path, work: &Work) -> Result<()> {
        let plan = self.plan(work)?;
        let file = OutFile::claim(path, work.saving.force, |_| Origin::Other)?;
        let history = laid_out(plan, work)?;
        file.write_with(|out| history.write_csv(out))
    }

    /// Gathers it in memory. The plan says which cell is which.
    pub fn columns(self, work: &Work) -> Result<(Plan, Columns)> {
        let plan = self.plan(work)?;
        history::History::check_fits_memory(&plan)?;
        let history = laid_out(plan, work)?;
        history.columns().map(|columns| (history.plan, columns))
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
