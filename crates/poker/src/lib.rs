//! `poker`: exact counts of hands, video poker's return, and samples to set beside them.

mod answer;
pub mod exact;
mod page;
mod request;
mod result;
mod sample;
mod tables;
mod video;

pub use answer::{categories, run};
pub use request::{PokerConfig, Request};
pub use result::{CategoryCount, Poker};
