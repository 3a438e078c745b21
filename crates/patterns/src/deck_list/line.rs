//! What each line of a text list is: a card, a heading, a comment or something else.

use std::ops::Range;

use super::card::{has_pokemon_printing, read_card};
use super::heading::{self, Heading};
use super::{Entry, Format, lines};
use crate::names::folded;
use cutcard_input::Source;

/// More than any card has, and a bound on the work that a line can cause.
const LONGEST_LINE: usize = 1000;
const MOST_WORDS_IN_CATEGORY: usize = 4;

pub(super) struct Line<'a> {
    pub text: &'a str,
    pub place: Range<usize>,
    pub meaning: Meaning,
}

#[derive(PartialEq, Eq)]
pub(super) enum Meaning {
    Blank,
    Comment,
    Heading(Heading),
    Card(Entry),
    SideboardCard(Entry),
    /// Text above the first card.
    Title,
    Unknown,
}

pub(super) fn read_lines(source: &Source) -> (Vec<Line<'_>>, Format) {
    let short_lines = || lines(source).map(|(text, _)| text).filter(|text| text.len() <= LONGEST_LINE);
    let format = short_lines()
        .find_map(heading::format_of)
        .or_else(|| short_lines().any(has_pokemon_printing).then_some(Format::Pokemon))
        .unwrap_or_default();
    let mut read: Vec<Line> = Vec::new();
    for (text, place) in lines(source) {
        if !text.is_empty() || read.last().is_some_and(|line| line.meaning != Meaning::Blank) {
            read.push(Line { text, place, meaning: meaning(text, format) });
        }
    }
    mark_categories(&mut read);
    mark_titles(&mut read);
    (read, format)
}

fn meaning(line: &str, format: Format) -> Meaning {
    if line.is_empty() {
        return Meaning::Blank;
    }
    let bare = line.trim_start_matches(['/', '#', ' ']);
    let is_comment = bare.len() < line.len();
    let otherwise = if is_comment { Meaning::Comment } else { Meaning::Unknown };
    if line.len() > LONGEST_LINE {
        return otherwise;
    }
    let card = |text| read_card(text, format).filter(|_| !is_comment);
    let after_prefix =
        line.get(..3).filter(|start| start.eq_ignore_ascii_case("SB:")).map(|_| line[3..].trim_start());
    match (after_prefix.and_then(card), card(line)) {
        (Some(entry), _) => Meaning::SideboardCard(entry),
        (_, Some(entry)) => Meaning::Card(entry),
        _ => Heading::read(bare, is_comment).map_or(otherwise, Meaning::Heading),
    }
}

/// Finds the user's own headings, such as `Ramp`: a few words that open a block of cards. One such line
/// alone might be a card with no count, so it takes a second, or a card that has it as a tag.
fn mark_categories(lines: &mut [Line]) {
    let first_card = |at: usize| match &lines.get(at + 1)?.meaning {
        Meaning::Card(entry) if at == 0 || lines[at - 1].meaning == Meaning::Blank => Some(entry),
        _ => None,
    };
    let is_comment = |line: &Line| line.text.starts_with(['/', '#']);
    let is_category =
        |line: &&Line| matches!(line.meaning, Meaning::Heading(Heading::Category(_) | Heading::Tokens(_)));
    let comments_are_headings = lines.iter().filter(is_category).any(is_comment);
    let candidates: Vec<usize> = (0..lines.len())
        .filter(|&at| {
            lines[at].meaning == Meaning::Unknown
                || comments_are_headings && lines[at].meaning == Meaning::Comment
        })
        .filter(|&at| {
            (1..=MOST_WORDS_IN_CATEGORY).contains(&heading::name(lines[at].text).split_whitespace().count())
        })
        .filter(|&at| first_card(at).is_some())
        .collect();
    let is_alone = candidates.len() + lines.iter().filter(is_category).count() == 1;
    let is_tag = |at: usize| {
        let name = folded(heading::name(lines[at].text));
        first_card(at).is_some_and(|card| card.tags.iter().any(|tag| folded(tag) == name))
    };
    let categories: Vec<usize> = candidates.into_iter().filter(|&at| !is_alone || is_tag(at)).collect();
    for at in categories {
        lines[at].meaning = Meaning::Heading(Heading::Category(heading::name(lines[at].text).to_owned()));
    }
}

/// A title is any text above the first heading or card. One such as `4 Color Control` looks like a card,
/// and is known by the `Deck` heading that follows it.
fn mark_titles(lines: &mut [Line]) {
    let mut filled =
        lines.iter_mut().filter(|line| !matches!(line.meaning, Meaning::Blank | Meaning::Comment)).peekable();
    while let Some(line) = filled.next() {
        let is_above_deck = filled.peek().is_some_and(|next| next.meaning == Meaning::Heading(Heading::Main));
        match &line.meaning {
            Meaning::Unknown => line.meaning = Meaning::Title,
            Meaning::Card(entry) if is_above_deck && entry.copies > 1 => line.meaning = Meaning::Title,
            _ => break,
        }
    }
}
