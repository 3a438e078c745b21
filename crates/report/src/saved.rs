//! Opening a saved result.

use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde_json::Value as Json;

use super::{Folder, Report};
use crate::FORMAT;
use cutcard_input::{Error, Location, Result, printable, read_saved};

pub struct Saved {
    pub path: PathBuf,
    json: Json,
}

impl Saved {
    /// `path` is a result's file, or the folder that holds it.
    pub fn read(path: &Path) -> Result<Self> {
        let is_folder = Location::Disk(path.to_owned()).is_folder();
        let path = if is_folder { path.join(Folder::RESULT) } else { path.to_owned() };
        Ok(Self::new(read_saved(&path, FORMAT)?, path))
    }

    /// A result that a program has kept as JSON.
    pub fn from_text(text: &str) -> Result<Self> {
        let json = serde_json::from_str(text)
            .map_err(|cause| Error::input(format!("the result is damaged: {cause}")))?;
        Ok(Self::new(json, "the result".into()))
    }

    fn new(mut json: Json, path: PathBuf) -> Self {
        // A result that was printed has times in it, which no report holds.
        json.as_object_mut().map(|fields| fields.shift_remove("timing"));
        Self { path, json }
    }

    /// The command that made it.
    pub fn kind(&self) -> &str {
        self.json["kind"].as_str().unwrap_or_default()
    }

    pub fn parse<R: Report + DeserializeOwned>(self) -> Result<R> {
        if self.kind() != R::KIND {
            return Err(self.unusable());
        }
        serde_json::from_value(self.json).map_err(|cause| {
            Error::input(format!("{} is damaged: {cause}", self.path.display()))
                .remedy("give the file as Cutcard saved it")
        })
    }

    pub fn unusable(&self) -> Error {
        let kind = printable(self.kind());
        Error::input(format!(
            "{} is not a result that this command takes (its `kind` is \"{kind}\")",
            self.path.display()
        ))
        .remedy("give the result.json of a report")
    }
}
