//! Cutcard for Rust programs.

mod cards;
mod experiment;
mod situation;
mod strategy;

pub use cards::{Chance, OpeningHands, Poker, PokerCount};
pub use experiment::Experiment;
pub use situation::Situation;
pub use strategy::Strategy;
