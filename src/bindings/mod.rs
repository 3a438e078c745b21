//! The doorway for the Python package: requests and results cross it as JSON.
//!
//! It is unstable. Both sides are released together, so it may change in any version.

mod arguments;
mod policy;

use std::path::Path;
use std::time::Duration;

use serde_json::json;

use arguments::Arguments;
pub use policy::{Question, tabulate};

use crate::job::{self, Answer, Job, Request, SavedResult, Saving, Simulate, Work};
pub use crate::job::{Event, Notice, Running};
use cutcard_blackjack::simulation::Shard;
use cutcard_input::{Error, Result};
use cutcard_report::{Format, Records, Report, Saved};
use cutcard_sim::Kernel;

/// The version of the seeded deal.
pub const DEAL: u32 = cutcard_sim::DEAL;

/// Starts the job that the arguments of a call describe. It ends with its result as JSON.
pub fn start(arguments: &str) -> Result<Running<String>> {
    let mut arguments = Arguments::parse(arguments)?;
    Job { threads: arguments.threads()?, ..Job::default() }.spawn(move |work| {
        match arguments.command.as_str() {
            "run" => as_json(arguments.simulate()?, work),
            "resolve" => resolve(arguments.simulate()?, work),
            "shard" => shard(arguments.simulate()?, work),
            "merge" => as_json(job::Merge(arguments.shards.drain(..).map(SavedResult::Json).collect()), work),
            "solve" => as_json(arguments.solve()?, work),
            "hand" => as_json(arguments.hand()?, work),
            "poker" => as_json(arguments.poker()?, work),
            "patterns" => as_json(arguments.patterns()?, work),
            other => Err(Error::input(format!("there is no command `{other}`"))),
        }
    })
}

fn as_json(request: impl Request, work: &mut Work) -> Result<String> {
    let finished = work.finish(request)?;
    finished.status.and_then(|()| finished.answer.report().render(Format::Json))
}

/// The config that shards can be played from on any machine, once every check has passed on this one.
fn resolve(request: Simulate, work: &Work) -> Result<String> {
    // Whether the kernel can run is for the machines that play to say.
    let checked = Simulate { kernel: Kernel::Auto, shard: Some(Shard { index: 1, of: 1 }), ..request };
    Ok(checked.lay_out(work)?.plan.resolved.to_string())
}

/// A shard's result, less the figures that `merge` works out afresh.
fn shard(request: Simulate, work: &mut Work) -> Result<String> {
    let mut results = request.answer(work)?;
    (results.results, results.comparisons) = Default::default();
    results.render(Format::Json)
}

/// A result as `json`, `html`, `text`, or `table`: the headings and rows of its CSV, in JSON.
pub fn view(result: &str, form: &str) -> Result<String> {
    let answer = Answer::open(Saved::from_text(result)?)?;
    let report = answer.report();
    Ok(match form {
        "json" => report.render(Format::Json)?,
        "html" => report.html(),
        "text" => anstream::adapter::strip_str(&report.render(Format::Text)?).to_string(),
        "table" => {
            let Records { headings, rows } = report.records();
            json!([headings, rows]).to_string()
        }
        other => return Err(Error::input(format!("a result has no form `{other}`"))),
    })
}

/// Saves a result's report as `--out` does.
pub fn save(result: &str, folder: &Path, force: bool) -> Result<()> {
    let saving = Saving { out: Some(folder.to_owned()), unasked: false, force };
    let job = Job { saving, threads: Some(1), ..Job::default() };
    let mut running = job.start(job::Report(SavedResult::Json(result.to_owned())))?;
    loop {
        if let Some(Event::Done(finished)) = running.next_event(Duration::MAX) {
            return finished.and_then(|finished| finished.status).map_err(|error| match error.help() {
                Some(help) if help.contains("--force") => {
                    error.remedy("choose another folder, or pass force=True")
                }
                _ => error,
            });
        }
    }
}
