//! A report for a terminal.

use anstyle::{Ansi256Color, Style};
use comfy_table::{CellAlignment, Table, presets};

use super::{Block, ChartGrid, Document, Grid};
use crate::cards::Card;
use crate::game::{Action, Chart};

const WIDTH: usize = 100;
const BOLD: Style = Style::new().bold();

pub(super) fn render(document: &Document) -> String {
    let mut parts = vec![styled(BOLD, &document.title), wrapped(&document.answer)];
    parts.extend(document.blocks.iter().filter_map(|block| {
        Some(match block {
            Block::Heading(text) => styled(BOLD, text),
            Block::Paragraph(text) | Block::Note(text) => wrapped(text),
            Block::Grid(grid) => table(grid),
            Block::Chart(grid) => chart(grid),
            Block::Code(text) => {
                text.lines().map(|line| format!("  {}", inert(line))).collect::<Vec<_>>().join("\n")
            }
            Block::Plot(_) => return None,
        })
    }));
    parts.join("\n\n") + "\n"
}

fn table(grid: &Grid) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(grid.headings.iter().map(|heading| inert(heading)));
    table.add_rows(grid.rows.iter().map(|row| row.iter().map(|cell| inert(cell)).collect::<Vec<_>>()));
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((if index == 0 { 0 } else { 2 }, 0));
        column.set_cell_alignment(if index < grid.labels {
            CellAlignment::Left
        } else {
            CellAlignment::Right
        });
    }
    let rule = "─".repeat(
        table.column_max_content_widths().iter().map(|&width| usize::from(width) + 2).sum::<usize>() - 2,
    );
    let mut lines: Vec<String> = table.lines().map(|line| line.trim_end().to_owned()).collect();
    lines.insert(1, rule);
    lines.join("\n")
}

fn chart(grid: &ChartGrid) -> String {
    let mut lines = vec![format!("{:8}{}", "", Chart::HEADINGS.map(|up| format!(" {up:3}")).concat())];
    for row in ChartGrid::rows() {
        let cell = |up| {
            styled(colour(grid.chart.play(row, up).actions()[0]), &format!(" {:3}", grid.label(row, up)))
        };
        lines.push(format!("{row:8}{}", Card::COLUMNS.map(cell).concat()));
    }
    lines.push(wrapped(&grid.legend()));
    lines.join("\n")
}

/// Black on pale colours reads on light and dark terminals alike.
fn colour(action: Action) -> Style {
    let background = match action {
        Action::Stand => 222,
        Action::Hit => 254,
        Action::Double => 117,
        Action::Split => 115,
        Action::Surrender => 218,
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
        .break_words(false);
    textwrap::fill(&inert(text), options)
}

/// A name must not be able to drive the terminal.
fn inert(text: &str) -> String {
    text.replace(char::is_control, " ")
}
