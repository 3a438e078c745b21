//! Dealing shoes and playing them: in vector lanes where a table can hold the play, and else one by one.

mod bankroll;
mod block;
mod contest;
mod kernel;
mod live_shoe;
mod purse;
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
pub(crate) use live_shoe::seeded_shoe;
pub(crate) use purse::Edges;
pub(crate) use reference::{Seated, stopped};
pub(crate) use shift::Shift;
pub(crate) use trip::{TripTally, Trips};
