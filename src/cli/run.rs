//! `cutcard run`, `sweep`, `compare` and `reproduce`.

use super::config::{ConfigArgs, Settings, SweepArgs};
use super::session::{Purpose, Session};
use cutcard_blackjack::reproduce;
use cutcard_input::{Error, Result};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    config: ConfigArgs,
    #[command(flatten)]
    sweep: SweepArgs,
    #[command(flatten)]
    session: Session,
}

/// Play the article's runs, and set them beside its figures and the exact values
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cutcard reproduce --seed 2")]
pub(super) struct ReproduceArgs {
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    session: Session,
}

pub(super) fn run(args: Args) -> Result<()> {
    args.session.simulate(args.sweep.add_to(args.config.config()?)?.plan()?, Purpose::Run)
}

pub(super) fn sweep(args: Args) -> Result<()> {
    let plan = args.sweep.add_to(args.config.config()?)?.plan()?;
    if plan.axes.is_empty() && args.sweep.over.is_empty() {
        return Err(Error::input("there is nothing to sweep")
            .remedy("add an axis, such as `--over rules.decks=1,2,6`"));
    }
    args.session.simulate(plan, Purpose::Run)
}

pub(super) fn compare(args: Args) -> Result<()> {
    let plan = args.sweep.add_to(args.config.config()?)?.plan()?;
    if plan.cells.len() < 2 {
        return Err(Error::input("a comparison needs at least two results, and this config gives one")
            .remedy("list two strategies, such as `--strategy basic --strategy mimic-dealer`"));
    }
    args.session.simulate(plan, Purpose::Compare)
}

pub(super) fn reproduce(args: ReproduceArgs) -> Result<()> {
    args.session.simulate(args.settings.apply(reproduce::config()?)?.plan()?, Purpose::Reproduce)
}
