//! Writes a random chart in a random mixture of the ways that people write them.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::workbooks::workbook;
use cutcard_game::{Action, Card, Chart, Play, Row};

type Lines = Vec<Vec<String>>;

/// In these `#` is the total and `@` the card.
const HARD: [&str; 4] = ["#", "H#", "hard #", "n#"];
const SOFT: [&str; 12] =
    ["#", "A@", "A,@", "A, @", "A-@", "A:@", "A,@ (#)", "S#", "soft #", "a#", "#S", "Soft #"];
const PAIR: [&str; 8] = ["@", "@@", "@,@", "@-@", "@:@", "P@", "P@,@", "pair @"];
/// In the order of [`Play::ALL`].
const PLAYS: [&[&str]; 9] = [
    &["H", "hit"],
    &["S", "stand", "stay"],
    &["P", "SP", "split"],
    &["Dh", "D-H", "D/H", "double down/hit"],
    &["Ds", "D-S", "double_else_stand"],
    &["Ph", "Y/N"],
    &["Rh", "Uh"],
    &["Rs", "Us"],
    &["Rp", "Usp"],
];
const COLUMNS: [&str; 7] = [
    "2 3 4 5 6 7 8 9 10 A",
    "2 3 4 5 6 7 8 9 T 11",
    "1 2 3 4 5 6 7 8 9 10",
    "A 2 3 4 5 6 7 8 9 10 J Q K",
    "2 3 4 5 6 7 8 9 K T Q J A",
    "Two Three Four Five Six Seven Eight Nine Ten Ace",
    "A 10 9 8 7 6 5 4 3 2",
];
const TITLES: [&str; 5] = [
    "My chart",
    "Basic strategy, 6 decks, dealer hits soft 17, late surrender",
    "# Blackjack: 4-8 decks; double after split",
    "Late surrender",
    "Split up to 4 hands",
];
const PROSE: [&str; 5] = [
    "H = hit, S = stand, D = double, P = split",
    "Never take insurance.",
    "Always split aces and 8s, and never split 10s",
    "# hard 16,H,H,H,H,H,H,H,H,H,H",
    "A pair of 5s is a hard 10; the dealer stands on soft 17.",
];

#[derive(Clone, Copy, PartialEq)]
enum Layout {
    Grid,
    BlankRows,
    Headings,
    Corners,
    Parts,
    List,
}

pub struct Dialect {
    random: Pcg64,
    pub chart: Chart,
    layout: Layout,
    /// Where the kind has a column: before the hand, after it, or last.
    kind_at: Option<usize>,
    labels: [&'static str; 3],
    ace: &'static str,
    ten: &'static str,
    plays: [&'static str; 9],
    bare: Option<[&'static str; 2]>,
    yes_no: bool,
    columns: Vec<&'static str>,
    has_header: bool,
    /// The separate surrender table's marks for yes and no.
    marks: Option<[&'static str; 2]>,
    /// The hard rows that are written, with the labels of the ends if they stand for ranges.
    hard: std::ops::RangeInclusive<u8>,
    ranges: Option<[&'static str; 2]>,
    delimiter: &'static str,
}

impl Dialect {
    pub fn new(seed: u64) -> Self {
        use Layout::*;
        let mut random = Pcg64::seed_from_u64(seed);
        let r = &mut random;
        let layout = pick(r, &[Grid, BlankRows, Headings, Corners, Parts, List]);
        let has_header = layout == Corners || r.random_ratio(5, 6);
        let kind_at = (has_header && r.random_ratio(1, 5)).then(|| r.random_range(0..3));
        // Bare soft and pair rows need something to say what they are.
        let skip = usize::from(kind_at.is_none() && matches!(layout, Grid | BlankRows | List));
        let labels = [pick(r, &HARD), pick(r, &SOFT[skip..]), pick(r, &PAIR[skip..])];
        let (hard, ranges) = match r.random_range(0..4) {
            0 => (8..=17, None),
            1 => (8..=17, Some([pick(r, &["8 or less", "5-8"]), pick(r, &["17+", "17-21", "17–20"])])),
            2 => (1..=21, None),
            _ => (4..=21, None),
        };
        let delimiter = pick(r, &[",", ", ", ";", "\t", " ", "   ", " | ", "xlsx"]);
        let blank = if delimiter.trim_matches(' ').is_empty() { "-" } else { "" };
        let marks = layout != List && r.random_ratio(1, 4);
        let mut dialect = Self {
            chart: Chart::from_fn(|row, _| random_play(r, row)),
            ace: pick(r, if labels[2] == "@@" { &["A", "A", "11"] } else { &["A", "A", "1", "11"] }),
            ten: pick(r, &["10", "T"]),
            plays: PLAYS.map(|spellings| pick(r, spellings)),
            bare: r
                .random::<bool>()
                .then(|| [pick(r, &["D", "double"]), pick(r, &["R", "Sr", "SUR", "surrender"])]),
            yes_no: r.random_ratio(1, 3),
            columns: if has_header { pick(r, &COLUMNS) } else { COLUMNS[0] }.split(' ').collect(),
            marks: marks.then(|| pick(r, &[["SUR", blank], ["Y", "N"], ["R", "-"]])),
            random,
            layout,
            kind_at,
            labels,
            has_header,
            hard,
            ranges,
            delimiter,
        };
        dialect.make_writable();
        dialect
    }

    /// Gives the rows that go unwritten the plays that a reader must take them to have.
    fn make_writable(&mut self) {
        for (row, up) in Row::all().flat_map(|row| Card::ALL.map(|up| (row, up))) {
            let as_total = self.chart.play(row.as_total(), up);
            let play = match row {
                Row::Hard(..=8) | Row::Soft(12) if *self.hard.start() == 8 => Play::Hit,
                Row::Hard(17..) if self.ranges.is_some() => Play::Stand,
                Row::Hard(18..) if *self.hard.end() == 17 => Play::Stand,
                Row::Pair(_) if self.yes_no && !self.chart.play(row, up).splits() => as_total,
                _ => self.chart.play(row, up),
            };
            self.chart.set(row, up, play);
        }
    }

    /// The names and bytes of the chart's files.
    pub fn files(&mut self) -> Vec<(&'static str, Vec<u8>)> {
        let mut sections = self.sections();
        if self.layout != Layout::Parts {
            let mut lines: Lines = sections.into_iter().flat_map(|(_, lines)| lines).collect();
            if self.random.random() {
                lines.insert(0, vec![pick(&mut self.random, &TITLES).into()]);
                lines.push(vec![pick(&mut self.random, &PROSE).into()]);
            }
            sections = vec![("chart", lines)];
        }
        if self.delimiter == "xlsx" {
            return vec![("chart.xlsx", workbook(&sections))];
        }
        sections.into_iter().map(|(name, lines)| (name, self.save(&lines))).collect()
    }

    fn sections(&mut self) -> Vec<(&'static str, Lines)> {
        let soft = (if *self.hard.start() == 8 { 13 } else { 12 }..=21).map(Row::Soft).collect();
        let mut sections: Vec<(&str, Vec<Row>)> = vec![
            ("Hard", self.hard.clone().map(Row::Hard).collect()),
            ("Soft totals", soft),
            ("Pairs", Card::COLUMNS.map(Row::Pair).into()),
        ];
        sections.shuffle(&mut self.random);
        if matches!(self.layout, Layout::Grid | Layout::List) {
            sections = vec![("", sections.into_iter().flat_map(|(_, rows)| rows).collect())];
        }
        let (order, corner) =
            (self.random.random_range(0..3), pick(&mut self.random, &["", "hand", "P\\D", "#"]));
        let mut written = Vec::new();
        for (index, (name, mut rows)) in sections.into_iter().enumerate() {
            match order {
                0 => rows.reverse(),
                1 => rows.shuffle(&mut self.random),
                _ => {}
            }
            let mut lines = match self.layout {
                Layout::BlankRows if index > 0 => vec![vec![]],
                Layout::Headings => [vec![vec![name.into()]], self.header(corner)].concat(),
                Layout::Corners => self.header(name),
                _ => self.header(corner),
            };
            lines.extend(rows.into_iter().flat_map(|row| self.row(row)));
            written.push((name, lines));
        }
        written.extend(self.marks.map(|marks| ("Surrender", self.surrender_table(marks))));
        written
    }

    fn header(&self, corner: &str) -> Lines {
        let titles = match self.layout {
            Layout::List => self.line("player".into(), "kind", vec!["dealer".into(), "action".into()]),
            _ if self.kind_at.is_some() && matches!(corner, "" | "#") => self.header("hand").concat(),
            _ => self.line(corner.into(), "kind", self.columns.iter().map(|&title| title.into()).collect()),
        };
        if self.has_header { vec![titles] } else { Vec::new() }
    }

    fn line(&self, label: String, kind: &str, cells: Vec<String>) -> Vec<String> {
        let mut line = [vec![label], cells].concat();
        if let Some(at) = self.kind_at {
            line.insert([0, 1, line.len()][at], kind.into());
        }
        line
    }

    fn row(&self, row: Row) -> Lines {
        let (label, kind) = self.label(row);
        let cells = self.columns.iter().map(|title| self.cell(row, up_card(title)));
        if self.layout != Layout::List {
            return vec![self.line(label, kind, cells.collect())];
        }
        let item = |(up, play): (&&str, String)| self.line(label.clone(), kind, vec![(*up).into(), play]);
        self.columns.iter().zip(cells).map(item).collect()
    }

    fn label(&self, row: Row) -> (String, &'static str) {
        let card = |value: u8| if value == 10 { self.ten.into() } else { value.to_string() };
        let (kind, total, card) = match (row, self.ranges) {
            (Row::Hard(8), Some([low, _])) => (0, low.into(), String::new()),
            (Row::Hard(17), Some([_, high])) => (0, high.into(), String::new()),
            (Row::Hard(total), _) => (0, total.to_string(), String::new()),
            (Row::Soft(total), _) => (1, total.to_string(), card(total - 11)),
            (Row::Pair(Card::ACE), _) => (2, String::new(), self.ace.into()),
            (Row::Pair(pair), _) => (2, String::new(), card(pair.value())),
        };
        (self.labels[kind].replace('#', &total).replace('@', &card), ["hard", "soft", "pair"][kind])
    }

    fn cell(&self, row: Row, up: Card) -> String {
        let mut play = if matches!(row, Row::Hard(..4)) { Play::Hit } else { self.chart.play(row, up) };
        if let (Some(_), [Action::Surrender, fallback]) = (self.marks, play.actions()) {
            play = Play::ALL.into_iter().find(|plain| plain.actions() == [fallback; 2]).unwrap();
        }
        let (is_pair, total) = (row != row.as_total(), row.as_total());
        let stands = [matches!(total, Row::Soft(18..)), matches!(total, Row::Hard(17..) | Row::Soft(17..))];
        let text = match (play, self.bare) {
            (Play::Split, _) if self.yes_no => "Y",
            _ if self.yes_no && is_pair && !play.splits() => "N",
            (Play::DoubleOrHit, Some([double, _])) if !stands[0] => double,
            (Play::DoubleOrStand, Some([double, _])) if stands[0] => double,
            (Play::SurrenderOrHit, Some([_, surrender])) if !stands[1] => surrender,
            (Play::SurrenderOrStand, Some([_, surrender])) if stands[1] => surrender,
            _ => self.plays[play as usize],
        };
        [text.to_owned(), text.to_lowercase(), text.to_uppercase()][self.columns.len() % 3].clone()
    }

    fn surrender_table(&self, [yes, no]: [&str; 2]) -> Lines {
        let surrenders = |row: Row, up: Card| self.chart.play(row, up).actions()[0] == Action::Surrender;
        let rows =
            Row::all().filter(|&row| row == Row::Hard(16) || Card::ALL.iter().any(|&up| surrenders(row, up)));
        let line = |row: Row| {
            let label = if matches!(row, Row::Hard(_)) { self.label(row).0 } else { row.to_string() };
            let marks =
                self.columns.iter().map(|title| if surrenders(row, up_card(title)) { yes } else { no });
            self.line(label, self.label(row).1, marks.map(String::from).collect())
        };
        [vec![vec!["Surrender".into()]], self.header("hand"), rows.map(line).collect()].concat()
    }

    fn save(&mut self, lines: &Lines) -> Vec<u8> {
        let quotes = self.delimiter.len() == 1 && self.random.random_ratio(1, 3);
        let ending = pick(&mut self.random, &["\n", "\r\n", "\r", "\r\r\n"]);
        let line = |cells: &Vec<String>| {
            let quoted = cells.iter().map(|cell| if quotes { format!("\"{cell}\"") } else { cell.clone() });
            let text = quoted.collect::<Vec<_>>().join(self.delimiter);
            if self.delimiter == " | " && cells.len() > 1 {
                format!("| {text} |{ending}")
            } else {
                text + ending
            }
        };
        let text: String = lines.iter().map(line).collect();
        match self.random.random_range(0..6) {
            0 => format!("\u{feff}{text}").into_bytes(),
            1 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            _ => text.into_bytes(),
        }
    }
}

fn pick<T: Copy>(random: &mut Pcg64, choices: &[T]) -> T {
    choices[random.random_range(0..choices.len())]
}

fn random_play(random: &mut Pcg64, row: Row) -> Play {
    let plays: Vec<Play> =
        Play::ALL.into_iter().filter(|play| row != row.as_total() || !play.splits()).collect();
    pick(random, &plays)
}

fn up_card(title: &str) -> Card {
    let by_name = COLUMNS[5].split(' ').position(|name| name == title).map(|at| Card::COLUMNS[at]);
    by_name.or(Card::parse(title)).unwrap_or(Card::ACE)
}
