//! `cutcard replay`.

use super::config::ConfigArgs;
use super::output::Output;
use crate::job::Replay;
use cutcard_blackjack::replay::Cards;
use cutcard_input::Result;

/// Tell a stacked or seeded shoe card by card
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cutcard replay --cards \"8 6 8 T 3 T 9 4\" --actions \"P D S\"")]
pub(super) struct Args {
    #[command(flatten)]
    config: ConfigArgs,
    /// The cards in dealing order: player, up card, player, hole card, then draws
    #[arg(long, required_unless_present = "shoe")]
    cards: Option<String>,
    /// A shoe of the seeded run; the first is 0
    #[arg(long, value_name = "N", conflicts_with = "cards")]
    shoe: Option<u64>,
    /// H, S, D, P or R for each decision, after I to insure [default: the strategy decides]
    #[arg(long)]
    actions: Option<String>,
    #[command(flatten)]
    output: Output,
}

pub(super) fn run(args: Args) -> Result<()> {
    args.output.deliver(args.request()?)
}

impl Args {
    pub fn request(&self) -> Result<Replay> {
        let cards = self.cards.clone().map_or(Cards::Seeded(self.shoe.unwrap_or(0)), Cards::Stacked);
        Ok(Replay { config: self.config.request()?, cards, actions: self.actions.clone() })
    }
}
