//! Keeping a count in one game.

use super::systems::WHOLE_TAG;
use super::{Count, Rounding};
use cutcard_game::{Rules, Shoe};

/// Counts beyond this, either way, play and are reported as this.
pub const MAX_COUNT: i8 = 120;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Counter {
    /// Whole numbers, `scale` to a point of the count.
    pub tags: [i32; 10],
    /// The running count after the shuffle, in the tags' units.
    pub start: i32,
    scale: u32,
    /// The running count once every card is seen.
    end: i32,
    balanced: bool,
    rounding: Rounding,
    estimate_cards: u32,
}

/// How a running count becomes the count that is played by: its size is multiplied by `times`,
/// nudged according to its sign, and divided by `over`, dropping the remainder.
#[derive(Clone, Copy, Debug)]
pub struct Conversion {
    pub times: u32,
    pub nudge_positive: u32,
    pub nudge_negative: u32,
    pub over: u32,
}

impl Counter {
    pub fn new(count: &Count, rules: &Rules) -> Self {
        let shoe = rules.full_shoe();
        let (tags, start) = (count.system.tags(), count.start.unwrap_or(count.system.usual_start(&shoe)));
        let divides_all = |step: &i32| tags.iter().chain([&start, &WHOLE_TAG]).all(|value| value % step == 0);
        let step = (1..=WHOLE_TAG).rfind(divides_all).unwrap_or(1);
        // Nothing ever leaves an infinite shoe.
        let tags = tags.map(|tag| if shoe.is_infinite() { 0 } else { tag / step });
        Self {
            tags,
            start: start / step,
            scale: (WHOLE_TAG / step) as u32,
            end: start / step + sum_of_tags(&tags, &shoe),
            balanced: count.system.is_balanced(),
            rounding: count.rounding,
            estimate_cards: count.estimate_cards.into(),
        }
    }

    /// The true count, or an unbalanced system's running count, rounded.
    #[inline]
    pub fn count(&self, unseen: &Shoe) -> i8 {
        let running = self.end - sum_of_tags(&self.tags, unseen);
        let Conversion { times, nudge_positive, nudge_negative, over } =
            self.conversion(unseen.cards().into());
        let nudge = if running < 0 { nudge_negative } else { nudge_positive };
        let size = ((running.unsigned_abs() * times + nudge) / over).min(MAX_COUNT as u32);
        size as i8 * running.signum() as i8
    }

    #[inline]
    pub fn conversion(&self, unseen_cards: u32) -> Conversion {
        let estimate = match self.estimate_cards {
            1 => unseen_cards.max(1),
            step => ((unseen_cards + step / 2) / step).max(1) * step,
        };
        let (times, over) = if self.balanced { (52, self.scale * estimate) } else { (1, self.scale) };
        let (nudge_positive, nudge_negative) = match self.rounding {
            Rounding::Floor => (0, over - 1),
            Rounding::Truncate => (0, 0),
            Rounding::Nearest => (over / 2, over / 2),
        };
        Conversion { times, nudge_positive, nudge_negative, over }
    }
}

#[inline]
fn sum_of_tags(tags: &[i32; 10], shoe: &Shoe) -> i32 {
    tags.iter().zip(shoe.counts()).map(|(tag, cards)| tag * i32::from(cards)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use cutcard_game::Card;
    use cutcard_input::{Node, Source};

    fn count_after(settings: &str, decks: u8, seen: &str) -> i8 {
        let count = Count::read(&Node::from_toml(Source::typed("count", settings)).unwrap()).unwrap();
        let rules = Rules::with(&format!("decks = {decks}"));
        let unseen = rules.full_shoe().without_all(Card::parse_all("seen", seen).unwrap()).unwrap();
        Counter::new(&count, &rules).count(&unseen)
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
    fn an_unbalanced_count_runs_from_its_start() {
        assert_eq!(count_after("system = 'KO'", 6, "7 7 T"), -19);
        assert_eq!(count_after("system = 'Red 7'", 6, "7 7 7"), -11);
        assert_eq!(count_after("tags = { 5 = 1 }\nstart = 10", 6, "5 5 T"), 12);
    }
}
