//! `cutcard bench`.

use super::config::ConfigArgs;
use super::output::Output;
use crate::job::Bench;
use cutcard_input::Result;
use cutcard_sim::Kernel;

/// Time each kernel on one thread, and check that they agree
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cutcard bench --rounds 1M")]
pub(super) struct Args {
    #[command(flatten)]
    config: ConfigArgs,
    /// Time only this kernel
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    kernel: Kernel,
    #[command(flatten)]
    output: Output,
}

pub(super) fn run(mut args: Args) -> Result<()> {
    args.output.threads.get_or_insert(1);
    args.output.deliver(Bench { config: args.config.request()?, kernel: args.kernel })
}
