//! The command line: arguments, progress and exit codes.

mod bench;
mod chart;
mod config;
mod hand;
mod history;
mod init;
mod merge;
mod optimize;
mod output;
mod patterns;
mod poker;
mod progress;
mod replay;
mod report;
mod review;
mod run;
mod serve;
mod side_bet;
mod signals;
mod solve;
mod study;
mod typed;
mod verify;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

pub(crate) use self::typed::request;
use crate::job::Purpose;
use cutcard_input::{ErrorKind, Result};

/// A workbench for blackjack strategies: a seeded simulator, checked by exact solvers.
#[derive(Parser)]
#[command(name = "cutcard", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Serve(serve::Args),
    /// Simulate a config's strategies, over its sweep if it has one
    #[command(after_help = "Example:\n  cutcard run casino --rounds 1M --set rules.decks=2")]
    Run(run::Args),
    /// Simulate over the values of config keys
    #[command(after_help = "Example:\n  cutcard sweep article --over strategy.threshold=0:1:0.1")]
    Sweep(run::Args),
    /// Play strategies head to head on the same shoes
    #[command(after_help = "Example:\n  cutcard compare --strategy basic --strategy stand-on:15 --rounds 1M")]
    Compare(run::Args),
    Reproduce(run::ReproduceArgs),
    Replay(replay::Args),
    History(history::Args),
    Solve(solve::Args),
    Review(review::Args),
    Hand(hand::Args),
    SideBet(side_bet::Args),
    Chart(chart::Args),
    Study(study::Args),
    Optimize(optimize::Args),
    Poker(poker::Args),
    Patterns(patterns::Args),
    Verify(verify::Args),
    Report(report::Args),
    Merge(merge::Args),
    Init(init::Args),
    Bench(bench::Args),
    /// Print a script that completes commands in a shell
    #[command(after_help = "Example:\n  cutcard completions bash")]
    Completions {
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

/// Runs the command line of this process.
pub fn main() -> ExitCode {
    run_command(&std::env::args_os().collect::<Vec<_>>()).into()
}

/// Runs a command line as the whole work of this process, and gives its exit code. The first word is the program.
pub fn run_command(words: &[OsString]) -> u8 {
    signals::watch();
    let Err(error) = execute(parse(words).command) else { return 0 };
    output::tell(format_args!("error: {error}"));
    match error.kind() {
        ErrorKind::BadInput => 2,
        ErrorKind::Interrupted => signals::INTERRUPTED,
        _ => 1,
    }
}

/// clap quotes arguments as they are, so where one could drive the terminal its message is shown as plain text.
fn parse(words: &[OsString]) -> Cli {
    Cli::try_parse_from(words).unwrap_or_else(|error| {
        if error.use_stderr() && words.iter().any(|word| word.to_string_lossy().contains(char::is_control)) {
            output::tell(error.render().to_string().trim_end());
            std::process::exit(error.exit_code());
        }
        error.exit()
    })
}

fn execute(command: Command) -> Result<()> {
    match command {
        Command::Serve(args) => serve::run(args),
        Command::Run(args) => run::run(args, Purpose::Run),
        Command::Sweep(args) => run::run(args, Purpose::Sweep),
        Command::Compare(args) => run::run(args, Purpose::Compare),
        Command::Reproduce(args) => run::reproduce(args),
        Command::Replay(args) => replay::run(args),
        Command::History(args) => history::run(args),
        Command::Review(args) => review::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Hand(args) => hand::run(args),
        Command::SideBet(args) => side_bet::run(args),
        Command::Chart(args) => chart::run(args),
        Command::Study(args) => study::run(args),
        Command::Optimize(args) => optimize::run(args),
        Command::Poker(args) => poker::run(args),
        Command::Patterns(args) => patterns::run(args),
        Command::Verify(args) => verify::run(args),
        Command::Report(args) => report::run(args),
        Command::Merge(args) => merge::run(args),
        Command::Init(args) => init::run(args),
        Command::Bench(args) => bench::run(args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "cutcard", &mut script);
            output::print(&String::from_utf8_lossy(&script))
        }
    }
}
