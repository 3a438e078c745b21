//! Hand histories: a row for each of the player's hands, as CSV or as the columns of a data frame.

mod columns;
mod csv;
mod shoe;

pub use columns::{Column, Columns};
pub use csv::CsvRows;
pub use shoe::ShoeHistory;

/// The columns, each with NumPy's name for its type. One of text holds indices into its words.
pub const COLUMNS: [(&str, &str); 12] = [
    ("shoe", "int64"),
    ("round", "int64"),
    ("spot", "int8"),
    ("hand", "int8"),
    ("count", "int8"),
    ("bet", "float64"),
    ("cards", "int32"),
    ("total", "int8"),
    ("dealer", "int32"),
    ("dealer_total", "int8"),
    ("actions", "int32"),
    ("net", "float64"),
];

pub struct NumberedShoe<'a> {
    /// Counted from 0, as `replay --shoe` does.
    pub number: u64,
    /// The number of its first round, counted from 1 over the whole run.
    pub first_round: u64,
    pub history: &'a ShoeHistory<'a>,
}
