//! The chances of a deck's opening hands.

mod data;
mod list;
mod search;
mod sweep;

use serde_json::Number;

use crate::result::{Chance, Outcome, Patterns, PatternsConfig};
use cutcard_report::number::{counted, exact_share, grouped, p_value, sampled_share, signed, z_score};
use cutcard_report::repeat::repeat_with_file;
use cutcard_report::{Document, Figure, Format, Grid, Plot, Records, Report, markdown, text};
use cutcard_stats::{Z_95, binomial_p, share_se};

impl Report for Patterns {
    const KIND: &str = "patterns";

    fn document(&self) -> Document {
        let mut document = Document::new(format!("Opening hands: {}", self.config.name), "");
        let Some(written) = self.written() else { return document };
        let sentences = [
            Some(answer(&self.config, written)),
            sweep::answer(self),
            search::swap_answer(self),
            search::split_answer(self),
        ];
        document.answer = sentences.into_iter().flatten().collect::<Vec<_>>().join(" ");
        self.warnings.iter().for_each(|warning| document.paragraph(format!("Warning: {warning}.")));
        conditions(self, written, &mut document);
        sweep::add(self, &mut document);
        search::add(self, &mut document);
        mulligans(&self.config, written, &mut document);
        deck(self, &mut document);
        list::add(self, written, &mut document);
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

fn answer(config: &PatternsConfig, written: &Outcome) -> String {
    let draws = if config.draws == 0 {
        String::new()
    } else {
        format!(" and {}", counted(config.draws as u64, "later draw"))
    };
    let mulligans = if config.mulligan.is_some() { ", after mulligans" } else { "" };
    let deal = format!("With a hand of {}{draws} from {}", config.hand, counted(config.deck as u64, "card"));
    match config.goal.as_ref().and_then(|goal| written.conditions.get_key_value(goal)) {
        Some((goal, met)) => {
            format!("{deal}{mulligans}, the chance of \"{goal}\" is {}.", exact_share(met.chance.probability))
        }
        None => format!(
            "{deal}, the number of patterns that can occur is {}.",
            whole(&written.patterns, &written.patterns_digits)
        ),
    }
}

fn conditions(result: &Patterns, written: &Outcome, document: &mut Document) {
    let config = &result.config;
    if written.conditions.is_empty() {
        return;
    }
    // With mulligans the counts are too long to read, and the cases are not deals.
    let shows_counts = config.mulligan.is_none();
    let headings = ["condition", "chance"].into_iter().chain(shows_counts.then_some(deals(config).0));
    let mut grid = Grid::new(1, headings.chain(sample_headings(config)).chain(["meaning"]));
    for (name, met) in &written.conditions {
        let meaning =
            config.conditions.get(name).map(|text| text.split_whitespace().collect::<Vec<_>>().join(" "));
        let count = shows_counts.then(|| whole(&met.chance.count, &met.chance.count_digits));
        let cells = [name.clone(), exact_share(met.chance.probability)].into_iter().chain(count);
        grid.row(cells.chain(sample_cells(config, &met.chance)).chain([meaning.unwrap_or_default()]));
    }
    document.push(grid);
    if shows_counts {
        document.note(format!(
            "Exact counts out of {} equally likely {}.",
            whole(&written.total, &written.total_digits),
            deals(config).1
        ));
    }
    if let (Some(sample), Some(seed)) = (config.sample, config.seed) {
        document.note(format!(
            "Sampled from {} with seed {seed}; ± is the half-width of a 95% interval.",
            counted(sample, "deal")
        ));
    }
    if config.sweep.is_empty() && written.conditions.len() > 1 {
        let chances = written.conditions.values().map(|met| 100.0 * met.chance.probability).collect();
        document.push(bars(
            "Chance of each condition",
            "condition",
            written.conditions.keys().cloned().collect(),
            chances,
        ));
    }
}

fn mulligans(config: &PatternsConfig, written: &Outcome, document: &mut Document) {
    let (Some(rule), Some(taken)) = (&config.mulligan, &written.mulligans) else { return };
    document.heading(if rule.free.is_some() { "London mulligans" } else { "Redraws" });
    let mut grid = Grid::new(2, ["mulligans", "keep if", "cards held", "chance of stopping here"]);
    for (mulligans, &chance) in taken.kept_after.iter().enumerate() {
        let keep = rule.keep.get(mulligans).or(rule.keep.last()).filter(|_| rule.times != Some(mulligans));
        let held = config.hand.saturating_sub(rule.free.map_or(0, |free| mulligans.saturating_sub(free)));
        grid.row([
            mulligans.to_string(),
            keep.cloned().unwrap_or("any hand".into()),
            held.to_string(),
            exact_share(chance),
        ]);
    }
    document.push(grid);
    let method = match (rule.free, rule.times) {
        (Some(_), _) => {
            " A hand is kept or not on all the cards dealt. The cards that then go to the bottom are the best ones for the goal, chosen before the later draws, and that one choice scores every condition."
        }
        (None, None) => " There is no limit; the first five hands are shown.",
        (None, Some(_)) => "",
    };
    document.note(format!("The mean number of mulligans is {:.4}.{method}", taken.average));
}

fn deck(result: &Patterns, document: &mut Document) {
    document.heading("Deck");
    let from_list = result.groups.iter().any(|group| !group.cards.is_empty());
    let mut grid = Grid::new(
        if from_list { 2 } else { 1 },
        ["group"].into_iter().chain(from_list.then_some("holds")).chain(["cards"]),
    );
    for group in &result.groups {
        let cards: Vec<String> =
            group.cards.iter().map(|(name, copies)| format!("{copies} × {name}")).collect();
        // One card a row keeps a long list readable.
        let mut rows = cards.into_iter();
        let first = from_list.then(|| rows.next().unwrap_or_default());
        grid.row([group.name.clone()].into_iter().chain(first).chain([grouped(group.size)]));
        rows.for_each(|card| grid.row([String::new(), card, String::new()]));
    }
    document.push(grid);
    let mut notes = result.notes.clone();
    if result.groups.iter().any(|group| group.name.contains('+')) {
        notes.push(role_totals(result));
        notes.push(match result.config.roles.as_str() {
            "separate" => {
                "A card with several roles serves in only one of them (roles = \"separate\").".into()
            }
            _ => "A card with several roles serves in all of them at once (roles = \"shared\").".into(),
        });
    }
    if !notes.is_empty() {
        document.note(notes.join(" "));
    }
}

/// The groups do not overlap, so a role's own row leaves out the cards that it shares.
fn role_totals(result: &Patterns) -> String {
    let totals = result.groups.iter().filter_map(|role| {
        let serving = result.groups.iter().filter(|group| group.name.split('+').any(|own| own == role.name));
        let cards: usize = serving.map(|group| group.size).sum();
        (cards > role.size).then(|| format!("{cards} {}", role.name))
    });
    match totals.collect::<Vec<_>>().join(", ") {
        totals if totals.is_empty() => "Each card is in one row.".into(),
        totals => format!("Each card is in one row; counting the shared ones, there are {totals}."),
    }
}

/// What is counted, as a heading and within a sentence.
fn deals(config: &PatternsConfig) -> (&'static str, &'static str) {
    if config.draws == 0 { ("hands", "hands") } else { ("deals", "deals (a hand and its later draws)") }
}

fn sample_headings(config: &PatternsConfig) -> Vec<&'static str> {
    config.sample.map_or(Vec::new(), |_| vec!["sampled", "z", "p"])
}

fn sample_cells(config: &PatternsConfig, chance: &Chance) -> Vec<String> {
    let (Some(deals @ 1..), Some(seen)) = (config.sample, chance.sampled) else { return Vec::new() };
    // The exact chance gives the error, so that a rare event that never came still has one.
    let (share, se) = (seen as f64 / deals as f64, share_se(chance.probability, deals));
    let p = binomial_p(seen.min(deals), deals, chance.probability);
    vec![
        sampled_share(share, Z_95 * se),
        z_score(cutcard_stats::z_score(share, chance.probability, se)),
        p_value(p),
    ]
}

fn bars(title: &str, x_label: &str, categories: Vec<String>, percents: Vec<f64>) -> Plot {
    let figure = Figure::Bars { categories, series: vec![("exact".into(), percents)], log_y: false };
    Plot { title: title.into(), x_label: x_label.into(), y_label: "chance (%)".into(), figure }
}

/// A change of chance, in percentage points.
fn points(change: f64) -> String {
    signed(100.0 * change, 4)
}

fn whole(number: &Number, digits: &Option<String>) -> String {
    digits.as_ref().map_or_else(|| grouped(number), grouped)
}
