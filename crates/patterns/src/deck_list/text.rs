//! Text lists: lines of cards, parted by headings or blank lines.

use std::ops::Range;

use super::blank_lines::{Block, main_blocks};
use super::heading::Heading;
use super::line::{Line, Meaning, read_lines};
use super::{DeckList, Entry, Format, within_limit};
use crate::names::folded;
use cutcard_input::{Error, Result, Source, printable};

const MOST_TITLES_NOTED: usize = 3;

/// Where a line puts its cards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Zone {
    #[default]
    Main,
    Commander,
    Companion,
    Aside,
    /// Under a `Tokens` heading.
    Tokens,
    /// In a category that follows the sideboard's heading, and may or may not be part of the sideboard.
    AfterAside,
}

struct Listed {
    entry: Entry,
    zone: Zone,
    /// The blank line just above it, if there is one.
    blank_above: Option<Range<usize>>,
}

#[derive(Default)]
struct Reader {
    listed: Vec<Listed>,
    copies: usize,
    zone: Zone,
    category: Option<String>,
    is_in_about: bool,
    has_main_cards: bool,
    cards_since_heading: usize,
    blank_above: Option<Range<usize>>,
    stated_total: Option<usize>,
    list: DeckList,
}

pub(super) fn read_text(source: &Source) -> Result<DeckList> {
    let (lines, format) = read_lines(source);
    let mut reader = Reader { list: DeckList { format, ..DeckList::default() }, ..Reader::default() };
    for line in &lines {
        reader.read(line).map_err(|error| source.locate(line.place.clone(), error))?;
    }
    // Any other way of parting the list leaves blank lines without a meaning.
    let is_parted = lines.iter().any(|line| match &line.meaning {
        Meaning::Heading(heading) => {
            matches!(heading, Heading::Category(_) | Heading::Aside | Heading::Total(_))
        }
        meaning => matches!(meaning, Meaning::SideboardCard(_)),
    });
    if format == Format::Magic && !is_parted {
        let has_heading = lines.iter().any(|line| line.meaning == Meaning::Heading(Heading::Main));
        reader.part_at_blank_lines(source, has_heading)?;
    }
    Ok(reader.finish())
}

impl Reader {
    fn read(&mut self, line: &Line) -> Result<()> {
        match &line.meaning {
            Meaning::Blank if self.cards_since_heading == 0 => {}
            Meaning::Blank
                if matches!(self.zone, Zone::Commander | Zone::Companion) && !self.has_main_cards =>
            {
                self.enter(&Heading::Main)
            }
            Meaning::Blank => _ = self.blank_above.get_or_insert(line.place.clone()),
            Meaning::Comment => {}
            Meaning::Heading(heading) => self.enter(heading),
            Meaning::Card(entry) => self.add(entry.clone(), self.zone)?,
            Meaning::SideboardCard(entry) => self.add(entry.clone(), Zone::Aside)?,
            Meaning::Unknown if self.is_in_about => {}
            Meaning::Title if self.list.notes.len() >= MOST_TITLES_NOTED => {}
            Meaning::Title => {
                self.list.notes.push(format!("The line \"{}\" is read as a title.", printable(line.text)))
            }
            Meaning::Unknown => {
                return Err(Error::input(format!("`{}` is neither a card nor a heading", printable(line.text))).remedy(
                    "start a card with its copies, as in `4 Lightning Bolt`; end a heading with a colon; start a comment with //",
                ));
            }
        }
        Ok(())
    }

    fn enter(&mut self, heading: &Heading) {
        let follows_aside = matches!(self.zone, Zone::Aside | Zone::AfterAside) && self.has_main_cards;
        (self.zone, self.category) = match heading {
            Heading::Total(cards) => return self.stated_total = Some(*cards),
            Heading::Main | Heading::About => (Zone::Main, None),
            Heading::Category(name) if follows_aside => (Zone::AfterAside, Some(name.clone())),
            Heading::Category(name) => (Zone::Main, Some(name.clone())),
            Heading::Tokens(name) => (Zone::Tokens, Some(name.clone())),
            Heading::Aside => (Zone::Aside, None),
            Heading::Commander => (Zone::Commander, None),
            Heading::Companion => (Zone::Companion, None),
        };
        (self.is_in_about, self.cards_since_heading, self.blank_above) =
            (*heading == Heading::About, 0, None);
    }

    fn add(&mut self, mut entry: Entry, zone: Zone) -> Result<()> {
        self.copies = within_limit(self.copies, &entry)?;
        // Archidekt writes a card's place as its first tag, with options in braces.
        let first_tag = entry.tags.first().map_or("", String::as_str);
        let place = folded(first_tag.split('{').next().unwrap_or_default());
        let zone = match place.as_str() {
            "commander" => Zone::Commander,
            "sideboard" | "maybeboard" => Zone::Aside,
            _ if first_tag.contains("{noDeck}") => Zone::Aside,
            _ if self.category.as_deref().is_some_and(|category| folded(category) == place) => Zone::Main,
            _ => zone,
        };
        entry.tags.iter_mut().for_each(|tag| tag.truncate(tag.find('{').unwrap_or(tag.len())));
        entry.tags.extend(self.category.clone());
        self.cards_since_heading += entry.copies;
        self.is_in_about = false;
        self.has_main_cards |= zone == Zone::Main;
        if entry.copies > 0 {
            self.listed.push(Listed { entry, zone, blank_above: self.blank_above.take() });
        }
        Ok(())
    }

    fn cards_in(&self, zones: &[Zone]) -> usize {
        self.listed.iter().filter(|card| zones.contains(&card.zone)).map(|card| card.entry.copies).sum()
    }

    /// Sets aside the blocks of cards that are a commander or a sideboard with no heading.
    fn part_at_blank_lines(&mut self, source: &Source, has_heading: bool) -> Result<()> {
        let mut unparted: Vec<&mut Listed> =
            self.listed.iter_mut().filter(|card| card.zone == Zone::Main).collect();
        let mut parts: Vec<_> = unparted.chunk_by_mut(|_, next| next.blank_above.is_none()).collect();
        let blocks: Vec<Block> =
            parts.iter().map(|part| Block::of(part.iter().map(|card| &card.entry))).collect();
        let [first, rest @ ..] = &blocks[..] else { return Ok(()) };
        let later: usize = rest.iter().map(|block| block.cards).sum();
        let main = match main_blocks(&blocks) {
            Some(main) => main,
            None if has_heading => return Ok(()),
            None if later <= first.cards => 0..1,
            None => {
                let cause = format!(
                    "this blank line would leave a deck of {} and a sideboard of {later}",
                    first.cards
                );
                return Err(source
                    .error(parts[1][0].blank_above.clone().unwrap_or_default(), cause)
                    .remedy("put `Deck` above the main deck and `Sideboard` or `Commander` above the rest"));
            }
        };
        for (at, part) in parts.iter_mut().enumerate().filter(|(at, _)| !main.contains(at)) {
            part.iter_mut()
                .for_each(|card| card.zone = if at < main.start { Zone::Commander } else { Zone::Aside });
        }
        if main.start > 0 {
            self.list.notes.push("The list is read as starting with its commander.".into());
        } else if main.end > 1 && !has_heading {
            let doubt = format!(
                "blank line after the first {} cards is read as spacing, not as the start of a sideboard",
                first.cards
            );
            match matches!(first.cards, 40 | 60) {
                true => {
                    self.list.warnings.push(format!("the {doubt}: if it is one, write `Sideboard` there"))
                }
                false => self.list.notes.push(format!("The {doubt}.")),
            }
        }
        Ok(())
    }

    /// Cards whose place is in doubt join the main deck if that alone gives it a usual size.
    fn finish(mut self) -> DeckList {
        use Zone::{AfterAside, Commander, Main, Tokens};
        self.list.commanders = self.cards_in(&[Commander]);
        let readings: [&[Zone]; 4] =
            [&[Main], &[Main, AfterAside], &[Main, Tokens], &[Main, AfterAside, Tokens]];
        let is_usual =
            |zones: &&[Zone]| self.list.format.is_usual(self.cards_in(zones), self.list.commanders);
        let zones = readings.into_iter().find(is_usual).unwrap_or(&[Main]);
        let main = self.cards_in(zones);
        let mut list = self.list;
        for Listed { entry, zone, .. } in self.listed {
            if zones.contains(&zone) { &mut list.main } else { &mut list.aside }.push(entry);
        }
        if let Some(stated) = self.stated_total.filter(|stated| ![main, self.copies].contains(stated)) {
            list.notes
                .push(format!("The list says that it has {stated} cards, but its lines add up to {main}."));
        }
        list
    }
}
