//! The `cutcard` binary, run as users run it. One test program, so that it is linked once.

mod chart;
mod hand;
mod optimize;
mod patterns;
mod poker;
mod sandbox;
mod solve;
mod verify;
