//! Turning running counts into the counts that are played by, without dividing.

use crate::{Counter, MAX_COUNT, Player};

/// The count that decisions go by, and the one for bets if that is another.
pub(super) struct Counts {
    pub play: Count,
    pub bet: Option<Count>,
}

pub(super) struct Count {
    /// By the card's value.
    pub tags: [i32; 16],
    pub start: i32,
    /// By the number of cards seen.
    divisions: Vec<Division>,
}

/// A [`Counter`]'s conversion, with both sides doubled so that even a divisor of 1 has a reciprocal.
#[derive(Clone, Copy)]
struct Division {
    times: u32,
    /// For a running count that is not negative, and one that is.
    nudges: [u32; 2],
    /// 2^64 over the divisor, rounded up, which divides exactly any number that a count can make.
    reciprocal: u64,
}

impl Counts {
    pub fn of(player: &Player) -> Option<Self> {
        let cards = player.rules.full_shoe().cards();
        let count = |counter| Count::new(counter, cards);
        Some(Self { play: count(player.counter.as_ref()?), bet: player.bet_counter.as_ref().map(count) })
    }
}

impl Count {
    pub fn new(counter: &Counter, cards: u16) -> Self {
        let division = |unseen: u16| {
            let conversion = counter.conversion(unseen.into());
            Division {
                times: 2 * conversion.times,
                nudges: [2 * conversion.nudge_positive, 2 * conversion.nudge_negative],
                reciprocal: u64::MAX / (2 * u64::from(conversion.over)) + 1,
            }
        };
        let tags = std::array::from_fn(|value| counter.tags.get(value.wrapping_sub(1)).copied().unwrap_or(0));
        Self { tags, start: counter.start, divisions: (0..=cards).rev().map(division).collect() }
    }

    #[inline(always)]
    pub fn at(&self, running: i32, seen: usize) -> i8 {
        let Division { times, nudges, reciprocal } = &self.divisions[seen.min(self.divisions.len() - 1)];
        let scaled = u64::from(running.unsigned_abs()) * u64::from(*times)
            + u64::from(nudges[usize::from(running < 0)]);
        let size =
            (((u128::from(scaled) * u128::from(*reciprocal)) >> 64) as u64).min(MAX_COUNT as u64) as i8;
        std::hint::select_unpredictable(running < 0, -size, size)
    }
}
