//! What each kind of result says.

mod chart;
mod hand;
mod optimize;
mod patterns;
mod poker;
mod repeat;
mod solve;
mod verify;
