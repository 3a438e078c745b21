//! The one error type: a cause, where it is, and what to do about it.

use std::fmt::Display;
use std::path::Path;

/// The result of anything in Cutcard that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, in the terms of the command's exit codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A config, file or argument cannot be used (exit 2).
    BadInput,
    /// Something could not be written or started (exit 1).
    Io,
    /// A statistical check did not pass (exit 1).
    CheckFailed,
    /// The run was stopped before its end (exit 130).
    Interrupted,
}

/// An error whose `Display` is the message that the command line prints.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}{}", remedy.as_ref().map(|remedy| format!("\nhelp: {remedy}")).unwrap_or_default())]
pub struct Error {
    kind: ErrorKind,
    message: String,
    remedy: Option<String>,
}

impl Error {
    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    #[doc(hidden)]
    pub fn new(kind: ErrorKind, message: impl Display) -> Self {
        Self { kind, message: message.to_string(), remedy: None }
    }

    #[doc(hidden)]
    pub fn input(cause: impl Display) -> Self {
        Self::new(ErrorKind::BadInput, cause)
    }

    /// `Error::io("write", path, cause)` reads "cannot write PATH: CAUSE".
    #[doc(hidden)]
    pub fn io(verb: &str, path: &Path, cause: impl Display) -> Self {
        Self::new(ErrorKind::Io, format!("cannot {verb} {}: {cause}", path.display()))
    }

    #[doc(hidden)]
    pub fn remedy(self, remedy: impl Display) -> Self {
        Self { remedy: Some(remedy.to_string()), ..self }
    }

    /// Rewrites the message and keeps the remedy, to add a place that only the caller knows.
    #[doc(hidden)]
    pub fn map_message(self, rewrite: impl FnOnce(&str) -> String) -> Self {
        Self { message: rewrite(&self.message), ..self }
    }
}
