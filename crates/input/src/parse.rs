//! Building a tree of settings from TOML, JSON or the command line.

use std::ops::Range;
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::node::dotted;
use super::size::check_size;
use super::{Location, Node, Source, Value};
use crate::{Error, Result};

impl Node {
    pub fn read(location: &Location) -> Result<Self> {
        Self::from_toml(Source::read(location)?)
    }

    pub fn from_toml(source: Source) -> Result<Self> {
        check_size(&source)?;
        let source = Arc::new(source);
        let table = DeTable::parse(&source.text).map_err(|error| syntax_error(&source, &error))?;
        let root = Spanned::new(0..0, DeValue::Table(table.into_inner()));
        Toml { source: &source, offset: 0 }.node(&root, "".into(), 0..0)
    }

    /// `name` says in messages where the JSON came from. A null stands for a key left out.
    pub fn from_json(json: &serde_json::Value, name: &str) -> Self {
        let root = Self { source: Arc::new(Source::typed(name, "")), ..Self::empty() };
        root.with_json(json)
    }

    /// The value of an option such as `--rounds 1e9`, which stands for the config key `key`.
    pub fn from_option(option: &str, key: &str, text: &str) -> Self {
        let source = Arc::new(Source::typed(option, text));
        Self::typed(&source, key, 0..text.len(), 0..text.len())
    }

    /// The key and value of an option such as `--set rules.decks=2`.
    pub fn from_assignment(option: &str, text: &str) -> Result<(String, Self)> {
        let source = Arc::new(Source::typed(option, text));
        match text.split_once('=') {
            Some((key, _)) if !key.trim().is_empty() => {
                let path = key.trim().replace('"', "");
                let node = Self::typed(&source, &path, 0..key.len(), key.len() + 1..text.len());
                Ok((path, node))
            }
            _ => Err(source
                .error(0..text.len(), format!("{option} takes KEY=VALUE"))
                .remedy(format!("for example `{option} rules.decks=2`"))),
        }
    }

    /// The parts of a value typed on the command line, each read as a value of its own.
    pub fn split_typed(&self, separator: char) -> Vec<Self> {
        let mut start = self.span.start;
        let parts = self.source.text[self.span.clone()].split(separator).map(|part| {
            let span = start..start + part.len();
            start = span.end + separator.len_utf8();
            Self::typed(&self.source, &self.key, self.key_span.clone(), span)
        });
        parts.collect()
    }

    /// Reads `span` as a TOML value if it is one, and as a bare string if not.
    fn typed(source: &Arc<Source>, key: &str, key_span: Range<usize>, span: Range<usize>) -> Self {
        let written = &source.text[span.clone()];
        let (text, offset) = (written.trim(), span.end - written.trim_start().len());
        let parsed = DeValue::parse(text).ok();
        let node =
            parsed.and_then(|value| Toml { source, offset }.node(&value, key.into(), key_span.clone()).ok());
        node.unwrap_or_else(|| Self {
            value: Value::Text(text.into()),
            key: key.into(),
            source: source.clone(),
            span,
            key_span,
        })
    }

    /// JSON as a value with this one's key and place.
    pub fn with_json(&self, json: &serde_json::Value) -> Self {
        use serde_json::Value as Json;
        self.with_value(match json {
            Json::Null => Value::Text("null".into()),
            Json::Bool(flag) => Value::Bool(*flag),
            Json::Number(number) => {
                number.as_i128().map_or(Value::Float(number.as_f64().unwrap_or(f64::NAN)), Value::Integer)
            }
            Json::String(text) => Value::Text(text.as_str().into()),
            Json::Array(items) => {
                Value::List(Arc::new(items.iter().map(|item| self.with_json(item)).collect()))
            }
            Json::Object(entries) => {
                let child = |key: &str| Self { key: dotted(&self.key, key), ..self.clone() };
                let present = entries.iter().filter(|(_, json)| !json.is_null());
                Value::Table(Arc::new(
                    present.map(|(key, json)| (key.clone(), child(key).with_json(json))).collect(),
                ))
            }
        })
    }
}

/// Parsed TOML that starts `offset` bytes into `source`.
struct Toml<'a> {
    source: &'a Arc<Source>,
    offset: usize,
}

impl Toml<'_> {
    fn node(&self, parsed: &Spanned<DeValue>, key: Arc<str>, key_span: Range<usize>) -> Result<Node> {
        let span = self.in_source(parsed.span());
        let too_large = || self.source.error(span.clone(), "this number is too large");
        let value = match parsed.get_ref() {
            DeValue::Boolean(flag) => Value::Bool(*flag),
            DeValue::Integer(digits) => Value::Integer(
                i128::from_str_radix(digits.as_str(), digits.radix()).map_err(|_| too_large())?,
            ),
            DeValue::Float(digits) => Value::Float(digits.as_str().parse().map_err(|_| too_large())?),
            DeValue::String(text) => Value::Text(text.as_ref().into()),
            // No setting is a date, but `11:10` is a payout that TOML reads as a time.
            DeValue::Datetime(_) => Value::Text(self.source.text[span.clone()].into()),
            DeValue::Array(items) => {
                let items = items.iter().map(|item| self.node(item, key.clone(), key_span.clone()));
                Value::List(Arc::new(items.collect::<Result<_>>()?))
            }
            DeValue::Table(table) => {
                let entries = table.iter().map(|(name, item)| {
                    let node = self.node(item, dotted(&key, name.get_ref()), self.in_source(name.span()))?;
                    Ok((name.get_ref().to_string(), node))
                });
                Value::Table(Arc::new(entries.collect::<Result<_>>()?))
            }
        };
        Ok(Node { value, key, source: self.source.clone(), span, key_span })
    }

    fn in_source(&self, span: Range<usize>) -> Range<usize> {
        span.start + self.offset..span.end + self.offset
    }
}

/// Names the everyday slips that the TOML parser can only call a syntax error.
fn syntax_error(source: &Source, error: &toml::de::Error) -> Error {
    let span = error.span().unwrap_or(0..0);
    let at = source.text.floor_char_boundary(span.start);
    let line_start = source.text[..at].rfind('\n').map_or(0, |newline| newline + 1);
    let line = source.text[line_start..].split(['\n', '#']).next().unwrap_or_default();
    let (key, value) = line.split_once('=').map_or((line, ""), |(key, value)| (key.trim(), value.trim()));
    let (cause, remedy) = if line.contains(['“', '”', '‘', '’', '„']) {
        ("TOML does not read curly quotes", "use straight quotes (\"); word processors change them".into())
    } else if line.contains(['\u{a0}', '\u{3000}', '\u{200b}']) {
        ("this line holds an unusual space", "retype its spaces".into())
    } else if line.trim_start().starts_with("```") {
        ("this line is a Markdown fence, not TOML", "remove the lines of backticks".into())
    } else if super::values::has_decimal_comma(value) {
        ("this number has a decimal comma", format!("write {}", value.replace(',', ".")))
    } else if !key.is_ascii() && !key.contains(['"', '\'']) {
        ("a key with letters outside A to Z needs quotes", format!("write \"{}\"", super::printable(key)))
    } else if value.starts_with('"') && value.contains('\\') {
        (error.message(), "in a path use / or single quotes, since \\ starts an escape".into())
    } else {
        (error.message(), "see https://toml.io for the syntax; text goes in \"quotes\"".into())
    };
    source.error(span, cause).remedy(remedy)
}
