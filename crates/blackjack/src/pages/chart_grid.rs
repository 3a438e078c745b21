//! A strategy chart as a report draws it.

use std::collections::BTreeSet;

use cutcard_game::{Action, Card, Chart, Line, Play, Row, Section};
use cutcard_input::Source;
use cutcard_report::{Block, Colour, KeyEntry, LetterGrid, Tile, TileGroup, TileRow};

/// A chart that a result holds as text.
pub(super) fn stored_chart(text: &str) -> Option<Chart> {
    cutcard_charts::parse(Source::typed("chart", text)).ok().map(|read| read.chart)
}

/// The cells in which `chart` differs from `other`, among those that are drawn.
pub(super) fn differences(chart: &Chart, other: &Chart) -> Vec<(Line, Card)> {
    let cells = drawn_lines(chart).into_iter().flat_map(|line| Card::COLUMNS.map(|up| (line, up)));
    cells.filter(|&(line, up)| chart.plays(line)[up.index()] != other.plays(line)[up.index()]).collect()
}

/// `marked` are the cells to draw attention to, such as mistakes. Their lines are drawn even if the chart lacks them.
pub(super) fn chart_grid(chart: &Chart, marked: &[(Line, Card)]) -> LetterGrid {
    let tile = |line, up: Card| {
        let (play, marked) = (chart.plays(line)[up.index()], marked.contains(&(line, up)));
        Tile { letters: play.code().into(), colour: colour(play), marked, ..Tile::default() }
    };
    let tile_row = |&line: &Line| TileRow {
        name: line.to_string(),
        short_name: short_name(line),
        tiles: Card::COLUMNS.map(|up| tile(line, up)).into(),
    };
    let group = |lines: &[Line]| TileGroup {
        title: group_title(lines[0]).into(),
        rows: lines.iter().map(tile_row).collect(),
    };
    let lines = lines_with(chart, marked);
    let is_used = |play: &Play| lines.iter().any(|&line| chart.plays(line).contains(play));
    let key_entry = |play: Play| KeyEntry {
        letters: play.code().into(),
        colour: colour(play),
        meaning: play.meaning().into(),
    };
    LetterGrid {
        row_title: "hand".into(),
        columns: Chart::HEADINGS.map(String::from).into(),
        caption: "Columns are the dealer's up card.".into(),
        groups: lines.chunk_by(|&a, &b| group_title(a) == group_title(b)).map(group).collect(),
        key: Play::ALL.into_iter().filter(is_used).map(key_entry).collect(),
    }
}

/// A hand of 21 that always stands is left out.
fn drawn_lines(chart: &Chart) -> Vec<Line> {
    let is_21 = |line: &Line| matches!(line.row, Row::Hard(21) | Row::Soft(21)) && line.cards == 2;
    chart.lines().into_iter().filter(|line| !is_21(line) || chart.plays(*line) != [Play::Stand; 10]).collect()
}

fn lines_with(chart: &Chart, marked: &[(Line, Card)]) -> Vec<Line> {
    let lines: BTreeSet<Line> =
        drawn_lines(chart).into_iter().chain(marked.iter().map(|&(line, _)| line)).collect();
    lines.into_iter().collect()
}

/// The chart's grid and, for a variant's, how to read the lines that it adds.
pub(super) fn chart_blocks(chart: &Chart, marked: &[(Line, Card)]) -> impl Iterator<Item = Block> + use<> {
    let lines = lines_with(chart, marked);
    let any = |test: fn(&Line) -> bool| lines.iter().any(test);
    let sentences = [
        (any(|line| line.cards > 2), "A row for so many cards or more takes over from the row above it."),
        (any(|line| line.section == Section::Free), "A free hand is one that a free split has added."),
        (
            any(|line| line.section.is_rescue()),
            "On a hand doubled with your own money, Rs takes the rescue. Totals below 12 go as 12, and those \
             not listed stand.",
        ),
    ];
    let sentences: Vec<&str> =
        sentences.into_iter().filter_map(|(applies, text)| applies.then_some(text)).collect();
    let note = (!sentences.is_empty()).then(|| Block::Paragraph(sentences.join(" ")));
    [chart_grid(chart, marked).into()].into_iter().chain(note)
}

fn group_title(line: Line) -> &'static str {
    match (line.section, line.row) {
        (Section::Main, Row::Hard(_)) => "Hard totals",
        (Section::Main, Row::Soft(_)) => "Soft totals",
        (Section::Main, Row::Pair(_)) => "Pairs",
        (Section::Free, Row::Hard(_)) => "Free hands: hard totals",
        (Section::Free, Row::Soft(_)) => "Free hands: soft totals",
        (Section::Free, Row::Pair(_)) => "Free hands: pairs",
        (Section::Rescue, _) => "The rescue, after a double",
        (Section::FreeRescue, _) => "The rescue, for free hands",
    }
}

fn short_name(line: Line) -> String {
    match line.row {
        Row::Hard(total) | Row::Soft(total) if line.cards > 2 => format!("{total} ({}+ cards)", line.cards),
        Row::Hard(total) | Row::Soft(total) => total.to_string(),
        Row::Pair(Card::ACE) => "A,A".to_owned(),
        Row::Pair(Card::TEN) => "T,T".to_owned(),
        Row::Pair(card) => format!("{0},{0}", card.value()),
    }
}

fn colour(play: Play) -> Colour {
    match play.actions()[0] {
        Action::Hit => Colour::Grey,
        Action::Stand => Colour::Yellow,
        Action::Double => Colour::Blue,
        Action::Split => Colour::Green,
        _ => Colour::Pink,
    }
}
