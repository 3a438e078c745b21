//! A strategy chart as a report draws it.

use cutcard_game::{Action, Card, Chart, Play, Row};
use cutcard_input::Source;
use cutcard_report::{Colour, KeyEntry, LetterGrid, Tile, TileGroup, TileRow};

/// A chart that a result holds as text.
pub(super) fn stored_chart(text: &str) -> Option<Chart> {
    cutcard_charts::parse(Source::typed("chart", text)).ok().map(|read| read.chart)
}

/// The hands and up cards that are drawn.
pub(super) fn drawn_cells() -> impl Iterator<Item = (Row, Card)> {
    drawn_rows().flat_map(|row| Card::COLUMNS.map(|up| (row, up)))
}

/// `marked` are the cells to draw attention to, such as mistakes.
pub(super) fn chart_grid(chart: &Chart, marked: &[(Row, Card)]) -> LetterGrid {
    let tile = |row, up| {
        let (play, marked) = (chart.play(row, up), marked.contains(&(row, up)));
        Tile { letters: play.code().into(), colour: colour(play), marked, ..Tile::default() }
    };
    let tile_row = |&row: &Row| TileRow {
        name: row.to_string(),
        short_name: short_name(row),
        tiles: Card::COLUMNS.map(|up| tile(row, up)).into(),
    };
    let group = |rows: &[Row]| TileGroup {
        title: group_title(rows[0]).into(),
        rows: rows.iter().map(tile_row).collect(),
    };
    let rows: Vec<Row> = drawn_rows().collect();
    let is_used = |play: &Play| drawn_cells().any(|(row, up)| chart.play(row, up) == *play);
    let key_entry = |play: Play| KeyEntry {
        letters: play.code().into(),
        colour: colour(play),
        meaning: play.meaning().into(),
    };
    LetterGrid {
        row_title: "hand".into(),
        columns: Chart::HEADINGS.map(String::from).into(),
        caption: "Columns are the dealer's up card.".into(),
        groups: rows.chunk_by(|&a, &b| group_title(a) == group_title(b)).map(group).collect(),
        key: Play::ALL.into_iter().filter(is_used).map(key_entry).collect(),
    }
}

/// A hand of 21 always stands, so it is left out.
fn drawn_rows() -> impl Iterator<Item = Row> {
    Row::all().filter(|row| !matches!(row, Row::Hard(21) | Row::Soft(21)))
}

fn group_title(row: Row) -> &'static str {
    match row {
        Row::Hard(_) => "Hard totals",
        Row::Soft(_) => "Soft totals",
        Row::Pair(_) => "Pairs",
    }
}

fn short_name(row: Row) -> String {
    match row {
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
