//! `cutcard chart`.

use std::path::PathBuf;

use super::config::Settings;
use super::output::Output;
use crate::job::Chart;
use cutcard_input::Result;

/// Show a strategy chart as it is understood, and price its mistakes
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cutcard chart chart-s17 --set rules.decks=1 --save clean.csv")]
pub(super) struct Args {
    /// The chart: a file, several files or a folder that hold its parts, or a shipped one such as `chart-s17`
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// A config file, or the name of a shipped one, for its rules [default: the usual rules]
    #[arg(long)]
    config: Option<PathBuf>,
    /// Save the chart in its clean form, as CSV
    #[arg(long, value_name = "FILE", alias = "save-chart")]
    save: Option<PathBuf>,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    output: Output,
}

pub(super) fn run(args: Args) -> Result<()> {
    args.output.deliver(args.request()?)
}

impl Args {
    pub fn request(&self) -> Result<Chart> {
        let config = self.settings.request(self.config.clone())?;
        Ok(Chart { config, files: self.files.clone(), save: self.save.clone() })
    }
}
