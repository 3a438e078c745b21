//! `cutcard hand`.

use std::path::PathBuf;

use super::config::Settings;
use super::output::Output;
use crate::job::Hand;
use cutcard_blackjack::hand::Request;
use cutcard_input::Result;

/// Show the exact value of each action on one hand
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cutcard hand --cards \"A 7\" --up 9 --seen \"5 5 T\"")]
pub(super) struct Args {
    /// A config file, or the name of a shipped one, for its rules [default: the usual rules]
    config: Option<PathBuf>,
    /// The player's cards, such as "A 7", A7 or 10,6; with suits, "7s 7s"
    #[arg(long)]
    cards: String,
    /// The dealer's up card
    #[arg(long, value_name = "CARD")]
    up: String,
    /// Other cards that have left the shoe (repeatable)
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
    pub fn request(&self) -> Result<Hand> {
        let hand = Request { cards: self.cards.clone(), up: self.up.clone(), seen: self.seen.join(" ") };
        Ok(Hand { config: self.settings.request(self.config.clone())?, hand })
    }
}
