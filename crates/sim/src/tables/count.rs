//! Turning running counts into the counts that are played by, without dividing.

use std::ops::{AddAssign, SubAssign};

use cutcard_game::Shoe;

use crate::player::sizes;
use crate::{Counter, MAX_COUNT, Player};

/// Adding this to a small number rounds it to a whole one, which the lowest bits then hold.
const ROUNDER: f64 = (3_u64 << 51) as f64;

/// The running counts for decisions and for bets, or a card's tags in them, in one word that one addition serves.
#[derive(Clone, Copy, Default)]
pub(super) struct Running(i64);

/// The count that decisions go by, and the one for bets.
pub(super) struct Counts {
    pub play: Count,
    pub bet: Count,
}

pub(super) struct Count {
    /// By the card's value.
    pub tags: [i32; 16],
    pub start: i32,
    /// By the number of cards seen.
    divisions: Vec<Division>,
}

/// A [`Counter`]'s conversion, as the whole number nearest to `running * factor + offset`. The offset keeps that
/// sum half a step of the division away from any tie, which is far more than its rounding error.
#[derive(Clone, Copy)]
struct Division {
    factor: f64,
    /// For a running count that is not negative, and one that is.
    offsets: [f64; 2],
}

impl Running {
    fn new(play: i32, bet: i32) -> Self {
        Self(i64::from(play) + (i64::from(bet) << 32))
    }

    #[inline(always)]
    pub fn for_play(self) -> i32 {
        self.0 as i32
    }

    #[inline(always)]
    pub fn for_bets(self) -> i32 {
        ((self.0 - i64::from(self.for_play())) >> 32) as i32
    }
}

impl AddAssign for Running {
    #[inline(always)]
    fn add_assign(&mut self, tags: Self) {
        self.0 += tags.0;
    }
}

impl SubAssign for Running {
    #[inline(always)]
    fn sub_assign(&mut self, tags: Self) {
        self.0 -= tags.0;
    }
}

impl Counts {
    pub fn of(player: &Player) -> Option<Self> {
        let (counter, shoe) = (player.counter.as_ref()?, player.rules.full_shoe());
        let bet = Count::new(player.bet_counter.as_ref().unwrap_or(counter), &shoe);
        Some(Self { play: Count::new(counter, &shoe), bet })
    }

    /// By the card's value.
    pub fn tags(&self) -> [Running; 16] {
        std::array::from_fn(|value| Running::new(self.play.tags[value], self.bet.tags[value]))
    }

    pub fn start(&self) -> Running {
        Running::new(self.play.start, self.bet.start)
    }
}

impl Count {
    pub fn new(counter: &Counter, shoe: &Shoe) -> Self {
        let division = |unseen: u16| {
            let conversion = counter.conversion(unseen.into());
            let offset = |nudge: u32| (f64::from(nudge) + 0.5) / f64::from(conversion.over) - 0.5;
            Division {
                factor: f64::from(conversion.times) / f64::from(conversion.over),
                offsets: [offset(conversion.nudge_positive), -offset(conversion.nudge_negative)],
            }
        };
        let tags = std::array::from_fn(|value| counter.tags.get(value.wrapping_sub(1)).copied().unwrap_or(0));
        Self { tags, start: counter.start, divisions: sizes(shoe).rev().map(division).collect() }
    }

    #[inline(always)]
    pub fn at(&self, running: i32, seen: usize) -> i8 {
        let Some(Division { factor, offsets }) = self.divisions.get(seen).or(self.divisions.last()) else {
            return 0;
        };
        let count = f64::from(running) * factor + offsets[usize::from(running < 0)];
        (count.clamp(-f64::from(MAX_COUNT), MAX_COUNT.into()) + ROUNDER).to_bits() as i8
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Counting, Rounding};

    #[test]
    fn the_count_is_that_of_whole_number_division() {
        let shoe = Shoe::of_decks(2);
        for rounding in [Rounding::Floor, Rounding::Truncate, Rounding::Nearest] {
            for (parts, balanced, estimate_cards) in
                [(1, true, 1), (2, true, 26), (130, true, 13), (3, false, 1)]
            {
                let counter = Counter::new(
                    Counting { tags: [1; 10], start: 0, parts, balanced, rounding, estimate_cards },
                    &shoe,
                );
                let count = Count::new(&counter, &shoe);
                for (seen, running) in
                    (0..=104).flat_map(|seen| (-300..=300).map(move |running| (seen, running)))
                {
                    let by = counter.conversion(104 - seen);
                    let nudge = if running < 0 { by.nudge_negative } else { by.nudge_positive };
                    let size =
                        ((i32::unsigned_abs(running) * by.times + nudge) / by.over).min(MAX_COUNT as u32);
                    assert_eq!(count.at(running, seen as usize), size as i8 * running.signum() as i8);
                }
            }
        }
    }
}
