//! A history as CSV, written as it is played.

use std::io::Write;

use cutcard_input::{Error, ErrorKind, Result};
use cutcard_report::Records;
use rustc_hash::FxHashMap;

use super::{PlayedShoe, Rows};
use crate::{Plan, PlanCell};

const HEADINGS: [&str; 12] = [
    "shoe",
    "round",
    "spot",
    "hand",
    "count",
    "bet",
    "cards",
    "total",
    "dealer",
    "dealer_total",
    "actions",
    "net",
];
const BUFFER_BYTES: usize = 1 << 16;

pub struct Csv<'a> {
    out: &'a mut dyn Write,
    axes: &'a [String],
    buffer: Vec<u8>,
    /// The fields that every row of this cell starts with.
    labels: String,
    keeps_count: bool,
    /// A cell has few different bets and results, and formatting a float is slow.
    amounts: FxHashMap<u64, String>,
}

impl<'a> Csv<'a> {
    pub fn new(plan: &'a Plan, out: &'a mut dyn Write) -> Self {
        let headings = ["strategy"].into_iter().chain(plan.axes.iter().map(String::as_str)).chain(HEADINGS);
        let (labels, keeps_count, amounts) = Default::default();
        Self {
            out,
            axes: &plan.axes,
            buffer: Records::new(headings).render().into(),
            labels,
            keeps_count,
            amounts,
        }
    }

    /// Writes the rows that are still held.
    pub fn flush(&mut self) -> Result<()> {
        let written = self.out.write_all(&self.buffer).and_then(|()| self.out.flush());
        self.buffer.clear();
        written.map_err(|cause| Error::new(ErrorKind::Io, format!("cannot write the history: {cause}")))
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

impl Rows for Csv<'_> {
    fn begin(&mut self, cell: &PlanCell) {
        let values = self.axes.iter().map(|axis| cell.parameters.get(axis).cloned().unwrap_or_default());
        let labels: Vec<_> = [cell.strategy.name.as_str().into()].into_iter().chain(values).collect();
        (self.labels, self.keeps_count) = (Records::line(&labels), cell.strategy.count.is_some());
        self.amounts.clear();
    }

    fn add(&mut self, PlayedShoe { number, first_round, history }: PlayedShoe<'_>) -> Result<()> {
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
        if self.buffer.len() >= BUFFER_BYTES { self.flush() } else { Ok(()) }
    }
}
