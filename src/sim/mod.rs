//! Dealing shoes and playing them: in vector lanes where a table can hold the play, and else one by one.

mod bankroll;
mod block;
mod contest;
mod deck;
mod kernel;
mod live_shoe;
mod reference;
mod sheet;
mod shift;
#[cfg(test)]
mod tests;
mod trip;

pub(crate) use bankroll::Bankroll;
pub(crate) use block::{Block, DEAL, LANES};
pub(crate) use contest::{Contest, Entrant};
pub use kernel::Kernel;
pub(crate) use reference::{Seated, seeded_shoe, stopped};
pub(crate) use shift::Shift;
pub(crate) use trip::{Edges, TripTally, Trips};
