//! A report as Markdown.

use super::plain::without_plots;
use super::{Block, Document, Grid, LetterGrid, Tile, inert};

pub fn render(document: &Document) -> String {
    let mut parts = vec![format!("# {}", escape(&document.title)), paragraph(&document.answer)];
    parts.extend(without_plots(&document.blocks).into_iter().filter_map(|block| {
        Some(match block {
            Block::Heading(text) => format!("## {}", escape(text)),
            Block::Paragraph(text) | Block::Note(text) => paragraph(text),
            Block::Grid(grid) => table(grid),
            Block::Letters(grid) => letters(grid),
            Block::Code(text) => code(text),
            Block::Plot(_) | Block::OnePage(_) => return None,
        })
    }));
    parts.retain(|part| !part.is_empty());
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

fn letters(letters: &LetterGrid) -> String {
    let mut grid =
        Grid::new(1 + letters.columns.len(), [&letters.row_title].into_iter().chain(&letters.columns));
    for row in letters.rows() {
        grid.row([row.name.clone()].into_iter().chain(row.tiles.iter().map(Tile::on_one_line)));
    }
    format!("{}\n\n{}", table(&grid), paragraph(&letters.key_in_words()))
}

/// The fence is longer than any run of backticks in the text, which therefore cannot close it.
fn code(text: &str) -> String {
    let longest = text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}\n{}\n{fence}", text.lines().map(inert).collect::<Vec<_>>().join("\n"))
}

/// A paragraph may start with a user's name, which must not open a list, a rule or a block of code.
fn paragraph(text: &str) -> String {
    let text = escape(text);
    let text = text.trim();
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let markers = if digits.is_empty() { ['-', '+'] } else { ['.', ')'] };
    let opens =
        rest.strip_prefix(markers).is_some_and(|after| after.is_empty() || after.starts_with([' ', '-']));
    if opens { format!("{digits}\\{rest}") } else { text.to_owned() }
}

fn escape(text: &str) -> String {
    let text = inert(text);
    let mut escaped = String::with_capacity(text.len());
    for (at, letter) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + letter.len_utf8()..]);
        match letter {
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            // Inside a word, as in a config key, it is no emphasis.
            '_' if before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric) => {
                escaped.push(letter);
            }
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '#' | '~' | '$' => escaped.extend(['\\', letter]),
            // A bare address would become a link.
            ':' if after.starts_with("//") => escaped.push_str("\\:"),
            '.' if before.ends_with("www") => escaped.push_str("\\."),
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
        assert_eq!(escape("_max_hands_ http://www.example.com"), r"\_max_hands\_ http\://www\.example.com");
        assert_eq!(code("a\x1b\n```"), "````\na \n```\n````");
    }

    #[test]
    fn a_paragraph_opens_nothing_else() {
        assert_eq!(paragraph("1. first wins"), r"1\. first wins");
        assert_eq!(paragraph("---"), r"\---");
        assert_eq!(paragraph("\0\0\0\0- deep"), r"\- deep");
        assert_eq!(paragraph("-0.5% or 1.5%"), "-0.5% or 1.5%");
    }
}
