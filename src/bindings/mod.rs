//! The doorway for the Python package: requests and results cross it as JSON.
//!
//! It is unstable. Both sides are released together, so it may change in any version.

mod arguments;
mod policy;

use std::path::Path;
use std::time::Duration;

use serde_json::json;

use arguments::Arguments;
pub use policy::{PolicyData, Said, tabulate};

pub use crate::cli::run_command;
use crate::job::{self, Answer, Job, Request, SavedResult, Saving, Simulate, Work};
pub use crate::job::{Event, Examples, Notice, Running};
pub use cutcard_blackjack::environment::{Environment, Observation};
pub use cutcard_blackjack::history::Columns;
use cutcard_blackjack::simulation::Shard;
pub use cutcard_game::Row;
use cutcard_input::{Error, Result};
use cutcard_report::{Format, Records, Report, Saved};
use cutcard_sim::Kernel;
pub use cutcard_sim::{DEAL, MAX_COUNT};
pub use cutcard_strategy::tabulated::{Question, Reads};

/// Starts the job that the arguments of a call describe. It ends with its result as JSON.
pub fn start(arguments: &str) -> Result<Running<String>> {
    let mut given = Arguments::parse(arguments)?;
    given.job()?.spawn(move |work| match given.command.as_str() {
        "run" => as_json(given.simulate()?, work),
        "replay" => as_json(given.replay()?, work),
        "solve" => as_json(given.solve()?, work),
        "review" => as_json(job::Review(given.config()?), work),
        "hand" => as_json(given.hand()?, work),
        "side-bet" => as_json(given.side_bet()?, work),
        "study" => as_json(given.study()?, work),
        "study from" => as_json(given.study_from()?, work),
        "chart" => as_json(given.chart()?, work),
        "optimize ramp" => as_json(given.optimize_ramp()?, work),
        "optimize indices" => as_json(given.optimize_indices()?, work),
        "poker" => as_json(given.poker()?, work),
        "patterns" => as_json(given.patterns()?, work),
        "verify" => as_json(given.verify()?, work),
        "bench" => as_json(job::Bench { config: given.config()?, kernel: given.kernel()? }, work),
        "report" => as_json(given.report()?, work),
        "merge" => as_json(job::Merge(given.saved_results()), work),
        "resolve" => resolve(given.simulate()?, work),
        "shard" => shard(given.simulate()?, work),
        other => Err(Error::input(format!("there is no command `{other}`"))),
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

/// Starts a history. It ends with its columns, and with JSON that says whose rows they are.
pub fn start_history(arguments: &str) -> Result<Running<(String, Columns)>> {
    let given = Arguments::parse(arguments)?;
    given.job()?.spawn(move |work| {
        let (plan, columns) = job::History(given.config()?).columns(work)?;
        let cells = plan.cells.iter().zip(&columns.rows_of_cells).map(|(cell, rows)| {
            let (strategy, counts) = (&cell.strategy.name, cell.strategy.count.is_some());
            json!({ "strategy": strategy, "parameters": cell.parameters, "counts": counts, "rows": rows })
        });
        Ok((json!({ "axes": plan.axes, "cells": cells.collect::<Vec<_>>() }).to_string(), columns))
    })
}

/// The environment of a call's config, and the config's warnings.
pub fn environment(arguments: &str) -> Result<(Environment, Vec<String>)> {
    let plan = Arguments::parse(arguments)?.config()?.read()?.plan()?;
    Ok((Environment::new(&plan)?, plan.warnings))
}

/// The JSON of a saved result of any kind or version, given its file or folder.
pub fn load(path: &Path) -> Result<String> {
    Answer::open(Saved::read(path)?)?.report().render(Format::Json)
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
            return finished.and_then(|finished| finished.status);
        }
    }
}

/// The error, with the guard's advice in Python's words.
pub fn in_pythons_words(error: Error) -> Error {
    match error.help().filter(|help| help.contains("--force")).map(str::to_owned) {
        Some(help) => error.remedy(
            help.replace("--force", "force=True")
                .replace("--resume", "resume=True")
                .replace(" with --out", ""),
        ),
        None => error,
    }
}
