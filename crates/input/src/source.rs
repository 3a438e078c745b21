//! A piece of users' text, decoded, that errors can point into.

use std::fmt::Display;
use std::ops::Range;

use super::error::Place;
use super::excerpt::excerpt;
use super::{Location, decode, inert};
use crate::{Error, Result};

#[derive(Debug)]
pub struct Source {
    /// A file's path, or the option that carried the text.
    pub name: String,
    /// Lines end in `\n` alone.
    pub text: String,
    pub location: Option<Location>,
}

impl Source {
    pub fn read(location: &Location) -> Result<Self> {
        let name = location.to_string();
        let text = decode(&location.read()?, &name)?;
        Ok(Self { name, text, location: Some(location.clone()) })
    }

    /// Text that came from no file, such as an option's value.
    pub fn typed(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into(), location: None }
    }

    /// An error about the bytes `span` of the text.
    pub fn error(&self, span: Range<usize>, cause: impl Display) -> Error {
        self.locate(span, Error::input(cause))
    }

    /// Adds the file, line, column and an excerpt to an error's message.
    pub fn locate(&self, span: Range<usize>, error: Error) -> Error {
        let error = match &self.location {
            Some(file) => error.about_file(file.path()),
            None => error,
        };
        if self.text.is_empty() {
            return error.shown_as(|cause| format!("{}: {cause}", self.name));
        }
        let start = self.text.floor_char_boundary(span.start);
        let line_start = self.text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let line = self.text[line_start..].split('\n').next().unwrap_or_default();
        let number = self.text[..line_start].matches('\n').count() + 1;
        let end = line.ceil_char_boundary(span.end.max(start) - line_start);
        let column = self.text[line_start..start].chars().count() + 1;
        let span = start..self.text.ceil_char_boundary(span.end.max(start));
        error.at(Place { span, line: number, column }).shown_as(|cause| {
            let place = excerpt(&self.name, number, line, start - line_start..end);
            format!("{}\n{place}", inert(cause))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_names_the_line_and_column() {
        let message = Source::typed("game.toml", "a = 1\nb = 22\n").error(10..12, "too many").to_string();
        assert!(message.starts_with("too many\n --> game.toml:2:5"), "{message}");
        assert!(message.contains("^^"));
    }
}
