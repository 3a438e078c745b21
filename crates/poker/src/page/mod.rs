//! What a `poker` result says.

mod best;
mod counts;
mod sample;
mod sweep;
mod video;

use serde_json::json;

use crate::exact::Deck;
use crate::{Poker, PokerConfig};
use cutcard_report::number::{counted, grouped, significant};
use cutcard_report::repeat::{repeat_command, repeat_with_file};
use cutcard_report::sweep::shown;
use cutcard_report::{Block, Document, Field, Records, Report};

impl Report for Poker {
    const KIND: &str = "poker";

    fn document(&self) -> Document {
        let mut document = match &self.video {
            Some(video) => video::document(&self.config, video),
            None => counts::document(self),
        };
        if let Some(high) = counts::high(self).filter(|_| self.video.is_some()) {
            document.paragraph(format!("Before the draw, {high}"));
        }
        if let Some(best) = &self.best {
            document.answer = [best::answer(self, best)]
                .into_iter()
                .chain(counts::high(self))
                .collect::<Vec<_>>()
                .join(" ");
        }
        sweep::describe(&mut document, &self.results);
        if let Some(terms) = &self.terms {
            counts::explain(&mut document, self, terms);
        }
        if let Some(sample) = &self.sample {
            sample::describe(&mut document, self, sample);
        }
        document.appendix = appendix(&self.config);
        document
    }

    fn records(&self) -> Records {
        if let Some(records) = self.best.as_ref().map(best::records).or_else(|| sweep::records(&self.results))
        {
            return records;
        }
        let mut records = match &self.video {
            Some(video) => video::records(video),
            None => counts::records(self),
        };
        let lists_holds = self.config.hand.is_some();
        if let Some(sample) = self.sample.as_ref().filter(|_| !lists_holds) {
            records.headings.extend(["sampled", "expected", "z", "p"].map(String::from));
            for (row, cell) in records.rows.iter_mut().zip(sample.counts.iter().chain(&sample.high)) {
                row.extend::<[Field; 4]>([
                    cell.count.into(),
                    cell.expected.into(),
                    json!(cell.z),
                    cell.p.into(),
                ]);
            }
        }
        records
    }
}

/// Such as "2 short decks with 1 joker and sixes wild".
fn deck_words(deck: Deck) -> String {
    let kind = if deck.short_deck { "short deck" } else { "deck" };
    let decks = if deck.decks == 1 { format!("one {kind}") } else { counted(deck.decks.into(), kind) };
    let jokers = (deck.jokers > 0).then(|| counted(deck.jokers.into(), "joker"));
    let wilds: Vec<String> =
        jokers.into_iter().chain(deck.wild.map(|rank| rank.plural() + " wild")).collect();
    if wilds.is_empty() { decks } else { format!("{decks} with {}", wilds.join(" and ")) }
}

/// A line or category's key as a table's label.
fn label(key: &str) -> String {
    let mut letters = key.chars();
    letters
        .next()
        .map_or_else(String::new, |first| format!("{}{}", first.to_uppercase(), letters.as_str()))
        .replace('-', " ")
}

/// The odds against, such as `693.2 to 1`.
fn odds(probability: f64) -> String {
    let against = (1.0 - probability) / probability;
    match against {
        f64::INFINITY => "never".into(),
        1000.0.. => grouped(format!("{against:.0}")) + " to 1",
        _ => significant(against, 4) + " to 1",
    }
}

fn appendix(config: &PokerConfig) -> Vec<Block> {
    let mut options = Vec::new();
    if config.pay_table.is_some() {
        options.push("--pay-table pay-table.toml".to_owned());
    } else {
        let Deck { decks, jokers, wild, short_deck } = config.deck;
        options.push(format!("--cards {} --decks {decks} --jokers {jokers}", config.cards));
        options.extend(wild.map(|rank| format!("--wild {rank}")));
        options.extend(short_deck.then(|| "--short-deck".into()));
    }
    options.extend(config.sweep.iter().map(|(key, values)| {
        format!("--over \"{key}={}\"", values.iter().map(shown).collect::<Vec<_>>().join(","))
    }));
    options.extend(config.hand.as_ref().map(|hand| format!("--hand \"{}\"", hand.join(" "))));
    options.extend(
        config.high.as_ref().map(|top| {
            format!("--high {}", top.iter().map(ToString::to_string).collect::<Vec<_>>().join(","))
        }),
    );
    options.extend(config.explain.then(|| "--explain".into()));
    options.extend(
        config.sample.zip(config.seed).map(|(hands, seed)| format!("--sample {hands} --seed {seed}")),
    );
    let command = format!("cutcard poker {}", options.join(" "));
    match &config.pay_table {
        Some(table) => repeat_with_file("pay-table.toml", table, &command),
        None => repeat_command(&command),
    }
}
