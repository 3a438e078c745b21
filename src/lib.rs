//! A workbench for blackjack strategies.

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

pub use cards::{Card, Shoe, combinatorics};
#[doc(hidden)]
pub use cli::main;
pub use error::{Error, ErrorKind, Result};
pub use game::{Action, Policy, Turn};
