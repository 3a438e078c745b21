//! A workbench for blackjack strategies: a seeded vector simulator, checked by exact solvers.
//!
//! An [`Experiment`] is a config to simulate. A [`Policy`] of your own can play in it:
//!
//! ```
//! use cutcard::{Action, Experiment, Turn};
//!
//! let timid = |turn: &Turn<'_>| if turn.total() < 12 { Action::Hit } else { Action::Stand };
//! let results = Experiment::new().rounds(100_000).strategy("basic").policy("timid", timid).run()?;
//!
//! let head_to_head = results.comparisons[0];
//! assert!(head_to_head.difference > head_to_head.margin);
//! # Ok::<(), cutcard::Error>(())
//! ```
//!
//! | to | use |
//! |---|---|
//! | choose the game | [`Rules`], with [`Experiment::rules`] |
//! | count and bet | [`Strategy`] |
//! | get exact values | [`Experiment::solve`], [`Experiment::review`] |
//! | test a policy on one hand | [`Situation`] |
//! | count other card games | [`Poker`], [`OpeningHands`] |

#![warn(missing_docs)]

mod api;
#[cfg(feature = "bindings")]
#[doc(hidden)]
pub mod bindings;
mod cli;
#[doc(hidden)]
pub mod job;
#[cfg(test)]
mod schemas;
mod serve;

pub use api::{Chance, Experiment, OpeningHands, Poker, PokerCount, Situation, Strategy};
#[doc(hidden)]
pub use cli::main;
pub use cutcard_blackjack::review::{Review, ReviewedDecision};
pub use cutcard_blackjack::simulation::{CellResult, Comparison, Results};
pub use cutcard_blackjack::solve::Solution;
pub use cutcard_game::{Action, Card, Chances, Policy, Shoe, Turn};
pub use cutcard_game::{Decks, Double, HoleCard, Payout, Penetration, Rules, Shuffle, Surrender};
pub use cutcard_input::{Error, ErrorKind, Result};
pub use cutcard_sim::Kernel;

#[cfg(doctest)]
#[doc = include_str!("../docs/rust.md")]
struct RustPage;

/// Exact counting, without overflow.
///
/// ```
/// use cutcard::combinatorics::{combinations, factorial, hypergeometric};
///
/// assert_eq!(combinations(52, 5).to_string(), "2598960");
/// assert_eq!(factorial(52).to_string().len(), 68);
/// // Two of the 4 aces and three of the 48 other cards, in a hand of five.
/// assert!((hypergeometric(&[(4, 2), (48, 3)]) - 103_776.0 / 2_598_960.0).abs() < 1e-16);
/// ```
pub mod combinatorics {
    pub use cutcard_stats::combinatorics::{BigUint, combinations, factorial, hypergeometric, permutations};
}
