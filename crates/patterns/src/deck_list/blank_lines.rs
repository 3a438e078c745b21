//! What blank lines mean in a Magic list that has no heading for its sideboard.
//!
//! Exporters put one before the sideboard, and people also put them after a commander and between kinds
//! of card. The sizes of the blocks tell which is meant.

use std::ops::{Range, RangeInclusive};

use super::Entry;

/// The cards between two blank lines.
pub(super) struct Block {
    pub cards: usize,
    lines: usize,
    has_basic_land: bool,
}

impl Block {
    pub fn of<'a>(entries: impl Iterator<Item = &'a Entry> + Clone) -> Self {
        Self {
            cards: entries.clone().map(|entry| entry.copies).sum(),
            has_basic_land: entries.clone().any(Entry::is_basic_land),
            lines: entries.count(),
        }
    }
}

/// The blocks that make up the main deck, if their sizes say so.
pub(super) fn main_blocks(blocks: &[Block]) -> Option<Range<usize>> {
    let cards_before = |end: usize| blocks[..end].iter().map(|block| block.cards).sum::<usize>();
    let has_basics_before = |end: usize| blocks[..end].iter().any(|block| block.has_basic_land);
    // Nobody keeps all the basic lands in the sideboard.
    let end_at = |sizes: RangeInclusive<usize>| {
        let keeps_lands = |end| has_basics_before(end) || !has_basics_before(blocks.len());
        (1..=blocks.len()).find(|&end| sizes.contains(&cards_before(end)) && keeps_lands(end))
    };
    let (first, total) = (blocks.first()?, cards_before(blocks.len()));
    let could_be_commander = blocks.len() > 1 && first.cards <= 2 && first.cards == first.lines;
    let end = match (first.cards, total) {
        _ if could_be_commander => return end_at(100..=100).map(|end| 1..end),
        (60, 75) => 1,
        // A deck of 40 may have a sideboard of any size.
        (40..=43, _) if first.has_basic_land && !matches!(total, 60 | 75) => 1,
        _ => [98..=100, 60..=usize::MAX, 40..=usize::MAX].into_iter().find_map(end_at)?,
    };
    Some(0..end)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sizes_of_the_blocks_say_which_are_the_deck() {
        // `L` marks a block that holds a basic land.
        for (sizes, main) in [
            ("60L 15", Some(0..1)),
            ("61L 15", Some(0..1)),
            ("80L 15", Some(0..1)),
            ("60 15L", Some(0..1)),
            ("36 24L", Some(0..2)),
            ("45 15L", Some(0..2)),
            ("44 15L", Some(0..2)),
            ("20 16 24L 8 7", Some(0..3)),
            ("24L 36 15", Some(0..2)),
            ("23 17L", Some(0..2)),
            ("40L 45", Some(0..1)),
            ("40L 59", Some(0..1)),
            ("99L 1", Some(0..1)),
            ("63 36L 1", Some(0..2)),
            ("60 39L", Some(0..2)),
            ("1 99L", Some(1..2)),
            ("2 62 36L 10", Some(1..3)),
            ("1 59L", None),
            ("24L 3", None),
        ] {
            let block = |text: &str| {
                let cards = text.trim_end_matches('L').parse().unwrap();
                Block { cards, lines: cards, has_basic_land: text.ends_with('L') }
            };
            assert_eq!(main_blocks(&sizes.split(' ').map(block).collect::<Vec<_>>()), main, "{sizes}");
        }
    }
}
