//! The line that names a grid's up cards.

use std::ops::Range;

use super::heading::Heading;
use super::label::{Label, rank_named};
use super::text::{Line, TextCell, phrase, words};
use cutcard_game::Card;

/// A line with this many plays or up cards is part of a grid, whatever else is wrong with it.
pub(crate) const UNMISTAKABLE: usize = 7;

#[derive(Clone, Default)]
pub(crate) struct Header<'a> {
    /// Never empty.
    pub columns: Vec<Column<'a>>,
    /// The titles before the up cards.
    pub corner: Vec<(usize, TextCell<'a>)>,
    /// The first title after them.
    pub trailing: Option<TextCell<'a>>,
    /// What is wrong with it. That matters only if rows follow, for it may be prose.
    pub fault: Option<(TextCell<'a>, &'static str)>,
    pub commented: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Column<'a> {
    pub up: Card,
    pub index: usize,
    pub title: Option<TextCell<'a>>,
}

impl<'a> Header<'a> {
    /// The columns of a grid that has no header.
    pub fn usual() -> Self {
        let columns = Card::COLUMNS.iter().enumerate().map(|(index, &up)| Column { up, index, title: None });
        Self { columns: columns.collect(), ..Self::default() }
    }

    pub fn parse(line: &Line<'a>) -> Option<Self> {
        let cells = line.filled();
        let ranks: Vec<Option<u8>> = cells.iter().map(|(_, cell)| up_rank(cell.text)).collect();
        let span = up_cards(&ranks)?;
        let mut header = Self {
            corner: cells[..span.start].to_vec(),
            trailing: cells.get(span.end).map(|(_, cell)| *cell),
            commented: line.commented,
            ..Self::default()
        };
        for at in span.clone() {
            let (index, cell) = cells[at];
            match ranks[at] {
                None => header.fault = Some((cell, "is not an up card")),
                rank if ranks[span.start..at].contains(&rank) => header.fault = Some((cell, "comes twice")),
                Some(rank) => header.columns.push(Column { up: card_of(rank), index, title: Some(cell) }),
            }
        }
        let is_header = match line.commented {
            true => header.is_whole() && header.fault.is_none(),
            false => !header.is_brief() || header.is_plausible(),
        };
        is_header.then_some(header)
    }

    /// Whether a brief one is like a surrender table's `hand,9,10,A`, and so no row or prose.
    fn is_plausible(&self) -> bool {
        let ace_high = |column: &Column<'_>| (column.up.value() + 8) % 10;
        self.fault.is_none()
            && self.trailing.is_none()
            && self.columns.is_sorted_by_key(ace_high)
            && self.columns.last().is_some_and(|last| last.up.can_make_natural())
            && (self.columns.len() > 1 || self.heading().is_some_and(|heading| heading.surrender))
            && words(&phrase(&self.corner)).len() <= 3
            && Label::parse(&phrase(&self.corner)).is_none()
    }

    pub fn is_brief(&self) -> bool {
        self.columns.len() < UNMISTAKABLE
    }

    pub fn is_whole(&self) -> bool {
        self.columns.len() >= Card::ALL.len()
    }

    /// What the corner cell says of the table.
    pub fn heading(&self) -> Option<Heading> {
        Heading::parse(&phrase(&self.corner))
    }

    /// Whether a column for the kind of each hand comes between the hand and its plays.
    pub fn has_kind_after_hand(&self) -> bool {
        matches!(self.corner[..], [.., _, (_, title)] if titles_kind(title.text))
    }

    /// The column of hands, if it has a title and comes after columns that could number the rows.
    pub fn hands_after_numbers(&self) -> Option<usize> {
        let is_numbering =
            |title: &str| matches!(&*title.to_lowercase(), "#" | "id" | "index" | "unnamed: 0");
        self.corner.iter().find(|(_, title)| !is_numbering(title.text)).map(|(index, _)| *index)
    }
}

/// The rank of an up card written as `10`, `T`, `Ten`, `11`, `dealer 5` or `10/J/Q/K`. An ace is 1.
pub(crate) fn up_rank(text: &str) -> Option<u8> {
    let words = words(text.strip_suffix(".0").unwrap_or(text));
    let is_filler = |word: &&String| ["dealer", "up", "upcard", "vs", "v", "or"].contains(&word.as_str());
    let mut ranks = words.iter().filter(|word| !is_filler(word)).map(|word| match word.as_str() {
        "1" | "11" => Some(1),
        "tjqk" | "jqk" => Some(10),
        word => rank_named(word),
    });
    let first = ranks.next()??;
    ranks.all(|rank| rank.map(card_of) == Some(card_of(first))).then_some(first)
}

pub(crate) fn card_of(rank: u8) -> Card {
    Card::of(rank.min(10))
}

/// Whether a column with this title holds the kind of each hand.
pub(crate) fn titles_kind(title: &str) -> bool {
    const TITLES: [&str; 7] = ["kind", "type", "category", "class", "group", "section", "table"];
    words(title).last().is_some_and(|word| TITLES.iter().any(|title| word.ends_with(title)))
}

/// Which of a line's cells are its up cards, from their ranks.
fn up_cards(ranks: &[Option<u8>]) -> Option<Range<usize>> {
    let run_from =
        |start: usize| start..start + ranks[start..].iter().take_while(|rank| rank.is_some()).count();
    let mut run = (0..ranks.len()).map(run_from).max_by_key(Range::len)?;
    if run.len() < Card::ALL.len() {
        // A mistyped title cuts the run in two.
        return Some(ranks.iter().position(Option::is_some)?..ranks.iter().rposition(Option::is_some)? + 1);
    }
    if run.len() > Card::ALL.len() && ranks[run.start + 1..run.end].contains(&ranks[run.start]) {
        // The corner cell happens to look like a card.
        run.start += 1;
    }
    Some(run)
}
