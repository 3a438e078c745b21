//! The `[count]` table of a strategy.

use serde::{Serialize, Serializer};

use super::deviation::{self, Deviation};
use super::systems::{System, from_hundredths, hundredths};
use cutcard_input::{Node, Result};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Count {
    #[serde(flatten)]
    pub system: System,
    /// An unbalanced count's value after the shuffle, in hundredths.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "write_start")]
    pub start: Option<i32>,
    pub rounding: Rounding,
    /// The cards left are estimated to the nearest so many.
    #[serde(rename = "deck_estimate", serialize_with = "write_estimate")]
    pub estimate_cards: u8,
    /// Insurance is taken at this count and above.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub insurance: Option<i8>,
    pub deviations: Vec<Deviation>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rounding {
    Floor,
    Truncate,
    /// Halves go away from zero.
    Nearest,
}

impl Count {
    pub const KEYS: [&str; 7] =
        ["system", "tags", "start", "rounding", "deck_estimate", "insurance", "deviations"];

    pub fn read(table: &Node) -> Result<Self> {
        let fields = table.fields(&Self::KEYS)?;
        let system = match (fields.get("tags"), fields.get("system")) {
            (Some(tags), Some(_)) => {
                return Err(tags.key_error("`system` and `tags` both say how to count").remedy("keep one"));
            }
            (Some(tags), None) => System::tagged(tags)?,
            (None, _) => System::named(fields.require("system", "\"hi-lo\"")?)?,
        };
        if let Some(start) =
            fields.get("start").filter(|start| system.is_balanced() && start.as_number() != Some(0.0))
        {
            return Err(start
                .error("a balanced count plays by true count, and so starts at 0")
                .remedy("remove `start`"));
        }
        let roundings =
            [("floor", Rounding::Floor), ("truncate", Rounding::Truncate), ("nearest", Rounding::Nearest)];
        let (deviations, shipped_insurance) =
            fields.read("deviations", deviation::read_all)?.unwrap_or_default();
        Ok(Self {
            system,
            start: fields.read("start", |start| hundredths(start, -1000.0..=1000.0))?,
            rounding: fields.read("rounding", |node| node.choice(&roundings))?.unwrap_or(Rounding::Floor),
            estimate_cards: fields.read("deck_estimate", estimate_cards)?.unwrap_or(1),
            insurance: fields.read("insurance", deviation::read_index)?.or(shipped_insurance),
            deviations,
        })
    }
}

fn estimate_cards(node: &Node) -> Result<u8> {
    match node.as_number() {
        Some(decks @ (0.25 | 0.5 | 1.0)) => Ok((52.0 * decks) as u8),
        _ if node.word().as_deref() == Some("exact") => Ok(1),
        _ => Err(node.bad_number("\"exact\", 0.25, 0.5 or 1")),
    }
}

fn write_estimate<S: Serializer>(cards: &u8, serializer: S) -> Result<S::Ok, S::Error> {
    if *cards == 1 {
        serializer.serialize_str("exact")
    } else {
        serializer.serialize_f64(f64::from(*cards) / 52.0)
    }
}

fn write_start<S: Serializer>(start: &Option<i32>, serializer: S) -> Result<S::Ok, S::Error> {
    start.map(from_hundredths).serialize(serializer)
}
