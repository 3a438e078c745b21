//! Counting the deals that meet a condition.
//!
//! A deck is groups of cards, given as a slice of sizes, and each group fills one or more roles. A
//! hand's pattern is its count from each group. A [`Condition`] is compiled into a [`Matcher`] of hands.
//! A [`Diagram`] then counts the good deals of any deck with those groups. Where the player has choices,
//! a [`Tracker`] follows the condition card by card instead.

mod condition;
mod deal;
mod diagram;
mod later_draws;
mod layer;
mod list;
mod matcher;
mod mulligan;
mod odds;
mod role_search;
mod split;
mod step_limit;
mod tally;
#[cfg(test)]
mod tests;
mod tracker;

pub use condition::{Condition, Relation, Sum, Term, Time};
pub use deal::{Deal, Going};
pub use diagram::Diagram;
pub use later_draws::{LaterDraws, cost_after_mulligans, odds_after_mulligans};
pub use list::{PatternWalk, count_patterns, likeliest_patterns, rough_count};
pub use matcher::{GroupTraits, Matcher, Reading};
pub use mulligan::{Attempt, Keeping, MulliganRule, Mulligans, best_cards_to_hold, merged};
pub use odds::Odds;
pub use split::{Bounds, best_splits};
pub use step_limit::StepLimit;
pub use tracker::{Standing, Tracker};

use cutcard_stats::combinatorics::{BigUint, combinations};

fn choose(cards: usize, taken: usize) -> BigUint {
    combinations(cards as u64, taken as u64)
}

/// The most patterns that `taken` of a `hand` of cards can make, for pricing work.
pub fn rough_choices(sizes: &[usize], hand: usize, taken: usize) -> u64 {
    rough_count(sizes, taken).min(choose(hand, taken).try_into().unwrap_or(u64::MAX))
}
