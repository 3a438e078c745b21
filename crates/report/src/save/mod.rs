//! The guard through which every file is written.
//!
//! It replaces only what Cutcard wrote for the same experiment and nobody has changed since. It never replaces
//! an input of the job, nor a finished result with an unfinished one. `force` overrides all three.
//! A [`Folder`] or an [`OutFile`] is claimed before the work, so that a refusal costs nothing, and each file is
//! looked at again as it is written.

mod claim;
mod file;
mod folder;
mod lock;
mod manifest;
mod plots;
mod released;
#[cfg(test)]
mod tests;
mod write;

use sha2::{Digest, Sha256};

pub use claim::{Claim, Identity};
pub use file::{Origin, OutFile};
pub use folder::Folder;
#[cfg(test)]
pub(crate) use plots::plot_files;

/// A file to save in a report's folder.
#[derive(Clone, Debug)]
pub struct ReportFile {
    /// Its path within the folder.
    pub name: String,
    pub text: String,
}

impl ReportFile {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into() }
    }
}

/// SHA-256, in hexadecimal.
pub fn hex_digest(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}
