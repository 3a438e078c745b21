//! Showing the line that an error is about.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::inert;

/// How many characters are shown before the marked text, of it, and after it.
const MOST_SHOWN: usize = 60;

/// The place `name:number:column`, then `line` with carets under its bytes `marked`.
pub(crate) fn excerpt(name: &str, number: usize, line: &str, marked: Range<usize>) -> String {
    let (before, inside, after) = (&line[..marked.start], &line[marked.clone()], &line[marked.end..]);
    let column = before.chars().count() + 1;
    let before = match before.char_indices().nth_back(MOST_SHOWN) {
        Some((start, _)) => format!("...{}", inert(&before[start..])),
        None => inert(before),
    };
    let [inside, after] = [inside, after].map(|text| match text.char_indices().nth(MOST_SHOWN) {
        Some((end, _)) => inert(&text[..end]) + "...",
        None => inert(text),
    });
    let margin = " ".repeat(number.to_string().len());
    let carets = " ".repeat(before.width()) + &"^".repeat(inside.width().max(1));
    let place = format!("{}:{number}:{column}", inert(name));
    format!("{margin}--> {place}\n{margin} |\n{number} | {before}{inside}{after}\n{margin} | {carets}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn carets_stand_under_the_text_in_any_script() {
        let shown = excerpt("a\x1b.toml", 12, "札\t= 22 \x1b[2J", 6..8);
        assert_eq!(shown, "  --> a .toml:12:5\n   |\n12 | 札 = 22  [2J\n   |      ^^");
    }

    #[test]
    fn a_long_line_is_cut_around_the_place() {
        let line = format!("{0}x{0}", "é".repeat(100_000));
        let shown = excerpt("file", 1, &line, 200_000..200_001);
        assert!(shown.contains("file:1:100001") && shown.contains("éxé") && shown.len() < 400, "{shown}");
    }
}
