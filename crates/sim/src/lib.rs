//! Dealing shoes and playing them.
//!
//! A [`Block`] deals 64 shoes from a seed. Three engines play them, to the same result: `reference` steps the
//! game's own round, `tables` walks tables compiled from it, and `kernel` plays the classic game in vector lanes.
//! A [`Contest`] gives each player the fastest that can play it, and shares the shoes among threads.

mod bankroll;
mod block;
mod by_depth;
mod contest;
mod entrant;
mod faces;
mod kernel;
mod luck_tally;
mod played;
mod player;
mod purse;
mod reference;
mod side_tally;
mod spread;
mod tables;
mod tally;
mod time_slice;
mod totals;
mod trip;

pub use bankroll::Bankroll;
pub use block::{Block, DEAL, LANES};
pub use by_depth::{CountTally, DEPTH_BATCHES, PackedTally, RoundSums};
pub use contest::{Contest, ShoeTally};
pub use entrant::Entrant;
pub use kernel::Kernel;
pub use luck_tally::{CountSums, LuckTally};
pub use played::{Halt, PlayedRound, PlayedShoe};
pub use player::{
    Basic, Bet, ByCount, Change, Counter, Counting, Deviation, Hundredths, MAX_COUNT, PlayKey, Player,
    PlayerKey, Progression, Ramp, Rounding, SideBet, SideRound, Spots, UNIT, Wager,
};
pub use purse::Edges;
pub use reference::{CardSource, Dealt, Question, SeededShoe, Session, StackedShoe, play_shoe};
pub use side_tally::{SideBetTally, SideTally};
pub use spread::Spread;
pub use tally::{BATCHES, Sums, Tally, end_of_stretch, stretch_of};
pub use time_slice::TimeSlice;
pub use trip::{TripTally, Trips};
