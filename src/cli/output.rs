//! The options and steps that every command uses to deliver its result.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::progress::Bar;
use super::signals;
use crate::job::{Answer, Event, Finished, Job, MAX_THREADS, Notice, Request, Running, Saving};
use cutcard_input::{Error, ErrorKind, Result, inert_lines};
use cutcard_report::Format;

const REDRAW_EVERY: Duration = Duration::from_millis(100);

#[derive(clap::Args)]
#[command(next_help_heading = "Output and threads")]
pub(super) struct Output {
    /// How to print the result
    #[arg(long, ignore_case = true, default_value = "text")]
    #[arg(value_parser = PossibleValuesParser::new(Format::NAMES).try_map(|name| name.parse::<Format>()))]
    pub format: Format,
    /// Save the report (JSON, CSV, Markdown, HTML and plots) in this folder
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Save no report unless --out is given
    #[arg(long)]
    pub no_report: bool,
    /// Overwrite files that Cutcard did not write for this experiment
    #[arg(long)]
    pub force: bool,
    /// Show no progress or warnings
    #[arg(long, short)]
    pub quiet: bool,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=i64::from(MAX_THREADS)))]
    pub threads: Option<u16>,
}

impl Output {
    /// The job that these options ask for.
    pub fn job(&self) -> Job {
        let unasked = self.format == Format::Text && !self.no_report;
        let saving = Saving { out: self.out.clone(), unasked, force: self.force };
        Job { threads: self.threads, saving, ..Job::default() }
    }

    /// Runs the request, and prints its result.
    pub fn deliver(&self, request: impl Request) -> Result<()> {
        self.deliver_with(self.job().start(request)?, |_| Ok(String::new()))
    }

    /// `footer` follows a result that is printed as text.
    pub fn deliver_with(
        &self,
        job: Running<Finished>,
        footer: impl FnOnce(&Answer) -> Result<String>,
    ) -> Result<()> {
        let Finished { answer, saved, status } = wait(job, self.quiet, true)?;
        print(&answer.report().render(self.format)?)?;
        if self.format == Format::Text {
            print(&footer(&answer)?)?;
        }
        saved.iter().try_for_each(|path| self.announce(path)).and(status)
    }

    /// Says where something was saved, without spoiling output that a program will read.
    fn announce(&self, path: &Path) -> Result<()> {
        if self.format == Format::Text {
            return print(&inert_lines(&format!("\nSaved in {}\n", path.display())));
        }
        if !self.quiet {
            tell(format_args!("Saved in {}", path.display()));
        }
        Ok(())
    }
}

/// Shows a job's warnings until it ends, and its progress if there is room for a bar.
pub(super) fn wait<T>(mut job: Running<T>, quiet: bool, has_room: bool) -> Result<T> {
    signals::stop(job.control());
    let (mut bar, shows_bar) = (Bar::default(), has_room && !quiet && io::stderr().is_terminal());
    loop {
        match job.next_event(REDRAW_EVERY) {
            Some(Event::Done(finished)) => return finished,
            // Even when quiet, since nothing else repeats the run.
            Some(Event::Notice(Notice::Seed(seed))) => tell(format_args!("seed: {seed}")),
            Some(Event::Notice(Notice::Warning(warning))) if !quiet => {
                bar.above(|| tell(format_args!("warning: {warning}")));
            }
            None if shows_bar => bar.show(job.control().progress()),
            _ => {}
        }
    }
}

/// Writes to stdout, in colour only on a terminal. A reader that has gone away is no error.
pub(super) fn print(text: &str) -> Result<()> {
    let mut stdout = anstream::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::new(ErrorKind::Io, format!("cannot write the output: {cause}")))
        }
        _ => Ok(()),
    }
}

/// Writes a line to stderr, as plain text. If that fails there is nowhere left to say so.
pub(super) fn tell(message: impl Display) {
    _ = writeln!(anstream::stderr(), "{}", inert_lines(&message.to_string()));
}
