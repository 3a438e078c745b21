//! `cutcard study`.

use std::path::PathBuf;

use super::config::{ConfigArgs, SweepArgs};
use super::run::PlayArgs;
use crate::job::{ConfigRequest, PlayStudy, PlayedStudy, SavedResult, StudyFrom};
use cutcard_input::Result;

/// Rank a counter's games and counts in money, each with its best ramp, and print a card
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  cutcard study --set money.minimum=15 --set money.bankroll=20000 --rounds 1M --out mine\n  \
                        cutcard study --from mine --over rules.penetration=0.7:0.85:0.05"
)]
pub(super) struct Args {
    #[command(flatten)]
    config: ConfigArgs,
    #[command(flatten)]
    sweep: SweepArgs,
    /// Answer from a saved study, playing no rounds: change `money.` keys, `rules.penetration` or `strategy.bet.ramp`
    #[arg(long, value_name = "RESULT", conflicts_with_all = ["config", "shard", "resume", "kernel"])]
    from: Option<PathBuf>,
    #[command(flatten)]
    play: PlayArgs,
}

pub(super) fn run(Args { config, sweep, from, play }: Args) -> Result<()> {
    let config = ConfigRequest { over: sweep.axes()?, ..config.request()? };
    let (job, PlayArgs { kernel, shard, resume, output }) = (play.job(), play);
    let running = match from {
        Some(path) => {
            job.start(StudyFrom { study: PlayedStudy::Saved(SavedResult::Path(path)), changes: config })
        }
        None => job.start(PlayStudy { config, kernel, shard, resume }),
    };
    output.deliver_with(running?, |_| Ok(String::new()))
}
