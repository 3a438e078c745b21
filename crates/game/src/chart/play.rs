//! What a cell of a chart can say.

use crate::{Action, Actions};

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

    /// The first of its actions that is legal; failing both, to stand.
    #[inline]
    pub fn first_legal(self, legal: Actions) -> Action {
        self.actions().into_iter().find(|&action| legal.contains(action)).unwrap_or(Action::Stand)
    }

    /// Whether this play makes sense only on a pair.
    pub fn splits(self) -> bool {
        self.actions().contains(&Action::Split)
    }
}
