//! One card's line in a Magic or Pokémon list, such as `4x Name (SET) 123 [Ramp,Draw] #tag`.

use super::Entry;

/// More than any card has, and a bound on the work that a line can cause.
pub(super) const LONGEST_LINE: usize = 1000;

/// A card, and whether its printing is written as Pokémon lists write it.
pub(super) fn read_card(line: &str) -> Option<(Entry, bool)> {
    let (count, rest) = line.trim_start_matches(['*', '•', ' ']).split_once(char::is_whitespace)?;
    let count = count.trim_end_matches(['x', 'X', '×']);
    let copies = count.bytes().all(|byte| byte.is_ascii_digit()).then(|| count.parse().ok())??;
    let rest = rest.trim_start();
    let mut rest = rest.strip_prefix("x ").unwrap_or(rest).to_owned();
    // Old Magic Workstation files put the set first, in the brackets that others use for tags.
    if rest.starts_with('[') {
        cut(&mut rest, '[', ']');
    }
    while cut(&mut rest, '^', '^').or_else(|| cut(&mut rest, '<', '>')).is_some() {}
    let mut tags = Vec::new();
    while let Some(listed) = cut(&mut rest, '[', ']') {
        tags.extend(listed.split(',').map(str::to_owned));
    }
    while let Some(mark) = cut(&mut rest, '*', '*') {
        tags.extend((mark == "CMDR").then(|| "Commander".to_owned()));
    }
    if let Some(at) = first_hash_tag(&rest) {
        tags.extend(rest.split_off(at).split('#').map(|tag| tag.trim_start_matches('!').to_owned()));
    }
    let tags = tags.iter().map(|tag| tag.trim().to_owned()).filter(|tag| !tag.is_empty()).collect();
    let words: Vec<&str> = rest.split_whitespace().collect();
    let (magic, pokemon) = (magic_printing(&words), pokemon_printing(&words));
    let (name, printing) = words.split_at(magic.or(pokemon).unwrap_or(words.len()));
    let entry = Entry { copies, name: name.join(" "), printing: printing.join(" "), tags };
    (!name.is_empty()).then_some((entry, magic.is_none() && pokemon.is_some()))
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
