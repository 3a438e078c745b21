//! The options and steps that every command uses to deliver its result.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use cutcard_input::{Error, ErrorKind, Result};
use cutcard_report::{Folder, Format, Report};

/// More threads than this are a slip of the finger, and would only exhaust the system.
const MAX_THREADS: i64 = 1024;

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
    /// Overwrite a different experiment's result
    #[arg(long)]
    pub force: bool,
    /// Show no progress or warnings
    #[arg(long, short)]
    pub quiet: bool,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    pub threads: Option<u16>,
}

impl Output {
    /// Opens `--out`, does the work on `--threads` threads, then prints the result and saves it.
    pub fn deliver<R: Report + Send>(&self, work: impl FnOnce() -> Result<R> + Send) -> Result<R> {
        let folder = self.out.as_deref().map(Folder::open).transpose()?;
        let report = self.on_threads(work)?;
        if let Some(folder) = folder.as_ref().filter(|_| !self.force) {
            folder.refuse_other(&report)?;
        }
        let printed = print(&report.render(self.format)?);
        if let Some(folder) = folder {
            folder.save(&report)?;
            self.announce(folder.path())?;
        }
        printed.map(|()| report)
    }

    pub fn on_threads<T: Send>(&self, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from)).build();
        let no_threads = |cause| Error::new(ErrorKind::Io, format!("cannot start threads: {cause}"));
        pool.map_err(|cause| no_threads(cause).remedy("ask for fewer with --threads"))?.install(work)
    }

    /// Says where something was saved, without spoiling output that a program will read.
    pub fn announce(&self, path: &Path) -> Result<()> {
        if self.format == Format::Text {
            return print(&format!("\nSaved in {}\n", path.display()));
        }
        if !self.quiet {
            tell(format_args!("Saved in {}", path.display()));
        }
        Ok(())
    }

    pub fn warn(&self, warning: impl Display) {
        if !self.quiet {
            tell(format_args!("warning: {warning}"));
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

/// Writes a line to stderr. If that fails there is nowhere left to say so.
pub(super) fn tell(message: impl Display) {
    _ = writeln!(anstream::stderr(), "{message}");
}
