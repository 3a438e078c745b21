//! A grid of coloured tiles, each with a few letters that a key explains.

#[derive(Clone, Debug, Default)]
pub struct LetterGrid {
    /// What the rows are, to head their names.
    pub row_title: String,
    pub columns: Vec<String>,
    /// A sentence that says what the columns are.
    pub caption: String,
    pub groups: Vec<TileGroup>,
    pub key: Vec<KeyEntry>,
}

/// Rows that a page sets as a table of their own, beside the other groups.
#[derive(Clone, Debug)]
pub struct TileGroup {
    pub title: String,
    pub rows: Vec<TileRow>,
}

#[derive(Clone, Debug)]
pub struct TileRow {
    /// For formats that run all the groups together.
    pub name: String,
    /// For use under the group's title.
    pub short_name: String,
    pub tiles: Vec<Tile>,
}

#[derive(Clone, Debug, Default)]
pub struct Tile {
    pub letters: String,
    pub colour: Colour,
    /// A few characters in small type under the letters, or none.
    pub small_line: String,
    /// Whether to draw attention to it, with a star and an outline.
    pub marked: bool,
}

/// What some letters mean.
#[derive(Clone, Debug)]
pub struct KeyEntry {
    pub letters: String,
    pub colour: Colour,
    pub meaning: String,
}

/// Backgrounds that colour-blind readers can tell apart. Each format picks the shade.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Colour {
    #[default]
    Grey,
    Yellow,
    Blue,
    Green,
    Pink,
}

impl LetterGrid {
    pub(crate) fn rows(&self) -> impl Iterator<Item = &TileRow> {
        self.groups.iter().flat_map(|group| &group.rows)
    }

    pub(crate) fn key_in_words(&self) -> String {
        let entries = self.key.iter().map(|entry| format!("{}: {}.", entry.letters, entry.meaning));
        entries.collect::<Vec<_>>().join(" ")
    }
}

impl Tile {
    /// The letters, with a star if the tile is marked.
    pub(crate) fn starred(&self) -> String {
        format!("{}{}", self.letters, if self.marked { "*" } else { "" })
    }

    /// All that the tile says, for formats that give it one line.
    pub(crate) fn on_one_line(&self) -> String {
        format!("{} {}", self.starred(), self.small_line).trim_end().to_owned()
    }
}
