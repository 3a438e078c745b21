//! `cutcard solve`.

use std::path::PathBuf;

use super::config::{ConfigArgs, SweepArgs};
use super::output::Output;
use crate::job::{ConfigRequest, Solve};
use cutcard_blackjack::solve::Extras;
use cutcard_input::Result;

/// Work out each strategy's exact value and its chart, without simulating
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cutcard solve --set rules.decks=2 --save-chart two-decks.csv")]
pub(super) struct Args {
    #[command(flatten)]
    config: ConfigArgs,
    #[command(flatten)]
    sweep: SweepArgs,
    /// Save the chart as a CSV file that --strategy reads back
    #[arg(long, value_name = "FILE")]
    save_chart: Option<PathBuf>,
    /// Also show the effect of removing one card of each value
    #[arg(long)]
    effects: bool,
    /// Also show what each single change of rule is worth
    #[arg(long)]
    rule_values: bool,
    #[command(flatten)]
    output: Output,
}

pub(super) fn run(args: Args) -> Result<()> {
    args.output.deliver(args.request()?)
}

impl Args {
    pub fn request(&self) -> Result<Solve> {
        Ok(Solve {
            config: ConfigRequest { over: self.sweep.axes()?, ..self.config.request()? },
            extras: Extras { effects: self.effects, rule_values: self.rule_values },
            save_chart: self.save_chart.clone(),
        })
    }
}
