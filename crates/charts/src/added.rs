//! The lines that a variant's chart adds: for hands of more cards, for free hands and for the rescue.

use std::collections::BTreeMap;

use super::assemble::{as_play, disagreement, heading};
use super::code::Code;
use super::hands::possible_rows;
use super::label::{Kind, Label};
use super::notes::{Notes, listed, listed_rows};
use super::tables::{ParsedRow, StatedPlay, WrittenTable, unknown_hand};
use super::text::words;
use cutcard_game::{Action, Card, Chart, Line, Play, Row, Section};
use cutcard_input::Result;

/// What a label or a heading says of its hands besides their total.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Qualifier {
    pub free: bool,
    pub doubled: bool,
    /// The fewest.
    pub cards: Option<u8>,
}

impl Qualifier {
    /// Takes it off a label in lower case, such as `free hard 14 (4+ cards)` or `doubled 16`.
    pub fn take(label: &str) -> (Self, &str) {
        fn after<'a>(text: &'a str, words: &[&str]) -> Option<&'a str> {
            words.iter().find_map(|word| text.trim_start_matches([' ', '_', '-']).strip_prefix(word))
        }
        let free = after(label, &["free"]);
        let doubled = after(free.unwrap_or(label), &["doubled", "rescue"]);
        let rest = doubled.or(free).unwrap_or(label).trim_start_matches([' ', '_', ':']);
        let (cards, rest) = fewest_cards(rest).map_or((None, rest), |(cards, rest)| (Some(cards), rest));
        (Self { free: free.is_some(), doubled: doubled.is_some(), cards }, rest)
    }

    /// That of a table headed `Free hands` or `Rescue`.
    pub fn of_heading(text: &str) -> Self {
        let words = words(text);
        let free = words.windows(2).any(|pair| pair[0] == "free" && pair[1].starts_with("hand"));
        Self { free, doubled: words.iter().any(|word| word == "rescue"), cards: None }
    }

    pub fn and(self, other: Self) -> Self {
        Self {
            free: self.free || other.free,
            doubled: self.doubled || other.doubled,
            cards: self.cards.or(other.cards),
        }
    }

    fn line(self, row: Row) -> Line {
        let section = Section::ALL[usize::from(self.free) + 2 * usize::from(self.doubled)];
        Line { section, row, cards: self.cards.unwrap_or(2) }
    }
}

/// Reads the end of `hard 14 (4+ cards)` or `hard 14 with 4 or more cards`, and gives what comes before it.
fn fewest_cards(label: &str) -> Option<(u8, &str)> {
    let counted = label.trim_end_matches([' ', ')']).strip_suffix("cards")?.trim_end();
    let counted = counted.strip_suffix('+').or_else(|| counted.strip_suffix("or more"))?.trim_end();
    let before = counted.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let cards = counted[before.len()..].parse().ok().filter(|cards| (2..=21).contains(cards))?;
    Some((cards, before.trim_end_matches([' ', '(', ',']).trim_end_matches(" with")))
}

/// Takes the rows that are for added lines out of the tables.
pub(crate) fn take_rows<'a>(tables: &mut Vec<WrittenTable<'a>>) -> Vec<ParsedRow<'a>> {
    let mut added = Vec::new();
    for table in tables.iter_mut() {
        if table.heading.firm {
            for entry in &mut table.entries {
                entry.label.qualifier = entry.label.qualifier.and(table.heading.qualifier);
            }
        }
        let is_added = |entry: &mut ParsedRow<'_>| !entry.label.qualifier.line(Row::Hard(12)).is_plain();
        for mut entry in table.entries.extract_if(.., is_added) {
            entry.label.kind =
                entry.label.kind.or(table.heading.kind.filter(|_| !entry.label.qualifier.doubled));
            added.push(entry);
        }
    }
    tables.retain(|table| !table.entries.is_empty());
    added
}

/// Adds the lines of `rows` to a chart that has its plain rows.
pub(crate) fn add_lines(chart: &mut Chart, rows: &[ParsedRow<'_>], notes: &mut Notes) -> Result<()> {
    let mut stated = BTreeMap::<Line, [Option<StatedPlay<'_>>; 10]>::new();
    for entry in rows {
        for line in lines(entry)? {
            for &said in &entry.plays {
                let earlier = stated.entry(line).or_default()[said.up.index()].replace(said);
                if let Some(earlier) = earlier.filter(|earlier| earlier.code != said.code) {
                    return Err(disagreement(line, said, earlier));
                }
            }
        }
    }
    // Totals come first, so a pair that plays as its total finds it ready.
    for (&line, cells) in &stated {
        let mut plays = chart.plays(Line { row: line.row.as_total(), ..line });
        for (play, said) in plays.iter_mut().zip(cells) {
            *play = match said {
                _ if line.section.is_rescue() => said.map_or(Ok(Play::Stand), rescue)?,
                Some(said) => as_play(line.row, *said)?.code.play_on(line.row).unwrap_or(*play),
                None => return Err(incomplete(line, cells)),
            };
        }
        chart.set_plays(line, plays);
    }
    let is_given = |row| stated.contains_key(&Line::new(Section::Free, row));
    let totals = || Row::all().filter(|row| matches!(row, Row::Hard(..21) | Row::Soft(..21)));
    let left_out: Vec<Row> = totals().filter(|&row| !is_given(row)).collect();
    if totals().any(is_given) && !left_out.is_empty() {
        notes.add("Left out for free hands, so played as real ones: {}.", listed_rows(&left_out));
    }
    Ok(())
}

fn lines(entry: &ParsedRow<'_>) -> Result<Vec<Line>> {
    let qualifier = entry.label.qualifier;
    let kind = entry.label.kind.unwrap_or(Kind::Hard);
    let refuse = |cause: &str, remedy| {
        Err(entry.hand.error(format!("{} {cause}", entry.hand.quoted())).remedy(remedy))
    };
    if qualifier.doubled && (kind != Kind::Hard || qualifier.cards.is_some()) {
        return refuse("is a doubled hand, which goes by its total alone", "write it as `doubled 16`");
    }
    if kind == Kind::Pair && qualifier.cards > Some(2) {
        return refuse("is a pair, which has two cards", "write a longer hand as `hard 16 (3+ cards)`");
    }
    let has_row =
        |row: &Row| !qualifier.doubled || Line::RESCUE_TOTALS.map(Row::Hard).any(|rescue| rescue == *row);
    let rows = possible_rows(Label { kind: Some(kind), ..entry.label }).filter(has_row);
    match rows.map(|row| qualifier.line(row)).collect::<Vec<_>>() {
        lines if !lines.is_empty() => Ok(lines),
        _ if qualifier.doubled => {
            refuse("is no row of a rescue table", "its rows are 12 to 20; lower totals go by 12")
        }
        _ => Err(unknown_hand(entry.hand)),
    }
}

fn rescue(said: StatedPlay<'_>) -> Result<Play> {
    match (said.code, said.code.action()) {
        (Code::Yes, _) | (_, Some(Action::Surrender)) => Ok(Play::SurrenderOrStand),
        (Code::No | Code::Blank, _) | (_, Some(Action::Stand)) => Ok(Play::Stand),
        _ => {
            let error = said.cell.error(format!("{} is no play for a doubled hand", said.cell.quoted()));
            Err(error.remedy("write `R` to take the rescue, or `S` to stand"))
        }
    }
}

fn incomplete(line: Line, cells: &[Option<StatedPlay<'_>>; 10]) -> cutcard_input::Error {
    let lacking = Card::COLUMNS.into_iter().filter(|up| cells[up.index()].is_none());
    let lacking = listed(lacking.map(|up| heading(up).to_owned()));
    let said = cells.iter().flatten().next().expect("a line is stated by some cell");
    let error = said.cell.error(format!("the chart is incomplete: {line} has no play against {lacking}"));
    error.remedy("give each hand a play against each up card, 2 to 10 and A")
}
