//! What a report says, apart from how it looks. Every string is plain text, which each format escapes.

use super::{LetterGrid, Plot};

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
    Letters(LetterGrid),
    /// Drawn on the HTML page only.
    Plot(Plot),
    /// Text whose layout matters, such as a config or a command.
    Code(String),
    /// Blocks that print together on a sheet of paper of their own, such as a card to carry.
    OnePage(Vec<Block>),
}

/// A table for reading, with its numbers already formatted.
#[derive(Clone, Debug)]
pub struct Grid {
    pub headings: Vec<String>,
    /// How many columns at the left are labels. The rest are numbers, set flush right.
    pub labels: usize,
    pub rows: Vec<Vec<String>>,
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

impl From<Grid> for Block {
    fn from(grid: Grid) -> Self {
        Self::Grid(grid)
    }
}

impl From<LetterGrid> for Block {
    fn from(grid: LetterGrid) -> Self {
        Self::Letters(grid)
    }
}

impl From<Plot> for Block {
    fn from(plot: Plot) -> Self {
        Self::Plot(plot)
    }
}
