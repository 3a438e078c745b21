//! Simulations, whole or in shards.

use std::sync::atomic::Ordering::SeqCst;
use std::time::Instant;

use super::view::parse;
use super::{Caller, Request};
use cutcard_blackjack::simulation::{self, Results, Shard, Simulation, Timing};
use cutcard_input::{Error, ErrorKind, Result};
use cutcard_report::{Format, Report};
use cutcard_sim::Kernel;

pub(super) fn run(request: &Request, caller: &Caller<'_>) -> Result<String> {
    let started = Instant::now();
    let simulation = Simulation::new(request.config()?.plan()?, request.kernel()?, None)?;
    warn(&simulation, caller);
    play(&simulation, caller, started)?.render(Format::Json)
}

/// The config that shards can be played from on any machine, once every check has passed on this one.
pub(super) fn resolve(request: &Request, caller: &Caller<'_>) -> Result<String> {
    // Whether the kernel can run is for the machines that play to say.
    request.kernel()?;
    let simulation =
        Simulation::new(request.config()?.plan()?, Kernel::Auto, Some(Shard { index: 1, of: 1 }))?;
    warn(&simulation, caller);
    Ok(simulation.plan.resolved.to_string())
}

/// A shard's result, less the figures that `merge` works out afresh.
pub(super) fn shard(request: &Request, caller: &Caller<'_>) -> Result<String> {
    let started = Instant::now();
    let shard = request.text("shard")?.unwrap_or_default().parse().map_err(Error::input)?;
    let simulation = Simulation::new(request.config()?.plan()?, request.kernel()?, Some(shard))?;
    let mut results = play(&simulation, caller, started)?;
    (results.results, results.comparisons) = Default::default();
    results.render(Format::Json)
}

pub(super) fn merge(request: &Request) -> Result<String> {
    let shards = request.shards.iter().map(|shard| Ok(("a worker's shard".to_owned(), parse(shard)?)));
    simulation::merge(shards)?.0.render(Format::Json)
}

fn warn(simulation: &Simulation, caller: &Caller<'_>) {
    caller.pass_on_warnings(&simulation.plan);
    simulation.engine_notes().iter().for_each(|note| (caller.warn)(note));
}

fn play(simulation: &Simulation, caller: &Caller<'_>, started: Instant) -> Result<Results> {
    let mut progress = simulation.start();
    while !simulation.is_done(&progress) {
        if caller.stop.load(SeqCst) {
            return Err(Error::new(ErrorKind::Interrupted, "interrupted"));
        }
        simulation.advance(&mut progress, caller.stop)?;
    }
    let mut results = simulation.results(&progress);
    let timing = Timing {
        kernel: simulation.kernel().name().to_owned(),
        threads: rayon::current_num_threads(),
        seconds: started.elapsed().as_secs_f64(),
        resumed_rounds: 0,
        notes: simulation.engine_notes(),
    };
    results.timing = Some(timing);
    Ok(results)
}
