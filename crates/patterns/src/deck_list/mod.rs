//! Deck lists as games and deck builders export them. Only the main deck is drawn from.

mod blank_lines;
mod card;
mod codes;
mod format;
mod heading;
mod line;
#[cfg(test)]
mod tests;
mod text;

pub(crate) use format::Format;

use crate::names::folded;
use cutcard_input::{Error, Node, Result, Source};

pub(super) const MAX_DECK: u16 = 10_000;

#[derive(Debug, Default)]
pub(super) struct DeckList {
    pub main: Vec<Entry>,
    /// The sideboard, extra deck, commander and so on.
    pub aside: Vec<Entry>,
    pub format: Format,
    /// Its path, if it is a file.
    pub path: Option<String>,
    /// What the reader should know about how the list was read.
    pub notes: Vec<String>,
    /// Signs that the list may not be the deck that its owner meant.
    pub warnings: Vec<String>,
    /// How many of the cards set aside are commanders.
    commanders: usize,
    /// The copies given to `add`.
    listed: usize,
}

/// One line of a list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub copies: usize,
    /// A card's name, or its code in lists that have no names.
    pub name: String,
    /// The set and number, where given.
    pub printing: String,
    pub tags: Vec<String>,
}

impl Entry {
    pub fn is_basic_land(&self) -> bool {
        format::is_basic_land(&folded(&self.name))
    }
}

impl DeckList {
    /// Reads the list that `node` holds or names.
    pub fn read(node: &Node) -> Result<Self> {
        let text = node.text()?;
        if is_link(text) || text.contains('\n') {
            return Self::parse(&Source::typed("deck", text.replace("\r\n", "\n")));
        }
        let file = node.file()?;
        if !file.exists() {
            return Err(node
                .must_be("a number of cards, a deck list's file or a ydke:// link")
                .remedy("there is no such file; a path written inside a file is relative to that file"));
        }
        Ok(Self { path: Some(file.to_string()), ..Self::parse(&Source::read(&file)?)? })
    }

    fn parse(source: &Source) -> Result<Self> {
        let mut list = if is_link(&source.text) {
            codes::read_link(source)?
        } else if codes::is_ydk(source) {
            codes::read_ydk(source)?
        } else {
            text::read_text(source)?
        };
        if list.cards() == 0 {
            return Err(Error::input(format!("{} has no cards in its main deck", source.name))
                .remedy("give a .ydk file, a ydke:// link, or text with lines like `4 Lightning Bolt`"));
        }
        list.warnings.extend(list.format.size_warning(list.cards(), list.commanders));
        match copies(&list.aside) {
            0 => {}
            1 => list.notes.push("One card outside the main deck is never drawn.".into()),
            aside => list.notes.push(format!("The {aside} cards outside the main deck are never drawn.")),
        }
        Ok(list)
    }

    /// The size of the main deck.
    pub fn cards(&self) -> usize {
        copies(&self.main)
    }

    fn add(&mut self, entry: Entry, to_main: bool) -> Result<()> {
        self.listed = within_limit(self.listed, &entry)?;
        if to_main { &mut self.main } else { &mut self.aside }.push(entry);
        Ok(())
    }
}

/// The copies in a list of so many, once it has this entry too.
fn within_limit(copies: usize, entry: &Entry) -> Result<usize> {
    Some(copies.saturating_add(entry.copies)).filter(|&copies| copies <= MAX_DECK.into()).ok_or_else(|| {
        Error::input("the deck list is past the limit of 10,000 cards")
            .remedy("check the number of copies, and that this is the file you meant")
    })
}

pub(super) fn is_link(text: &str) -> bool {
    text.trim_start()
        .get(..codes::SCHEME.len())
        .is_some_and(|start| start.eq_ignore_ascii_case(codes::SCHEME))
}

fn copies(entries: &[Entry]) -> usize {
    entries.iter().map(|entry| entry.copies).sum()
}

/// Each line, trimmed, with its place in the text.
fn lines(source: &Source) -> impl Iterator<Item = (&str, std::ops::Range<usize>)> {
    source.text.split('\n').scan(0, |next, line| {
        let start = *next + line.len() - line.trim_start().len();
        *next += line.len() + 1;
        Some((line.trim(), start..start + line.trim().len()))
    })
}
