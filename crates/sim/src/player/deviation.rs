//! Index plays: departures from a policy at some counts.

use std::fmt;

use cutcard_game::{Action, Card, Row, Turn};
use serde::{Serialize, Serializer};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Deviation {
    pub row: Row,
    pub up: Card,
    pub change: Change,
    /// Whether it applies at `index` and above, or else below it.
    pub at_or_above: bool,
    pub index: i8,
    /// What is played on the other side of the index, in place of the policy's own play.
    pub otherwise: Option<Change>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Change {
    To(Action),
    /// Play as if surrender were not offered.
    NoSurrender,
}

impl Deviation {
    /// It as deviations of one side each.
    pub fn sides(self) -> impl Iterator<Item = Self> {
        let first = Self { otherwise: None, ..self };
        let second = self.otherwise.map(|change| Self { change, at_or_above: !self.at_or_above, ..first });
        std::iter::once(first).chain(second)
    }

    /// Whether the turn's hand and up card are this deviation's, and the count meets its condition.
    #[inline]
    pub(super) fn is_due(&self, turn: &Turn<'_>, count: i8) -> bool {
        (count >= self.index) == self.at_or_above
            && self.up == turn.up()
            && (self.row == Row::of(turn) || self.row == Row::of(turn).as_total())
    }

    /// Of several that are due, the lowest is played: a surrender, then a pair's own, then a split or double.
    pub(super) fn rank(&self) -> impl Ord + use<> {
        let is = |action| self.change == Change::To(action);
        (!is(Action::Surrender), !matches!(self.row, Row::Pair(_)), !is(Action::Split), !is(Action::Double))
    }

    /// The hand as a deviation writes it: `16`, `A,7` or `T,T`.
    pub fn hand(&self) -> String {
        match self.row {
            Row::Hard(total) => total.to_string(),
            Row::Soft(12) => "soft 12".to_owned(),
            Row::Soft(total) => format!("A,{}", total - 11),
            Row::Pair(card) => format!("{card},{card}"),
        }
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if let Self::To(action) = self { action.name() } else { "no-surrender" })
    }
}

impl fmt::Display for Deviation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.at_or_above { ">=" } else { "<" };
        write!(f, "{} v {}: {} {sign} {}", self.hand(), self.up, self.change, self.index)?;
        self.otherwise.map_or(Ok(()), |change| write!(f, " else {change}"))
    }
}

impl Serialize for Deviation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
