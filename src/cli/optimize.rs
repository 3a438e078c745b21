//! `cutcard optimize`.

use std::path::{Path, PathBuf};

use serde_json::Value as Json;

use super::config::{ConfigArgs, option};
use super::home::default_folder;
use super::output::{Output, print};
use cutcard_blackjack::optimize::{Optimised, Subject, indices, ramp};
use cutcard_input::{Error, Location, Node, Result};
use cutcard_report::{Folder, Format, Report, inert, write_atomically};
use cutcard_sim::Kernel;

/// Find a counter's best bet ramp or index plays, and save them as a strategy
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cutcard optimize indices --save mine.toml")]
pub(super) struct Args {
    #[command(subcommand)]
    part: Part,
}

#[derive(clap::Subcommand)]
enum Part {
    /// Find the best bet at each count, and confirm it on fresh shoes
    #[command(
        after_help = "Example:\n  cutcard optimize ramp --unit 10 --bankroll 20000 --chip 5 --rounds 10M"
    )]
    Ramp {
        #[command(flatten)]
        terms: Terms,
        #[command(flatten)]
        shared: Shared,
    },
    /// Find the index plays, each with its uncertainty and its worth
    #[command(after_help = "Example:\n  cutcard optimize indices --strategy hi-lo.toml --top 18 --rounds 1M")]
    Indices {
        /// Keep only the N most valuable plays
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
        top: Option<u16>,
        #[command(flatten)]
        shared: Shared,
    },
}

#[derive(clap::Args)]
struct Terms {
    /// The largest bet, as a multiple of the smallest [default: 12]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    spread: Option<String>,
    /// The smallest bet [default: the config's `bankroll.unit`, or 1]
    #[arg(long, value_name = "MONEY", allow_negative_numbers = true)]
    unit: Option<String>,
    /// Make larger bets in multiples of this [default: the smallest bet]
    #[arg(long, value_name = "MONEY", allow_negative_numbers = true)]
    chip: Option<String>,
    /// The money behind the bets [default: the config's `bankroll.start`; with none, the best SCORE is sought]
    #[arg(long, value_name = "MONEY", allow_negative_numbers = true)]
    bankroll: Option<String>,
    /// The lifetime risk of ruin to accept [default: the config's `bankroll.risk`, or 5%]
    #[arg(long, value_name = "CHANCE", allow_negative_numbers = true)]
    risk: Option<String>,
    /// Let the ramp sit out poor counts
    #[arg(long)]
    sit_out: bool,
}

#[derive(clap::Args)]
struct Shared {
    #[command(flatten)]
    config: ConfigArgs,
    /// Save the strategy as a TOML file that --strategy reads back
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// What plays the shoes; the result is the same on each
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    kernel: Kernel,
    #[command(flatten)]
    output: Output,
}

pub(super) fn run(args: Args) -> Result<()> {
    match args.part {
        Part::Ramp { terms, shared } => {
            let mut config = shared.config.config()?;
            config.set_default("rounds", &ramp::ROUNDS.into())?;
            let request = ramp::Request::new(Subject::of(config.plan()?)?, &terms.options())?;
            request.warnings().iter().for_each(|warning| shared.output.warn(warning));
            shared.deliver(&request.config(), |kernel| request.run(kernel), |found| &found.optimised)
        }
        Part::Indices { top, shared } => {
            let request =
                indices::Request::new(Subject::of(shared.config.config()?.plan()?)?, top.map(usize::from))?;
            request.warnings().iter().for_each(|warning| shared.output.warn(warning));
            shared.deliver(&request.config(), |kernel| request.run(kernel), |found| &found.optimised)
        }
    }
}

impl Terms {
    fn options(&self) -> ramp::Options {
        let node = |key, text: &Option<String>| text.as_deref().map(|text| option(key, text));
        ramp::Options {
            spread: node("spread", &self.spread),
            unit: node("unit", &self.unit),
            chip: node("chip", &self.chip),
            bankroll: node("bankroll", &self.bankroll),
            risk: node("risk", &self.risk),
            sit_out: self.sit_out,
        }
    }
}

impl Shared {
    /// Checks every destination, does the work, then prints the result and saves its strategy.
    fn deliver<R: Report + Send>(
        &self,
        config: &Json,
        work: impl FnOnce(Kernel) -> Result<R> + Send,
        optimised: fn(&R) -> &Optimised,
    ) -> Result<()> {
        let (output, kernel) = (&self.output, cutcard_blackjack::resolve_kernel(self.kernel)?);
        let shows_file = output.format == Format::Text && output.out.is_none() && self.save.is_none();
        let usual = (shows_file && !output.no_report).then(|| default_folder(config, ""));
        let folder = output.out.clone().or(usual).as_deref().map(Folder::open).transpose()?;
        if let Some(folder) = folder.as_ref().filter(|_| !output.force) {
            folder.refuse_other_than(R::KIND, config, &Json::Null)?;
        }
        self.save.as_deref().map(|path| check_destination(path, output.force)).transpose()?;
        let report = output.on_threads(|| work(kernel))?;
        let mut printed = print(&report.render(output.format)?);
        if shows_file {
            let file = optimised(&report).strategy_file("strategy-chart.csv");
            printed = printed
                .and(print(&file.lines().fold("\n".to_owned(), |all, line| all + &inert(line) + "\n")));
        }
        folder.as_ref().map(|folder| folder.save(&report)).transpose()?;
        for path in folder.iter().map(|folder| folder.path().join("strategy.toml")).chain(self.save.clone()) {
            save(optimised(&report), &path)?;
            printed = printed.and(output.announce(&path));
        }
        printed
    }
}

/// The file must be one that `run` takes for a strategy, and must not replace a config.
fn check_destination(path: &Path, force: bool) -> Result<()> {
    let (file, held) = (Location::Disk(path.to_owned()), path.symlink_metadata().ok());
    if !file.has_extension("toml") || held.as_ref().is_some_and(|held| !held.is_file()) {
        return Err(Error::input(format!("a strategy is saved as a plain TOML file, which {file} is not"))
            .remedy("give a name such as mine.toml"));
    }
    let is_strategy = || Node::read(&file).is_ok_and(|table| table.get("policy").is_some());
    if held.is_some_and(|held| held.len() > 0) && !force && !is_strategy() {
        return Err(Error::input(format!("{file} holds something other than a strategy"))
            .remedy("choose another name, or overwrite it with --force"));
    }
    let folder = Path::new(".").join(path.parent().unwrap_or(path));
    let unwritable = |cause| Error::io("write", path, cause).remedy("choose another place with --save");
    std::fs::create_dir_all(&folder)
        .and_then(|()| tempfile::tempfile_in(folder))
        .map(drop)
        .map_err(unwritable)
}

/// A chart is saved beside the strategy that plays by it, so that the two can be moved together.
fn save(optimised: &Optimised, path: &Path) -> Result<()> {
    let chart_file = format!("{}-chart.csv", path.file_stem().unwrap_or_default().to_string_lossy());
    optimised.chart().map(|chart| write_atomically(&path.with_file_name(&chart_file), chart)).transpose()?;
    write_atomically(path, &optimised.strategy_file(&chart_file))
}
