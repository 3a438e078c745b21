//! A chart's own key to its cells, such as `0 = stand, 1 = hit`.

use std::collections::HashMap;

use super::code::{Code, spelled_action};
use super::notes::Notes;
use super::sheet::{Cell, Line, Sheet, words};
use cutcard_game::{Action, Card, Play};
use cutcard_input::{Error, Result, printable};

/// The keys that a file gives a meaning other than the usual one. A key with two meanings has `None`.
pub(crate) struct Legend(HashMap<String, Option<Code>>);

impl Legend {
    pub fn find(sheets: &[Sheet]) -> Self {
        let mut meanings = HashMap::new();
        for (key, code) in sheets.iter().flat_map(Sheet::lines).flat_map(|line| definitions(&line)) {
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
    pub fn knows(&self, cell: Cell<'_>) -> bool {
        self.own(cell).is_some() || Code::parse(cell.text).is_some_and(|code| code != Code::Blank)
    }

    pub fn read(&self, cell: Cell<'_>, notes: &mut Notes) -> Result<Code> {
        match self.own(cell) {
            Some(Some(code)) => {
                notes
                    .add("By the file's legend, {}.", format!("{} is \"{}\"", cell.quoted(), code.meaning()));
                Ok(code)
            }
            Some(None) => Err(cell
                .error(format!("the legend gives {} two meanings", cell.quoted()))
                .remedy("give each play a letter of its own")),
            None => Code::parse(cell.text).ok_or_else(|| unknown(cell)),
        }
    }

    fn own(&self, cell: Cell<'_>) -> Option<Option<Code>> {
        let key = cell.text.strip_suffix(".0").unwrap_or(cell.text);
        is_key(key).then(|| self.0.get(&key.to_lowercase()).copied())?
    }
}

fn unknown(cell: Cell<'_>) -> Error {
    if cell.text.parse::<f64>().is_ok_and(f64::is_finite) {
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
    found.unwrap_or_else(|| in_prose(&text.replace(" - ", "=").replace(" – ", "=")))
}

/// `H,Hit` or `0 stand 1 hit`: keys and meanings in turn.
fn in_cells(line: &Line<'_>) -> Vec<(String, Code)> {
    let cells = line.filled();
    let is_title = |cell: &Cell<'_>| matches!(&*words(cell.text).concat(), "key" | "legend");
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
        let (before, key) = last_word(pair[0]);
        let text = if index + 2 == parts.len() { pair[1] } else { last_word(pair[1]).0 };
        if !ends_hand(before) {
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
        b"A" | b"AA" | b"TT" => false,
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
