//! What each kind of result says.

mod bench;
mod chart;
mod chart_grid;
mod hand;
mod optimize;
mod outlook;
mod replay;
mod review;
mod side_bet;
mod simulation;
mod solve;
mod study;
pub(crate) mod sweep;
mod verify;
