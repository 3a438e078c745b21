//! Reading index plays, such as "16 v T: stand >= 0 else hit".

use std::fmt;

use cutcard_game::{Action, Card, Row};
use cutcard_input::{Error, Node, Result, printable, suggest};
use cutcard_sim::{Change, Deviation, MAX_COUNT};

use crate::index_sets;

/// Far more than any system has, and few enough to try one by one.
const MAX_DEVIATIONS: usize = 2000;

pub(crate) fn parse(text: &str) -> Result<Deviation> {
    let text = text.to_lowercase().replace('≥', ">=").replace('≤', "<=").replace('−', "-");
    let (cell, play) = text.split_once(':').ok_or_else(|| malformed("it has no `:` before its action"))?;
    let (hand, up) = cell.split_once('v').ok_or_else(|| malformed("it has no `v` before the up card"))?;
    let up = up.trim_start_matches(['s', '.']).trim();
    let up = Card::parse(up).ok_or_else(|| malformed(format!("`{}` is no up card", printable(up))))?;
    let (play, otherwise) = match play.split_once("else") {
        Some((play, otherwise)) => {
            (play.trim_end_matches([' ', ',', ';']), Some(parse_change(otherwise.trim())?))
        }
        None => (play, None),
    };
    let at = play.find(['<', '>']).ok_or_else(|| malformed("it has no condition, `>= N` or `< N`"))?;
    let (row, change) = (parse_hand(hand.trim())?, parse_change(play[..at].trim())?);
    if otherwise == Some(change) {
        return Err(malformed("it has the same action on both sides of its index"));
    }
    if [Some(change), otherwise].contains(&Some(Change::To(Action::Split))) && !matches!(row, Row::Pair(_)) {
        return Err(malformed("only a pair, such as `8,8`, can be split"));
    }
    let (at_or_above, inclusive) = (play[at..].starts_with('>'), play[at + 1..].starts_with('='));
    let number = play[at + 1 + usize::from(inclusive)..].trim();
    let index =
        number.parse::<i8>().ok().and_then(|index| index.checked_add((at_or_above != inclusive).into()));
    let index = index.filter(|index| (-MAX_COUNT..=MAX_COUNT).contains(index)).ok_or_else(|| {
        malformed(format!("`{}` is no whole number between -{MAX_COUNT} and {MAX_COUNT}", printable(number)))
    })?;
    Ok(Deviation { row, up, change, at_or_above, index, otherwise })
}

/// Reads a list of deviations and names of shipped sets, and the insurance index that a set brings.
pub(crate) fn read_all(list: &Node) -> Result<(Vec<Deviation>, Option<i8>)> {
    let (mut deviations, mut insurance) = (Vec::new(), None);
    for item in list.items() {
        match index_sets::named(&item.word().unwrap_or_default()) {
            Some((plays, index)) => {
                deviations.extend(plays);
                insurance = insurance.or(index);
            }
            None => deviations.push(parse(item.text()?).map_err(|error| item.locate(error))?),
        }
        if deviations.len() > MAX_DEVIATIONS {
            return Err(item.error("the list is past the limit of 2,000 deviations").remedy("remove some"));
        }
    }
    Ok((deviations, insurance))
}

/// Counts are rounded before they are compared, so a fraction here would quietly mean something else.
pub(crate) fn read_index(node: &Node) -> Result<i8> {
    node.integer(-MAX_COUNT..=MAX_COUNT)
}

fn parse_hand(text: &str) -> Result<Row> {
    let total = |text: &str| text.trim().parse::<u8>().ok();
    let row = match (text.strip_prefix("soft"), total(text.trim_start_matches("hard"))) {
        (Some(soft), _) => total(soft).filter(|total| (12..=20).contains(total)).map(Row::Soft),
        (None, Some(hard @ ..=21)) => (4..=20).contains(&hard).then_some(Row::Hard(hard)),
        _ => match Card::parse_all(text).as_deref() {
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
    Error::input(format!("cannot read this deviation: {cause}")).remedy(
        "write it like \"16 v T: stand >= 0 else hit\", or name a set: \"illustrious-18\" or \"fab-4\"",
    )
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
            ("16 v T: Stand >= 0, else Hit", "16 v T: stand >= 0 else hit"),
            ("12 v 4: stand >= -120", "12 v 4: stand >= -120"),
        ] {
            assert_eq!(parse(typed).unwrap().to_string(), meant);
            assert_eq!(parse(meant).unwrap().to_string(), meant);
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
            "16 v T: stand >= 0 else stand",
            "16 v T: stand >= 0 else split",
        ] {
            assert!(parse(typed).is_err(), "{typed}");
        }
    }

    /// Deviations as they might be typed, all of which can be read.
    const TYPED: &str = "(hard )?(4|9|12|20) ?v(s|s\\.)? ?[2-9TtA] ?: ?(stand|double|Surrender) ?(>=|>|<|<=|≥|≤) ?[-+]?[0-9]{1,2}(,? else hit)?";

    proptest::proptest! {
        #![proptest_config(crate::engine_tests::seeded_cases(256))]

        #[test]
        fn a_deviation_reads_back_as_it_prints(text in TYPED) {
            let deviation = parse(&text).unwrap();
            assert_eq!(parse(&deviation.to_string()).unwrap(), deviation);
        }

        #[test]
        fn a_slip_in_a_deviation_gives_another_or_an_error(text in TYPED, at in 0..30usize, slip in "[0-9av,:<=≥é -]{0,2}") {
            let at = text.floor_char_boundary(at);
            match parse(&format!("{}{slip}{}", &text[..at], &text[at..])) {
                Ok(deviation) => assert_eq!(parse(&deviation.to_string()).unwrap(), deviation),
                Err(error) => assert!(error.to_string().starts_with("cannot read this deviation")),
            }
        }
    }
}
