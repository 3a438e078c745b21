//! What a report says, apart from how it looks. Every string is plain text, which each format escapes.

use super::Plot;
use cutcard_game::{Card, Chart, Row};

#[derive(Clone, Debug)]
pub struct Document {
    pub title: String,
    /// The answer, in a sentence or two.
    pub answer: String,
    pub blocks: Vec<Block>,
    /// Blocks that follow on the HTML page only, being too long for a terminal.
    pub appendix: Vec<Block>,
}

#[derive(Clone, Debug)]
pub enum Block {
    Heading(String),
    Paragraph(String),
    /// Small print: units, methods and limits.
    Note(String),
    Grid(Grid),
    Chart(ChartGrid),
    /// Drawn on the HTML page only.
    Plot(Plot),
    /// Text whose layout matters, such as a config or a command.
    Code(String),
}

/// A table for reading, with its numbers already formatted.
#[derive(Clone, Debug)]
pub struct Grid {
    pub headings: Vec<String>,
    /// How many columns at the left are labels. The rest are numbers, set flush right.
    pub labels: usize,
    pub rows: Vec<Vec<String>>,
}

#[derive(Clone, Debug)]
pub struct ChartGrid {
    pub chart: Box<Chart>,
    /// Cells to draw attention to, such as mistakes.
    pub marked: Vec<(Row, Card)>,
}

impl Document {
    pub fn new(title: impl Into<String>, answer: impl Into<String>) -> Self {
        Self { title: title.into(), answer: answer.into(), blocks: Vec::new(), appendix: Vec::new() }
    }

    pub fn push(&mut self, block: impl Into<Block>) {
        self.blocks.push(block.into());
    }

    pub fn heading(&mut self, text: impl Into<String>) {
        self.push(Block::Heading(text.into()));
    }

    pub fn paragraph(&mut self, text: impl Into<String>) {
        self.push(Block::Paragraph(text.into()));
    }

    pub fn note(&mut self, text: impl Into<String>) {
        self.push(Block::Note(text.into()));
    }
}

impl Grid {
    pub fn new(labels: usize, headings: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { headings: headings.into_iter().map(Into::into).collect(), labels, rows: Vec::new() }
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = impl Into<String>>) {
        self.rows.push(cells.into_iter().map(Into::into).collect());
    }
}

impl ChartGrid {
    pub fn new(chart: &Chart) -> Self {
        Self { chart: Box::new(chart.clone()), marked: Vec::new() }
    }

    /// The rows worth showing: a hand of 21 always stands.
    pub fn rows() -> impl Iterator<Item = Row> {
        Row::all().filter(|row| !matches!(row, Row::Hard(21) | Row::Soft(21)))
    }

    /// A cell's letters, with a star if it is marked.
    pub fn label(&self, row: Row, up: Card) -> String {
        let star = if self.marked.contains(&(row, up)) { "*" } else { "" };
        format!("{}{star}", self.chart.play(row, up).code())
    }

    /// What the letters in this chart mean.
    pub fn legend(&self) -> String {
        let used =
            |play| Self::rows().any(|row| Card::ALL.iter().any(|&up| self.chart.play(row, up) == play));
        let plays = cutcard_game::Play::ALL.into_iter().filter(|&play| used(play));
        plays.map(|play| format!("{}: {}.", play.code(), play.meaning())).collect::<Vec<_>>().join(" ")
    }
}

impl From<Grid> for Block {
    fn from(grid: Grid) -> Self {
        Self::Grid(grid)
    }
}

impl From<ChartGrid> for Block {
    fn from(chart: ChartGrid) -> Self {
        Self::Chart(chart)
    }
}

impl From<Plot> for Block {
    fn from(plot: Plot) -> Self {
        Self::Plot(plot)
    }
}
