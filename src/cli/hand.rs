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
    let hand = Request { cards: args.cards, up: args.up, seen: args.seen.join(" ") };
    args.output.deliver(Hand { config: args.settings.request(args.config)?, hand })
}
