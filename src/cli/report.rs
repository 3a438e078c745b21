//! `cutcard report`.

use std::path::PathBuf;

use super::output::Output;
use crate::job::{Report, SavedResult};
use cutcard_input::Result;

/// Render a saved result again, without simulating
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cutcard report my-run --format markdown")]
pub(super) struct Args {
    /// A result.json, or its folder. With text output, a result.json's own report is written anew
    result: PathBuf,
    #[command(flatten)]
    output: Output,
}

pub(super) fn run(args: Args) -> Result<()> {
    args.output.deliver(args.request()?)
}

impl Args {
    pub fn request(&self) -> Result<Report> {
        Ok(Report(SavedResult::Path(self.result.clone())))
    }
}
