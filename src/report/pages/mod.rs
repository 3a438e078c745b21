//! What each kind of result says.

mod bench;
mod chart;
mod hand;
mod optimize;
mod patterns;
mod poker;
mod repeat;
mod replay;
mod simulation;
mod solve;
mod sweep;
mod verify;
