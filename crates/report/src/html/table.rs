//! A table on a page. It scrolls in a box of its own when it is wide or long.

use maud::{Markup, html};

use crate::Grid;
use crate::number::grouped;
use crate::plain::shortened;

const MAX_COLUMNS: usize = 100;
const MAX_CELL_LETTERS: usize = 400;
/// Rows stop once they take this many bytes each, on average over the rows allowed.
const ROW_BYTES: usize = 600;
/// More rows than this would push the rest of the page out of reach.
const LONG: usize = 45;
/// More columns than this fit on paper only in small type.
const BROAD: usize = 9;
/// A cell of more letters than this may wrap.
const WORDY: usize = 28;

pub(super) fn render(grid: &Grid, max_rows: usize) -> Markup {
    let mut bytes = 0;
    let has_room = |row: &Markup| {
        let had_room = bytes < max_rows * ROW_BYTES;
        bytes += row.0.len();
        had_room
    };
    let rows: Vec<_> =
        grid.rows.iter().take(max_rows).map(|cells| row(cells, grid.labels)).take_while(has_room).collect();
    let columns = grid.rows.iter().map(Vec::len).fold(grid.headings.len(), usize::max);
    html! {
        div.scroll.long[rows.len() > LONG].broad[columns > BROAD] tabindex="0" {
            table {
                thead { tr {
                    @for (column, heading) in grid.headings.iter().take(MAX_COLUMNS).enumerate() {
                        th.label[column < grid.labels] scope="col" { (shortened(heading, MAX_CELL_LETTERS)) }
                    }
                } }
                tbody { @for row in &rows { (row) } }
            }
        }
        (cut(rows.len(), grid.rows.len(), "rows"))
        (cut(MAX_COLUMNS, columns, "columns"))
    }
}

fn row(cells: &[String], labels: usize) -> Markup {
    let class = |column: usize, cell: &str| match (column < labels, cell.chars().nth(WORDY).is_some()) {
        (true, true) => Some("label wordy"),
        (true, false) => Some("label"),
        (false, true) => Some("wordy"),
        (false, false) => None,
    };
    html! {
        tr {
            @for (column, cell) in cells.iter().take(MAX_COLUMNS).enumerate() {
                td class=[class(column, cell)] { (shortened(cell, MAX_CELL_LETTERS)) }
            }
        }
    }
}

fn cut(shown: usize, all: usize, things: &str) -> Markup {
    html! {
        @if shown < all {
            p.note {
                "These are the first " (grouped(shown)) " of " (grouped(all)) " " (things)
                ". The whole result is in result.json and results.csv."
            }
        }
    }
}
