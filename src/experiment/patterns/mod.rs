//! The chances of a trading-card deck's opening hands.

mod sample;

pub(crate) use sample::sample_patterns;
