//! What a view does while it answers: give files and run commands. Both are noted, to show how to repeat the
//! answer, and to trace an error back to its field.

use std::path::Path;
use std::sync::Mutex;

use indexmap::IndexMap;
use serde::Serialize;

use super::config_file::ConfigFile;
use super::form::Form;
use super::tabs::lock;
use crate::job::{Answer, Request, Work};
use cutcard_input::{Error, Inputs, Result};

pub struct Session<'a> {
    pub work: &'a mut Work,
    pub recipe: &'a Mutex<Recipe>,
}

/// The files and the command that give an answer.
#[derive(Default)]
pub struct Recipe {
    pub files: IndexMap<&'static str, GivenFile>,
    /// The words after `cutcard`.
    pub command: Vec<String>,
}

pub struct GivenFile {
    pub text: String,
    origin: Origin,
}

enum Origin {
    /// It is the text of this field.
    Typed(&'static str),
    /// The field behind each line.
    Written(Vec<Option<String>>),
}

/// An error, as the page shows it.
#[derive(Serialize)]
pub struct Problem {
    message: String,
    /// The field to mark.
    field: Option<String>,
    /// The line of that field's text, from 1.
    line: Option<usize>,
}

impl Session<'_> {
    /// Makes a field's text the file `name`, for this job alone.
    pub fn give_text(&self, name: &'static str, text: &str, field: &'static str) {
        self.give(name, GivenFile { text: text.to_owned(), origin: Origin::Typed(field) });
    }

    pub fn give_config(&self, config: ConfigFile) {
        let (text, fields) = config.finish();
        self.give(ConfigFile::NAME, GivenFile { text, origin: Origin::Written(fields) });
    }

    fn give(&self, name: &'static str, file: GivenFile) {
        Inputs::give(name, file.text.as_str());
        lock(self.recipe).files.insert(name, file);
    }

    /// Answers as `cutcard WORDS` would.
    pub fn run(&mut self, words: &[impl AsRef<str>]) -> Result<Answer> {
        let words: Vec<String> = words.iter().map(|word| word.as_ref().to_owned()).collect();
        let request = crate::cli::request(&words)?;
        lock(self.recipe).command = words;
        request.answer(self.work)
    }
}

impl Recipe {
    /// Finds the field that an error is about: by its place in a given file, or else by what it names first.
    pub fn blame(&self, error: &Error, form: &Form) -> Problem {
        let message = error.to_string();
        let file = error.file().and_then(Path::to_str).and_then(|name| self.files.get(name));
        match file.map(|file| &file.origin) {
            Some(&Origin::Typed(field)) => Problem { message, field: Some(field.into()), line: error.line() },
            Some(Origin::Written(fields)) => {
                let field = error.line().and_then(|line| fields.get(line - 1)?.clone());
                // The user never saw this file, so an excerpt of it would only puzzle.
                let help = error.help().map(|help| format!("\nhelp: {help}")).unwrap_or_default();
                Problem { message: format!("{}{help}", error.reason()), field, line: None }
            }
            None => {
                let named = form.fields().filter_map(|field| Some((message.find(field.called?)?, field)));
                let field = named.min_by_key(|(at, _)| *at).map(|(_, field)| field.name.clone());
                let line = error.line().filter(|_| error.file().is_none());
                Problem { field: field.or(form.blamed.map(str::to_owned)), message, line }
            }
        }
    }
}
