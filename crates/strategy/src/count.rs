//! The `[count]` table of a strategy.

use serde::{Serialize, Serializer};

use super::deviation;
use super::systems::{System, WHOLE_TAG, hundredths};
use cutcard_game::Shoe;
use cutcard_input::{Node, Result};
use cutcard_sim::{Counting, Deviation, Hundredths, Rounding};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Count {
    #[serde(flatten)]
    pub system: System,
    /// An unbalanced count's value after the shuffle.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<Hundredths>,
    pub rounding: Rounding,
    /// The cards left are estimated to the nearest so many.
    #[serde(rename = "deck_estimate", serialize_with = "write_estimate")]
    pub estimate_cards: u8,
    /// Insurance is taken at this count and above.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub insurance: Option<i8>,
    pub deviations: Vec<Deviation>,
    /// For bets only, the points that each unseen ace above the usual share adds to the running count.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ace_side_count: Option<Hundredths>,
}

impl Count {
    pub const KEYS: [&str; 8] =
        ["system", "tags", "start", "rounding", "deck_estimate", "insurance", "deviations", "ace_side_count"];

    pub fn read(table: &Node) -> Result<Self> {
        let fields = table.fields(&Self::KEYS)?;
        let system = match (fields.get("tags"), fields.get("system")) {
            (Some(tags), Some(_)) => {
                return Err(tags.key_error("`system` and `tags` both say how to count").remedy("keep one"));
            }
            (Some(tags), None) => System::tagged(tags)?,
            (None, _) => System::named(fields.require("system", "\"hi-lo\"")?)?,
        };
        if let Some(start) =
            fields.get("start").filter(|start| system.is_balanced() && start.as_number() != Some(0.0))
        {
            return Err(start
                .error("a balanced count plays by true count, and so starts at 0")
                .remedy("remove `start`"));
        }
        let (deviations, shipped_insurance) =
            fields.read("deviations", deviation::read_all)?.unwrap_or_default();
        Ok(Self {
            system,
            start: fields.read("start", |start| hundredths(start, -1000.0..=1000.0))?.map(Hundredths),
            rounding: fields.read("rounding", Node::read_as)?.unwrap_or(Rounding::Floor),
            estimate_cards: fields.read("deck_estimate", estimate_cards)?.unwrap_or(1),
            insurance: fields.read("insurance", deviation::read_index)?.or(shipped_insurance),
            deviations,
            ace_side_count: fields
                .read("ace_side_count", |points| hundredths(points, -100.0..=100.0))?
                .filter(|&points| points != 0)
                .map(Hundredths),
        })
    }

    /// How it is kept through this shoe.
    pub fn counting(&self, shoe: &Shoe) -> Counting {
        Counting {
            tags: self.system.tags(),
            start: self.start.map_or_else(|| self.system.usual_start(shoe), |start| start.0),
            parts: WHOLE_TAG,
            balanced: self.system.is_balanced(),
            rounding: self.rounding,
            estimate_cards: self.estimate_cards,
        }
    }
}

fn estimate_cards(node: &Node) -> Result<u8> {
    match node.as_number() {
        Some(decks @ (0.25 | 0.5 | 1.0)) => Ok((52.0 * decks) as u8),
        _ if node.word().as_deref() == Some("exact") => Ok(1),
        _ => Err(node.bad_number("\"exact\", 0.25, 0.5 or 1")),
    }
}

fn write_estimate<S: Serializer>(cards: &u8, serializer: S) -> Result<S::Ok, S::Error> {
    if *cards == 1 {
        serializer.serialize_str("exact")
    } else {
        serializer.serialize_f64(f64::from(*cards) / 52.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use cutcard_game::Card;
    use cutcard_game::Rules;
    use cutcard_input::Source;
    use cutcard_sim::Counter;

    fn count_after(settings: &str, decks: u8, seen: &str) -> i8 {
        let count = Count::read(&Node::from_toml(Source::typed("count", settings)).unwrap()).unwrap();
        let rules = Rules::with(&format!("decks = {decks}"));
        let unseen = rules.full_shoe().without_all(Card::parse_all(seen).unwrap()).unwrap();
        let (shoe, counting) = (rules.full_shoe(), count.counting(&rules.full_shoe()));
        let for_bets = count.ace_side_count.map(|points| counting.with_ace_side_count(points.0, &shoe));
        Counter::new(for_bets.unwrap_or(counting), &shoe).count(&unseen)
    }

    #[test]
    fn a_true_count_is_rounded_as_asked() {
        // Running counts of -3 and +3 with 101 cards left are true counts of 1.54 in size.
        for (rounding, below, above) in [("floor", -2, 1), ("truncate", -1, 1), ("nearest", -2, 2)] {
            let settings = format!("system = 'hi-lo'\nrounding = '{rounding}'");
            assert_eq!(count_after(&settings, 2, "T T A"), below, "{rounding}");
            assert_eq!(count_after(&settings, 2, "2 3 4"), above, "{rounding}");
        }
    }

    #[test]
    fn the_decks_left_are_estimated_as_asked() {
        let seen = "2222 3333 4444";
        assert_eq!(count_after("system = 'hi-lo'", 1, seen), 15);
        assert_eq!(count_after("system = 'hi-lo'\ndeck_estimate = 0.25", 1, seen), 16);
        assert_eq!(count_after("system = 'hi-lo'\ndeck_estimate = 1", 1, seen), 12);
    }

    #[test]
    fn an_ace_side_count_adds_points_for_the_aces_above_their_share() {
        // These count +4. Of the 26 cards left, 4 are aces where 2 would be their share, which adds 4.
        let seen = "8888 9999 22 33 77 44 55 66 T TTT TT";
        let (plain, with_aces) = ("system = 'hi-opt-ii'", "system = 'hi-opt-ii'\nace_side_count = 2");
        assert_eq!((count_after(plain, 1, seen), count_after(with_aces, 1, seen)), (8, 16));
    }

    #[test]
    fn an_unbalanced_count_runs_from_its_start() {
        assert_eq!(count_after("system = 'KO'", 6, "7 7 T"), -19);
        assert_eq!(count_after("system = 'Red 7'", 6, "7 7 7"), -11);
        assert_eq!(count_after("tags = { 5 = 1 }\nstart = 10", 6, "5 5 T"), 12);
    }
}
