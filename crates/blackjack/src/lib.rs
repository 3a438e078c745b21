//! Config in, result out: one module for each question that Cutcard answers.

pub mod bench;
pub mod chart;
mod charts;
mod config;
mod game;
pub mod hand;
mod misplaced;
pub mod optimize;
mod pages;
mod plan;
pub mod replay;
pub mod reproduce;
pub mod simulation;
pub mod solve;
pub mod verify;

pub use config::Config;
pub use game::Game;
pub use plan::{Cell, Plan};
