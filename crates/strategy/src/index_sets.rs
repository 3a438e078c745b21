//! The shipped sets of index plays: Don Schlesinger's for Hi-Lo and six decks, as commonly quoted.
//!
//! Each decides both sides of its index, so that it means the same whatever chart it is laid over.

use cutcard_input::keyword;
use cutcard_sim::Deviation;

use crate::deviation;

/// After a set's name, this asks for the set as the first release shipped it, which old checkpoints go on with.
const ONE_SIDED: &str = "-one-sided";

#[derive(PartialEq)]
pub(crate) struct IndexSet {
    pub name: &'static str,
    /// Other names, without hyphens.
    pub aliases: &'static [&'static str],
    pub insurance: Option<i8>,
    /// Each play, and the one side of it that the first release shipped.
    plays: &'static [(&'static str, &'static str)],
}

pub(crate) static SETS: [IndexSet; 2] = [
    IndexSet {
        name: "illustrious-18",
        aliases: &["illustrious18", "i18"],
        insurance: Some(3),
        plays: &[
            ("16 v T: stand >= 0 else hit", "stand >= 0"),
            ("15 v T: stand >= 4 else hit", "stand >= 4"),
            ("T,T v 5: split >= 5 else stand", "split >= 5"),
            ("T,T v 6: split >= 4 else stand", "split >= 4"),
            ("10 v T: double >= 4 else hit", "double >= 4"),
            ("12 v 3: stand >= 2 else hit", "stand >= 2"),
            ("12 v 2: stand >= 3 else hit", "stand >= 3"),
            ("11 v A: double >= 1 else hit", "double >= 1"),
            ("9 v 2: double >= 1 else hit", "double >= 1"),
            ("10 v A: double >= 4 else hit", "double >= 4"),
            ("9 v 7: double >= 3 else hit", "double >= 3"),
            ("16 v 9: stand >= 5 else hit", "stand >= 5"),
            ("13 v 2: stand >= -1 else hit", "hit < -1"),
            ("12 v 4: stand >= 0 else hit", "hit < 0"),
            ("12 v 5: stand >= -2 else hit", "hit < -2"),
            ("12 v 6: stand >= -1 else hit", "hit < -1"),
            ("13 v 3: stand >= -2 else hit", "hit < -2"),
        ],
    },
    IndexSet {
        name: "fab-4",
        aliases: &["fab4"],
        insurance: None,
        plays: &[
            ("14 v T: surrender >= 3 else no-surrender", "surrender >= 3"),
            ("15 v T: surrender >= 0 else no-surrender", "no-surrender < 0"),
            ("15 v 9: surrender >= 2 else no-surrender", "surrender >= 2"),
            ("15 v A: surrender >= 1 else no-surrender", "surrender >= 1"),
        ],
    },
];

impl IndexSet {
    pub fn plays(&self) -> impl Iterator<Item = Deviation> {
        self.plays.iter().map(|(play, _)| read(play))
    }
}

fn read(play: &str) -> Deviation {
    deviation::parse(play).expect("a shipped play can be read")
}

/// The plays and the insurance index of the set that `word` names.
pub(crate) fn named(word: &str) -> Option<(Vec<Deviation>, Option<i8>)> {
    let one_sided = word.strip_suffix(ONE_SIDED);
    let set = find(one_sided.unwrap_or(word))?;
    let plays = match one_sided {
        Some(_) => set.plays.iter().map(|(play, _)| read(&released_deviation(play))).collect(),
        None => set.plays().collect(),
    };
    Some((plays, set.insurance))
}

fn find(word: &str) -> Option<&'static IndexSet> {
    let name = keyword(word).replace('-', "");
    SETS.iter().find(|set| set.aliases.contains(&name.as_str()))
}

pub(crate) fn shipped_set_of(play: Deviation) -> Option<&'static IndexSet> {
    let text = play.to_string();
    SETS.iter().find(|set| set.plays.iter().any(|(shipped, _)| *shipped == text))
}

/// An item of `deviations` as the first release meant it: a shipped play or set with one side, and any other as it is.
pub fn released_deviation(play: &str) -> String {
    if let Some(set) = find(play) {
        return format!("{}{ONE_SIDED}", set.name);
    }
    let shipped = SETS.iter().flat_map(|set| set.plays).find(|(shipped, _)| *shipped == play);
    match shipped.zip(play.split_once(':')) {
        Some(((_, one_side), (cell, _))) => format!("{cell}: {one_side}"),
        None => play.to_owned(),
    }
}
