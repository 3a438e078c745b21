//! Charts in JSON, turned into lines of tab-separated cells for the usual reader.

use std::fmt;

use indexmap::IndexMap;
use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

use super::header::{UNMISTAKABLE, up_rank};
use super::heading::Heading;
use super::label::Label;
use super::text::words;
use cutcard_input::{Error, Result, Source, inert, printable};

/// A chart with an object for every cell takes under a tenth of this.
const MAX_BYTES: usize = 1 << 20;
/// No hand or heading is longer, and a key is repeated on the line of every cell under it.
const LONGEST_KEY: usize = 60;

/// Unlike serde_json's own value, this keeps both entries of a repeated key, so that a clash is seen.
enum Json {
    Text(String),
    List(Vec<Json>),
    Object(Vec<(String, Json)>),
}

/// Text that starts as `[Hard totals]` is not.
pub(crate) fn is_json(text: &str) -> bool {
    let first = text.lines().position(|line| !line.trim().is_empty() && !is_aside(line));
    let mut letters =
        text.lines().skip(first.unwrap_or(0)).flat_map(str::chars).filter(|letter| !letter.is_whitespace());
    matches!((letters.next(), letters.next()), (Some('{' | '['), Some('"' | '\'' | '{' | '[')))
}

/// A comment, or the fence around code that was copied from a page.
fn is_aside(line: &str) -> bool {
    ["//", "```"].iter().any(|start| line.trim_start().starts_with(start))
}

pub(crate) fn as_table(source: &Source) -> Result<Source> {
    let refuse = |cause: &dyn fmt::Display| {
        Error::input(format!("cannot read {} as JSON: {cause}", source.name)).remedy(
            r#"a chart in JSON looks like {"hard": {"16": {"2": "S", ...}, ...}, "soft": ..., "pair": ...}"#,
        )
    };
    if source.text.len() > MAX_BYTES {
        return Err(refuse(&"it is past the limit of 1 MiB for a chart"));
    }
    let lines: Vec<_> = source.text.lines().map(|line| if is_aside(line) { "" } else { line }).collect();
    let mut found = Found::default();
    found.add(&serde_json::from_str(&lines.join("\n")).map_err(|cause| refuse(&cause))?, "", "");
    Ok(Source::typed(format!("{}[as a table]", source.name), found.into_text()))
}

/// The parts of a chart found so far. Anything else in the file, such as its rules, is left out.
#[derive(Default)]
struct Found {
    /// Lines that hold for the whole file: legends, and lists of up cards.
    preamble: Vec<String>,
    /// Whole rows, under their headings.
    rows: IndexMap<String, Vec<String>>,
    cells: Vec<NestedPlay>,
}

/// A play under two keys: a hand and an up card, in either order.
struct NestedPlay {
    heading: String,
    keys: [String; 2],
    play: String,
}

impl Found {
    /// `key` is the one that `json` is under, and `heading` is made of the keys above that.
    fn add(&mut self, json: &Json, key: &str, heading: &str) {
        let is_hand = Label::parse(key).is_some();
        let inner = match Heading::parse(key).filter(|_| !is_hand) {
            Some(_) => printable(format!("{heading} {key}").trim()),
            None => heading.to_owned(),
        };
        match json {
            Json::Text(plays) if is_hand => self.add_row(heading, format!("{key}\t{}", spread(plays))),
            Json::Text(_) => {}
            Json::List(items) => match items.iter().map(Json::text).collect::<Option<Vec<_>>>() {
                Some(cells) if is_hand => self.add_row(heading, format!("{key}\t{}", cells.join("\t"))),
                Some(cells) if key.is_empty() => self.add_row(heading, cells.join("\t")),
                Some(cells) if cells.len() < UNMISTAKABLE => {}
                Some(cells) if cells.iter().all(|up| up_rank(up).is_some()) => {
                    self.preamble.push(format!("hand\t{}", cells.join("\t")));
                }
                Some(cells) => self.add_row(heading, format!("{key}\t{}", cells.join("\t"))),
                None => self.add_items(items, &inner),
            },
            Json::Object(entries) => {
                let is_row = is_hand || up_rank(key).is_some() || is_keyed_by_up_cards(entries);
                let is_legend =
                    words(key).iter().any(|word| ["legend", "key", "codes"].contains(&word.as_str()));
                for (name, value) in entries {
                    match value.text() {
                        Some(text) if is_legend => self.preamble.push(format!("{name} = {text}")),
                        Some(play) if is_row => self.cells.push(NestedPlay {
                            heading: heading.to_owned(),
                            keys: [key.to_owned(), name.clone()],
                            play: play.to_owned(),
                        }),
                        _ => self.add(value, name, &inner),
                    }
                }
            }
        }
    }

    /// The objects of a list are its rows, with their keys for a header.
    fn add_items(&mut self, items: &[Json], heading: &str) {
        let mut header = String::new();
        for item in items {
            let Json::Object(entries) = item else {
                self.add(item, "", heading);
                continue;
            };
            let mut fields: Vec<_> = entries.iter().flat_map(|(name, value)| value.fields(name)).collect();
            // JavaScript writes the keys that are numbers first.
            fields.sort_by_key(|(name, _)| up_rank(name).is_some());
            let (names, values): (Vec<_>, Vec<_>) = fields.into_iter().unzip();
            if header != names.join("\t") {
                header = names.join("\t");
                // A new header starts a new table, which needs its heading again.
                self.add_row(heading, format!("{heading}\n{header}"));
            }
            self.add_row(heading, values.join("\t"));
        }
    }

    fn add_row(&mut self, heading: &str, row: String) {
        self.rows.entry(heading.to_owned()).or_default().push(row);
    }

    fn into_text(self) -> String {
        let are_up_cards = |at: usize| self.cells.iter().all(|cell| up_rank(&cell.keys[at]).is_some());
        let is_up_card_first = are_up_cards(0) && !are_up_cards(1);
        let mut lists = IndexMap::<String, IndexMap<String, String>>::new();
        for NestedPlay { heading, keys: [outer, inner], play } in self.cells {
            let (hand, up) = if is_up_card_first { (inner, outer) } else { (outer, inner) };
            let line = format!("{hand}\t{up}\t{play}\n");
            lists.entry(heading).or_default().entry(hand).or_default().push_str(&line);
        }
        let mut parts = self.preamble;
        parts
            .extend(self.rows.into_iter().map(|(heading, rows)| format!("\n{heading}\n{}", rows.join("\n"))));
        for (heading, hands) in lists {
            let lines: String = hands.into_values().collect();
            parts.push(format!("\n{heading}\nhand\tdealer\tplay\n{lines}"));
        }
        parts.join("\n")
    }
}

fn is_keyed_by_up_cards(entries: &[(String, Json)]) -> bool {
    let is_play = |value: &Json| value.text().is_some_and(|text| spread(text) == text);
    entries.iter().filter(|(name, value)| up_rank(name).is_some() && is_play(value)).count() >= UNMISTAKABLE
}

/// A row written as one string, `H H S ...` or `HHS...`, with tabs between its plays.
fn spread(plays: &str) -> String {
    let pieces: Vec<&str> = plays.split([' ', ',']).filter(|piece| !piece.is_empty()).collect();
    match pieces[..] {
        [letters] if letters.len() == 10 && !letters.contains(char::is_lowercase) => {
            letters.chars().map(String::from).collect::<Vec<_>>().join("\t")
        }
        _ if pieces.len() >= UNMISTAKABLE => pieces.join("\t"),
        _ => plays.to_owned(),
    }
}

impl Json {
    fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// The texts in this value, each with its key. Those in a list have none.
    fn fields<'a>(&'a self, name: &'a str) -> Vec<(&'a str, &'a str)> {
        match self {
            Self::Text(text) => vec![(name, text)],
            Self::List(items) => items.iter().flat_map(|item| item.fields("")).collect(),
            Self::Object(entries) => entries.iter().flat_map(|(name, value)| value.fields(name)).collect(),
        }
    }
}

impl<'de> Deserialize<'de> for Json {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(JsonVisitor)
    }
}

struct JsonVisitor;

impl<'de> Visitor<'de> for JsonVisitor {
    type Value = Json;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a chart")
    }

    fn visit_str<E>(self, text: &str) -> Result<Json, E> {
        Ok(Json::Text(as_cell(text)))
    }

    fn visit_unit<E>(self) -> Result<Json, E> {
        Ok(Json::Text(String::new()))
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Json, E> {
        Ok(Json::Text(flag.to_string()))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Json, E> {
        Ok(Json::Text(number.to_string()))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Json, E> {
        Ok(Json::Text(number.to_string()))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Json, E> {
        Ok(Json::Text(number.to_string()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Json, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>().map(Json::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Json, A::Error> {
        let mut entries = Vec::new();
        while let Some((key, value)) = map.next_entry::<String, Json>()? {
            entries.push((as_cell(&key[..key.floor_char_boundary(LONGEST_KEY)]), value));
        }
        Ok(Json::Object(entries))
    }
}

/// Text with no tab, line break or quote to upset the table.
fn as_cell(text: &str) -> String {
    inert(text).replace('"', "'")
}
