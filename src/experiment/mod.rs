//! Config in, result out: one module for each question that Cutcard answers.

/// The version of every JSON document.
pub(crate) const FORMAT: u32 = 1;

pub(crate) mod bench;
pub(crate) mod chart;
mod charts;
mod config;
mod game;
pub(crate) mod hand;
mod misplaced;
pub(crate) mod optimize;
pub(crate) mod patterns;
mod plan;
pub(crate) mod poker;
pub(crate) mod replay;
pub(crate) mod reproduce;
pub(crate) mod sampling;
pub(crate) mod simulation;
pub(crate) mod solve;
pub(crate) mod verify;

pub(crate) use config::Config;
pub(crate) use game::Game;
pub(crate) use plan::{Cell, Plan};
