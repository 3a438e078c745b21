//! The record, in a report's folder, of what Cutcard wrote there. This is a stored format.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Identity;
use super::write::{overwrite, replaced_bytes};
use cutcard_input::{Error, Result};

const FILE: &str = ".cutcard.json";

/// Plots and checkpoints are not listed, since each carries a checksum of its own.
#[derive(Serialize, Deserialize)]
pub(super) struct Manifest {
    pub experiment: Identity,
    /// Each file's digest. During a save it has two, so that a kill leaves every file accounted for.
    pub files: BTreeMap<String, Vec<String>>,
}

impl Manifest {
    /// A folder saved by the first release has none.
    pub fn read(folder: &Path) -> Option<Self> {
        serde_json::from_slice(&replaced_bytes(&folder.join(FILE)).ok()??).ok()
    }

    pub fn write(&self, folder: &Path) -> Result<()> {
        overwrite(&folder.join(FILE), &(serde_json::to_string(self).map_err(Error::serialising)? + "\n"))
    }
}
