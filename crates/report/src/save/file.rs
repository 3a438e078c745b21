//! A single file that the user has named, such as that of `--save`.

use std::path::{Path, PathBuf};

use super::hex_digest;
use super::write::{Refusal, check, overwrite, overwrite_with, probe, replaced_bytes};
use cutcard_input::{MAX_FILE_BYTES, Result};

/// What the text of a file says about who wrote it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// Cutcard wrote it for this experiment, and it is unchanged.
    ThisExperiment,
    /// Only the result can tell. The file is replaced if the new text holds all of it.
    Unknown,
    Other,
}

/// A file that may be written.
pub struct OutFile {
    path: PathBuf,
    /// The digest of what it holds, if that is this experiment's.
    own: Option<String>,
    force: bool,
}

impl OutFile {
    /// `origin` judges the text of a file that is already there.
    pub fn claim(path: &Path, force: bool, origin: impl FnOnce(&str) -> Origin) -> Result<Self> {
        let mut own = None;
        if !force && path.symlink_metadata().is_ok_and(|held| held.len() > MAX_FILE_BYTES) {
            return Err(Refusal::NotOwn.of(path));
        }
        if !force && let Some(held) = replaced_bytes(path)?.filter(|held| !held.is_empty()) {
            match str::from_utf8(&held).map_or(Origin::Other, origin) {
                Origin::ThisExperiment => own = Some(hex_digest(&held)),
                Origin::Unknown => {}
                Origin::Other => return Err(Refusal::NotOwn.of(path)),
            }
        }
        probe(path)?;
        Ok(Self { path: path.to_owned(), own, force })
    }

    /// For a file whose text is known before the work.
    pub fn claim_for(path: &Path, force: bool, text: &str) -> Result<Self> {
        Self::claim(path, force, |held| if held == text { Origin::ThisExperiment } else { Origin::Other })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Refuses as [`OutFile::write`] would.
    pub fn check(&self, text: &str) -> Result<()> {
        if self.force { Ok(()) } else { check(&self.path, text, self.own.as_deref()) }
    }

    pub fn write(&self, text: &str) -> Result<()> {
        self.check(text).and_then(|()| overwrite(&self.path, text))
    }

    /// Streams into the file, which appears only once it is whole.
    pub fn write_with(&self, write: impl FnOnce(&mut dyn std::io::Write) -> Result<()>) -> Result<()> {
        overwrite_with(&self.path, |draft| write(draft).and_then(|()| self.check("")))
    }
}
