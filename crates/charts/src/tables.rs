//! Finding the tables of a file or sheet among its titles, headings and prose.

use super::code::{Code, spelled_action};
use super::grid::{self, is_kind};
use super::header::Header;
use super::heading::Heading;
use super::label::Label;
use super::legend::{Legend, definitions};
use super::list::Fields;
use super::not_a_chart::titles_counts;
use super::notes::Notes;
use super::text::{ChartText, Line, TextCell, words};
use cutcard_game::Card;
use cutcard_input::{Error, Result};

/// A row as it was written.
pub(crate) struct WrittenRow<'a> {
    pub label: Label,
    pub hand: TextCell<'a>,
    pub cells: Vec<(Card, TextCell<'a>)>,
}

/// A row with its cells read.
pub(crate) struct ParsedRow<'a> {
    pub label: Label,
    pub hand: TextCell<'a>,
    pub plays: Vec<StatedPlay<'a>>,
}

/// What one cell says.
#[derive(Clone, Copy)]
pub(crate) struct StatedPlay<'a> {
    pub up: Card,
    pub code: Code,
    pub cell: TextCell<'a>,
}

/// Rows with no blank line, heading or header between them.
#[derive(Default)]
pub(crate) struct WrittenTable<'a> {
    pub heading: Heading,
    pub entries: Vec<ParsedRow<'a>>,
    /// A heading or column title which says that its plays depend on the count.
    pub count_title: Option<TextCell<'a>>,
}

impl ParsedRow<'_> {
    pub fn codes(&self) -> impl Iterator<Item = Code> {
        self.plays.iter().map(|said| said.code)
    }
}

pub(crate) fn unknown_hand(hand: TextCell<'_>) -> Error {
    hand.error(format!("unknown hand {}", hand.quoted()))
        .remedy("a row is for a total, such as `hard 16` or `soft 18`, or for a pair, such as `pair 8`")
}

/// `heading` is what the file's or sheet's name says of it.
pub(crate) fn find<'a>(
    text: &'a ChartText,
    heading: Heading,
    legend: &Legend,
    notes: &mut Notes,
) -> Result<Vec<WrittenTable<'a>>> {
    // Windows programs that end lines twice leave a blank line after every row.
    let spacing = text.lines().skip(1).map(|line| line.gap).min().unwrap_or(0);
    let mut scan = Scan {
        legend,
        notes,
        tables: Vec::new(),
        table: WrittenTable { heading, ..WrittenTable::default() },
        headed: true,
        header: None,
        whole_header: None,
        list: is_bare_list(text, legend).then(Fields::usual),
        carried: None,
        rows: 0,
    };
    for line in text.lines() {
        if line.gap > spacing {
            scan.end_table();
        }
        scan.read_line(&line)?;
    }
    scan.end_table();
    Ok(scan.tables)
}

/// Whether the text has a line for each cell, though no header says so. A few such lines are only remarks.
fn is_bare_list(text: &ChartText, legend: &Legend) -> bool {
    const ENOUGH: usize = 30;
    let fields = Fields::usual();
    let is_item = |line: &Line<'_>| !line.commented && matches!(fields.row(line, legend), Ok(Some(_)));
    text.lines().take(20 * ENOUGH).filter(is_item).nth(ENOUGH).is_some()
}

/// Whether a line is given over to keys and their meanings, unlike a row with a remark.
fn is_legend(line: &Line<'_>) -> bool {
    let keys = definitions(line).len();
    keys > 0 && line.filled().len() <= 3 * keys + 1
}

fn may_be_advice(line: &Line<'_>) -> bool {
    let said = words(line.whole.text);
    let first = line.filled().first().map_or("", |(_, cell)| cell.text);
    let starts_as_row = Label::parse(first).is_some();
    // A lone `A` is likelier a word than a hand.
    let names_hand = (starts_as_row && first.len() > 1)
        || said.iter().any(|word| word.parse::<u8>().is_ok() || word == "aces");
    let names_play = starts_as_row || said.iter().any(|word| spelled_action(word).is_some());
    let names_rules = said.iter().any(|word| word.starts_with("deck") || word == "das");
    names_hand && names_play && !names_rules
}

struct Scan<'a, 'b> {
    legend: &'b Legend,
    notes: &'b mut Notes,
    tables: Vec<WrittenTable<'a>>,
    table: WrittenTable<'a>,
    /// The open table's heading was written for it, not for one above.
    headed: bool,
    header: Option<Header<'a>>,
    /// The last header with every up card, which outlasts a surrender table's brief one.
    whole_header: Option<Header<'a>>,
    list: Option<Fields>,
    /// The last kind written beside a row of the open table, and its column.
    carried: Option<(usize, Heading)>,
    rows: usize,
}

impl<'a> Scan<'a, '_> {
    fn read_line(&mut self, line: &Line<'a>) -> Result<()> {
        let header = Header::parse(line);
        let ends_in_ace = line.filled().last().is_some_and(|(_, last)| last.text.starts_with(['A', 'a']));
        if let Some(fields) =
            self.list.as_ref().filter(|_| !(line.commented || (header.is_some() && ends_in_ace)))
            && let Some(row) = fields.row(line, self.legend)?
        {
            return self.add(row);
        }
        if let Some(header) = header {
            self.start_grid(header);
        } else if let Some(fields) = Fields::parse(line) {
            self.end_table();
            self.list = Some(fields);
            self.table.count_title = Fields::count_title(line).or(self.table.count_title);
        } else if let Some(mut row) = self.grid_row(line)? {
            self.carry_kind(line, &mut row.label);
            self.add(row)?;
        } else {
            self.prose(line);
            if self.rows > 0 && self.table.entries.is_empty() && titles_counts(line.whole.text) {
                self.table.count_title = Some(line.whole);
            }
        }
        Ok(())
    }

    fn start_grid(&mut self, header: Header<'a>) {
        self.end_table();
        if let Some(heading) = header.heading() {
            self.set_heading(heading);
        }
        // A header that is commented out gives way to a live one.
        if !header.commented || self.header.as_ref().is_none_or(|current| current.commented) {
            self.whole_header = Some(header.clone()).filter(Header::is_whole).or(self.whole_header.take());
            (self.header, self.list) = (Some(header), None);
        }
    }

    fn grid_row(&mut self, line: &Line<'a>) -> Result<Option<WrittenRow<'a>>> {
        if line.commented || is_legend(line) {
            return Ok(None);
        }
        if self.table.entries.is_empty() && line.filled().len() > Card::ALL.len() {
            self.leave_brief_header();
        }
        let within = !self.table.entries.is_empty() || (self.header.is_some() && self.headed);
        let Some(header) = &self.header else {
            let row = grid::row(&Header::usual(), line, self.legend, within)?;
            if row.is_some() {
                self.notes.add("With no header, the columns are taken as {}.", "2 to 10, then A");
            }
            return Ok(row);
        };
        grid::row(header, line, self.legend, within)
    }

    /// A surrender table's few columns do not hold for a full table below it.
    fn leave_brief_header(&mut self) {
        if self.header.as_ref().is_some_and(Header::is_brief) {
            self.header = self.whole_header.clone();
        }
    }

    /// A kind in a column of its own may be written once for all the rows beside it.
    fn carry_kind(&mut self, line: &Line<'a>, label: &mut Label) {
        let Some(&(index, first)) = line.filled().first() else { return };
        if is_kind(first) {
            self.carried = Heading::parse(first.text).map(|kind| (index, kind));
        } else if let Some((_, carried)) = self.carried.filter(|(column, _)| *column < index) {
            label.kind = label.kind.or(carried.kind);
            label.surrender |= carried.surrender;
        }
    }

    fn prose(&mut self, line: &Line<'a>) {
        match Heading::parse(line.whole.text) {
            Some(heading) if heading.firm => self.start_section(heading),
            _ if !definitions(line).is_empty() => {}
            _ if self.rows > 0 && !line.commented && may_be_advice(line) => {
                self.notes.add("Not a row, so passed over, though it may be advice: {}.", line.whole.place());
                self.end_table();
            }
            Some(heading) => self.start_section(heading),
            None if line.commented => {}
            None => self.end_table(),
        }
    }

    fn start_section(&mut self, heading: Heading) {
        self.end_table();
        self.set_heading(heading);
    }

    fn set_heading(&mut self, heading: Heading) {
        self.table.heading = if self.headed { self.table.heading.and(heading) } else { heading };
        self.headed = true;
    }

    /// Its heading may hold for the next one too.
    fn end_table(&mut self) {
        if !self.table.entries.is_empty() {
            let next = WrittenTable {
                heading: Heading { firm: false, ..self.table.heading },
                ..WrittenTable::default()
            };
            self.tables.push(std::mem::replace(&mut self.table, next));
            (self.headed, self.carried) = (false, None);
        }
    }

    fn add(&mut self, row: WrittenRow<'a>) -> Result<()> {
        const MOST_ROWS: usize = 2000;
        self.rows += 1;
        if self.rows > MOST_ROWS {
            let error = row.hand.error(format!("this is past the limit of {MOST_ROWS} rows for a chart"));
            return Err(error.remedy("keep one chart in a file"));
        }
        let read =
            |&(up, cell)| Ok(StatedPlay { up, code: self.legend.read(cell, &row.cells, self.notes)?, cell });
        let plays: Vec<StatedPlay<'a>> = row.cells.iter().map(read).collect::<Result<_>>()?;
        match (self.table.entries.last_mut(), &plays[..]) {
            // The lines of a list that follow on for one hand make one row.
            (Some(last), [next])
                if last.label == row.label
                    && last.plays.iter().all(|said| said.up != next.up || said.up == Card::TEN) =>
            {
                last.plays.push(*next);
            }
            _ => self.table.entries.push(ParsedRow { label: row.label, hand: row.hand, plays }),
        }
        Ok(())
    }
}
