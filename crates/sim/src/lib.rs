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
mod spread;
mod tally;
#[cfg(test)]
mod tests;
mod trip;

pub use bankroll::Bankroll;
pub use block::{Block, DEAL, LANES};
pub use contest::{Contest, Entrant};
pub use kernel::Kernel;
pub use live_shoe::seeded_shoe;
pub use purse::Edges;
pub use reference::{Seated, stopped};
pub use shift::Shift;
pub use spread::Spread;
pub use tally::{BATCHES, Sums, Tally, end_of_stretch, stretch_of};
pub use trip::{TripTally, Trips};
