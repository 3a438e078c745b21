//! `cutcard optimize`.

use std::path::PathBuf;

use super::config::{ConfigArgs, optional};
use super::output::Output;
use crate::job::{Answer, AnyRequest, Optimize, OptimizeIndices, OptimizeRamp};
use cutcard_blackjack::optimize::{ramp, saved};
use cutcard_input::{Result, inert_lines};
use cutcard_sim::Kernel;

/// Find a counter's best bet ramp or index plays, and save them as a strategy
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cutcard optimize indices --rounds 2M --save mine.toml")]
pub(super) struct Args {
    #[command(subcommand)]
    part: Part,
}

#[derive(clap::Subcommand)]
enum Part {
    /// Find the best bet at each count, and confirm it on fresh shoes
    #[command(
        after_help = "Example:\n  cutcard optimize ramp --unit 10 --bankroll 20000 --chip 5 --rounds 1M"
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
        /// Make a play only where it raises the SCORE of the strategy's bets, not just their EV
        #[arg(long)]
        risk_averse: bool,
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

/// A strategy that is given no place to go is printed.
pub(super) fn run(args: Args) -> Result<()> {
    let (Part::Ramp { shared, .. } | Part::Indices { shared, .. }) = &args.part;
    let (output, shows_file) = (&shared.output, shared.output.out.is_none() && shared.save.is_none());
    output.deliver_with(output.job().start(args.request()?)?, |answer| {
        let optimised = match answer {
            Answer::Ramp(found) if shows_file => &found.optimised,
            Answer::Indices(found) if shows_file => &found.optimised,
            _ => return Ok(String::new()),
        };
        Ok(format!("\n{}", inert_lines(&optimised.strategy_file(saved::CHART_FILE)?)))
    })
}

impl Args {
    pub fn request(&self) -> Result<AnyRequest> {
        Ok(match &self.part {
            Part::Ramp { terms, shared } => {
                AnyRequest::new(OptimizeRamp { shared: shared.request()?, terms: terms.options() })
            }
            Part::Indices { top, risk_averse, shared } => AnyRequest::new(OptimizeIndices {
                shared: shared.request()?,
                top: top.map(usize::from),
                risk_averse: *risk_averse,
            }),
        })
    }
}

impl Terms {
    fn options(&self) -> ramp::Options {
        ramp::Options {
            spread: optional("spread", &self.spread),
            unit: optional("unit", &self.unit),
            chip: optional("chip", &self.chip),
            bankroll: optional("bankroll", &self.bankroll),
            risk: optional("risk", &self.risk),
            sit_out: self.sit_out,
        }
    }
}

impl Shared {
    fn request(&self) -> Result<Optimize> {
        Ok(Optimize { config: self.config.request()?, kernel: self.kernel, save: self.save.clone() })
    }
}
