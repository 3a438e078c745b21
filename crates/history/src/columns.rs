//! A history in memory, column by column, for a data frame.

use std::ops::Range;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::{COLUMNS, NumberedShoe};

/// The values are laid out as in an array, in this machine's byte order.
pub struct Column {
    pub name: &'static str,
    /// NumPy's name for the type of the values.
    pub dtype: &'static str,
    pub bytes: Vec<u8>,
    /// If it has any, each value is an index into these.
    words: IndexSet<Box<[u8]>, FxBuildHasher>,
}

pub struct Columns {
    pub columns: [Column; 12],
    /// How many rows each run has.
    pub rows_of_cells: Vec<u64>,
}

impl Default for Columns {
    fn default() -> Self {
        let column = |(name, dtype)| Column { name, dtype, bytes: Vec::new(), words: IndexSet::default() };
        Self { columns: COLUMNS.map(column), rows_of_cells: Vec::new() }
    }
}

impl Column {
    /// What the values stand for, in a column of text.
    pub fn words(&self) -> Vec<String> {
        self.words.iter().map(|word| String::from_utf8_lossy(word).into_owned()).collect()
    }

    fn push_word(&mut self, word: &[u8]) {
        let index = self.words.get_index_of(word).unwrap_or_else(|| self.words.insert_full(word.into()).0);
        self.bytes.extend_from_slice(&(index as i32).to_ne_bytes());
    }
}

impl Columns {
    /// Starts on the shoes of another run.
    pub fn begin(&mut self) {
        self.rows_of_cells.push(0);
    }

    pub fn add(&mut self, NumberedShoe { number, first_round, history }: NumberedShoe<'_>) {
        let [shoe, round, spot, place, count, bet, cards, total, dealer, dealer_total, actions, net] =
            &mut self.columns;
        let text = |range: &Range<usize>| &history.text[range.clone()];
        for hand in &history.hands {
            shoe.bytes.extend_from_slice(&number.to_ne_bytes());
            round.bytes.extend_from_slice(&(first_round + u64::from(hand.rounds_before)).to_ne_bytes());
            spot.bytes.push(hand.spot);
            place.bytes.push(hand.hand);
            count.bytes.push(hand.count as u8);
            bet.bytes.extend_from_slice(&hand.bet.to_ne_bytes());
            cards.push_word(text(&hand.cards));
            total.bytes.push(hand.total);
            dealer.push_word(text(&hand.dealer));
            dealer_total.bytes.push(hand.dealer_total);
            actions.push_word(text(&hand.actions));
            net.bytes.extend_from_slice(&hand.net.to_ne_bytes());
        }
        self.rows_of_cells.last_mut().into_iter().for_each(|rows| *rows += history.hands.len() as u64);
    }
}
