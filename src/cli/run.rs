//! `cutcard run`, `sweep`, `compare` and `reproduce`.

use super::config::{ConfigArgs, Settings, SweepArgs};
use super::output::Output;
use crate::job::{Answer, Base, ConfigRequest, Job, Purpose, Simulate};
use cutcard_blackjack::simulation::{Shard, Timing};
use cutcard_input::{Result, inert};
use cutcard_report::Format;
use cutcard_report::number::counted;
use cutcard_sim::Kernel;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    config: ConfigArgs,
    #[command(flatten)]
    sweep: SweepArgs,
    #[command(flatten)]
    play: PlayArgs,
}

/// Play the article's runs, and set them beside its figures and the exact values
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cutcard reproduce --seed 2")]
pub(super) struct ReproduceArgs {
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    play: PlayArgs,
}

#[derive(clap::Args)]
pub(super) struct PlayArgs {
    /// What plays the shoes; the result is the same on each
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    pub kernel: Kernel,
    /// Play only part I of N; `merge` joins the parts
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
    /// Go on from the checkpoint in --out, or in this config's own folder
    #[arg(long)]
    pub resume: bool,
    #[command(flatten)]
    pub output: Output,
}

pub(super) fn run(args: Args, purpose: Purpose) -> Result<()> {
    args.play.deliver(args.request(purpose)?)
}

pub(super) fn reproduce(args: ReproduceArgs) -> Result<()> {
    args.play.deliver(args.request()?)
}

impl Args {
    pub fn request(&self, purpose: Purpose) -> Result<Simulate> {
        Ok(self.play.request(ConfigRequest { over: self.sweep.axes()?, ..self.config.request()? }, purpose))
    }
}

impl ReproduceArgs {
    pub fn request(&self) -> Result<Simulate> {
        let config = ConfigRequest { base: Base::Article, ..self.settings.request(None)? };
        Ok(self.play.request(config, Purpose::Reproduce))
    }
}

impl PlayArgs {
    /// A run that is resumed saves in its folder, whatever the format.
    pub fn job(&self) -> Job {
        let mut job = self.output.job();
        job.saving.unasked |= self.resume && !self.output.no_report;
        job
    }

    fn request(&self, config: ConfigRequest, purpose: Purpose) -> Simulate {
        let Self { kernel, shard, resume, ref output } = *self;
        Simulate { config, purpose, kernel, shard, resume, warn_if_slow: output.format != Format::Text }
    }

    fn deliver(&self, request: Simulate) -> Result<()> {
        self.output.deliver_with(self.job().start(request)?, |answer| Ok(speed(answer).unwrap_or_default()))
    }
}

fn speed(answer: &Answer) -> Option<String> {
    let Answer::Run(results) = answer else { return None };
    let Timing { kernel, threads, seconds, notes, played_rounds, .. } = results.timing.as_ref()?;
    Some(format!(
        "\nPlayed {} in {seconds:.2} s on {} ({kernel} kernel).\n{}",
        counted(*played_rounds, "round"),
        counted(*threads as u64, "thread"),
        notes.iter().map(|note| inert(note) + "\n").collect::<String>()
    ))
}
