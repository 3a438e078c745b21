//! What each kind of result says.

mod bench;
mod chart;
mod chart_grid;
mod hand;
mod optimize;
mod outlook;
mod replay;
mod side_bet;
mod simulation;
mod solve;
mod study;
mod sweep;
mod verify;
