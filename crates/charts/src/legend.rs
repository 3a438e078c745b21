//! A chart's own key to its cells, such as `0 = stand, 1 = hit`.

use std::collections::HashMap;

use super::code::{Code, spelled_action};
use super::label::Label;
use super::not_a_chart::{index_cell, is_index};
use super::notes::Notes;
use super::tables::WrittenTable;
use super::text::{ChartText, Line, TextCell, words};
use cutcard_game::{Action, Card, Play};
use cutcard_input::{Error, Result, printable};

/// The keys that a file gives a meaning other than the usual one. A key with two meanings has `None`.
pub(crate) struct Legend(HashMap<String, Option<Code>>);

impl Legend {
    pub fn find(texts: &[ChartText]) -> Self {
        let mut meanings = HashMap::new();
        for (key, code) in texts.iter().flat_map(ChartText::lines).flat_map(|line| definitions(&line)) {
            let known = meanings.entry(key).or_insert(Some(code));
            *known = known.and_then(|known| fuller(known, code));
        }
        meanings.retain(|key, code| match (Code::parse(key), *code) {
            (Some(usual), _) if usual.action().is_none() => false,
            (Some(usual), Some(code)) => {
                let is_bare = matches!(usual, Code::Double | Code::Surrender);
                usual.action() != code.action() || (is_bare && usual != code)
            }
            _ => true,
        });
        Self(meanings)
    }

    /// Whether the cell holds a play of any kind.
    pub fn knows(&self, cell: TextCell<'_>) -> bool {
        self.lookup(cell).is_some() || Code::parse(cell.text).is_some_and(|code| code != Code::Blank)
    }

    /// `row` is all the cells of the cell's row, which help to say why it cannot be read.
    pub fn read(&self, cell: TextCell<'_>, row: &[(Card, TextCell<'_>)], notes: &mut Notes) -> Result<Code> {
        match self.lookup(cell) {
            Some(Some(code)) => {
                notes
                    .add("By the file's legend, {}.", format!("{} is \"{}\"", cell.quoted(), code.meaning()));
                Ok(code)
            }
            Some(None) => Err(cell
                .error(format!("the legend gives {} two meanings", cell.quoted()))
                .remedy("give each play a letter of its own")),
            None => Code::parse(cell.text).ok_or_else(|| unknown(cell, row)),
        }
    }

    fn lookup(&self, cell: TextCell<'_>) -> Option<Option<Code>> {
        let key = cell.text.strip_suffix(".0").unwrap_or(cell.text);
        is_key(key).then(|| self.0.get(&key.to_lowercase()).copied())?
    }
}

/// A remark such as `Note on S: double check it` can pass for a legend. What gives it away is that
/// it takes the letter for hit or stand, and leaves the chart with no other.
pub(crate) fn check_keeps_hit_and_stand(tables: &[WrittenTable<'_>]) -> Result<()> {
    let cells = || tables.iter().flat_map(|table| &table.entries).flat_map(|entry| &entry.plays);
    for usual in [Play::Hit, Play::Stand].map(Code::Play) {
        if cells().all(|said| said.code != usual)
            && let Some(said) = cells().find(|said| Code::parse(said.cell.text) == Some(usual))
        {
            let (key, meaning, usual) = (said.cell.quoted(), said.code.meaning(), usual.meaning());
            let cause =
                format!("by the file's legend {key} is \"{meaning}\", and then no cell says to {usual}");
            return Err(said
                .cell
                .error(cause)
                .remedy(format!("remove or reword the line that defines {key}")));
        }
    }
    Ok(())
}

fn unknown(cell: TextCell<'_>, row: &[(Card, TextCell<'_>)]) -> Error {
    let is_number = cell.text.parse::<f64>().is_ok_and(f64::is_finite);
    // Digits that stand for plays do not mix with letters or signed numbers.
    let is_mixed = row.iter().any(|(_, other)| is_index(other.text) || Code::parse(other.text).is_some());
    if is_index(cell.text) || (is_number && is_mixed) {
        return index_cell(cell);
    }
    if is_number {
        let cause = format!("the cell {} is a number, and no legend says which play it is", cell.quoted());
        return cell.error(cause).remedy("write letters, or add a line such as `# 0 = stand, 1 = hit`");
    }
    let codes = Play::ALL.map(Play::code).join(", ");
    cell.error(format!("unknown play {}", cell.quoted()))
        .remedy(format!("the plays are {codes}; or add a line such as `# {} = stand`", printable(cell.text)))
}

/// Of two meanings for one key, the one that says more, if they agree.
fn fuller(a: Code, b: Code) -> Option<Code> {
    match (a, b) {
        _ if a.action() != b.action() => None,
        (Code::Double | Code::Surrender, full) | (full, Code::Double | Code::Surrender) => Some(full),
        _ => (a == b).then_some(a),
    }
}

/// The keys that a line defines, in lower case.
pub(crate) fn definitions(line: &Line<'_>) -> Vec<(String, Code)> {
    const LONGEST_LINE: usize = 1000;
    let text = &line.whole.text[..line.whole.text.floor_char_boundary(LONGEST_LINE)];
    let found = Some(in_cells(line)).filter(|found| !found.is_empty());
    found.unwrap_or_else(|| in_prose(&dashes_as_equals(text)))
}

/// The dash of `H - hit` or `hit - H` defines a key, but that of `D - S` is part of one.
fn dashes_as_equals(text: &str) -> String {
    let text = text.replace(" – ", " - ").replace(" — ", " - ");
    let mut pieces = text.split(" - ");
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |before, after| {
        let defines = meaning(after).is_some() || meaning(last_word(&before).1).is_some();
        before + if defines { "=" } else { " - " } + after
    })
}

/// `H,Hit` or `0 stand 1 hit`: keys and meanings in turn.
fn in_cells(line: &Line<'_>) -> Vec<(String, Code)> {
    let cells = line.filled();
    let is_title = |cell: &TextCell<'_>| matches!(&*words(cell.text).concat(), "key" | "legend");
    let titles = cells.iter().take_while(|(_, cell)| is_title(cell)).count();
    let pairs = cells[titles..].chunks(2).map(|pair| match pair {
        [(_, key), (_, text)] => definition(key.text, text.text),
        _ => None,
    });
    pairs.collect::<Option<_>>().unwrap_or_default()
}

/// `H = hit, D: double if allowed, otherwise hit`: a meaning runs up to the next key.
fn in_prose(text: &str) -> Vec<(String, Code)> {
    let parts: Vec<&str> = text.split(['=', ':', '→']).collect();
    let mut found = Vec::new();
    for (index, pair) in parts.windows(2).enumerate() {
        let (before, key) = last_key(pair[0]);
        let text = if index + 2 == parts.len() { pair[1] } else { last_key(pair[1]).0 };
        if !ends_hand(before) && !ends_longer_key(before, key, text) {
            let reversed = || definition(words(text).first()?, key);
            found.extend(definition(key, text).or_else(reversed));
        }
    }
    found
}

/// Whether the word after `text` is the end of a hand, as in `12 v 2: hit` and `8,8: split`.
fn ends_hand(text: &str) -> bool {
    let word = last_word(text).1.to_lowercase();
    matches!(&*word, "v" | "vs" | "against") || (text.ends_with([',', '-']) && Card::parse(&word).is_some())
}

/// Whether `key` is only the end of the key being defined, as in `D or S: double, else stand`.
fn ends_longer_key(before: &str, key: &str, text: &str) -> bool {
    let Some(action) = meaning(text).and_then(Code::action) else { return false };
    let (earlier, last) = last_word(before);
    let longer = [format!("{last} {key}"), format!("{} {last} {key}", last_word(earlier).1)];
    let is_usual = |key: &str| Code::parse(key).and_then(Code::action) == Some(action);
    !is_usual(key) && longer.iter().any(|key| is_usual(key))
}

/// Cuts the last key off: a word, or two short ones joined as in `D-S`.
fn last_key(text: &str) -> (&str, &str) {
    let (before, word) = last_word(text);
    let Some(joined) = before.strip_suffix(['-', '–', '_', '+', '\\']) else { return (before, word) };
    match last_word(joined) {
        (earlier, first) if (1..=2).contains(&first.len()) && joined.ends_with(first) => {
            (earlier, &text[earlier.len()..before.len() + word.len()])
        }
        _ => (before, word),
    }
}

/// Cuts the last word off.
fn last_word(text: &str) -> (&str, &str) {
    let in_word = |letter: char| letter.is_alphanumeric() || "/'’".contains(letter);
    let text = text.trim_end_matches(|letter| !in_word(letter));
    text.split_at(text.trim_end_matches(in_word).len())
}

fn definition(key: &str, text: &str) -> Option<(String, Code)> {
    is_key(key).then(|| Some((key.to_lowercase(), meaning(text)?)))?
}

/// A digit or a few letters. Anything else with digits in it is a hand.
fn is_key(text: &str) -> bool {
    match text.as_bytes() {
        [digit] if digit.is_ascii_digit() => true,
        [] | [_, _, _, _, ..] => false,
        b"A" => false,
        [_, _, ..] if Label::parse(text).is_some() && Code::parse(text).is_none() => false,
        _ => {
            !text.contains(|letter: char| letter.is_numeric() || letter == '\'')
                && spelled_action(&text.to_lowercase()).is_none()
        }
    }
}

fn meaning(text: &str) -> Option<Code> {
    let said = words(text).join(" ").replace("double after split", "das");
    let said: Vec<&str> = said.split(' ').collect();
    if let ["don", "t", "split", ..] | ["do", "not", "split", ..] | ["no", "split", ..] = said[..] {
        return Some(Code::No);
    }
    let first = spelled_action(said.first()?)?;
    let has = |words: &[&str]| said.iter().any(|word| words.contains(word));
    let mut others = said.iter().filter_map(|word| spelled_action(word)).filter(|&other| other != first);
    let has_fallback = has(&["else", "otherwise", "or", "if"]) || text.contains('/');
    match (others.next(), others.next()) {
        (Some(fallback), None) if has_fallback => Code::of(first, Some(fallback)),
        (None, _) if first == Action::Split && has(&["das"]) && has(&["if", "only"]) => Some(Code::YesOrNo),
        _ => Code::of(first, None),
    }
}
