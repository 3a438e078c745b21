//! A history as lines of CSV.

use rustc_hash::FxHashMap;

use crate::NumberedShoe;

#[derive(Default)]
pub struct CsvRows {
    /// The lines so far, for the caller to write and clear.
    pub buffer: Vec<u8>,
    /// The fields that every row of this run starts with.
    labels: String,
    keeps_count: bool,
    /// A run has few different bets and results, and formatting a float is slow.
    amounts: FxHashMap<u64, String>,
}

impl CsvRows {
    /// Starts on the shoes of another run.
    pub fn begin(&mut self, labels: String, keeps_count: bool) {
        (self.labels, self.keeps_count) = (labels, keeps_count);
        self.amounts.clear();
    }

    pub fn add(&mut self, NumberedShoe { number, first_round, history }: NumberedShoe<'_>) {
        for hand in &history.hands {
            self.buffer.extend_from_slice(self.labels.as_bytes());
            self.whole(number);
            self.whole(first_round + u64::from(hand.rounds_before));
            self.text(&[b'0' + hand.spot, b',', b'0' + hand.hand]);
            if self.keeps_count {
                self.whole(hand.count)
            } else {
                self.text(b"")
            }
            self.amount(hand.bet);
            self.text(&history.text[hand.cards.clone()]);
            self.whole(hand.total);
            self.text(&history.text[hand.dealer.clone()]);
            self.whole(hand.dealer_total);
            self.text(&history.text[hand.actions.clone()]);
            self.amount(hand.net);
            self.buffer.push(b'\n');
        }
    }

    fn text(&mut self, text: &[u8]) {
        self.buffer.push(b',');
        self.buffer.extend_from_slice(text);
    }

    fn whole(&mut self, number: impl itoa::Integer) {
        self.text(itoa::Buffer::new().format(number).as_bytes());
    }

    fn amount(&mut self, amount: f64) {
        let text = self.amounts.entry(amount.to_bits()).or_insert_with(|| format!(",{amount}"));
        self.buffer.extend_from_slice(text.as_bytes());
    }
}
