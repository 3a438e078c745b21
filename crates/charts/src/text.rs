//! Text cut into lines and cells that remember where they were written.

use std::fmt::Display;

use cutcard_game::Card;
use cutcard_input::{Error, Result, Source, printable};

/// A chart with a line for every cell has under a thousand.
const MOST_LINES: usize = 50_000;
/// Spreadsheets pad lines with empty cells, up to thousands of them.
const MOST_CELLS: usize = 100;
/// If a line holds two of these equally often, the later in this list separates its cells.
const DELIMITERS: [char; 5] = ['\t', ',', ';', '│', '|'];
/// What R, pandas and databases write in an empty cell.
const MISSING: [&str; 7] = ["NA", "N/A", "<NA>", "NaN", "null", "None", "nil"];

/// A text file, or one sheet of a workbook.
pub(crate) struct ChartText {
    source: Source,
    /// The file's stem or the sheet's name, which may say what kind of hands it holds.
    pub title: String,
    /// Known for a workbook. In text each line shows its own.
    delimiter: Option<char>,
}

/// A cell as it was written, or a whole line.
#[derive(Clone, Copy)]
pub(crate) struct TextCell<'a> {
    pub text: &'a str,
    source: &'a Source,
    line: usize,
}

pub(crate) struct Line<'a> {
    /// All of it, with any comment.
    pub whole: TextCell<'a>,
    /// With the empty ones.
    pub cells: Vec<TextCell<'a>>,
    /// Only spaces separate the cells, so none can be empty.
    pub spaced: bool,
    /// It starts with `#`, so it can be a heading or a header but not a row.
    pub commented: bool,
    /// How many blank lines come before it.
    pub gap: usize,
}

impl ChartText {
    pub fn of_text(source: Source, title: String) -> Result<Self> {
        if source.text.lines().filter(|line| has_words(line)).nth(MOST_LINES).is_some() {
            let cause = format!("{} is past the limit of {MOST_LINES} lines for a chart", source.name);
            return Err(Error::input(cause).remedy("check that this is the file you meant"));
        }
        Ok(Self { source, title, delimiter: None })
    }

    pub fn of_tabbed_text(source: Source, title: String) -> Result<Self> {
        Ok(Self { delimiter: Some('\t'), ..Self::of_text(source, title)? })
    }

    /// The lines that say something. A rule such as `|---|---|` counts as blank.
    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        let mut previous = 0;
        let numbered = self.source.text.lines().zip(1..).filter(|(text, _)| has_words(text));
        numbered.map(move |(text, line)| {
            let gap = line - std::mem::replace(&mut previous, line) - 1;
            Line::cut(TextCell { text, source: &self.source, line }, self.delimiter, gap)
        })
    }
}

impl<'a> Line<'a> {
    fn cut(whole: TextCell<'a>, delimiter: Option<char>, gap: usize) -> Self {
        let start = whole.text.trim_start_matches(|letter| is_padding(letter) || letter == '"');
        let commented = starts_comment(start);
        let text = without_comment(if commented { start.trim_start_matches(['#', '/']) } else { whole.text });
        let mut delimiter = delimiter.or_else(|| delimiter_of(text));
        let mut pieces = split(text, delimiter);
        // A spreadsheet that missed the delimiter puts the whole line in one cell.
        let mut filled = pieces.iter().map(|piece| bare(piece)).filter(|piece| !piece.is_empty());
        if let (Some(only), None) = (filled.next(), filled.next()) {
            let inner = split(only, delimiter_of(only));
            if inner.len() > 2 || !only.contains(char::is_numeric) {
                (delimiter, pieces) = (delimiter_of(only), inner);
            }
        }
        let cells = pieces.into_iter().map(|piece| TextCell { text: bare(piece), ..whole }).collect();
        Self { whole, cells, spaced: delimiter.is_none(), commented, gap }
    }

    /// The cells that are not empty, each with its place among all of them.
    pub fn filled(&self) -> Vec<(usize, TextCell<'a>)> {
        self.cells.iter().copied().enumerate().filter(|(_, cell)| !cell.text.is_empty()).collect()
    }

    /// An empty cell just past the end.
    pub fn end(&self) -> TextCell<'a> {
        TextCell { text: &self.whole.text[self.whole.text.len()..], ..self.whole }
    }
}

impl TextCell<'_> {
    pub fn error(self, cause: impl Display) -> Error {
        self.source.error(self.start()..self.start() + self.text.len(), cause)
    }

    /// The file and line, to name in a message that points somewhere else.
    pub fn place(self) -> String {
        format!("{}:{}", self.source.name, self.line)
    }

    pub fn quoted(self) -> String {
        format!("`{}`", printable(self.text))
    }

    /// From the start of this cell to the end of a later one on its line.
    pub fn through(self, last: Self) -> Self {
        Self { text: &self.source.text[self.start()..last.start() + last.text.len()], ..self }
    }

    /// How many characters of its line come before its start, and before its end.
    pub fn edges(self) -> (usize, usize) {
        let before = self.source.text[..self.start()].chars().rev().take_while(|&letter| letter != '\n');
        let left = before.count();
        (left, left + self.text.chars().count())
    }

    fn start(self) -> usize {
        self.text.as_ptr().addr() - self.source.text.as_ptr().addr()
    }
}

/// The texts of some cells as one phrase.
pub(crate) fn phrase<T>(cells: &[(T, TextCell<'_>)]) -> String {
    cells.iter().map(|(_, cell)| cell.text).collect::<Vec<_>>().join(" ")
}

/// The runs of letters and of digits, in lower case. `softTotals_2` has three.
pub(crate) fn words(text: &str) -> Vec<String> {
    const LONGEST_TEXT: usize = 200;
    let (mut words, mut previous) = (Vec::<String>::new(), ' ');
    for letter in text.chars().take(LONGEST_TEXT) {
        let goes_on = previous.is_alphanumeric()
            && previous.is_numeric() == letter.is_numeric()
            && !(previous.is_lowercase() && letter.is_uppercase());
        match words.last_mut() {
            _ if !letter.is_alphanumeric() => {}
            Some(word) if goes_on => word.extend(letter.to_lowercase()),
            _ => words.push(letter.to_lowercase().collect()),
        }
        previous = letter;
    }
    words
}

fn has_words(line: &str) -> bool {
    line.contains(char::is_alphanumeric)
}

fn is_padding(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{feff}' | '\u{200b}')
}

/// A `#` that is a whole cell is a column's title.
fn starts_comment(text: &str) -> bool {
    let is_title = |rest: &str| rest.trim_start_matches([' ', '"']).starts_with(DELIMITERS);
    text.starts_with("//") || text.strip_prefix('#').is_some_and(|rest| !is_title(rest))
}

fn without_comment(text: &str) -> &str {
    let mut marks = text.match_indices(['#', '/']).map(|(at, _)| text.split_at(at));
    // In a header, `Hand #` is a corner cell.
    let ends_cell = |before: &str| before.ends_with(' ') || before.ends_with(DELIMITERS);
    let follows_cells = |before: &str| before.split(|c| c == ' ' || DELIMITERS.contains(&c)).nth(3).is_some();
    let comment = marks.find(|(before, rest)| ends_cell(before) && starts_comment(rest));
    comment.map(|(before, _)| before).filter(|before| follows_cells(before)).unwrap_or(text)
}

/// The commonest delimiter outside quotes, or none where spaces separate the cells.
fn delimiter_of(text: &str) -> Option<char> {
    let count = |delimiter: char| -> usize {
        // An unmatched quote closes a cell that began on an earlier line.
        let step = if text.matches('"').count().is_multiple_of(2) { 2 } else { 1 };
        text.split('"').step_by(step).map(|unquoted| unquoted.matches(delimiter).count()).sum()
    };
    let (count, delimiter) = DELIMITERS.map(|mark| (count(mark), mark)).into_iter().max_by_key(|x| x.0)?;
    // The commas of `A,7 H H ...` and `A,8-A,10 S S ...` are part of the hand.
    let joins_cards = text.split_once(',').is_some_and(|(_, after)| {
        after.trim_start().split_once(' ').is_some_and(|(card, _)| Card::parse(card).is_some())
    });
    let enough = match text.split_whitespace().take(11).count() {
        0..=2 if !joins_cards => 1,
        0..=10 => 2,
        _ => 4,
    };
    (count >= enough).then_some(delimiter)
}

fn split(text: &str, delimiter: Option<char>) -> Vec<&str> {
    let is_gap = |letter: char| delimiter.map_or(letter.is_whitespace(), |mark| letter == mark);
    let (mut pieces, mut rest) = (Vec::new(), Some(text));
    while let Some(text) = rest.filter(|_| pieces.len() < MOST_CELLS) {
        let text = text.trim_start_matches(|c| c == ' ' || (delimiter.is_none() && is_gap(c)));
        let quoted = text.strip_prefix('"').and_then(|inside| inside.find('"')).map_or(0, |end| end + 2);
        let mut end = text[quoted..].find(is_gap).map_or(text.len(), |end| quoted + end);
        if delimiter.is_none() {
            end = end_of_phrase(text, end);
        }
        pieces.push(&text[..end]);
        rest = text[end..].strip_prefix(is_gap);
    }
    pieces
}

/// Between spaces, `double down/hit` and `double else stand` are each still one cell.
fn end_of_phrase(text: &str, mut end: usize) -> usize {
    const JOINING: [&str; 4] = ["/", "or", "else", "otherwise"];
    let mut last = text[..end].to_ascii_lowercase();
    while let Some(next) = text[end..].strip_prefix(' ').and_then(|rest| rest.split_whitespace().next()) {
        let word = next.to_ascii_lowercase();
        let joins_next = JOINING.contains(&&*last) || (last == "don't" && word == "split");
        let joined = joins_next || word.starts_with("down") || JOINING.contains(&&*word);
        if !joined || !text[end + 1..].starts_with(next) || end > 40 {
            break;
        }
        (end, last) = (end + 1 + next.len(), word);
    }
    end
}

/// A cell without its padding, quotes and Markdown emphasis.
fn bare(piece: &str) -> &str {
    let is_wrapping = |letter: char| is_padding(letter) || "\"'`“”‘’,".contains(letter);
    let mut text = piece.strip_prefix("=\"").unwrap_or(piece).trim_matches(is_wrapping);
    // A star on one side alone is a footnote, which may change the meaning.
    while let Some(inner) = ['*', '_'].iter().find_map(|&mark| text.strip_prefix(mark)?.strip_suffix(mark)) {
        text = inner;
    }
    if MISSING.iter().any(|word| word.eq_ignore_ascii_case(text)) { &text[..0] } else { text }
}
