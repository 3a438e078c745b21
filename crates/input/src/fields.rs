//! Reading a table whose keys are known.

use super::{Node, printable, suggest};
use crate::Result;

/// A table that holds no unknown key.
#[derive(Clone, Copy)]
pub struct Fields<'a>(&'a Node);

impl Node {
    /// Opens this table, refusing any key outside `known` and suggesting the near one.
    pub fn fields(&self, known: &[&str]) -> Result<Fields<'_>> {
        match self.table()?.iter().find(|(key, _)| !known.contains(&key.as_str())) {
            None => Ok(Fields(self)),
            Some((key, node)) => {
                let inside =
                    if self.key().is_empty() { String::new() } else { format!(" in `{}`", self.key()) };
                Err(node
                    .key_error(format!("unknown key `{}`{inside}", printable(key)))
                    .remedy(suggest(key, known)))
            }
        }
    }
}

impl<'a> Fields<'a> {
    pub fn get(self, key: &str) -> Option<&'a Node> {
        self.0.get(key)
    }

    /// Reads a key that may be left out.
    pub fn read<T>(self, key: &str, read: impl FnOnce(&'a Node) -> Result<T>) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
    }

    /// A key that must be there; `example` is a value to show in the remedy.
    pub fn require(self, key: &str, example: &str) -> Result<&'a Node> {
        let missing =
            || self.0.error(format!("`{key}` is missing")).remedy(format!("add `{key} = {example}`"));
        self.get(key).ok_or_else(missing)
    }
}
