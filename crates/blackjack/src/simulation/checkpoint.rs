//! A run's progress as it is stored: in `checkpoint.json`, and in a shard's result.

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use sha2::{Digest, Sha256};

use super::{Progress, Shard, Simulation};
use cutcard_input::{Error, Result, read_saved_as};
use cutcard_report::FORMAT;
use cutcard_sim::{BATCHES, DEAL};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Checkpoint {
    format: u32,
    deal: u32,
    pub(super) config: Json,
    pub part: Option<Shard>,
    pub(super) progress: Progress,
    /// Of all the other fields, as compact JSON.
    sha256: String,
}

impl Checkpoint {
    pub const FILE: &str = "checkpoint.json";

    pub fn new(simulation: &Simulation, progress: &Progress) -> Self {
        let (config, progress) = (simulation.plan.resolved.clone(), progress.clone());
        let unsealed = Self {
            format: FORMAT,
            deal: DEAL,
            config,
            part: simulation.shard,
            progress,
            sha256: String::new(),
        };
        Self { sha256: unsealed.seal(), ..unsealed }
    }

    /// The checkpoint in `folder`, if it has one.
    pub fn read(folder: &Path) -> Result<Option<Self>> {
        let path = folder.join(Self::FILE);
        if !path.exists() {
            return Ok(None);
        }
        let damaged =
            |error: Error| error.remedy("start again in another folder, or with --force and no --resume");
        let checkpoint: Self = read_saved_as(&path, FORMAT).map_err(damaged)?;
        checkpoint.check(&path.display().to_string()).map_err(damaged)?;
        Ok(Some(checkpoint))
    }

    pub fn to_text(&self) -> String {
        serde_json::to_string(self).unwrap_or_default() + "\n"
    }

    pub fn work(&self) -> u64 {
        self.progress.work()
    }

    /// Whether it is of this very config and shard.
    pub fn is_of(&self, config: &Json, part: Option<Shard>) -> bool {
        self.part == part && self.config == *config
    }

    /// The progress from which `simulation` goes on. `source` names the checkpoint in an error.
    pub fn resume(self, simulation: &Simulation, source: &str) -> Result<Progress> {
        let refuse = |cause: &str| Error::input(format!("cannot resume from {source}: {cause}"));
        let free: &[&str] = if self.part.is_some() { &[] } else { &["rounds", "precision"] };
        if let Some(key) = differing_key(&self.config, &simulation.plan.resolved, free) {
            return Err(refuse(&format!("it is of another experiment, whose `{key}` differs")).remedy(
                "resume with the config that it was started with, or choose another folder with --out",
            ));
        }
        if self.part != simulation.shard {
            let part = self.part.map_or("a whole run".to_owned(), |part| format!("shard {part}"));
            return Err(
                refuse(&format!("it is of {part}")).remedy("give each shard its own folder with --out")
            );
        }
        self.check_shape(simulation, source)?;
        let asked_before = self.config["rounds"].as_u64().unwrap_or(0);
        let overshoots = simulation.groups.iter().zip(&self.progress.groups).any(|(group, own)| {
            let is_cut_short =
                group.game.rounds < asked_before && own.tallies[0].rounds() > group.game.rounds;
            (is_cut_short && self.config != simulation.plan.resolved)
                || group.total_shoes(own).is_some_and(|total| own.next_shoe > total)
        });
        if overshoots {
            return Err(refuse("it has already played more rounds than are now asked for").remedy(format!(
                "ask for at least {asked_before} rounds, or choose another folder with --out"
            )));
        }
        Ok(self.progress)
    }

    pub(super) fn check(&self, source: &str) -> Result<()> {
        if self.sha256 != self.seal()
            || self.part.is_some_and(|part| Shard::new(part.index, part.of).is_err())
        {
            return Err(Error::input(format!("{source} is damaged: it does not match its checksum")));
        }
        if self.deal != DEAL {
            return Err(Error::input(format!(
                "{source} is of deal version {}, and this is {DEAL}",
                self.deal
            ))
            .remedy("use the version of Cutcard that wrote it"));
        }
        Ok(())
    }

    pub(super) fn check_shape(&self, simulation: &Simulation, source: &str) -> Result<()> {
        let shape = |progress: &Progress| {
            let players: Vec<usize> = progress.groups.iter().map(|group| group.tallies.len()).collect();
            (players, progress.trips.iter().map(|trips| trips.course.len()).collect::<Vec<_>>())
        };
        let mut tallies = self.progress.groups.iter().flat_map(|group| &group.tallies);
        match shape(&self.progress) == shape(&simulation.start())
            && tallies.all(|own| own.batches.len() <= BATCHES)
        {
            true => Ok(()),
            false => Err(Error::input(format!("{source} is damaged: its tallies do not fit its config"))),
        }
    }

    fn seal(&self) -> String {
        let sealed = (self.format, self.deal, &self.config, self.part, &self.progress);
        hex_digest(&serde_json::to_vec(&sealed).unwrap_or_default())
    }
}

pub fn hex_digest(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// A dotted key, outside `free`, on which two resolved configs disagree. Axes in another order do too.
pub(super) fn differing_key(a: &Json, b: &Json, free: &[&str]) -> Option<String> {
    let (Some(own), Some(other)) = (a.as_object(), b.as_object()) else { return Some(String::new()) };
    let written = |config: &Json, key: &str| config[key].to_string();
    let differs = |key: &&String| !free.contains(&key.as_str()) && written(a, key) != written(b, key);
    let key = own.keys().chain(other.keys()).find(differs)?;
    let inner = differing_key(&a[key], &b[key], &[]).filter(|inner| !inner.is_empty());
    Some(inner.map_or(key.clone(), |inner| format!("{key}.{inner}")))
}
