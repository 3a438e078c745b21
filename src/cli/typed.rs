//! A command line as a request, for the page. Since both doors share one parser, they give the same figures.

use clap::parser::ValueSource;
use clap::{ArgMatches, CommandFactory, FromArgMatches};

use super::{Cli, Command};
use crate::job::{AnyRequest, Purpose};
use cutcard_input::{Error, Result};

/// Options that write files, or that only a terminal has a use for. So are all that start with `save`.
const TERMINAL_OPTIONS: [&str; 7] = ["out", "no_report", "force", "resume", "format", "quiet", "threads"];

/// The request of `cutcard WORDS`. It saves nothing.
pub(crate) fn request(words: &[String]) -> Result<AnyRequest> {
    let unusable = |error: clap::Error| {
        let message = error.render().to_string();
        Error::input(message.strip_prefix("error: ").unwrap_or(&message).trim_end())
    };
    let line = ["cutcard"].into_iter().chain(words.iter().map(String::as_str));
    let matches = Cli::command().try_get_matches_from(line).map_err(unusable)?;
    if let Some(option) = terminal_option(&matches) {
        return Err(Error::input(format!(
            "--{} is for a terminal, not for this page",
            option.replace('_', "-")
        ))
        .remedy("remove it; a report is downloaded or saved from under the answer"));
    }
    Ok(match Cli::from_arg_matches(&matches).map_err(unusable)?.command {
        Command::Run(args) => AnyRequest::new(args.request(Purpose::Run)?),
        Command::Sweep(args) => AnyRequest::new(args.request(Purpose::Sweep)?),
        Command::Compare(args) => AnyRequest::new(args.request(Purpose::Compare)?),
        Command::Reproduce(args) => AnyRequest::new(args.request()?),
        Command::Replay(args) => AnyRequest::new(args.request()?),
        Command::Solve(args) => AnyRequest::new(args.request()?),
        Command::Review(args) => AnyRequest::new(args.request()?),
        Command::Hand(args) => AnyRequest::new(args.request()?),
        Command::SideBet(args) => AnyRequest::new(args.request()?),
        Command::Chart(args) => AnyRequest::new(args.request()?),
        Command::Study(args) => args.request()?,
        Command::Optimize(args) => args.request()?,
        Command::Poker(args) => AnyRequest::new(args.request()?),
        Command::Patterns(args) => AnyRequest::new(args.request()?),
        Command::Verify(args) => AnyRequest::new(args.request()?),
        Command::Report(args) => AnyRequest::new(args.request()?),
        _ => {
            let name = matches.subcommand_name().unwrap_or_default();
            return Err(Error::input(format!("`{name}` has no answer for this page to show"))
                .remedy("run it in a terminal"));
        }
    })
}

fn terminal_option(matches: &ArgMatches) -> Option<&str> {
    let is_given = |id: &&str| matches.value_source(id) == Some(ValueSource::CommandLine);
    let mut given = matches.ids().map(clap::Id::as_str).filter(is_given);
    given
        .find(|id| id.starts_with("save") || TERMINAL_OPTIONS.contains(id))
        .or_else(|| terminal_option(matches.subcommand()?.1))
}
