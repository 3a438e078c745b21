//! One card's line in a text list, such as `4x Name (SET) 123 [Ramp,Draw] #tag`.

use super::{Entry, Format};

pub(super) fn read_card(line: &str, format: Format) -> Option<Entry> {
    let (copies, rest) = copies_and_rest(line)?;
    let mut rest = rest.to_owned();
    // Old Magic Workstation files put the set first, in the brackets that others use for tags.
    if rest.starts_with('[') {
        cut(&mut rest, '[', ']');
    }
    while cut(&mut rest, '^', '^').or_else(|| cut(&mut rest, '<', '>')).is_some() {}
    let mut tags = Vec::new();
    let mut tail = rest.split_off(end_of_brackets_in_name(&rest, format));
    while let Some(listed) = cut(&mut tail, '[', ']') {
        tags.extend(listed.split(',').map(str::to_owned));
    }
    rest += &tail;
    while let Some(mark) = cut(&mut rest, '*', '*') {
        tags.extend((mark == "CMDR").then(|| "Commander".to_owned()));
    }
    if let Some(at) = first_hash_tag(&rest) {
        tags.extend(rest.split_off(at).split('#').map(|tag| tag.trim_start_matches('!').to_owned()));
    }
    let tags = tags.iter().map(|tag| tag.trim().to_owned()).filter(|tag| !tag.is_empty()).collect();
    let words: Vec<&str> = rest.split_whitespace().collect();
    let printing_at = magic_printing(&words).or_else(|| pokemon_printing(&words));
    let (name, printing) = words.split_at(printing_at.unwrap_or(words.len()));
    (!name.is_empty()).then(|| Entry { copies, name: name.join(" "), printing: printing.join(" "), tags })
}

pub(super) fn has_pokemon_printing(line: &str) -> bool {
    read_card(line, Format::Magic).is_some_and(|card| card.printing.starts_with(|letter| letter != '('))
}

/// Reads `4 Name`, `4x Name`, `4 x Name`, `Name x4` or, as a spreadsheet saves it, `4,Name`.
fn copies_and_rest(line: &str) -> Option<(usize, &str)> {
    const TIMES: [char; 3] = ['x', 'X', '×'];
    let number = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit()).then(|| text.parse().ok())?;
    let line = line.trim_start_matches(['*', '•', ' ']);
    let line = line.strip_prefix("- ").unwrap_or(line);
    let leading = || {
        let (count, rest) =
            line.split_once(|letter: char| letter.is_whitespace() || ",;".contains(letter))?;
        let is_cell = line[count.len()..].starts_with([',', ';']);
        // `1,000 Island` is no row of cells.
        if is_cell && rest.starts_with(|letter: char| letter.is_ascii_digit()) {
            return None;
        }
        let rest = rest.trim_start();
        let quoted = rest.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).filter(|_| is_cell);
        Some((number(count.trim_end_matches(TIMES))?, quoted.or(rest.strip_prefix("x ")).unwrap_or(rest)))
    };
    leading().or_else(|| {
        let (rest, count) = line.rsplit_once(char::is_whitespace)?;
        Some((number(count.strip_prefix(TIMES)?)?, rest))
    })
}

/// Tags follow the name, so brackets that more of the name or a Pokémon printing follows are part of it.
/// So is a Pokémon's single letter, as in `Unown [A]`.
fn end_of_brackets_in_name(text: &str, format: Format) -> usize {
    let is_in_name = |&(end, _): &(usize, &str)| {
        let is_one_letter = text[..end].chars().rev().nth(1) == Some('[');
        text[end + 1..].trim_start().starts_with(char::is_alphanumeric)
            || is_one_letter && format == Format::Pokemon
    };
    text.rmatch_indices(']').find(is_in_name).map_or(0, |(end, _)| end + 1)
}

/// Removes the first bracketed part of `text`, and returns its contents.
fn cut(text: &mut String, open: char, close: char) -> Option<String> {
    let start = text.find(open)?;
    let end = start + 1 + text[start + 1..].find(close)?;
    let inside = text[start + 1..end].to_owned();
    text.replace_range(start..=end, " ");
    Some(inside)
}

/// `#12` is a collector's number, and `#1-drop` a tag.
fn first_hash_tag(text: &str) -> Option<usize> {
    let is_tag = |at: &usize| {
        let word = text[at + 1..].split(char::is_whitespace).next().unwrap_or_default();
        text[..*at].ends_with(char::is_whitespace) && word.parse::<u32>().is_err()
    };
    text.match_indices('#').map(|(at, _)| at).find(is_tag)
}

/// Where `(SET)` or `(SET) 123` starts, at the end of the words.
fn magic_printing(words: &[&str]) -> Option<usize> {
    let is_set = |word: &str| {
        let code = word.strip_prefix('(').and_then(|word| word.strip_suffix(')'));
        code.is_some_and(|code| {
            (2..=6).contains(&code.len()) && code.bytes().all(|byte| byte.is_ascii_alphanumeric())
        })
    };
    (1..words.len()).rev().take(2).find(|&at| is_set(words[at]))
}

/// Where `SET 123` starts, at the end of the words or before a mark of its finish.
fn pokemon_printing(words: &[&str]) -> Option<usize> {
    let words = words.strip_suffix(&["PH"]).unwrap_or(words);
    let [_, .., set, number] = words else { return None };
    let is_code = set.contains(|letter: char| letter.is_ascii_uppercase())
        && set.len() > 1
        && set.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit() || byte == b'-');
    let is_number = number.contains(|letter: char| letter.is_ascii_digit())
        && number.bytes().all(|byte| byte.is_ascii_alphanumeric());
    ((is_code || *set == "Energy" && words.len() > 3) && is_number).then(|| words.len() - 2)
}
