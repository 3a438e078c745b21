//! Helping with words that were mistyped.

/// The known word that `typed` most likely meant, if any is close.
fn nearest<'a, S: AsRef<str>>(typed: &str, known: &'a [S]) -> Option<&'a str> {
    // Comparing takes quadratic time, and nothing this long is a slip of the finger.
    let typed: String = typed.chars().take(100).flat_map(char::to_lowercase).collect();
    let similarity = |word: &str| strsim::jaro_winkler(&typed, &word.to_lowercase());
    let scored = known.iter().map(|word| (similarity(word.as_ref()), word.as_ref()));
    scored.filter(|(score, _)| *score > 0.8).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, word)| word)
}

/// A remedy for an unknown word: the near one, or else the choices.
pub fn suggest<S: AsRef<str>>(typed: &str, known: &[S]) -> String {
    const MOST_LISTED: usize = 24;
    if let Some(word) = nearest(typed, known) {
        return format!("did you mean `{word}`?");
    }
    let listed: Vec<String> =
        known.iter().take(MOST_LISTED).map(|word| format!("`{}`", word.as_ref())).collect();
    let more = if known.len() > MOST_LISTED { ", ..." } else { "" };
    format!("the choices are {}{more}", listed.join(", "))
}

/// Text as keywords are spelled: lower case, with `-` between its words.
pub fn keyword(text: &str) -> String {
    text.trim().to_lowercase().replace(['_', ' ', '–'], "-")
}

/// A dotted key as it is documented: `Rules.Max-Hands` is `rules.max_hands`. Cards and counts stay as they are.
pub fn plain_key(key: &str) -> String {
    let parts = key.split('.').map(|part| match part.len() > 1 && part.starts_with(char::is_alphabetic) {
        true => part.to_ascii_lowercase().replace('-', "_"),
        false => part.to_owned(),
    });
    parts.collect::<Vec<_>>().join(".")
}

/// Text on one line, with nothing in it that drives a terminal, reorders its neighbours or is illegal in XML.
pub fn inert(text: &str) -> String {
    let is_active = |letter: char| {
        letter.is_control()
            || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    text.replace(is_active, " ")
}

/// Users' text made fit for a message: short and [`inert`].
pub fn printable(text: &str) -> String {
    const LONGEST: usize = 60;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => inert(&text[..end]) + "...",
        None => inert(text),
    }
}

/// Each line made [`inert`].
pub fn inert_lines(text: &str) -> String {
    text.split('\n').map(inert).collect::<Vec<_>>().join("\n")
}
