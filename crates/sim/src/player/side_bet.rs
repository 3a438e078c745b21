//! A side bet as a player stakes it.

use std::ops::RangeInclusive;
use std::sync::Arc;

use cutcard_game::{DealerPart, HoleCard, LineTable};

use super::{Counter, Player};

/// What a lost bet wins, in hundredths.
const LOSS: i32 = -100;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SideBet {
    pub table: Arc<LineTable>,
    /// What each line wins, in hundredths of the stake.
    pub pays: Vec<i32>,
    /// The most that a line wins which this shoe can deal.
    pub top_pay: i32,
    /// On each spot, in hundredths of a unit.
    pub stake: u32,
    /// The counts at which it is staked, in a round that has a main bet.
    pub counts: RangeInclusive<i8>,
    /// Its own count. Without one it goes by the main bet's.
    pub counter: Option<Counter>,
}

/// How one side bet did in one round, or would have done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SideRound {
    /// The count that it goes by.
    pub count: i8,
    /// The spots on which it was staked: all of the player's, or none.
    pub stakes: u8,
    /// The line that the first spot reached.
    pub line: u8,
    /// On those spots together, in hundredths of one stake.
    pub won: i32,
}

impl SideBet {
    /// The stake on each spot at this count.
    #[inline(always)]
    pub fn stake_at(&self, count: i8) -> u32 {
        let is_due = (*self.counts.start() <= count) & (count <= *self.counts.end());
        self.stake * u32::from(is_due)
    }

    pub fn follows_count(&self) -> bool {
        self.counts != (i8::MIN..=i8::MAX)
    }

    /// What each line wins and last what a loss does, in hundredths of the stake.
    pub fn results(&self) -> impl Iterator<Item = i32> + Clone {
        self.pays.iter().copied().chain([LOSS])
    }
}

impl SideRound {
    /// `lines` are those that the player's spots reached, and `results` are the bet's.
    #[inline(always)]
    pub(crate) fn new(count: i8, is_staked: bool, lines: &[u8], results: &[i32]) -> Self {
        let won: i32 = lines.iter().map(|&line| results[usize::from(line)]).sum();
        let stakes = lines.len() as u8 * u8::from(is_staked);
        Self { count, stakes, line: lines[0], won: won * i32::from(is_staked) }
    }

    /// What it won, in ten-thousandths of a unit.
    #[inline(always)]
    pub fn net(self, bet: &SideBet) -> i64 {
        i64::from(self.won) * i64::from(bet.stake)
    }
}

impl Player {
    /// At a table that offers a bet on the dealer's hand, the dealer draws out in every round, staked or not.
    /// A hole card already settles a bet on a natural.
    #[must_use]
    pub fn with_side_bets(mut self, side_bets: Vec<SideBet>) -> Self {
        let known =
            if self.rules.hole_card == HoleCard::Peek { DealerPart::TwoCards } else { DealerPart::Nothing };
        self.rules.dealer_always_finishes |= side_bets.iter().any(|bet| bet.table.dealer_part > known);
        Self { side_bets, ..self }
    }

    /// Whether a side bet tells cards of one value apart.
    pub fn bets_on_faces(&self) -> bool {
        self.side_bets.iter().any(|bet| bet.table.reads_faces)
    }
}
