//! Matching the names that users give to groups, tags and cards.

/// A name without the differences that nobody means: case, spacing, and kinds of dash and apostrophe.
pub(crate) fn folded(name: &str) -> String {
    let lower = name.to_lowercase().replace(['’', '‘'], "'");
    let words = lower.split(|letter: char| letter.is_whitespace() || "_-–".contains(letter));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// The place of `name` in `known`: as typed, or else the only one that it folds to.
pub(crate) fn position(name: &str, known: &[String]) -> Option<usize> {
    known.iter().position(|own| own == name).or_else(|| {
        let name = folded(name);
        let mut alike = (0..known.len()).filter(|&place| folded(&known[place]) == name);
        alike.next().filter(|_| alike.next().is_none())
    })
}

/// A tag or a card's name as that of a role. `+` joins roles, so a name cannot keep it.
pub(crate) fn group_name(name: &str) -> String {
    name.replace('+', " plus ").split_whitespace().collect::<Vec<_>>().join(" ")
}
