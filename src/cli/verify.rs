//! `cutcard verify`.

use super::config::option;
use super::output::Output;
use crate::job::Verify;
use cutcard_input::Result;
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
    args.output.deliver(args.request()?)
}

impl Args {
    pub fn request(&self) -> Result<Verify> {
        Ok(Verify {
            rounds: option("rounds", &self.rounds),
            seed: option("seed", &self.seed),
            kernel: self.kernel,
        })
    }
}
