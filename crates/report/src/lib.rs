//! One result, many renderings. A result describes itself as a [`Document`], and each format draws that.

mod csv;
mod document;
mod html;
pub mod markdown;
pub mod number;
mod plain;
mod plot;
mod plot_files;
pub mod repeat;
mod save;
mod saved;
mod svg;
pub mod sweep;
#[cfg(test)]
mod tests;
pub mod text;

use serde::Serialize;

pub use self::csv::{Field, Records};
pub use document::{Block, ChartGrid, Document, Grid};
pub use plain::inert;
pub use plot::{Figure, Line, Plot, Point};
pub use save::{Folder, write_atomically};
pub use saved::Saved;

/// The version of every JSON document.
pub const FORMAT: u32 = 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
    Csv,
    Markdown,
}

/// A result that can be shown. Its JSON is what it serializes as.
pub trait Report: Serialize {
    /// The JSON's `kind`, by which `cutcard report` knows a saved result.
    const KIND: &str;

    fn document(&self) -> Document;

    /// The result as one flat table, at full precision.
    fn records(&self) -> Records;

    /// The JSON document, led by its `format` and `kind`.
    fn json(&self) -> serde_json::Value {
        let mut document = serde_json::Map::from_iter([
            ("format".to_owned(), FORMAT.into()),
            ("kind".to_owned(), Self::KIND.into()),
        ]);
        if let Ok(serde_json::Value::Object(fields)) = serde_json::to_value(self) {
            document.extend(fields);
        }
        document.into()
    }

    /// Text holds colour codes, which the command line strips when it is not writing to a terminal.
    fn render(&self, format: Format) -> String {
        match format {
            Format::Text => text::render(&self.document()),
            Format::Json => format!("{:#}\n", self.json()),
            Format::Csv => self.records().render(),
            Format::Markdown => markdown::render(&self.document()),
        }
    }

    fn html(&self) -> String {
        html::render(&self.document())
    }
}
