//! A report as Markdown.

use super::{Block, ChartGrid, Document, Grid};
use crate::cards::Card;
use crate::game::Chart;

pub(super) fn render(document: &Document) -> String {
    let mut parts = vec![format!("# {}", escape(&document.title)), paragraph(&document.answer)];
    parts.extend(document.blocks.iter().filter_map(|block| {
        Some(match block {
            Block::Heading(text) => format!("## {}", escape(text)),
            Block::Paragraph(text) | Block::Note(text) => paragraph(text),
            Block::Grid(grid) => table(grid),
            Block::Chart(chart) => format!("{}\n\n{}", table(&chart_grid(chart)), chart.legend()),
            Block::Code(text) => {
                text.lines().map(|line| format!("    {line}")).collect::<Vec<_>>().join("\n")
            }
            Block::Plot(_) => return None,
        })
    }));
    parts.join("\n\n") + "\n"
}

fn table(grid: &Grid) -> String {
    let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let escaped = |cells: &Vec<String>| line(cells.iter().map(|cell| escape(cell)).collect());
    let rule =
        (0..grid.headings.len()).map(|column| if column < grid.labels { "---" } else { "--:" }.to_owned());
    let lines =
        [escaped(&grid.headings), line(rule.collect())].into_iter().chain(grid.rows.iter().map(escaped));
    lines.collect::<Vec<_>>().join("\n")
}

fn chart_grid(chart: &ChartGrid) -> Grid {
    let mut grid = Grid::new(1 + Chart::HEADINGS.len(), ["hand"].into_iter().chain(Chart::HEADINGS));
    for row in ChartGrid::rows() {
        grid.row([row.to_string()].into_iter().chain(Card::COLUMNS.map(|up| chart.label(row, up))));
    }
    grid
}

/// A paragraph may start with a user's name, which must not open a list.
fn paragraph(text: &str) -> String {
    let text = escape(text.trim_start());
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let markers = if digits.is_empty() { ["- ", "+ "] } else { [". ", ") "] };
    if markers.iter().any(|marker| rest.starts_with(marker)) { format!("{digits}\\{rest}") } else { text }
}

fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '#' | '~' | '$' => escaped.extend(['\\', letter]),
            _ if letter.is_control() => escaped.push(' '),
            _ => escaped.push(letter),
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stay_text() {
        assert_eq!(escape("<b>a|b</b>\n[x](y)"), r"&lt;b&gt;a\|b&lt;/b&gt; \[x\](y)");
        assert_eq!(paragraph("1. first wins"), r"1\. first wins");
    }
}
