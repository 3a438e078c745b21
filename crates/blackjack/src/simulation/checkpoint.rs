//! A run's progress as it is stored: in `checkpoint.json`, and in a shard's result.

use std::borrow::Cow;
use std::path::Path;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use serde_json::Value as Json;
use serde_json::value::{RawValue, to_raw_value};

use super::{Progress, Shard, Simulation};
use cutcard_input::{Error, Result, read_saved_as};
use cutcard_report::{FORMAT, hex_digest};
use cutcard_sim::{BATCHES, DEAL};

#[derive(Clone, Debug)]
pub struct Checkpoint {
    deal: u32,
    pub config: Json,
    pub part: Option<Shard>,
    pub(super) progress: Progress,
    /// Whether its config names an index set, and means the corrected one.
    pub(super) two_sided_sets: bool,
    /// The checksum that it was stored with, if that is wrong. It is written back, so that damage stays known.
    wrong_checksum: Option<String>,
}

/// The stored form. Its checksum covers the tallies as they were written, so it holds after fields are added.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored<'a> {
    format: u32,
    deal: u32,
    config: Cow<'a, Json>,
    part: Option<Shard>,
    progress: Box<RawValue>,
    sha256: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    two_sided_sets: bool,
}

impl Checkpoint {
    pub const FILE: &str = "checkpoint.json";

    pub fn new(simulation: &Simulation, progress: &Progress) -> Self {
        let (config, progress) = (simulation.plan.resolved.clone(), progress.clone());
        let two_sided_sets = crate::stored::names_a_set(&config);
        Self { deal: DEAL, two_sided_sets, config, part: simulation.shard, progress, wrong_checksum: None }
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

    pub fn to_text(&self) -> Result<String> {
        Ok(serde_json::to_string(self).map_err(Error::serialising)? + "\n")
    }

    pub fn work(&self) -> u64 {
        self.progress.work()
    }

    pub(super) fn check(&self, source: &str) -> Result<()> {
        if self.wrong_checksum.is_some()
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
}

impl Stored<'_> {
    /// Of the fields before it, as a compact JSON list.
    fn checksum(&self) -> serde_json::Result<String> {
        let mut list = serde_json::to_vec(&(self.format, self.deal, &self.config, self.part))?;
        list.pop();
        list.push(b',');
        // A shard's result is indented. No text in the tallies holds a space.
        list.extend(self.progress.get().bytes().filter(|byte| !byte.is_ascii_whitespace()));
        list.push(b']');
        Ok(hex_digest(&list))
    }
}

impl Serialize for Checkpoint {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut stored = Stored {
            format: FORMAT,
            deal: self.deal,
            config: Cow::Borrowed(&self.config),
            part: self.part,
            progress: to_raw_value(&self.progress).map_err(ser::Error::custom)?,
            sha256: String::new(),
            two_sided_sets: self.two_sided_sets,
        };
        stored.sha256 =
            self.wrong_checksum.clone().map_or_else(|| stored.checksum(), Ok).map_err(ser::Error::custom)?;
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Checkpoint {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = Stored::deserialize(deserializer)?;
        let is_whole = stored.checksum().map_err(de::Error::custom)? == stored.sha256;
        Ok(Self {
            deal: stored.deal,
            two_sided_sets: stored.two_sided_sets,
            config: stored.config.into_owned(),
            part: stored.part,
            progress: serde_json::from_str(stored.progress.get()).map_err(de::Error::custom)?,
            wrong_checksum: (!is_whole).then_some(stored.sha256),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Leaving out a field that has a default stands for a file that was written before that field existed.
    #[test]
    fn the_checksum_is_that_of_the_tallies_as_they_were_stored() {
        let stored = include_str!("../../../../tests/data/format-1/checkpoint.json");
        let mut older: Stored<'_> = serde_json::from_str(stored).unwrap();
        let progress = older.progress.get().replace("\"shard_total\":null,", "");
        assert_ne!(progress, older.progress.get());
        older.progress = RawValue::from_string(progress).unwrap();
        let check = |stored: &Stored<'_>| {
            serde_json::from_str::<Checkpoint>(&serde_json::to_string(stored).unwrap()).unwrap().check("it")
        };
        assert!(check(&older).is_err());
        older.sha256 = older.checksum().unwrap();
        check(&older).unwrap();
    }
}
