//! The page of a result: its answer in a sentence or two, and then a section for each part of it.

mod conditions;
mod data;
mod deck;
mod effects;
mod list;
mod mulligans;
mod overview;
mod search;
mod sweep;

use serde_json::Number;

use crate::result::{Chance, Patterns, PatternsConfig};
use cutcard_report::number::{
    decimals, exact_share, grouped, p_value, percent, sampled_share, signed, z_score,
};
use cutcard_report::repeat::repeat_with_file;
use cutcard_report::{Document, Format, Records, Report, markdown, text};
use cutcard_stats::{Z_95, binomial_p, share_se};

impl Report for Patterns {
    const KIND: &str = "patterns";

    fn document(&self) -> Document {
        let mut document = Document::new(format!("Opening hands: {}", self.config.name), "");
        let Some(written) = self.written() else { return document };
        let sentences = [
            overview::answer(self).or_else(|| Some(conditions::answer(&self.config, written))),
            effects::answer(self),
            sweep::answer(self),
            search::swap_answer(self),
            search::split_answer(self),
        ];
        document.answer = sentences.into_iter().flatten().collect::<Vec<_>>().join(" ");
        self.warnings.iter().for_each(|warning| document.paragraph(format!("Warning: {warning}.")));
        overview::add(self, &mut document);
        conditions::add(self, written, &mut document);
        effects::add(self, &mut document);
        sweep::add(self, &mut document);
        search::add(self, &mut document);
        mulligans::add(&self.config, written, &mut document);
        deck::add(self, &mut document);
        list::add(self, written, &mut document);
        overview::add_next_steps(self, &mut document);
        document.appendix.extend(repeat_with_file("deck.toml", &self.config, "cutcard patterns deck.toml"));
        document
    }

    fn records(&self) -> Records {
        data::records(self)
    }

    fn render(&self, format: Format) -> cutcard_input::Result<String> {
        Ok(match format {
            Format::Text => text::render(&self.document()),
            Format::Json => data::json_text(self)?,
            Format::Csv => self.records().render(),
            Format::Markdown => markdown::render(&self.document()),
        })
    }
}

/// What is counted, as a heading and within a sentence.
fn deals(config: &PatternsConfig) -> (&'static str, &'static str) {
    if config.draws == 0 { ("hands", "hands") } else { ("deals", "deals (a hand and its later draws)") }
}

/// An exact chance, or an estimate with its interval.
fn share(chance: &Chance) -> String {
    let Some([low, high]) = chance.interval else { return exact_share(chance.probability) };
    let shown = |share| percent(share, decimals(50.0 * (high - low)));
    format!("{} ({} to {})", shown(chance.probability), shown(low), shown(high))
}

/// The columns that set a sample beside an exact chance.
fn sample_headings(chance: Option<&Chance>) -> Vec<&'static str> {
    let is_compared = chance.is_some_and(|chance| chance.sampled.is_some() && chance.interval.is_none());
    if is_compared { vec!["sampled", "z", "p"] } else { Vec::new() }
}

fn sample_cells(config: &PatternsConfig, chance: &Chance) -> Vec<String> {
    let (Some(deals @ 1..), Some(seen), None) = (config.sample, chance.sampled, chance.interval) else {
        return Vec::new();
    };
    // The exact chance gives the error, so that a rare event that never came still has one.
    let (share, se) = (seen as f64 / deals as f64, share_se(chance.probability, deals));
    let p = binomial_p(seen.min(deals), deals, chance.probability);
    vec![
        sampled_share(share, Z_95 * se),
        z_score(cutcard_stats::z_score(share, chance.probability, se)),
        p_value(p),
    ]
}

/// A change of chance, in percentage points.
fn points(change: f64) -> String {
    signed(100.0 * change, 4)
}

fn whole(number: &Option<Number>, digits: &Option<String>) -> String {
    digits.as_ref().map(grouped).or(number.as_ref().map(grouped)).unwrap_or_default()
}

/// The first few names, and how many more there are.
fn some_of(names: &[String], most: usize) -> String {
    match names.len().checked_sub(most) {
        Some(more @ 1..) => format!("{}; {more} more", names[..most].join("; ")),
        _ => names.join("; "),
    }
}
