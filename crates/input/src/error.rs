//! The one error type: a cause, where it is, and what to do about it.

use std::fmt::{self, Display};
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::inert_lines;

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

/// An error whose `Display` is the message that the command line prints, and whose parts can be read apart.
#[derive(Clone, Debug)]
pub struct Error(Box<Parts>);

#[derive(Clone, Debug)]
struct Parts {
    kind: ErrorKind,
    cause: String,
    /// The cause with its place, as it is shown.
    message: String,
    remedy: Option<String>,
    file: Option<PathBuf>,
    key: Option<String>,
    place: Option<Place>,
}

/// A stretch of the text that an error is about.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub span: Range<usize>,
    pub line: usize,
    pub column: usize,
}

impl Error {
    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// What is wrong, without the excerpt or the remedy.
    pub fn reason(&self) -> &str {
        &self.0.cause
    }

    /// What to do about it.
    pub fn help(&self) -> Option<&str> {
        self.0.remedy.as_deref()
    }

    /// The file that it is about.
    pub fn file(&self) -> Option<&Path> {
        self.0.file.as_deref()
    }

    /// The dotted config key that it is about, such as `rules.decks`.
    pub fn key(&self) -> Option<&str> {
        self.0.key.as_deref()
    }

    /// The bytes that it points at, in the text as UTF-8 with `\n` between its lines.
    pub fn span(&self) -> Option<Range<usize>> {
        self.0.place.as_ref().map(|place| place.span.clone())
    }

    /// The line on which the span starts, from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.place.as_ref().map(|place| place.line)
    }

    /// The column at which the span starts, in characters from 1.
    pub fn column(&self) -> Option<usize> {
        self.0.place.as_ref().map(|place| place.column)
    }

    #[doc(hidden)]
    pub fn new(kind: ErrorKind, cause: impl Display) -> Self {
        let cause = inert_lines(&cause.to_string());
        let message = cause.clone();
        Self(Box::new(Parts { kind, cause, message, remedy: None, file: None, key: None, place: None }))
    }

    #[doc(hidden)]
    pub fn input(cause: impl Display) -> Self {
        Self::new(ErrorKind::BadInput, cause)
    }

    /// `Error::io("write", path, cause)` reads "cannot write PATH: CAUSE".
    #[doc(hidden)]
    pub fn io(verb: &str, path: &Path, cause: impl Display) -> Self {
        Self::new(ErrorKind::Io, format!("cannot {verb} {}: {cause}", path.display())).about_file(path)
    }

    /// A value that could not be written out as JSON or TOML.
    #[doc(hidden)]
    pub fn serialising(cause: impl Display) -> Self {
        Self::new(ErrorKind::Io, format!("cannot write out the result: {cause}"))
            .remedy("report this as a bug, with the command that led to it")
    }

    #[doc(hidden)]
    pub fn remedy(mut self, remedy: impl Display) -> Self {
        self.0.remedy = Some(inert_lines(&remedy.to_string()));
        self
    }

    /// Records the file, which the cause already names.
    #[doc(hidden)]
    pub fn about_file(mut self, file: &Path) -> Self {
        self.0.file.get_or_insert_with(|| file.to_owned());
        self
    }

    /// Rewrites the cause and keeps the rest, to add what only the caller knows.
    #[doc(hidden)]
    pub fn map_message(mut self, rewrite: impl Fn(&str) -> String) -> Self {
        self.0.cause = inert_lines(&rewrite(&self.0.cause));
        self.shown_as(rewrite)
    }

    /// The innermost key and place stand, since they are the most exact.
    pub(crate) fn about_key(mut self, key: &str) -> Self {
        self.0.key = self.0.key.take().or_else(|| (!key.is_empty()).then(|| key.to_owned()));
        self
    }

    pub(crate) fn at(mut self, place: Place) -> Self {
        self.0.place.get_or_insert(place);
        self
    }

    pub(crate) fn shown_as(mut self, show: impl FnOnce(&str) -> String) -> Self {
        self.0.message = inert_lines(&show(&self.0.message));
        self
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)?;
        self.help().map_or(Ok(()), |remedy| write!(f, "\nhelp: {remedy}"))
    }
}

impl std::error::Error for Error {}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Location, Node, Source};

    #[test]
    fn an_error_in_a_file_gives_its_parts() {
        let text = "seed = 1\n[rules]\ndecks = 99\n";
        let location = Some(Location::Disk("game.toml".into()));
        let root = Node::from_toml(Source { location, ..Source::typed("game.toml", text) }).unwrap();
        let decks = root.get("rules").unwrap().get("decks").unwrap();
        let error = decks.integer(1..=8).unwrap_err().remedy("use fewer");
        assert_eq!(error.reason(), "`rules.decks` must be a whole number from 1 to 8, not 99");
        assert_eq!((error.key(), error.help()), (Some("rules.decks"), Some("use fewer")));
        assert_eq!(error.file(), Some(Path::new("game.toml")));
        assert_eq!((error.line(), error.column(), &text[error.span().unwrap()]), (Some(3), Some(9), "99"));
    }

    #[test]
    fn no_part_of_a_message_can_drive_a_terminal() {
        let active = "\u{1b}]0;x\u{7}\u{9b}2J\r";
        let error = Source::typed(active, active).error(0..1, active).remedy(active);
        assert!(!error.to_string().contains(['\u{1b}', '\u{7}', '\u{9b}', '\r']), "{error:?}");
    }
}
