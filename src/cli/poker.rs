//! `cutcard poker`.

use std::path::PathBuf;

use super::config::{SampleArgs, assignments, axes, optional};
use super::output::Output;
use crate::job::Poker;
use cutcard_input::{Result, Source};
use cutcard_poker::Request;

/// Count poker hands exactly, or find video poker's return and best holds
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "Example:\n  cutcard poker --jokers 1 --explain\n  \
    cutcard poker --pay-table jacks-or-better --hand \"As Ks Qs Js Jd\""
)]
pub(super) struct Args {
    /// Cards dealt, of which the best five count: 5 to 7 [default: 5]
    #[arg(long, value_name = "N")]
    cards: Option<String>,
    /// Jokers in all, fully wild: 0 to 2 [default: 0]
    #[arg(long, value_name = "N")]
    jokers: Option<String>,
    /// Make every card of this rank wild, such as 2
    #[arg(long, value_name = "RANK")]
    wild: Option<String>,
    /// Decks shuffled together: 1 to 8 [default: 1]
    #[arg(long, value_name = "N")]
    decks: Option<String>,
    /// Use only 6 to A; A-6-7-8-9 is a straight, and a flush beats a full house
    #[arg(long)]
    short_deck: bool,
    /// Count the high-card hands led by these ranks, such as J or A,K
    #[arg(long, value_name = "RANKS")]
    high: Option<String>,
    /// Show each count as rank patterns times suit assignments
    #[arg(long)]
    explain: bool,
    /// Play video poker: a TOML file, or jacks-or-better, deuces-wild, joker-poker, deuces-and-joker or double-joker
    #[arg(long, value_name = "FILE|NAME")]
    pay_table: Option<PathBuf>,
    /// Change a key of the pay table, such as `pays.full-house=8` (repeatable)
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Sweep a key of the pay table, such as `pays.flush=5:7` (repeatable)
    #[arg(long, value_name = "KEY=VALUES")]
    over: Vec<String>,
    /// Name the best five of five to seven cards, such as "As Ks Qs 10d joker"; with --pay-table, rank their holds
    #[arg(long, value_name = "CARDS", num_args = 1..)]
    hand: Option<Vec<String>>,
    #[command(flatten)]
    sampling: SampleArgs,
    #[command(flatten)]
    output: Output,
}

pub(super) fn run(args: Args) -> Result<()> {
    args.output.deliver(args.request()?)
}

impl Args {
    pub fn request(&self) -> Result<Poker> {
        Ok(Poker(Request {
            cards: optional("cards", &self.cards),
            decks: optional("decks", &self.decks),
            jokers: optional("jokers", &self.jokers),
            wild: optional("wild", &self.wild),
            short_deck: self.short_deck,
            high: optional("high", &self.high),
            explain: self.explain,
            sample: optional("sample", &self.sampling.sample),
            seed: optional("seed", &self.sampling.seed),
            pay_table: self.pay_table.clone(),
            set: assignments(&self.set)?,
            over: axes(&self.over)?,
            hand: self.hand.as_ref().map(|cards| Source::typed("--hand", cards.join(" "))),
        }))
    }
}
