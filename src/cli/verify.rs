//! `cutcard verify`.

use super::config::{chosen_seed, option};
use super::output::Output;
use cutcard_blackjack::verify::{self, LEAST_ROUNDS, MOST_ROUNDS, VerifyConfig};
use cutcard_input::Result;
use cutcard_report::number::grouped;
use cutcard_sim::Kernel;

/// Test the simulator's deal, draw and error bars against exact values
#[derive(clap::Args)]
#[command(allow_negative_numbers = true, after_help = "Example:\n  cutcard verify --rounds 200k --seed 7")]
pub(super) struct Args {
    /// The size of each sample; a larger one finds a smaller bias
    #[arg(long, value_name = "N", default_value = "2M")]
    rounds: String,
    /// The seed, or `random`
    #[arg(long, value_name = "N", default_value = "1")]
    seed: String,
    /// What plays the shoes; every choice must give the same result
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    kernel: Kernel,
    #[command(flatten)]
    output: Output,
}

pub(super) fn run(args: Args) -> Result<()> {
    let rounds = option("rounds", &args.rounds).integer(1..=MOST_ROUNDS)?;
    let seed = option("seed", &chosen_seed(&args.seed)).seed()?;
    if rounds < LEAST_ROUNDS {
        args.output
            .warn(format!("using {} rounds, the fewest for which the tests hold", grouped(LEAST_ROUNDS)));
    }
    args.output.deliver(|| verify::run(VerifyConfig { seed, rounds }, args.kernel))?.verdict()
}
