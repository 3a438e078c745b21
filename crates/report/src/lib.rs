//! One result, many renderings. A result describes itself as a [`Document`], and each format draws that.

mod csv;
mod document;
pub mod html;
mod letter_grid;
pub mod markdown;
pub mod number;
mod plain;
mod plot;
pub mod repeat;
mod save;
mod saved;
mod svg;
pub mod sweep;
#[cfg(test)]
mod tests;
pub mod text;

use std::str::FromStr;

use cutcard_input::{Error, Result, printable, suggest};
use serde::Serialize;

pub use self::csv::{Field, Records};
pub use cutcard_input::inert;
pub use document::{Block, Document, Grid};
pub use letter_grid::{Colour, KeyEntry, LetterGrid, Tile, TileGroup, TileRow};
pub use plot::{Figure, Line, Plot, Point};
pub use save::{Claim, Folder, Identity, Origin, OutFile, ReportFile, hex_digest};
pub use saved::Saved;

/// The version of every JSON document.
pub const FORMAT: u32 = 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    #[default]
    Text,
    Json,
    Csv,
    Markdown,
}

impl Format {
    pub const NAMES: [&str; 4] = ["text", "json", "csv", "markdown"];
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let index = Self::NAMES.iter().position(|known| known.eq_ignore_ascii_case(name));
        index.map(|index| [Self::Text, Self::Json, Self::Csv, Self::Markdown][index]).ok_or_else(|| {
            Error::input(format!("unknown format `{}`", printable(name))).remedy(suggest(name, &Self::NAMES))
        })
    }
}

/// A result that can be shown. Its JSON is what it serializes as.
pub trait Report: Serialize {
    /// The JSON's `kind`, by which `cutcard report` knows a saved result.
    const KIND: &str;

    /// A JSON pointer to what, besides its `config`, tells one experiment of this kind from another.
    const PART: &str = "/shard/part";

    fn document(&self) -> Document;

    /// What a terminal shows, for a result whose whole document would bury the answer.
    fn screen(&self) -> Document {
        self.document()
    }

    /// Files that are saved with the report, such as a chart.
    fn attachments(&self) -> Result<Vec<ReportFile>> {
        Ok(Vec::new())
    }

    /// The result as one flat table, at full precision.
    fn records(&self) -> Records;

    /// The JSON document, led by its `format` and `kind`.
    fn json(&self) -> Result<serde_json::Value> {
        #[derive(Serialize)]
        struct Headed<'a, R: ?Sized> {
            format: u32,
            kind: &'a str,
            #[serde(flatten)]
            result: &'a R,
        }
        serde_json::to_value(Headed { format: FORMAT, kind: Self::KIND, result: self })
            .map_err(Error::serialising)
    }

    /// Text holds colour codes, which the command line strips when it is not writing to a terminal.
    fn render(&self, format: Format) -> Result<String> {
        Ok(match format {
            Format::Text => text::render(&self.screen()),
            Format::Json => format!("{:#}\n", self.json()?),
            Format::Csv => self.records().render(),
            Format::Markdown => markdown::render(&self.document()),
        })
    }

    fn html(&self) -> String {
        html::render(&self.document())
    }
}
