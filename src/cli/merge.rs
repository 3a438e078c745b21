//! `cutcard merge`.

use std::path::PathBuf;

use super::output::Output;
use crate::job::{Merge, SavedResult};
use cutcard_input::Result;

/// Join the shards of a run or a study into the result of the whole
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cutcard merge part-1 part-2 --out whole")]
pub(super) struct Args {
    /// Each shard's result.json, or its folder, in any order
    #[arg(required = true, value_name = "RESULT")]
    shards: Vec<PathBuf>,
    #[command(flatten)]
    output: Output,
}

pub(super) fn run(Args { shards, output }: Args) -> Result<()> {
    output.deliver(Merge(shards.into_iter().map(SavedResult::Path).collect()))
}
