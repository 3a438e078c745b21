//! Magic and Pokémon lists: lines of cards, parted by headings or blank lines.

use std::ops::Range;

use super::line::{LONGEST_LINE, read_card};
use super::{DeckList, Entry, copies, lines};
use crate::names::folded;
use cutcard_input::{Result, Source, printable};

const HAND: usize = 7;

const MAIN: [&str; 5] = ["deck", "main", "main deck", "maindeck", "mainboard"];
const ASIDE: [&str; 10] = [
    "sideboard",
    "side",
    "side deck",
    "sb",
    "extra",
    "extra deck",
    "maybeboard",
    "considering",
    "token",
    "sticker",
];
/// Short sections that may come before a main deck with no heading of its own.
const LEADING: [&str; 2] = ["commander", "companion"];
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
enum Section {
    Main,
    /// A part of the main deck or of the sideboard, whose heading tags its cards.
    Part(String),
    Aside,
    Leading,
    About,
}

enum Line {
    Blank,
    Comment,
    Heading(Section),
    Total(usize),
    /// The card, and whether it has a Pokémon printing.
    Card(Entry, bool),
    Sideboard(Entry),
    Unknown,
}

pub(super) fn read_text(source: &Source) -> Result<DeckList> {
    // Any other way of parting the list leaves blank lines without a meaning.
    let blank_parts = !lines(source).any(|(line, _)| {
        matches!(
            classify(line),
            Line::Heading(Section::Main | Section::Part(_) | Section::Aside)
                | Line::Sideboard(_)
                | Line::Total(_)
                | Line::Card(_, true)
        )
    });
    let mut reader = Reader {
        list: DeckList { hand: HAND, ..DeckList::default() },
        section: Section::Main,
        part: None,
        section_is_empty: true,
        blank_parts,
        parting_blank: None,
        stated_total: None,
    };
    for (line, place) in lines(source) {
        reader.read(line, &place).map_err(|error| source.locate(place, error))?;
    }
    let Reader { mut list, parting_blank, stated_total, .. } = reader;
    let (main, aside) = (list.cards(), copies(&list.aside));
    if let Some(place) = parting_blank.filter(|_| aside > main) {
        return Err(source
            .error(place, format!("this blank line would leave a deck of {main} and a sideboard of {aside}"))
            .remedy("put `Deck` above the main deck and `Sideboard` or `Commander` above the rest"));
    }
    if let Some(stated) = stated_total.filter(|stated| ![main, main + aside].contains(stated)) {
        list.notes.push(format!("The list says that it has {stated} cards, but its lines add up to {main}."));
    }
    Ok(list)
}

struct Reader {
    list: DeckList,
    section: Section,
    part: Option<String>,
    section_is_empty: bool,
    /// Whether a blank line starts the sideboard, and the one that did.
    blank_parts: bool,
    parting_blank: Option<Range<usize>>,
    stated_total: Option<usize>,
}

impl Reader {
    fn read(&mut self, line: &str, place: &Range<usize>) -> Result<()> {
        match classify(line) {
            Line::Blank if self.section_is_empty => {}
            Line::Blank
                if matches!(self.section, Section::Leading | Section::About) && self.list.main.is_empty() =>
            {
                self.enter(Section::Main)
            }
            Line::Blank if self.blank_parts && self.section == Section::Main => {
                self.enter(Section::Aside);
                self.parting_blank = Some(place.clone());
            }
            Line::Blank | Line::Comment => {}
            Line::Heading(section) => self.enter(section),
            Line::Total(cards) => self.stated_total = Some(cards),
            Line::Sideboard(entry) => self.list.add(entry, false)?,
            Line::Card(entry, _) => self.add(entry)?,
            Line::Unknown if self.section == Section::About => self.section_is_empty = false,
            Line::Unknown => {
                return Err(cutcard_input::Error::input(format!(
                    "`{}` is neither a card nor a heading",
                    printable(line)
                ))
                .remedy("start a card with its copies, as in `4 Lightning Bolt`, and a comment with //"));
            }
        }
        Ok(())
    }

    fn enter(&mut self, section: Section) {
        self.section_is_empty = true;
        self.part = None;
        match section {
            Section::Part(name) if self.section == Section::Aside && !self.list.main.is_empty() => {
                self.part = Some(name)
            }
            Section::Part(name) => (self.section, self.part) = (Section::Main, Some(name)),
            _ => self.section = section,
        }
    }

    fn add(&mut self, mut entry: Entry) -> Result<()> {
        if self.section == Section::About {
            self.enter(Section::Main);
        }
        self.section_is_empty = false;
        // Archidekt writes a card's place as its first tag, with options in braces.
        let set_aside = entry.tags.first().is_some_and(|tag| {
            let place = folded(tag.split('{').next().unwrap_or_default());
            tag.contains("{noDeck}") || ["commander", "sideboard", "maybeboard"].contains(&place.as_str())
        });
        entry.tags.iter_mut().for_each(|tag| tag.truncate(tag.find('{').unwrap_or(tag.len())));
        entry.tags.extend(self.part.clone());
        self.list.add(entry, self.section == Section::Main && !set_aside)
    }
}

fn classify(line: &str) -> Line {
    if line.is_empty() {
        return Line::Blank;
    }
    let bare = line.trim_start_matches(['/', '#', ' ']);
    let is_comment = bare.len() < line.len();
    let otherwise = if is_comment { Line::Comment } else { Line::Unknown };
    if line.len() > LONGEST_LINE {
        return otherwise;
    }
    let after_prefix =
        line.get(..3).filter(|start| start.eq_ignore_ascii_case("SB:")).map(|_| line[3..].trim_start());
    match (after_prefix.and_then(read_card), read_card(line)) {
        (Some((entry, _)), _) => Line::Sideboard(entry),
        (_, Some((entry, pokemon))) => Line::Card(entry, pokemon),
        _ => heading(bare, is_comment).unwrap_or(otherwise),
    }
}

/// `Sideboard`, `Trainer: 12` or `Creatures (20)`. The number is not trusted: exporters disagree on it.
fn heading(line: &str, is_comment: bool) -> Option<Line> {
    let is_count =
        |letter: char| letter.is_ascii_digit() || letter.is_whitespace() || ":()-".contains(letter);
    let name = line.trim_matches(is_count);
    let name = ["cards", "Cards", "CARDS"]
        .iter()
        .find_map(|cards| name.strip_suffix(cards))
        .unwrap_or(name)
        .trim_matches(is_count);
    let word = folded(name);
    let among =
        |words: &[&str]| words.contains(&word.as_str()) || words.contains(&word.trim_end_matches('s'));
    let is_marked =
        !is_comment && line.contains([':', '(']) && line.starts_with(name) && !name.contains([':', '(']);
    Some(Line::Heading(match word.as_str() {
        "total" => return line.rsplit([':', ' ']).next()?.parse().ok().map(Line::Total),
        "about" => Section::About,
        "" => return None,
        _ if among(&MAIN) => Section::Main,
        _ if among(&ASIDE) => Section::Aside,
        _ if among(&LEADING) => Section::Leading,
        _ if among(&CARD_TYPES) || is_marked => Section::Part(name.to_owned()),
        _ => return None,
    }))
}
