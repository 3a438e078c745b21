//! `cutcard merge`.

use std::path::PathBuf;

use super::home::Home;
use super::output::{Output, print};
use cutcard_blackjack::simulation::merge;
use cutcard_input::Result;
use cutcard_report::{Report, Saved};

/// Join the shards of a run into the result of the whole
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
    let read = |path: &PathBuf| Ok((path.display().to_string(), Saved::read(path)?.parse()?));
    let (results, checkpoint) = output.on_threads(|| merge(shards.iter().map(read)))?;
    let home = output.out.as_deref().map(Home::for_result).transpose()?;
    if let Some(home) = home.as_ref().filter(|_| !output.force) {
        home.refuse_other(&results.config, None)?;
    }
    print(&results.render(output.format)?)?;
    home.map_or(Ok(()), |home| {
        home.keep(&checkpoint)?;
        home.save(&results)?;
        output.announce(home.path())
    })
}
