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

mod api;
#[cfg(feature = "bindings")]
#[doc(hidden)]
pub mod bindings;
mod cards;
mod cli;
mod error;
mod exact;
mod experiment;
mod game;
mod input;
mod report;
mod sim;
mod stats;
mod strategy;

pub use api::Experiment;
pub use cards::{Card, Shoe, combinatorics};
#[doc(hidden)]
pub use cli::main;
pub use error::{Error, ErrorKind, Result};
pub use experiment::simulation::{CellResult, Comparison, Results};
pub use game::{Action, Policy, Turn};
pub use sim::Kernel;
