//! Joining shards into the result of the whole run.

use std::collections::BTreeMap;

use super::{Checkpoint, Place, Progress, Results, Simulation};
use crate::stored::{self, Agreement};
use crate::{Config, reproduce};
use cutcard_input::{Error, Result};
use cutcard_sim::Kernel;

/// How many missing shards an error lists.
const MAX_NAMED: usize = 20;

pub struct Merged {
    pub results: Results,
    /// That of the whole run, so that it can be extended.
    pub checkpoint: Checkpoint,
    pub warnings: Vec<String>,
}

/// Joins the shards of one run, in any order. Each comes with a name for errors.
pub fn merge(shards: impl IntoIterator<Item = Result<(String, Results)>>) -> Result<Merged> {
    let (mut seen, mut whole, mut reproduces) = (BTreeMap::new(), None, false);
    for shard in shards {
        let (name, results) = shard?;
        reproduces |= results.article.is_some();
        let (mut checkpoint, part) = open(&name, results)?;
        checkpoint.config = checkpoint.config_as_played();
        let (simulation, progress, of, first) = match &mut whole {
            Some(whole) => whole,
            None => {
                let simulation = Simulation::new(
                    Config::from_json(&checkpoint.config, &name).plan()?,
                    Kernel::Auto,
                    None,
                )?;
                let progress = simulation.start();
                whole.insert((simulation, progress, part.of, name.clone()))
            }
        };
        let different = disagreement(simulation, &checkpoint, &name)?;
        if let Some(cause) =
            different.or((part.of != *of).then(|| format!("one is of {of} shards and one of {}", part.of)))
        {
            return Err(Error::input(format!(
                "{first} and {name} are parts of different experiments: {cause}"
            ))
            .remedy("merge the shards of one run"));
        }
        if let Some(twin) = seen.insert(part.index, name.clone()) {
            return Err(Error::input(format!(
                "shard {part} is given twice (a duplicate): {twin} and {name}"
            ))
            .remedy("keep one"));
        }
        checkpoint.check_shape(simulation, &name)?;
        add(progress, &checkpoint.progress);
    }
    let (simulation, progress, of, _) = whole.ok_or_else(|| Error::input("there are no shards to merge"))?;
    let missing = (1..=of).filter(|index| !seen.contains_key(index));
    let named: Vec<String> = missing.take(MAX_NAMED).map(|index| format!("{index}/{of}")).collect();
    if let Some(first) = named.first() {
        let more = if of as usize - seen.len() > MAX_NAMED { " and more" } else { "" };
        return Err(Error::input(format!("missing shards: {}{more}", named.join(", ")))
            .remedy(format!("play each, as with `--shard {first}`, and list its folder too")));
    }
    let mut results = simulation.results(&progress);
    if reproduces {
        results.article = reproduce::article(&simulation.plan, &results)?;
    }
    Ok(Merged {
        results,
        checkpoint: Checkpoint::new(&simulation, &progress),
        warnings: simulation.plan.warnings,
    })
}

/// Why a shard is not of the run that `whole` plays. Shards from either side of a correction are of one run
/// if it changed no play under their rules, and `whole` is then the corrected one, in whatever order they come.
fn disagreement(whole: &mut Simulation, shard: &Checkpoint, name: &str) -> Result<Option<String>> {
    let compare = |stored, own| stored::compare(stored, own, &[]);
    let (correction, shard_is_newer) = match compare(&shard.config, &whole.plan.resolved) {
        Agreement::Same => return Ok(None),
        Agreement::Before { correction, .. } => (correction, false),
        Agreement::Differs(key) => match compare(&whole.plan.resolved, &shard.config) {
            Agreement::Before { correction, .. } => (correction, true),
            _ => return Ok(Some(format!("`{key}` differs"))),
        },
    };
    let other = Simulation::new(Config::from_json(&shard.config, name).plan()?, Kernel::Auto, None)?;
    let is_alike = |(&own, &others): (&Place, &Place)| {
        (own.group, own.entrant) == (others.group, others.entrant)
            && whole.entrant(own).player.plays_like(&other.entrant(others).player)
    };
    if !whole.places.iter().zip(&other.places).all(is_alike) {
        return Ok(Some(format!("one was played before {}", correction.what)));
    }
    if shard_is_newer {
        *whole = other;
    }
    Ok(None)
}

fn open(name: &str, results: Results) -> Result<(Checkpoint, super::Shard)> {
    let whole = || {
        Error::input(format!("{name} is not a shard")).remedy("shards come from `cutcard run --shard I/N`")
    };
    let checkpoint = results.shard.ok_or_else(whole)?;
    checkpoint.check(name)?;
    let part = checkpoint.part.ok_or_else(whole)?;
    if !results.complete {
        return Err(
            Error::input(format!("{name}, shard {part}, is not complete")).remedy("finish it with --resume")
        );
    }
    let is_own = results.config == checkpoint.config
        && (results.deal, Some(results.seed)) == (cutcard_sim::DEAL, results.config["seed"].as_u64());
    match is_own {
        true => Ok((checkpoint, part)),
        false => Err(Error::input(format!(
            "{name} is damaged: its config, seed or deal is not that of its tallies"
        ))),
    }
}

fn add(whole: &mut Progress, part: &Progress) {
    for (whole, part) in whole.groups.iter_mut().zip(&part.groups) {
        (whole.next_shoe, whole.pilot_rounds) = (whole.next_shoe.max(part.next_shoe), part.pilot_rounds);
        whole.tallies.iter_mut().zip(&part.tallies).for_each(|(own, more)| own.merge(more));
    }
    whole.trips.iter_mut().zip(&part.trips).for_each(|(own, more)| own.merge(more));
}
