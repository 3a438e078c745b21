//! `cutcard history`.

use std::io::{self, Write};
use std::path::PathBuf;

use super::config::{ConfigArgs, SweepArgs};
use super::output::{tell, wait};
use crate::job::{ConfigRequest, History, Job, MAX_THREADS, Saving};
use cutcard_input::Result;

/// Print a CSV row for each of the player's hands in the rounds of a run
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cutcard history --strategy hi-lo --rounds 1000 --save hands.csv")]
pub(super) struct Args {
    #[command(flatten)]
    config: ConfigArgs,
    #[command(flatten)]
    sweep: SweepArgs,
    /// Write the rows to this file instead of printing them
    #[arg(long, value_name = "FILE", alias = "out")]
    save: Option<PathBuf>,
    /// Overwrite the file of --save
    #[arg(long)]
    force: bool,
    /// Show no progress or warnings
    #[arg(long, short)]
    quiet: bool,
    /// How many threads find the run's length; one plays the rows [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=i64::from(MAX_THREADS)))]
    threads: Option<u16>,
    /// Taken so that the options of `run` can be reused: a history is always CSV, and has no report.
    #[arg(long, hide = true, ignore_case = true, value_parser = ["csv"])]
    format: Option<String>,
    #[arg(long, hide = true)]
    no_report: bool,
}

pub(super) fn run(args: Args) -> Result<()> {
    let request = History(ConfigRequest { over: args.sweep.axes()?, ..args.config.request()? });
    let job = Job {
        threads: args.threads,
        saving: Saving { force: args.force, ..Saving::default() },
        ..Job::default()
    };
    let Some(path) = args.save else {
        let printing = job.spawn(|work| {
            let mut stdout = Stdout { is_closed: false };
            request
                .write(&mut stdout, work)
                .or_else(|error| if stdout.is_closed { Ok(()) } else { Err(error) })
        });
        return wait(printing?, args.quiet, !io::IsTerminal::is_terminal(&io::stdout()));
    };
    let saved = format!("Saved in {}", path.display());
    wait(job.spawn(move |work| request.save(&path, work))?, args.quiet, true)?;
    if !args.quiet {
        tell(saved);
    }
    Ok(())
}

/// Notes whether the reader has gone away, as `head` does. That ends the work, and is no error.
struct Stdout {
    is_closed: bool,
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        io::stdout()
            .write(bytes)
            .inspect_err(|error| self.is_closed = error.kind() == io::ErrorKind::BrokenPipe)
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush().inspect_err(|error| self.is_closed = error.kind() == io::ErrorKind::BrokenPipe)
    }
}
