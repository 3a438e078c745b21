//! Going on from a checkpoint, and joining shards.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::pass::Pass;
use super::run::INDEX_ROUNDS;
use super::{Study, StudyPlan, StudyRun};
use crate::Config;
use crate::simulation::Shard;
use crate::stored::{self, Agreement, LENGTH};
use cutcard_input::{Error, Result, read_saved_as};
use cutcard_report::FORMAT;
use cutcard_sim::{DEAL, Kernel};

/// How many missing shards an error lists.
const MAX_NAMED: usize = 20;

/// All that a study needs to go on from where it is. This is a stored format.
#[derive(Serialize, Deserialize)]
pub struct StudyCheckpoint {
    format: u32,
    deal: u32,
    pub config: Json,
    pub shard: Option<Shard>,
    passes: Vec<Option<Pass>>,
}

impl StudyCheckpoint {
    pub const FILE: &str = "checkpoint.json";

    /// The checkpoint in `folder`, if it has one.
    pub fn read(folder: &Path) -> Result<Option<Self>> {
        let path = folder.join(Self::FILE);
        let read = path.exists().then(|| read_saved_as(&path, FORMAT)).transpose();
        read.map_err(|error| error.remedy("start again in another folder, or with --force and no --resume"))
    }

    pub fn to_text(&self) -> Result<String> {
        Ok(serde_json::to_string(self).map_err(Error::serialising)? + "\n")
    }

    pub fn shoes(&self) -> u64 {
        self.passes.iter().flatten().map(|pass| pass.shoes).sum()
    }
}

impl StudyRun {
    pub fn checkpoint(&self) -> StudyCheckpoint {
        let (config, passes) = (self.plan.resolved.clone(), self.passes.clone());
        StudyCheckpoint { format: FORMAT, deal: DEAL, config, shard: self.shard, passes }
    }

    /// Goes on from `held`, which may be of fewer rounds. `source` names it in messages.
    pub fn resume(&mut self, held: StudyCheckpoint, source: &str) -> Result<()> {
        let refusal = |cause: &str| {
            Error::input(format!("cannot resume from {source}: {cause}")).remedy(
                "resume with the config that it was started with, or choose another folder with --out",
            )
        };
        let free = if self.shard.is_some() { &[][..] } else { &LENGTH };
        if let Agreement::Differs(key) = stored::compare(&held.config, &self.plan.resolved, free) {
            return Err(refusal(&format!("it is of another study, whose `{key}` differs")));
        }
        if held.shard != self.shard {
            return Err(refusal(
                &held
                    .shard
                    .map_or("it is of a whole study".to_owned(), |part| format!("it is of shard {part}")),
            ));
        }
        if held.deal != DEAL || held.passes.len() != self.passes.len() {
            return Err(refusal("it was written by another version of Cutcard"));
        }
        for (number, pass) in held.passes.into_iter().enumerate() {
            let (Some(pass), plan) = (pass, &self.plan.passes[number]) else { continue };
            let end_shoe = Shard::part(self.shard, plan.shoes).end;
            if pass.next_shoe > end_shoe {
                return Err(refusal("it has already played more rounds than are now asked for"));
            }
            let index_rounds = pass.plays["game"]["rounds"].as_u64().map(|rounds| rounds.min(INDEX_ROUNDS));
            if plan.indices.is_some() && index_rounds != Some(plan.game.rounds.min(INDEX_ROUNDS)) {
                return Err(refusal("its indices were found from another number of rounds"));
            }
            self.passes[number] = Some(Pass { plays: plan.key.clone(), end_shoe, ..pass });
            self.stop_if_precise(number);
        }
        Ok(())
    }

    /// Joins the shards of one study, in any order. Each comes with a name for errors.
    pub fn merge(shards: impl IntoIterator<Item = Result<(String, Study)>>) -> Result<Self> {
        let (mut seen, mut whole) = (BTreeMap::new(), None);
        for shard in shards {
            let (name, study) = shard?;
            let part = study.finished_part(&name)?;
            let (run, of, first) = match &mut whole {
                Some(whole) => whole,
                None => {
                    let plan = StudyPlan::new(&Config::from_json(&study.config, &name))?;
                    whole.insert((Self::new(plan, Kernel::Auto, None)?, part.of, name.clone()))
                }
            };
            let different = |cause: String| {
                Error::input(format!("{first} and {name} are parts of different studies: {cause}"))
                    .remedy("merge the shards of one study")
            };
            if let Agreement::Differs(key) = stored::compare(&study.config, &run.plan.resolved, &[]) {
                return Err(different(format!("`{key}` differs")));
            }
            if part.of != *of {
                return Err(different(format!("one is of {of} shards and one of {}", part.of)));
            }
            if let Some(twin) = seen.insert(part.index, name.clone()) {
                return Err(Error::input(format!(
                    "shard {part} is given twice (a duplicate): {twin} and {name}"
                ))
                .remedy("keep one"));
            }
            run.add(&study).ok_or_else(|| different("they did not play alike".to_owned()))?;
        }
        let (run, of, _) = whole.ok_or_else(|| Error::input("there are no shards to merge"))?;
        let missing = (1..=of).filter(|index| !seen.contains_key(index));
        let named: Vec<String> = missing.take(MAX_NAMED).map(|index| format!("{index}/{of}")).collect();
        match named.first() {
            Some(first) => Err(Error::input(format!("missing shards: {}", named.join(", ")))
                .remedy(format!("play each, as with `--shard {first}`, and list its folder too"))),
            None => Ok(run),
        }
    }

    /// Fails if the shard lacks a pass, or played one otherwise.
    fn add(&mut self, shard: &Study) -> Option<()> {
        for (plan, whole) in self.plan.passes.iter().zip(&mut self.passes) {
            let part = shard.passes.iter().find(|pass| pass.plays == plan.key)?;
            let end = plan.shoes;
            let empty = || Pass {
                next_shoe: end,
                end_shoe: end,
                shoes: 0,
                tally: Default::default(),
                ..part.clone()
            };
            let whole = Some(whole.get_or_insert_with(empty))
                .filter(|own| (own.cut, &own.count) == (part.cut, &part.count))?;
            whole.shoes += part.shoes;
            whole.tally = whole.tally.packed.merged(&part.tally.packed).into();
        }
        Some(())
    }
}

impl Study {
    fn finished_part(&self, name: &str) -> Result<Shard> {
        let part = self.shard.filter(|part| Shard::new(part.index, part.of).is_ok()).ok_or_else(|| {
            Error::input(format!("{name} is not a shard"))
                .remedy("shards come from `cutcard study --shard I/N`")
        })?;
        match (self.complete, self.deal) {
            (true, DEAL) => Ok(part),
            (false, _) => Err(Error::input(format!("{name}, shard {part}, is not complete"))
                .remedy("finish it with --resume")),
            (true, deal) => {
                Err(Error::input(format!("{name} is of deal version {deal}, and this is {DEAL}"))
                    .remedy("use the version of Cutcard that wrote it"))
            }
        }
    }
}
