//! `cutcard bench`.

use super::config::ConfigArgs;
use super::output::Output;
use cutcard_blackjack::bench::bench;
use cutcard_input::{Error, ErrorKind, Result};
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
    let config = args.config.config()?;
    args.output.threads.get_or_insert(1);
    let disagreement = || Error::new(ErrorKind::CheckFailed, "the kernels gave different results");
    let signature = args.output.deliver(|| bench(&config, args.kernel))?.signature;
    signature.map(drop).ok_or_else(|| {
        disagreement().remedy("use `--kernel reference`, and report this with the output above")
    })
}
