//! `init`.

use std::path::{Path, PathBuf};

use cutcard_input::{ErrorKind, Location, Result};
use cutcard_report::OutFile;

const SCHEMAS: [(&str, &str); 4] = [
    ("config.schema.json", include_str!("../../schemas/config.schema.json")),
    ("patterns.schema.json", include_str!("../../schemas/patterns.schema.json")),
    ("result.schema.json", include_str!("../../schemas/result.schema.json")),
    ("strategy.schema.json", include_str!("../../schemas/strategy.schema.json")),
];

/// What became of the examples. Those that were already there and unchanged are in neither list.
#[derive(Default)]
pub struct Examples {
    /// The files that were written.
    pub written: Vec<PathBuf>,
    /// The user's own files, which were left as they were.
    pub kept: Vec<PathBuf>,
}

impl Examples {
    /// Writes the example configs, strategies and schemas in `folder`.
    pub fn write(folder: &Path, force: bool) -> Result<Self> {
        let mut done = Self::default();
        let examples = Location::shipped().map(|file| Ok((folder.join(file.path()), file.read()?)));
        let schemas = SCHEMAS.map(|(name, text)| Ok((folder.join("schemas").join(name), text.into())));
        for file in examples.chain(schemas) {
            let (path, bytes): (PathBuf, Vec<u8>) = file?;
            let (text, is_new) = (String::from_utf8_lossy(&bytes), path.symlink_metadata().is_err());
            match OutFile::claim_for(&path, force, &text) {
                Err(refusal) if refusal.kind() == ErrorKind::BadInput => done.kept.push(path),
                file if is_new || force => {
                    file?.write(&text)?;
                    done.written.push(path);
                }
                _ => {}
            }
        }
        Ok(done)
    }
}
