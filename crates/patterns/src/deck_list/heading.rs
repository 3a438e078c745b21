//! The lines of a text list that name a part of it, such as `Sideboard`, `Trainer: 12` or `Creatures (20)`.

use super::Format;
use crate::names::folded;

const MAIN: [&str; 6] = ["deck", "main", "main deck", "maindeck", "mainboard", "main board"];
const ASIDE: [&str; 11] = [
    "sideboard",
    "side board",
    "side",
    "side deck",
    "sb",
    "extra",
    "extra deck",
    "maybeboard",
    "considering",
    "sticker",
    "attraction",
];
const CARD_TYPES: [&str; 17] = [
    "pokémon",
    "pokemon",
    "trainer",
    "energy",
    "creature",
    "land",
    "spell",
    "instant",
    "sorcery",
    "sorcerie",
    "artifact",
    "enchantment",
    "planeswalker",
    "battle",
    "monster",
    "trap",
    "other",
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Heading {
    Main,
    /// A type of card or a category of the user's, which tags the cards under it.
    Category(String),
    /// Either tokens, which are never drawn, or the category of the cards that make them.
    Tokens(String),
    Aside,
    Commander,
    Companion,
    /// Arena puts the deck's name under this.
    About,
    Total(usize),
}

impl Heading {
    /// Only a known name is a heading in a comment. The number is not trusted: exporters disagree on it.
    pub fn read(line: &str, is_comment: bool) -> Option<Self> {
        let name = name(line);
        let word = folded(name);
        let among =
            |words: &[&str]| words.contains(&word.as_str()) || words.contains(&word.trim_end_matches('s'));
        let is_marked =
            !is_comment && line.contains([':', '(']) && line.starts_with(name) && !name.contains([':', '(']);
        Some(match word.as_str() {
            "total" => Self::Total(line.rsplit([':', ' ']).next()?.parse().ok()?),
            "about" => Self::About,
            "" => return None,
            _ if among(&MAIN) => Self::Main,
            _ if among(&ASIDE) => Self::Aside,
            _ if among(&["token"]) => Self::Tokens(name.to_owned()),
            _ if among(&["commander"]) => Self::Commander,
            _ if among(&["companion"]) => Self::Companion,
            _ if among(&CARD_TYPES) || is_marked => Self::Category(name.to_owned()),
            _ => return None,
        })
    }
}

/// A heading without its count and ornaments.
pub(super) fn name(line: &str) -> &str {
    let is_extra =
        |letter: char| letter.is_ascii_digit() || letter.is_whitespace() || ":()-=*[]!/#".contains(letter);
    let mut name = line.trim_matches(is_extra);
    while let Some(shorter) = ["cards", "Cards", "CARDS"].iter().find_map(|cards| name.strip_suffix(cards)) {
        name = shorter.trim_matches(is_extra);
    }
    name
}

/// The game that alone has this heading.
pub(super) fn format_of(line: &str) -> Option<Format> {
    match folded(name(line)).trim_end_matches('s') {
        "monster" | "trap" | "extra deck" => Some(Format::YuGiOh),
        "pokémon" | "pokemon" | "trainer" => Some(Format::Pokemon),
        _ => None,
    }
}
