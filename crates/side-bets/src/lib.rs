//! Side bets as data, and their exact odds.
//!
//! A [`SideBet`] is read from a file of paying lines. Its conditions are tried once on every set of cards, which
//! makes the [`LineTable`] that both the exact [`Odds`] and the simulator go by.

mod cards;
mod condition;
mod file;
mod odds;
mod pays;
mod tags;
#[cfg(test)]
mod tests;
mod unseen;

use std::collections::BTreeMap;
use std::sync::Arc;

use cutcard_game::{Decks, LineTable, Rules};
pub use odds::{Effects, Odds};
pub use pays::Pays;
pub use tags::{Tags, suggest_tags};
pub use unseen::Unseen;

#[derive(Clone, Debug)]
pub struct SideBet {
    /// The name of each paying line, from the top.
    pub lines: Vec<String>,
    pub table: Arc<LineTable>,
    /// Its [`SideBet::KEYS`] as they were written, for a result to hold.
    pub written: serde_json::Map<String, serde_json::Value>,
    usual_pays: Pays,
    pays_with_decks: BTreeMap<u8, Pays>,
}

impl SideBet {
    /// What its file says that it pays in this game.
    pub fn pays(&self, rules: &Rules) -> &Pays {
        match rules.decks {
            Decks::Finite(decks) => self.pays_with_decks.get(&decks).unwrap_or(&self.usual_pays),
            Decks::Infinite => &self.usual_pays,
        }
    }
}
