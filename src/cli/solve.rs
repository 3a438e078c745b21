//! `cutcard solve`.

use std::path::PathBuf;

use super::chart::check_destination;
use super::config::{self, ConfigArgs, SweepArgs};
use super::output::Output;
use cutcard_blackjack::solve::{self, Extras, Solved};
use cutcard_input::Result;
use cutcard_report::{Folder, write_atomically};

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
    let plan = config::plan(&args.sweep.add_to(args.config.config()?)?, &args.output)?;
    args.save_chart.as_deref().map(check_destination).transpose()?;
    let solved = args.output.deliver(|| {
        let solved = solve::run(&plan, Extras { effects: args.effects, rule_values: args.rule_values })?;
        if let Some(path) = &args.save_chart {
            write_atomically(path, solved.only_chart()?)?;
        }
        Ok(solved)
    })?;
    if let Some(folder) = args.output.out.as_deref().map(Folder::open).transpose()? {
        let mut charts = solved.charts.iter().enumerate();
        charts.try_for_each(|(index, chart)| folder.write(&Solved::chart_file(index), chart))?;
    }
    args.save_chart.map_or(Ok(()), |path| args.output.announce(&path))
}
