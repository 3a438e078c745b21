//! Keeping a count in one game.

use cutcard_game::{Card, Shoe};
use serde::{Deserialize, Serialize};

/// Counts beyond this, either way, play and are reported as this.
pub const MAX_COUNT: i8 = 120;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rounding {
    Floor,
    Truncate,
    /// Halves go away from zero.
    Nearest,
}

/// How a player counts, for any shoe.
#[derive(Clone, Copy, Debug)]
pub struct Counting {
    /// For each value, ace first, in parts of a point.
    pub tags: [i32; 10],
    /// The running count after the shuffle, in the same parts.
    pub start: i32,
    /// The parts in a point.
    pub parts: i32,
    /// Whether the running count is divided by the decks left.
    pub balanced: bool,
    pub rounding: Rounding,
    /// The cards left are estimated to the nearest so many.
    pub estimate_cards: u8,
}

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
pub(crate) struct Conversion {
    pub times: u32,
    pub nudge_positive: u32,
    pub nudge_negative: u32,
    pub over: u32,
}

impl Counting {
    /// The count that also gains `points` for each unseen ace above the usual share. Each card seen lowers that
    /// share by a fixed part of an ace, so this is a count with other tags.
    #[must_use]
    pub fn with_ace_side_count(self, points: i32, shoe: &Shoe) -> Self {
        let cards_per_ace = i32::from(shoe.cards() / shoe.count(Card::ACE));
        let mut tags = self.tags.map(|tag| tag * cards_per_ace + points);
        tags[Card::ACE.index()] -= points * cards_per_ace;
        Self { tags, start: self.start * cards_per_ace, parts: self.parts * cards_per_ace, ..self }
    }
}

impl Counter {
    pub fn new(counting: Counting, shoe: &Shoe) -> Self {
        let Counting { tags, start, parts, balanced, rounding, estimate_cards } = counting;
        let divides_all = |step: &i32| tags.iter().chain([&start, &parts]).all(|value| value % step == 0);
        let step = (1..=parts).rfind(divides_all).unwrap_or(1);
        // Nothing ever leaves an infinite shoe.
        let tags = tags.map(|tag| if shoe.is_infinite() { 0 } else { tag / step });
        Self {
            tags,
            start: start / step,
            scale: (parts / step) as u32,
            end: start / step + sum_of_tags(&tags, shoe),
            balanced,
            rounding,
            estimate_cards: estimate_cards.into(),
        }
    }

    /// The true count, or an unbalanced system's running count, rounded.
    #[inline]
    pub fn count(&self, unseen: &Shoe) -> i8 {
        let running = self.end - sum_of_tags(&self.tags, unseen);
        let Conversion { times, nudge_positive, nudge_negative, over } =
            self.conversion(unseen.cards().into());
        let nudge = if running < 0 { nudge_negative } else { nudge_positive };
        let scaled = u64::from(running.unsigned_abs()) * u64::from(times) + u64::from(nudge);
        (scaled / u64::from(over)).min(MAX_COUNT as u64) as i8 * running.signum() as i8
    }

    #[inline]
    pub(crate) fn conversion(&self, unseen_cards: u32) -> Conversion {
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

/// The numbers of unseen cards that a count may be divided by. An infinite shoe is always full.
pub(crate) fn sizes(shoe: &Shoe) -> std::ops::RangeInclusive<u16> {
    (if shoe.is_infinite() { shoe.cards() } else { 0 })..=shoe.cards()
}

#[inline]
fn sum_of_tags(tags: &[i32; 10], shoe: &Shoe) -> i32 {
    tags.iter().zip(shoe.counts()).map(|(tag, cards)| tag * i32::from(cards)).sum()
}
