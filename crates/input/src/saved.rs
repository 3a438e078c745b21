//! Reading a JSON document that Cutcard saved.

use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value as Json;

use super::{Inputs, decode};
use crate::{Error, Result};

/// A sweep at its limit saves more than a typed file may hold.
const MAX_SAVED_BYTES: u64 = 4 << 30;

/// The document at `path`, which must be of a format up to `newest`.
pub fn read_saved(path: &Path, newest: u32) -> Result<Json> {
    read_saved_as(path, newest)
}

/// As [`read_saved`], straight into a type, which takes far less memory.
pub fn read_saved_as<T: DeserializeOwned>(path: &Path, newest: u32) -> Result<T> {
    #[derive(Deserialize)]
    struct Head {
        format: Option<u64>,
    }
    let name = path.display().to_string();
    let unreadable = |cause: &dyn std::fmt::Display| {
        Error::input(format!("cannot read {name}: {cause}"))
            .remedy("give a result.json, or the folder that holds one")
    };
    Inputs::admit(path)?;
    let file = std::fs::metadata(path).map_err(|cause| unreadable(&cause))?;
    if !file.is_file() || file.len() > MAX_SAVED_BYTES {
        return Err(unreadable(&"it is not a plain file of at most 4 GiB"));
    }
    let text = decode(&std::fs::read(path).map_err(|cause| unreadable(&cause))?, &name)?;
    let damaged = |cause: serde_json::Error| {
        Error::input(format!("{name} is damaged, or is not JSON: {cause}"))
            .remedy("give the file as Cutcard saved it")
    };
    let head: Head = serde_json::from_str(&text).map_err(damaged)?;
    match head.format.filter(|_| text.trim_start().starts_with('{')) {
        Some(format) if (1..=newest.into()).contains(&format) => serde_json::from_str(&text).map_err(damaged),
        Some(format) => {
            Err(Error::input(format!("{name} is of format {format}, and this version reads up to {newest}"))
                .remedy("install a newer Cutcard"))
        }
        None => Err(unreadable(&"it has no `format`, so Cutcard did not save it")),
    }
}
