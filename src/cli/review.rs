//! `cutcard review`.

use super::config::ConfigArgs;
use super::output::Output;
use crate::job::Review;
use cutcard_input::Result;

/// Find a policy's exact value, its regret, the value of every action and its dearest mistakes
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cutcard review gymnasium --strategy stand-on:20")]
pub(super) struct Args {
    #[command(flatten)]
    config: ConfigArgs,
    #[command(flatten)]
    output: Output,
}

pub(super) fn run(args: Args) -> Result<()> {
    args.output.deliver(args.request()?)
}

impl Args {
    pub fn request(&self) -> Result<Review> {
        self.config.request().map(Review)
    }
}
