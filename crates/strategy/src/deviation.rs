//! Index plays: departures from a policy at some counts.

use std::fmt;

use serde::{Serialize, Serializer};

use super::MAX_COUNT;
use cutcard_game::{Action, Card, Row, Turn};
use cutcard_input::{Error, Node, Result, printable, suggest};

/// Far more than any system has, and few enough to try one by one.
const MAX_DEVIATIONS: usize = 2000;

/// Don Schlesinger's Hi-Lo plays for six decks, as commonly quoted. The eighteenth is insurance at 3.
/// Where basic strategy already stands or surrenders, the play is to stop doing so below the index.
const ILLUSTRIOUS_18: [&str; 17] = [
    "16 v T: stand >= 0",
    "15 v T: stand >= 4",
    "T,T v 5: split >= 5",
    "T,T v 6: split >= 4",
    "10 v T: double >= 4",
    "12 v 3: stand >= 2",
    "12 v 2: stand >= 3",
    "11 v A: double >= 1",
    "9 v 2: double >= 1",
    "10 v A: double >= 4",
    "9 v 7: double >= 3",
    "16 v 9: stand >= 5",
    "13 v 2: hit < -1",
    "12 v 4: hit < 0",
    "12 v 5: hit < -2",
    "12 v 6: hit < -1",
    "13 v 3: hit < -2",
];
const ILLUSTRIOUS_INSURANCE: i8 = 3;
const FAB_4: [&str; 4] = [
    "14 v T: surrender >= 3",
    "15 v T: no-surrender < 0",
    "15 v 9: surrender >= 2",
    "15 v A: surrender >= 1",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Deviation {
    pub row: Row,
    pub up: Card,
    pub change: Change,
    /// Whether it applies at `index` and above, or else below it.
    pub at_or_above: bool,
    pub index: i8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Change {
    To(Action),
    /// Play as if surrender were not offered.
    NoSurrender,
}

impl Deviation {
    /// Whether the turn's hand and up card are this deviation's, and the count meets its condition.
    #[inline]
    pub(crate) fn is_due(&self, turn: &Turn<'_>, count: i8) -> bool {
        (count >= self.index) == self.at_or_above
            && self.up == turn.up()
            && (self.row == Row::of(turn) || self.row == Row::of(turn).as_total())
    }

    /// Of several that are due, the lowest is played: a surrender, then a pair's own, then a split or double.
    pub(crate) fn rank(&self) -> impl Ord + use<> {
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

    fn parse(text: &str) -> Result<Self> {
        let text = text.to_lowercase().replace('≥', ">=").replace('≤', "<=").replace('−', "-");
        let (cell, play) =
            text.split_once(':').ok_or_else(|| malformed("it has no `:` before its action"))?;
        let (hand, up) = cell.split_once('v').ok_or_else(|| malformed("it has no `v` before the up card"))?;
        let up = up.trim_start_matches(['s', '.']).trim();
        let up = Card::parse(up).ok_or_else(|| malformed(format!("`{}` is no up card", printable(up))))?;
        let at = play.find(['<', '>']).ok_or_else(|| malformed("it has no condition, `>= N` or `< N`"))?;
        let (row, change) = (parse_hand(hand.trim())?, parse_change(play[..at].trim())?);
        if change == Change::To(Action::Split) && !matches!(row, Row::Pair(_)) {
            return Err(malformed("only a pair, such as `8,8`, can be split"));
        }
        let (at_or_above, inclusive) = (play[at..].starts_with('>'), play[at + 1..].starts_with('='));
        let number = play[at + 1 + usize::from(inclusive)..].trim();
        let index =
            number.parse::<i8>().ok().and_then(|index| index.checked_add((at_or_above != inclusive).into()));
        let index = index.filter(|index| (1 - MAX_COUNT..=MAX_COUNT).contains(index)).ok_or_else(|| {
            malformed(format!(
                "`{}` is no whole number between -{MAX_COUNT} and {MAX_COUNT}",
                printable(number)
            ))
        })?;
        Ok(Self { row, up, change, at_or_above, index })
    }
}

/// Reads a list of deviations and names of shipped sets, and the insurance index that a set brings.
pub(crate) fn read_all(list: &Node) -> Result<(Vec<Deviation>, Option<i8>)> {
    let (mut deviations, mut insurance) = (Vec::new(), None);
    for item in list.items() {
        let texts = match item.word().map(|word| word.replace('-', "")).as_deref() {
            Some("illustrious18" | "i18") => {
                insurance = Some(ILLUSTRIOUS_INSURANCE);
                &ILLUSTRIOUS_18[..]
            }
            Some("fab4") => &FAB_4,
            _ => &[item.text()?],
        };
        for text in texts {
            deviations.push(Deviation::parse(text).map_err(|error| item.locate(error))?);
        }
        if deviations.len() > MAX_DEVIATIONS {
            return Err(item.error("the list is past the limit of 2,000 deviations").remedy("remove some"));
        }
    }
    Ok((deviations, insurance))
}

/// Counts are rounded before they are compared, so a fraction here would quietly mean something else.
pub(crate) fn read_index(node: &Node) -> Result<i8> {
    node.integer(1 - MAX_COUNT..=MAX_COUNT)
}

fn parse_hand(text: &str) -> Result<Row> {
    let total = |text: &str| text.trim().parse::<u8>().ok();
    let row = match (text.strip_prefix("soft"), total(text.trim_start_matches("hard"))) {
        (Some(soft), _) => total(soft).filter(|total| (12..=20).contains(total)).map(Row::Soft),
        (None, Some(hard @ ..=21)) => (4..=20).contains(&hard).then_some(Row::Hard(hard)),
        _ => match Card::parse_all("", text).as_deref() {
            Ok(&[first, second]) if first == second => Some(Row::Pair(first)),
            Ok(&([Card::ACE, card] | [card, Card::ACE])) if card != Card::TEN => {
                Some(Row::Soft(11 + card.value()))
            }
            _ => None,
        },
    };
    row.ok_or_else(|| {
        malformed(format!("`{}` is no hand", printable(text)))
            .remedy("write a hard total from 4 to 20, a soft hand as `A,7`, or a pair as `8,8`")
    })
}

fn parse_change(text: &str) -> Result<Change> {
    let changes = Action::ALL.map(Change::To).into_iter().chain([Change::NoSurrender]);
    let names: Vec<String> = changes.clone().map(|change| change.to_string()).collect();
    changes
        .zip(&names)
        .find(|(_, name)| **name == text.replace([' ', '_'], "-"))
        .map(|(change, _)| change)
        .ok_or_else(|| malformed(format!("`{}` is no action", printable(text))).remedy(suggest(text, &names)))
}

fn malformed(cause: impl fmt::Display) -> Error {
    Error::input(format!("cannot read this deviation: {cause}"))
        .remedy("write it like \"16 v T: stand >= 0\", or name a set: \"illustrious-18\" or \"fab-4\"")
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if let Self::To(action) = self { action.name() } else { "no-surrender" })
    }
}

impl fmt::Display for Deviation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.at_or_above { ">=" } else { "<" };
        write!(f, "{} v {}: {} {sign} {}", self.hand(), self.up, self.change, self.index)
    }
}

impl Serialize for Deviation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn deviations_are_read_as_people_type_them() {
        for (typed, meant) in [
            ("16 VS 10 : Stand ≥ +0", "16 v T: stand >= 0"),
            ("hard 12v4: hit <= -1", "12 v 4: hit < 0"),
            ("10,10 vs. 5: split > 4", "T,T v 5: split >= 5"),
            ("soft 19 v 6: double >= 1", "A,8 v 6: double >= 1"),
            ("88 v A: no surrender < 2", "8,8 v A: no-surrender < 2"),
        ] {
            assert_eq!(Deviation::parse(typed).unwrap().to_string(), meant);
            assert_eq!(Deviation::parse(meant).unwrap().to_string(), meant);
        }
    }

    #[test]
    fn a_doubtful_deviation_is_refused() {
        for typed in [
            "16 v T: split >= 0",
            "9,7 v T: stand >= 0",
            "16 v T: stand",
            "16 v T: stand >= 0.5",
            "21 v 2: hit < 0",
        ] {
            assert!(Deviation::parse(typed).is_err(), "{typed}");
        }
    }

    proptest::proptest! {
        #[test]
        fn any_text_is_a_deviation_or_an_error(text in "[0-9atv,: <>=≥é-]{0,8}(v T:|:)?( stand| hit)?[<>=é]{0,2}.{0,4}") {
            if let Ok(deviation) = Deviation::parse(&text) {
                assert_eq!(Deviation::parse(&deviation.to_string()).unwrap(), deviation);
            }
        }
    }
}
