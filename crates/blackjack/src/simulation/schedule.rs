//! Which shoes a game plays. Nothing here depends on threads, timing or where a run was interrupted.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Group;
use super::progress::GroupProgress;
use cutcard_game::Shuffle;
use cutcard_sim::{LANES, end_of_stretch};

/// About so many rounds measure the rounds in a shoe to within 0.2%.
const PILOT_ROUNDS: u64 = 1 << 17;
/// Fewer shoes than this say too little about their own error to stop on.
const FIRST_CHECK: u64 = 2048;

/// Part `index` of `of`, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Shard {
    pub index: u32,
    pub of: u32,
}

impl Shard {
    pub(crate) fn part(shard: Option<Self>, total: u64) -> Range<u64> {
        let Self { index, of } = shard.unwrap_or(Self { index: 1, of: 1 });
        let end = |index: u32| (u128::from(total) * u128::from(index) / u128::from(of)) as u64;
        end(index - 1)..end(index)
    }

    pub fn new(index: u32, of: u32) -> Result<Self, String> {
        match (1..=of).contains(&index) {
            true => Ok(Self { index, of }),
            false => Err("write I/N with I from 1 to N, such as 3/8".to_owned()),
        }
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (index, of) = text.split_once('/').unwrap_or_default();
        Self::new(index.trim().parse().unwrap_or(0), of.trim().parse().unwrap_or(0))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.of)
    }
}

impl Group {
    /// With a cut card, the first strategy's rounds in this many shoes say how many shoes the run needs.
    pub(super) fn pilot_shoes(&self) -> u64 {
        let bet = &self.contest.entrants[0].player.bet;
        let hands = u64::from(self.game.rules.other_players + bet.spots.most()) + 1;
        // Shoes differ far more in length for a player who leaves some early.
        let rounds = if bet.leave.is_some() { 32 * PILOT_ROUNDS } else { PILOT_ROUNDS };
        (rounds / (1 + self.cards_to_cut() * 10 / (27 * hands))).next_multiple_of(LANES as u64)
    }

    /// The shoes of the whole run, once they are known: the fewest that reach `rounds` if the pilot does,
    /// and else as many as its rate calls for.
    pub(super) fn total_shoes(&self, progress: &GroupProgress) -> Option<u64> {
        let (rounds, pilot) = (self.game.rounds, self.pilot_shoes());
        match (self.game.rules.shuffle, progress.shard_total, progress.pilot_rounds) {
            (Shuffle::EveryRound, ..) => Some(rounds),
            (_, Some(total), _) => Some(total),
            (_, _, Some(played)) => {
                let (more, played) = (u128::from(rounds.saturating_sub(played)), u128::from(played));
                Some(pilot + ((more * u128::from(pilot) + played / 2) / played) as u64)
            }
            _ => (progress.tallies[0].rounds() >= rounds).then_some(progress.next_shoe),
        }
    }

    /// The shoes that may be played before anything has to be decided.
    pub(super) fn next_shoes(&self, progress: &GroupProgress, shard: Option<Shard>) -> Range<u64> {
        let next = progress.next_shoe;
        let end = match self.total_shoes(progress) {
            Some(total) => Shard::part(shard, total).end,
            None => {
                // A round takes at least three cards, so this many more shoes cannot overshoot.
                let safe = (self.game.rounds - progress.tallies[0].rounds())
                    / (self.cards_to_cut().div_ceil(3) + u64::from(self.contest.entrants[0].player.bet.walk));
                (next + safe.max(1)).min(self.pilot_shoes())
            }
        };
        match self.game.precision {
            Some(precision) if is_check(next) && self.is_precise(progress, precision) => next..next,
            Some(_) => next..end.min(next_check(next)),
            None => next..end,
        }
    }

    fn cards_to_cut(&self) -> u64 {
        self.game.rules.cut() as u64 - u64::from(self.game.rules.burn)
    }
}

impl GroupProgress {
    /// Whether it has played on from a place at which a run may stop for its precision.
    pub(super) fn has_passed_a_check(&self) -> bool {
        self.next_shoe > FIRST_CHECK
    }
}

/// The first number of shoes past `shoes` at which the precision is checked.
fn next_check(shoes: u64) -> u64 {
    (end_of_stretch(shoes / LANES as u64) * LANES as u64).max(FIRST_CHECK)
}

fn is_check(shoes: u64) -> bool {
    shoes > 0 && next_check(shoes - 1) == shoes
}
