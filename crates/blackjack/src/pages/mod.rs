//! What each kind of result says.

mod bench;
mod chart;
mod hand;
mod optimize;
mod replay;
mod simulation;
mod solve;
mod verify;
