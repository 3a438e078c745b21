//! The hands that a row of a chart stands for.

use std::fmt;

use crate::{Card, Money, PlayerHand, Turn};

/// A row of a chart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Row {
    /// 4 to 21.
    Hard(u8),
    /// 12 to 21.
    Soft(u8),
    Pair(Card),
}

impl Row {
    pub const COUNT: usize = 38;

    /// Every row, in the order of a chart's standard form.
    pub fn all() -> impl Iterator<Item = Self> {
        (4..=21).map(Self::Hard).chain((12..=21).map(Self::Soft)).chain(Card::ALL.map(Self::Pair))
    }

    /// A pair that cannot be split plays as its total.
    #[inline]
    pub fn of(turn: &Turn<'_>) -> Self {
        turn.pair().map_or(Self::of_total(turn.total(), turn.is_soft()), Self::Pair)
    }

    pub fn of_total(total: u8, soft: bool) -> Self {
        if soft { Self::Soft(total) } else { Self::Hard(total) }
    }

    /// The row of a pair's total; any other row itself.
    pub fn as_total(self) -> Self {
        match self {
            Self::Pair(Card::ACE) => Self::Soft(12),
            Self::Pair(card) => Self::Hard(2 * card.value()),
            total => total,
        }
    }

    /// Its place in [`Row::all`].
    pub fn index(self) -> usize {
        match self {
            Self::Hard(total) => usize::from(total) - 4,
            Self::Soft(total) => usize::from(total) + 6,
            Self::Pair(card) => card.index() + 28,
        }
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self {
            Self::Hard(total) => format!("hard {total}"),
            Self::Soft(total) => format!("soft {total}"),
            Self::Pair(Card::ACE) => "pair A".to_owned(),
            Self::Pair(card) => format!("pair {}", card.value()),
        })
    }
}

/// The tables of a chart. A classic game needs only the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Section {
    Main,
    /// Hands that carry a free bet.
    Free,
    /// Hands that were doubled with the player's money, and may be given up.
    Rescue,
    /// The same, where the bet under the double is free.
    FreeRescue,
}

impl Section {
    pub const ALL: [Self; 4] = [Self::Main, Self::Free, Self::Rescue, Self::FreeRescue];

    #[inline]
    pub fn of(hand: &PlayerHand) -> Self {
        Self::ALL[usize::from(hand.bet == Money::Free) + 2 * usize::from(hand.double.is_some())]
    }

    pub fn is_rescue(self) -> bool {
        matches!(self, Self::Rescue | Self::FreeRescue)
    }
}

/// A row in one of a chart's tables, for hands of at least so many cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Line {
    pub section: Section,
    /// A doubled hand draws no more, so it goes by its total alone, as a hard one.
    pub row: Row,
    pub cards: u8,
}

impl Line {
    /// The totals of a rescue table. A lower one is no better and no worse a hand than 12, and goes by that row.
    pub const RESCUE_TOTALS: std::ops::RangeInclusive<u8> = 12..=20;

    /// The line for hands of any number of cards.
    pub fn new(section: Section, row: Row) -> Self {
        Self { section, row, cards: 2 }
    }

    /// Every line that a chart can be asked for, plain ones first.
    pub fn all() -> impl Iterator<Item = Self> {
        let of = |section, cards| Row::all().map(move |row| Self { section, row, cards });
        let is_line =
            |line: &Self| !line.section.is_rescue() || (line.cards == 2 && matches!(line.row, Row::Hard(_)));
        (2..=21)
            .flat_map(move |cards| Section::ALL.into_iter().flat_map(move |section| of(section, cards)))
            .filter(is_line)
    }

    /// The line that would fit `hand` most closely. `splits` is whether it may be split.
    #[inline]
    pub fn of(hand: &PlayerHand, splits: bool) -> Self {
        let (section, cards) = (Section::of(hand), hand.cards);
        if section.is_rescue() {
            return Self::new(section, Row::Hard(cards.total().max(*Self::RESCUE_TOTALS.start())));
        }
        let row =
            cards.pair().filter(|_| splits).map_or(Row::of_total(cards.total(), cards.is_soft()), Row::Pair);
        Self { section, row, cards: cards.len() as u8 }
    }

    /// Whether it is one of the rows that every chart has.
    pub fn is_plain(self) -> bool {
        self == Self::new(Section::Main, self.row)
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let free = if matches!(self.section, Section::Free | Section::FreeRescue) { "free " } else { "" };
        f.pad(&match (self.row, self.cards) {
            (Row::Hard(total), _) if self.section.is_rescue() => format!("{free}doubled {total}"),
            (row, 2) => format!("{free}{row}"),
            (row, cards) => format!("{free}{row} ({cards}+ cards)"),
        })
    }
}
