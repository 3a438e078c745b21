//! A lettered grid on a page. A colour never stands without its letters.

use maud::{Markup, html};

use crate::{Colour, LetterGrid, TileGroup, TileRow, inert};

/// A row's name of so many characters is no wider than a tile.
const SHORT_NAME: usize = 4;

pub(super) fn render(grid: &LetterGrid) -> Markup {
    letters_with(grid, &|row, column| {
        let tile = &row.tiles[column];
        html! { (inert(&tile.starred())) @if !tile.small_line.is_empty() { small { (inert(&tile.small_line)) } } }
    })
}

/// A lettered grid whose tiles hold what `inside` makes of their row and column.
pub fn letters_with(grid: &LetterGrid, inside: &dyn Fn(&TileRow, usize) -> Markup) -> Markup {
    let mut rows = grid.groups.iter().flat_map(|group| &group.rows);
    let has_long_names = rows.any(|row| row.short_name.chars().count() > SHORT_NAME);
    html! {
        figure.letters.long-names[has_long_names] {
            div.groups { @for group in &grid.groups { (table(group, &grid.columns, inside)) } }
            figcaption {
                span { (inert(&grid.caption)) }
                @for entry in &grid.key {
                    span { b class=(class(entry.colour)) { (inert(&entry.letters)) } " " (inert(&entry.meaning)) }
                }
            }
        }
    }
}

fn table(group: &TileGroup, columns: &[String], inside: &dyn Fn(&TileRow, usize) -> Markup) -> Markup {
    html! {
        table {
            caption { (inert(&group.title)) }
            thead { tr { td {} @for column in columns { th scope="col" { (inert(column)) } } } }
            tbody {
                @for row in &group.rows {
                    tr {
                        th scope="row" { (inert(&row.short_name)) }
                        @for (column, tile) in row.tiles.iter().enumerate() {
                            td.(class(tile.colour)).marked[tile.marked] { (inside(row, column)) }
                        }
                    }
                }
            }
        }
    }
}

fn class(colour: Colour) -> &'static str {
    match colour {
        Colour::Grey => "grey",
        Colour::Yellow => "yellow",
        Colour::Blue => "blue",
        Colour::Green => "green",
        Colour::Pink => "pink",
    }
}
