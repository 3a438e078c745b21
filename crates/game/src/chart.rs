//! A strategy chart: one play for each hand and up card.

use std::fmt;

use super::{Action, Rules, Turn};
use crate::Card;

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

    /// Every row, in the order of a chart's own form.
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

/// A cell of a chart: an action, and what to do where the rules forbid it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Play {
    Hit,
    Stand,
    Split,
    DoubleOrHit,
    DoubleOrStand,
    /// Split where doubling after a split is allowed, else hit.
    SplitOrHit,
    SurrenderOrHit,
    SurrenderOrStand,
    SurrenderOrSplit,
}

impl Play {
    pub const ALL: [Self; 9] = [
        Self::Hit,
        Self::Stand,
        Self::Split,
        Self::DoubleOrHit,
        Self::DoubleOrStand,
        Self::SplitOrHit,
        Self::SurrenderOrHit,
        Self::SurrenderOrStand,
        Self::SurrenderOrSplit,
    ];

    pub fn code(self) -> &'static str {
        ["H", "S", "P", "Dh", "Ds", "Ph", "Rh", "Rs", "Rp"][self as usize]
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Hit => "hit",
            Self::Stand => "stand",
            Self::Split => "split",
            Self::DoubleOrHit => "double, else hit",
            Self::DoubleOrStand => "double, else stand",
            Self::SplitOrHit => "split with double after split, else hit",
            Self::SurrenderOrHit => "surrender, else hit",
            Self::SurrenderOrStand => "surrender, else stand",
            Self::SurrenderOrSplit => "surrender, else split",
        }
    }

    /// The first choice and the fallback.
    pub fn actions(self) -> [Action; 2] {
        use Action::*;
        match self {
            Self::Hit => [Hit, Hit],
            Self::Stand => [Stand, Stand],
            Self::Split => [Split, Split],
            Self::DoubleOrHit => [Double, Hit],
            Self::DoubleOrStand => [Double, Stand],
            Self::SplitOrHit => [Split, Hit],
            Self::SurrenderOrHit => [Surrender, Hit],
            Self::SurrenderOrStand => [Surrender, Stand],
            Self::SurrenderOrSplit => [Surrender, Split],
        }
    }

    /// Whether this play makes sense only on a pair.
    pub fn splits(self) -> bool {
        self.actions().contains(&Action::Split)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Chart([[Play; 10]; Row::COUNT]);

impl Chart {
    pub fn from_fn(mut play: impl FnMut(Row, Card) -> Play) -> Self {
        let mut chart = Self([[Play::Stand; 10]; Row::COUNT]);
        for row in Row::all() {
            chart.0[row.index()] = Card::ALL.map(|up| play(row, up));
        }
        chart
    }

    pub fn play(&self, row: Row, up: Card) -> Play {
        self.0[row.index()][up.index()]
    }

    pub fn set(&mut self, row: Row, up: Card, play: Play) {
        self.0[row.index()][up.index()] = play;
    }

    pub fn decide(&self, turn: &Turn<'_>, rules: &Rules) -> Action {
        let play = match self.play(Row::of(turn), turn.up()) {
            Play::SplitOrHit if !rules.doubles_after_split() => Play::Hit,
            play => play,
        };
        play.actions().into_iter().find(|&action| turn.can(action)).unwrap_or(Action::Stand)
    }

    /// The headings of the up-card columns, in the order of [`Card::COLUMNS`].
    pub const HEADINGS: [&str; 10] = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "A"];
}

/// The chart's own form, as CSV.
impl fmt::Display for Chart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "hand,{}", Self::HEADINGS.join(","))?;
        Row::all().try_for_each(|row| {
            writeln!(f, "{row},{}", Card::COLUMNS.map(|up| self.play(row, up).code()).join(","))
        })
    }
}
