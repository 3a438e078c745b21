//! What is going to be saved, and which experiment it is of.

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::Report;
use cutcard_input::Result;

/// Whether a stored config, the first, is that of the same experiment as the second.
type SameConfig<'a> = &'a dyn Fn(&Json, &Json) -> bool;

/// What is going to be saved in a folder.
pub struct Claim<'a> {
    pub experiment: Identity,
    pub same_config: SameConfig<'a>,
    /// The names that the report's attachments may have.
    pub attachments: Vec<String>,
    /// Whether the result is known to be that of a stopped run.
    pub is_unfinished: bool,
    /// The report is made from the folder's own `result.json`, which stays as it is.
    pub in_place: bool,
    pub force: bool,
}

impl<'a> Claim<'a> {
    pub fn new(experiment: Identity, same_config: SameConfig<'a>) -> Self {
        Self {
            experiment,
            same_config,
            attachments: Vec::new(),
            is_unfinished: false,
            in_place: false,
            force: false,
        }
    }

    /// For a result that is already there.
    pub fn of<R: Report>(report: &R, same_config: SameConfig<'a>) -> Result<Self> {
        let json = report.json()?;
        Ok(Self {
            attachments: report.attachments()?.into_iter().map(|file| file.name).collect(),
            is_unfinished: json["complete"] == false,
            ..Self::new(Identity::of::<R>(&json), same_config)
        })
    }

    pub(super) fn is_of(&self, stored: &Identity) -> bool {
        let own = &self.experiment;
        (&own.kind, &own.part) == (&stored.kind, &stored.part)
            && (self.same_config)(&stored.config, &own.config)
    }
}

/// An experiment is known by its command, its resolved config and which part of that it covers.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Identity {
    kind: String,
    config: Json,
    /// What [`Report::PART`] points at.
    part: Json,
}

impl Identity {
    pub fn new<R: Report>(config: Json) -> Self {
        Self { kind: R::KIND.to_owned(), config, part: Json::Null }
    }

    pub fn with_part(self, part: Json) -> Self {
        Self { part, ..self }
    }

    /// That of a JSON document, read as one of the kind `R`.
    pub(super) fn of<R: Report>(document: &Json) -> Self {
        Self {
            kind: document["kind"].as_str().unwrap_or_default().to_owned(),
            config: document["config"].clone(),
            part: document.pointer(R::PART).cloned().unwrap_or_default(),
        }
    }
}
