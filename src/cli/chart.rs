//! `cutcard chart`.

use std::path::{Path, PathBuf};

use super::config::Settings;
use super::output::Output;
use cutcard_blackjack::chart;
use cutcard_input::{Error, Location, Result, Shelf};
use cutcard_report::write_atomically;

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
    let plan = args.settings.config(args.config.as_deref())?.plan()?;
    let files = args.files.iter().map(|file| Shelf("strategies").find(file, "chart"));
    let files: Vec<Location> = files.collect::<Result<_>>()?;
    if let Some(path) = &args.save {
        check_destination(path)?;
        let is_source =
            |own: PathBuf| args.files.iter().any(|file| file.canonicalize().is_ok_and(|file| file == own));
        if !args.output.force && path.canonicalize().is_ok_and(is_source) {
            return Err(Error::input(format!("--save would overwrite the chart itself, {}", path.display()))
                .remedy("choose another name, or overwrite it with --force"));
        }
    }
    args.output.deliver(|| {
        let checked = chart::run(&plan, &files)?;
        args.save.iter().try_for_each(|path| write_atomically(path, &checked.config.chart))?;
        Ok(checked)
    })?;
    args.save.map_or(Ok(()), |path| args.output.announce(&path))
}

/// A chart is saved as CSV and takes the place of what was there, so that must be a file of no other kind.
pub(super) fn check_destination(path: &Path) -> Result<()> {
    let file = Location::Disk(path.to_owned());
    let is_special = path.symlink_metadata().is_ok_and(|held| !held.is_file());
    let other_kinds = ["toml", "json", "xlsx", "xlsm", "xls", "ods"];
    if is_special || other_kinds.iter().any(|kind| file.has_extension(kind)) {
        return Err(Error::input(format!("a chart is saved as a plain CSV file, which {file} is not"))
            .remedy("give a name such as chart.csv"));
    }
    Ok(())
}
