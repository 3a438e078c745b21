//! Config in, result out: one module for each question that Cutcard answers.

pub mod bench;
mod cards;
pub mod chart;
mod config;
pub mod environment;
pub mod hand;
pub mod history;
mod kernel;
pub mod optimize;
mod pages;
mod ramps;
mod regression;
pub mod replay;
pub mod reproduce;
pub mod review;
pub mod side_bet;
pub mod simulation;
pub mod solve;
pub mod stored;
pub mod study;
pub mod verify;

pub use config::{Config, GameSetup, Plan, PlanCell};
pub use kernel::resolve_kernel;
