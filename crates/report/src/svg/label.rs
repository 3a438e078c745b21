//! Fitting text into a plot. The reader's fonts are unknown, so widths are estimates on the generous side.

use unicode_width::UnicodeWidthChar;

use crate::number::{grouped, signed, significant};
use crate::plain::shortened;

pub(super) const FONT_SIZE: f64 = 13.0;
pub(super) const LINE_HEIGHT: f64 = 18.0;

/// No label has room for more, and letters of no width must not pile up without end.
const MAX_LETTERS: usize = 300;

pub(super) fn width(text: &str) -> f64 {
    text.chars().take(MAX_LETTERS).map(letter_width).sum()
}

fn letter_width(letter: char) -> f64 {
    let ems = match letter {
        ' ' | '.' | ',' | ':' | ';' | 'i' | 'j' | 'l' | '\'' => 0.32,
        'f' | 't' | 'r' | '-' | '(' | ')' => 0.41,
        'm' | 'w' | 'M' | 'W' | '%' | '@' | '…' => 0.98,
        '−' | '+' | '=' | '<' | '>' => 0.84,
        _ if letter.is_uppercase() => 0.76,
        _ if letter.is_ascii() => 0.63,
        _ => [0.0, 0.66, 1.15][letter.width().unwrap_or(1).min(2)],
    };
    ems * FONT_SIZE
}

/// `text` cut to `room` in the middle, since the names in a sweep differ at their ends.
pub(super) fn fitted(text: &str, room: f64) -> String {
    let text = shortened(text, MAX_LETTERS);
    if width(&text) <= room {
        return text;
    }
    let half = (room - width("…")) / 2.0;
    let (head, tail) = (bytes_within(text.chars(), half), bytes_within(text.chars().rev(), half));
    format!("{}…{}", &text[..head], &text[text.len() - tail..])
}

/// `text` on at most three lines, broken at spaces where it has any.
pub(super) fn wrapped(text: &str, room: f64) -> Vec<String> {
    let text = shortened(text, MAX_LETTERS);
    let mut rest = text.trim();
    let mut lines = Vec::new();
    while lines.len() < 2 && width(rest) > room {
        let end = bytes_within(rest.chars(), room);
        let (line, after) = rest.split_at(rest[..end].rfind(' ').unwrap_or(end));
        lines.push(line.to_owned());
        rest = after.trim_start();
    }
    lines.extend((!rest.is_empty()).then(|| fitted(rest, room)));
    lines
}

fn bytes_within(letters: impl Iterator<Item = char>, mut room: f64) -> usize {
    let fitting = letters.take_while(|&letter| {
        room -= letter_width(letter);
        room >= 0.0
    });
    fitting.map(char::len_utf8).sum()
}

/// A tick's value, such as `0.50`, `20,000`, `2.5M` or `1e-7`.
pub(super) fn tick(value: f64, decimals: usize) -> String {
    let large = [(1e12, "T"), (1e9, "B"), (1e6, "M")].into_iter().find(|&(unit, _)| value.abs() >= unit);
    let text = match large {
        _ if value == 0.0 => "0".to_owned(),
        _ if is_extreme(value) => format!("{value:e}"),
        Some((unit, suffix)) if decimals == 0 => format!("{}{suffix}", value / unit),
        _ => grouped(format!("{value:.decimals$}")),
    };
    text.replace('-', "−")
}

/// A value to write in its cell, with the same decimals as its neighbours.
pub(super) fn cell(number: f64, decimals: usize) -> String {
    if number.abs() >= 1e15 {
        return value(number);
    }
    signed(number, decimals).replace('+', "").replace('-', "−")
}

/// A value to write on its bar.
pub(super) fn value(value: f64) -> String {
    let text = match value {
        0.0 => "0".to_owned(),
        _ if is_extreme(value) => format!("{value:.2e}"),
        _ if value.fract() == 0.0 || value.abs() >= 100.0 => grouped(format!("{value:.0}")),
        _ => significant(value, 3),
    };
    text.replace('-', "−")
}

fn is_extreme(value: f64) -> bool {
    !(1e-5..1e15).contains(&value.abs())
}
