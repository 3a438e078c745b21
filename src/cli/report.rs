//! `cutcard report`.

use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

use super::output::Output;
use cutcard_blackjack::optimize::{indices::Indices, ramp::BestRamp};
use cutcard_blackjack::simulation::Results;
use cutcard_blackjack::{bench, chart, hand, replay, solve, verify};
use cutcard_input::Result;
use cutcard_patterns as patterns;
use cutcard_poker as poker;
use cutcard_report::{Folder, Format, Report, Saved};

/// Render a saved result again, without simulating
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cutcard report my-run --format markdown")]
pub(super) struct Args {
    /// A result.json, or its folder. With text output, a result.json's own report is written anew
    result: PathBuf,
    #[command(flatten)]
    output: Output,
}

pub(super) fn run(Args { result, mut output }: Args) -> Result<()> {
    let saved = Saved::read(&result)?;
    let in_place = output.out.is_none()
        && output.format == Format::Text
        && !output.no_report
        && saved.path.ends_with(Folder::RESULT);
    if in_place {
        let folder: PathBuf =
            Path::new(".").join(&saved.path).parent().into_iter().flat_map(Path::components).collect();
        // A folder that is read-only, or in use by a run, can still be shown.
        match Folder::open(&folder) {
            Ok(_) => (output.out, output.force) = (Some(folder), true),
            Err(_) => output.warn(format_args!(
                "{} cannot be written now, so its report is only shown",
                folder.display()
            )),
        }
    }
    match saved.kind() {
        Results::KIND => render::<Results>(saved, &output),
        solve::Solved::KIND => render::<solve::Solved>(saved, &output),
        hand::HandValues::KIND => render::<hand::HandValues>(saved, &output),
        chart::CheckedChart::KIND => render::<chart::CheckedChart>(saved, &output),
        BestRamp::KIND => render::<BestRamp>(saved, &output),
        Indices::KIND => render::<Indices>(saved, &output),
        poker::Poker::KIND => render::<poker::Poker>(saved, &output),
        patterns::Patterns::KIND => render::<patterns::Patterns>(saved, &output),
        verify::Verification::KIND => render::<verify::Verification>(saved, &output),
        replay::Replay::KIND => render::<replay::Replay>(saved, &output),
        bench::Bench::KIND => render::<bench::Bench>(saved, &output),
        _ => Err(saved.unusable()),
    }
}

fn render<R: Report + DeserializeOwned + Send>(saved: Saved, output: &Output) -> Result<()> {
    let report: R = saved.parse()?;
    output.deliver(|| Ok(report)).map(drop)
}
