//! A tree of settings in which every value remembers where it was written.

use std::fmt::{self, Display};
use std::ops::Range;
use std::sync::Arc;

use indexmap::IndexMap;

use super::{Location, Source, plain_key, printable};
use crate::{Error, Result};

const MAX_KEY_PARTS: usize = 16;

#[derive(Clone, Debug)]
pub enum Value {
    Bool(bool),
    Integer(i128),
    Float(f64),
    Text(Arc<str>),
    List(Arc<Vec<Node>>),
    Table(Arc<IndexMap<String, Node>>),
}

/// One setting. Clones are cheap, so a sweep can take a copy of the tree for each cell.
#[derive(Clone, Debug)]
pub struct Node {
    pub value: Value,
    /// The dotted key, for messages; empty at the root.
    pub(crate) key: Arc<str>,
    pub(crate) source: Arc<Source>,
    pub(crate) span: Range<usize>,
    pub(crate) key_span: Range<usize>,
}

impl Node {
    /// A table with nothing in it, for when there is no file.
    pub fn empty() -> Self {
        let source = Arc::new(Source::typed("config", ""));
        Self { value: Value::Table(Arc::default()), key: "".into(), source, span: 0..0, key_span: 0..0 }
    }

    /// Another value with this one's key and place.
    pub fn with_value(&self, value: Value) -> Self {
        Self { value, ..self.clone() }
    }

    /// A value whose [`Node::file`] is `file`.
    pub fn naming(file: &Location) -> Self {
        let name = file.path().file_name().unwrap_or_default().to_string_lossy();
        let source = Source { location: Some(file.clone()), ..Source::typed(file.to_string(), "") };
        Self { value: Value::Text(name.into()), source: Arc::new(source), ..Self::empty() }
    }

    pub fn key(&self) -> &str {
        &self.key
    }

    /// The file that holds this value.
    pub fn location(&self) -> Option<&Location> {
        self.source.location.as_ref()
    }

    /// An error that points at the value.
    pub fn error(&self, cause: impl Display) -> Error {
        self.locate(Error::input(cause))
    }

    /// An error that points at the key.
    pub fn key_error(&self, cause: impl Display) -> Error {
        self.locate_key(Error::input(cause))
    }

    /// Points an error from elsewhere at this value.
    pub fn locate(&self, error: Error) -> Error {
        self.source.locate(self.span.clone(), error.about_key(&self.key))
    }

    /// Points an error from elsewhere at this value's key.
    pub fn locate_key(&self, error: Error) -> Error {
        self.source.locate(self.key_span.clone(), error.about_key(&self.key))
    }

    /// Points an error at the bytes `inner` of this string, or at all of it if it was written with escapes.
    pub fn locate_within(&self, inner: Range<usize>, error: Error) -> Error {
        let written = self.source.text.get(self.span.clone()).unwrap_or_default();
        match self.as_text().and_then(|text| written.find(text)) {
            Some(quotes) => {
                let start = self.span.start + quotes;
                self.source.locate(start + inner.start..start + inner.end, error.about_key(&self.key))
            }
            None => self.locate(error),
        }
    }

    /// "`rules.decks` must be WANTED, not 99".
    pub fn must_be(&self, wanted: impl Display) -> Error {
        let subject = if self.key.is_empty() { "this".into() } else { format!("`{}`", printable(&self.key)) };
        self.error(format!("{subject} must be {wanted}, not {self}"))
    }

    pub fn as_text(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    pub fn as_table(&self) -> Option<&IndexMap<String, Node>> {
        if let Value::Table(table) = &self.value { Some(table) } else { None }
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.as_table()?.get(key)
    }

    pub fn remove(&mut self, key: &str) -> Option<Node> {
        let Value::Table(table) = &mut self.value else { return None };
        Arc::make_mut(table).shift_remove(key)
    }

    /// Puts `value` at a dotted `path` below this table, making tables on the way.
    pub fn set(&mut self, path: &str, value: Node) -> Result<()> {
        if path.split('.').nth(MAX_KEY_PARTS).is_some() {
            return Err(value.key_error(format!("`{}` has more parts than any key", printable(path))));
        }
        let Value::Table(table) = &mut self.value else {
            return Err(value.key_error(format!(
                "`{}` is {self}, so it has no key `{}`",
                self.key,
                printable(path)
            )));
        };
        let table = Arc::make_mut(table);
        let Some((first, rest)) = path.split_once('.') else {
            table.insert(path.to_owned(), value);
            return Ok(());
        };
        let key = dotted(&self.key, first);
        let empty = || Node { key, ..value.with_value(Value::Table(Arc::default())) };
        table.entry(first.to_owned()).or_insert_with(empty).set(rest, value)
    }

    /// This tree with its keys spelled by [`plain_key`], except inside the table `names_table`, whose keys
    /// are names that the user chose.
    pub fn with_plain_keys(&self, names_table: &str) -> Self {
        self.with_value(match &self.value {
            Value::List(items) => {
                Value::List(Arc::new(items.iter().map(|item| item.with_plain_keys(names_table)).collect()))
            }
            Value::Table(table) => {
                let mut plain = IndexMap::new();
                for (written, node) in table.iter() {
                    // Of two spellings of one key, one stays as written, and so is reported.
                    let key = Some(plain_key(written))
                        .filter(|key| !table.contains_key(key) && !plain.contains_key(key));
                    let key = key.unwrap_or_else(|| written.clone());
                    let node =
                        if key == names_table { node.clone() } else { node.with_plain_keys(names_table) };
                    plain.insert(key, node);
                }
                Value::Table(Arc::new(plain))
            }
            single => single.clone(),
        })
    }

    pub fn to_json(&self) -> serde_json::Value {
        match &self.value {
            Value::Bool(flag) => (*flag).into(),
            Value::Integer(whole) => i64::try_from(*whole).map_or((*whole as f64).into(), Into::into),
            Value::Float(number) => (*number).into(),
            Value::Text(text) => text.as_ref().into(),
            Value::List(items) => items.iter().map(Node::to_json).collect(),
            Value::Table(table) => table.iter().map(|(key, node)| (key.clone(), node.to_json())).collect(),
        }
    }
}

impl Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.value {
            Value::Bool(flag) => flag.fmt(f),
            Value::Integer(whole) => whole.fmt(f),
            Value::Float(number) => write!(f, "{number:?}"),
            Value::Text(text) => write!(f, "\"{}\"", printable(text)),
            Value::List(_) => f.write_str("a list"),
            Value::Table(_) => f.write_str("a table"),
        }
    }
}

pub(crate) fn dotted(parent: &str, key: &str) -> Arc<str> {
    // Only messages read it, so a huge key is cut rather than copied into all its children.
    let key = printable(key);
    if parent.is_empty() { key.into() } else { format!("{parent}.{key}").into() }
}
