//! The rows of a table that has a column for each up card.

use super::code::Code;
use super::header::{Header, UNMISTAKABLE, titles_kind};
use super::heading::Heading;
use super::label::Label;
use super::legend::Legend;
use super::not_a_chart::{index_cell, is_index};
use super::tables::{WrittenRow, unknown_hand};
use super::text::{Line, TextCell, phrase};
use cutcard_input::{Error, Result};

/// Cells that are not empty, each with its place in its line.
type Filled<'a> = [(usize, TextCell<'a>)];

/// Reads a line as a row; none if it is prose. `within` a table, less is taken for prose.
pub(crate) fn row<'a>(
    header: &Header<'a>,
    line: &Line<'a>,
    legend: &Legend,
    within: bool,
) -> Result<Option<WrittenRow<'a>>> {
    let reader = Reader { header, line, legend };
    let filled = line.filled();
    let cells = reader.without_row_number(&filled);
    let label = reader.label(cells);
    let Some((hand, rest)) = cells.split_at_checked(label.map_or(1, |(_, length)| length)) else {
        return Ok(None);
    };
    if !reader.is_row(hand[0].1, label.is_some(), rest, within) {
        return Ok(None);
    }
    if let Some((cell, fault)) = header.fault {
        let error = cell.error(format!("{} in the header {fault}", cell.quoted()));
        return Err(error.remedy("head the columns 2 to 10 and A"));
    }
    let (label, _) = label.ok_or_else(|| reader.lack_of_hand(cells))?;
    let places = reader.places(hand, rest)?;
    let cell_at = |at: &usize| line.cells.get(*at).copied().unwrap_or(line.end());
    Ok(Some(WrittenRow {
        label: reader.trailing_kind(hand, rest, &places)?.unwrap_or(label),
        hand: span(hand),
        cells: header.columns.iter().map(|column| column.up).zip(places.iter().map(cell_at)).collect(),
    }))
}

/// Whether a cell holds a kind of hand and nothing else.
pub(crate) fn is_kind(cell: TextCell<'_>) -> bool {
    Heading::parse(cell.text).is_some_and(|heading| heading.firm)
}

struct Reader<'a, 'b> {
    header: &'b Header<'a>,
    line: &'b Line<'a>,
    legend: &'b Legend,
}

impl<'a> Reader<'a, '_> {
    fn wanted(&self) -> usize {
        self.header.columns.len()
    }

    fn plays(&self, cells: &Filled<'a>) -> usize {
        cells.iter().filter(|(_, cell)| self.legend.knows(*cell)).count()
    }

    /// Drops the number that a data frame writes before each row.
    fn without_row_number<'c>(&self, cells: &'c Filled<'a>) -> &'c Filled<'a> {
        match cells {
            [(_, number), (next, hand), ..]
                if self.header.hands_after_numbers() == Some(*next)
                    && number.text.parse::<u32>().is_ok()
                    && !self.line.spaced
                    && (Label::parse(hand.text).is_some() || is_kind(*hand)) =>
            {
                &cells[1..]
            }
            _ => cells,
        }
    }

    /// The label, and how many cells it takes: a kind, or an unquoted `A,7`, makes more than one.
    fn label(&self, cells: &Filled<'a>) -> Option<(Label, usize)> {
        const MOST_CELLS: usize = 7;
        let is_play =
            |cell: TextCell<'_>| self.legend.knows(cell) && !cell.text.starts_with(char::is_numeric);
        // After a kind comes the hand, even if it is `sT`.
        let lead = if cells.len() > 1 && Label::parse(cells[0].1.text).is_none() { 2 } else { 1 };
        let before_plays = lead + cells.get(lead..)?.iter().take_while(|(_, cell)| !is_play(*cell)).count();
        // A kind written as `H`, `S` or `split` looks like a play.
        let kind_follows = self.header.has_kind_after_hand() && !is_kind(cells[before_plays - 1].1);
        let longest = (before_plays + usize::from(kind_follows)).min(MOST_CELLS).min(cells.len());
        let parse = |length: usize| {
            let ends_in_dash = length > 1 && is_dash(cells[length - 1].1);
            Label::parse(&phrase(&cells[..length])).filter(|_| !ends_in_dash).map(|label| (label, length))
        };
        // Where plays are digits, only their number tells `1,1` from hard 1 and its first play.
        let has_digits = self.plays(&cells[1..longest]) > 0;
        let exact = cells.len().checked_sub(self.wanted()).filter(|length| (1..=longest).contains(length));
        exact.filter(|_| has_digits).and_then(parse).or_else(|| (1..=longest).rev().find_map(parse))
    }

    fn is_row(&self, first: TextCell<'a>, has_label: bool, rest: &Filled<'a>, within: bool) -> bool {
        let plays = self.plays(rest);
        let marks = plays + rest.iter().filter(|(_, cell)| is_dash(*cell)).count();
        let only_marks = marks == rest.len();
        if !has_label {
            let is_sparse_row = within && only_marks && plays > 0 && !self.line.spaced;
            return (marks >= UNMISTAKABLE && 3 * marks >= 2 * rest.len())
                || (is_sparse_row && !self.legend.knows(first));
        }
        let is_wide = !self.line.spaced && self.line.cells.len() > self.wanted();
        let short_cells = rest.iter().take_while(|(_, cell)| cell.text.len() <= 3).count();
        match rest {
            [] => within && is_wide && phrase(&self.line.filled()).contains(char::is_numeric),
            _ if marks.max(short_cells) >= UNMISTAKABLE => true,
            _ if only_marks => within || is_wide || marks >= 3,
            _ => within && (2 * plays > rest.len() || (is_wide && rest.len() == plays + 1)),
        }
    }

    fn lack_of_hand(&self, cells: &Filled<'a>) -> Error {
        match cells.iter().take_while(|(_, cell)| !self.legend.knows(*cell)).count() {
            0 => (cells[0].1.error("this row does not say which hand it is for"))
                .remedy("start each row with its hand, such as `hard 16`, `soft 18` or `pair 8`"),
            length => unknown_hand(span(&cells[..length])),
        }
    }

    /// Where in the line each column's cell is.
    fn places(&self, hand: &Filled<'a>, rest: &Filled<'a>) -> Result<Vec<usize>> {
        let (wanted, columns) = (self.wanted(), &self.header.columns);
        let (start, width) = (hand[hand.len() - 1].0 + 1, self.line.cells.len());
        let has_no_gaps = rest.len() >= wanted && rest[wanted - 1].0 - rest[0].0 == wanted - 1;
        let places: Vec<usize> = if has_no_gaps || (rest.len() == wanted && self.plays(rest) == wanted) {
            rest[..wanted].iter().map(|(at, _)| *at).collect()
        } else if self.line.spaced {
            return self.places_by_alignment(rest).ok_or_else(|| self.miscount(hand, rest));
        } else if width == start + wanted {
            (start..width).collect()
        } else {
            // An unquoted `8,8` pushes the row along.
            let shift = start.saturating_sub(columns[0].index);
            columns.iter().map(|column| column.index + shift).collect()
        };
        let only_surrenders =
            rest.iter().all(|(_, cell)| Code::parse(cell.text).is_some_and(Code::surrenders));
        let may_stop_short = columns[0].title.is_some() && only_surrenders;
        if places[wanted - 1] < width || may_stop_short { Ok(places) } else { Err(self.miscount(hand, rest)) }
    }

    /// Where spaces line cells up under their titles, some may be left out.
    fn places_by_alignment(&self, cells: &Filled<'a>) -> Option<Vec<usize>> {
        let titles = self.header.columns.iter().map(|column| Some(column.title?.edges()));
        let titles: Vec<(usize, usize)> = titles.collect::<Option<_>>()?;
        let mut places = vec![usize::MAX; titles.len()];
        for (at, cell) in cells {
            let (left, right) = cell.edges();
            let mut above = titles.iter().enumerate().filter(|(_, title)| title.0 < right && left < title.1);
            let (Some((column, _)), None) = (above.next(), above.next()) else { return None };
            places[column] = *at;
        }
        let is_padded = titles.windows(2).any(|pair| pair[1].0 > pair[0].1 + 1);
        (is_padded && cells.iter().all(|(at, _)| places.contains(at))).then_some(places)
    }

    /// The label with the kind that follows the plays. Any other cell to spare must be a remark.
    fn trailing_kind(&self, hand: &Filled<'a>, rest: &Filled<'a>, places: &[usize]) -> Result<Option<Label>> {
        let spare: Vec<_> = rest.iter().copied().filter(|(at, _)| !places.contains(at)).collect();
        let Some(&(at, cell)) = spare.first() else { return Ok(None) };
        let (last, title) = (places[places.len() - 1], self.header.trailing);
        let is_play = self.legend.knows(cell);
        if at < last || self.plays(&spare) >= UNMISTAKABLE {
            Err(self.miscount(hand, rest))
        } else if at == last + 1
            && (title.is_some_and(|title| titles_kind(title.text)) || (!is_play && is_kind(cell)))
        {
            let label = Label::parse(&format!("{} {}", phrase(hand), cell.text));
            label.map(Some).ok_or_else(|| unknown_hand(span(hand).through(cell)))
        } else if at > last + 1 || (title.is_some() && !is_play) {
            Ok(None)
        } else {
            Err(self.miscount(hand, rest))
        }
    }

    fn miscount(&self, hand: &Filled<'a>, rest: &Filled<'a>) -> Error {
        // An index against a 2, as in `12,+3`, passes for the end of the label.
        if let Some((_, index)) = hand[1..].last().filter(|(_, cell)| is_index(cell.text))
            && rest.len() + 1 == self.wanted()
            && !index.text.starts_with(|letter: char| letter.is_alphabetic() || letter == '(')
        {
            return index_cell(*index);
        }
        let (hand, found, wanted) = (span(hand), rest.len(), self.wanted());
        let unread = rest.iter().take_while(|(_, cell)| !self.legend.knows(*cell) && !is_dash(*cell)).count();
        if unread > 0 && found == unread + wanted {
            return unknown_hand(hand.through(rest[unread - 1].1));
        }
        let cells = if found == 1 { "cell" } else { "cells" };
        let cause = format!("the row for {} has {found} {cells} for {wanted} up cards", hand.quoted());
        hand.error(cause).remedy(match self.header.columns[0].title {
            _ if self.plays(rest) > wanted + 3 => {
                "give each hand a row, and put tables one below another".to_owned()
            }
            Some(title) => format!("give one play for each up card in the header at {}", title.place()),
            None => "give one play for each of 2 to 10 and A, or add a header of up cards".to_owned(),
        })
    }
}

fn span<'a>(cells: &Filled<'a>) -> TextCell<'a> {
    cells[0].1.through(cells[cells.len() - 1].1)
}

/// A dash or a dot stands for an empty cell.
fn is_dash(cell: TextCell<'_>) -> bool {
    Code::parse(cell.text) == Some(Code::Blank)
}
