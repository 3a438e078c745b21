//! `cutcard side-bet`.

use std::path::PathBuf;

use super::config::{Settings, optional};
use super::output::Output;
use crate::job::SideBet;
use cutcard_blackjack::side_bet::Request;
use cutcard_input::Result;

/// Show a side bet's exact odds, and how to count it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cutcard side-bet perfect-pairs --pays 30,10,5 --set rules.decks=8")]
pub(super) struct Args {
    /// A bet's file, or a shipped one: perfect-pairs, 21+3, lucky-ladies, royal-match, lucky-lucky,
    /// match-the-dealer, over-13, under-13 or buster
    bet: PathBuf,
    /// A config file, or the name of a shipped one, for its rules [default: the usual rules]
    #[arg(long)]
    config: Option<PathBuf>,
    /// What each line pays to 1, from the top, such as 25,12,6 [default: the file's]
    #[arg(long, allow_hyphen_values = true)]
    pays: Option<String>,
    /// Cards that have left the shoe, with or without suits, such as "Qh 5 T" (repeatable)
    #[arg(long, value_name = "CARDS")]
    seen: Vec<String>,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    output: Output,
}

pub(super) fn run(args: Args) -> Result<()> {
    args.output.deliver(args.request()?)
}

impl Args {
    pub fn request(&self) -> Result<SideBet> {
        let bet =
            Request { bet: self.bet.clone(), pays: optional("pays", &self.pays), seen: self.seen.join(" ") };
        Ok(SideBet { config: self.settings.request(self.config.clone())?, bet })
    }
}
