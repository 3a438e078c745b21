//! `cutcard study`.

use std::path::PathBuf;

use super::config::{ConfigArgs, SweepArgs};
use super::run::PlayArgs;
use crate::job::{AnyRequest, ConfigRequest, PlayStudy, SavedResult, StudyFrom};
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

pub(super) fn run(args: Args) -> Result<()> {
    args.play.output.deliver_with(args.play.job().start(args.request()?)?, |_| Ok(String::new()))
}

impl Args {
    pub fn request(&self) -> Result<AnyRequest> {
        let config = ConfigRequest { over: self.sweep.axes()?, ..self.config.request()? };
        let PlayArgs { kernel, shard, resume, .. } = self.play;
        Ok(match self.from.clone().map(SavedResult::Path) {
            Some(study) => AnyRequest::new(StudyFrom { study, changes: config }),
            None => AnyRequest::new(PlayStudy { config, kernel, shard, resume }),
        })
    }
}
