//! A strategy chart on a page: a colour for each action, and always its letters too.

use maud::{Markup, html};

use crate::ChartGrid;
use cutcard_game::{Action, Card, Chart, Play, Row};

pub(super) fn render(grid: &ChartGrid) -> Markup {
    let rows: Vec<_> = ChartGrid::rows().collect();
    let is_used = |play| rows.iter().any(|&row| Card::ALL.iter().any(|&up| grid.chart.play(row, up) == play));
    html! {
        figure.chart {
            div.parts {
                @for rows in rows.chunk_by(|&a, &b| name(a).0 == name(b).0) { (part(grid, rows)) }
            }
            figcaption {
                span { "Columns are the dealer's up card." }
                @for play in Play::ALL.into_iter().filter(|&play| is_used(play)) {
                    span { b class=(colour(play)) { (play.code()) } " " (play.meaning()) }
                }
            }
        }
    }
}

fn part(grid: &ChartGrid, rows: &[Row]) -> Markup {
    html! {
        table {
            caption { (name(rows[0]).0) }
            thead { tr { td {} @for up in Chart::HEADINGS { th scope="col" { (up) } } } }
            tbody {
                @for &row in rows {
                    tr {
                        th scope="row" { (name(row).1) }
                        @for up in Card::COLUMNS {
                            td.(colour(grid.chart.play(row, up))).marked[grid.marked.contains(&(row, up))] {
                                (grid.label(row, up))
                            }
                        }
                    }
                }
            }
        }
    }
}

/// The names of a row's part of the chart, and of the row within it.
fn name(row: Row) -> (&'static str, String) {
    match row {
        Row::Hard(total) => ("Hard totals", total.to_string()),
        Row::Soft(total) => ("Soft totals", total.to_string()),
        Row::Pair(Card::ACE) => ("Pairs", "A,A".to_owned()),
        Row::Pair(card) if card.value() == 10 => ("Pairs", "T,T".to_owned()),
        Row::Pair(card) => ("Pairs", format!("{0},{0}", card.value())),
    }
}

fn colour(play: Play) -> &'static str {
    match play.actions()[0] {
        Action::Stand => "stand",
        Action::Hit => "hit",
        Action::Double => "double",
        Action::Split => "split",
        _ => "surrender",
    }
}
