//! A report for a terminal.

use anstyle::{Ansi256Color, Style};
use unicode_width::UnicodeWidthStr;

use super::plain::without_plots;
use super::{Block, Colour, Document, Grid, LetterGrid, inert};

const WIDTH: usize = 100;
const GAP: &str = "  ";
const BOLD: Style = Style::new().bold();

pub fn render(document: &Document) -> String {
    let mut parts = vec![styled(BOLD, &document.title), wrapped(&document.answer)];
    parts.extend(without_plots(&document.blocks).into_iter().filter_map(|block| {
        Some(match block {
            Block::Heading(text) => styled(BOLD, text),
            Block::Paragraph(text) | Block::Note(text) => wrapped(text),
            Block::Grid(grid) => table(grid),
            Block::Letters(grid) => letters(grid),
            Block::Code(text) => {
                text.lines().map(|line| format!("  {}", inert(line))).collect::<Vec<_>>().join("\n")
            }
            Block::Plot(_) | Block::OnePage(_) => return None,
        })
    }));
    parts.retain(|part| !part.is_empty());
    parts.join("\n\n") + "\n"
}

impl Grid {
    pub fn fits_a_terminal(&self) -> bool {
        total_width(&widths(self)) <= WIDTH
    }
}

fn widths(grid: &Grid) -> Vec<usize> {
    let rows = || std::iter::once(&grid.headings).chain(&grid.rows);
    let mut widths = vec![0; rows().map(Vec::len).max().unwrap_or(0)];
    for (column, cell) in rows().flat_map(|row| row.iter().enumerate()) {
        // One enormous cell juts out, and does not pad every other row.
        widths[column] = inert(cell).width().clamp(widths[column], WIDTH);
    }
    widths
}

fn total_width(widths: &[usize]) -> usize {
    widths.iter().sum::<usize>() + GAP.len() * widths.len().saturating_sub(1)
}

fn table(grid: &Grid) -> String {
    let widths = widths(grid);
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, width))| {
            let cell = inert(cell);
            let padding = " ".repeat(width.saturating_sub(cell.width()));
            if column < grid.labels { cell + &padding } else { padding + &cell }
        });
        cells.collect::<Vec<_>>().join(GAP).trim_end().to_owned()
    };
    let mut lines: Vec<_> = std::iter::once(&grid.headings).chain(&grid.rows).map(line).collect();
    lines.insert(1, "─".repeat(total_width(&widths)));
    lines.join("\n")
}

fn letters(grid: &LetterGrid) -> String {
    let tiles = grid.rows().flat_map(|row| &row.tiles).map(|tile| tile.on_one_line());
    let tile_width = tiles.chain(grid.columns.clone()).map(|text| inert(&text).width()).fold(3, usize::max);
    let name_width = grid.rows().map(|row| inert(&row.name).width()).fold(0, usize::max) + 1;
    let padded = |text: &str, width: usize| {
        let text = inert(text);
        format!("{text}{}", " ".repeat(width.min(WIDTH).saturating_sub(text.width())))
    };
    let cell = |text: &str| format!(" {}", padded(text, tile_width));
    let mut lines =
        vec![padded("", name_width) + &grid.columns.iter().map(|text| cell(text)).collect::<String>()];
    for row in grid.rows() {
        let tiles = row.tiles.iter().map(|tile| styled(style(tile.colour), &cell(&tile.on_one_line())));
        lines.push(padded(&row.name, name_width) + &tiles.collect::<String>());
    }
    lines.push(wrapped(&grid.key_in_words()));
    lines.join("\n")
}

/// Black on pale colours reads on light and dark terminals alike.
fn style(colour: Colour) -> Style {
    let background = match colour {
        Colour::Grey => 254,
        Colour::Yellow => 222,
        Colour::Blue => 117,
        Colour::Green => 115,
        Colour::Pink => 218,
    };
    Ansi256Color(16).on(Ansi256Color(background))
}

fn styled(style: Style, text: &str) -> String {
    format!("{style}{}{style:#}", inert(text))
}

fn wrapped(text: &str) -> String {
    let options = textwrap::Options::new(WIDTH)
        .word_separator(textwrap::WordSeparator::AsciiSpace)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .wrap_algorithm(textwrap::WrapAlgorithm::FirstFit)
        .break_words(false);
    textwrap::fill(&inert(text), options)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_line_up_in_any_script() {
        let mut grid = Grid::new(1, ["name", "ev"]);
        grid.row(["基本戦略", "1"]);
        grid.row(["e\u{301}\x1b[2J", "-10"]);
        grid.row(["short"]);
        assert_eq!(table(&grid), "name       ev\n─────────────\n基本戦略    1\ne\u{301} [2J     -10\nshort");
    }

    #[test]
    fn an_enormous_cell_does_not_widen_the_other_rows() {
        let mut grid = Grid::new(1, ["name", "ev"]);
        grid.row(["x".repeat(100_000), "1".to_owned()]);
        grid.rows.extend(vec![vec!["a".to_owned(), "2".to_owned()]; 100_000]);
        assert_eq!(table(&grid).lines().last().map(str::len), Some(WIDTH + 4));
    }
}
