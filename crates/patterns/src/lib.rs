//! The chances of a trading-card deck's opening hands.
//!
//! A patterns file and its `deck_list` are read into a `request`. Its `answer` is counted by `exact`,
//! or solved by `effects`, and checked by a `sample`. The `result` is shown as a `page`.

mod answer;
mod condition;
mod deck_list;
mod effects;
mod exact;
mod game;
mod names;
mod page;
mod request;
mod result;
mod sample;

pub use answer::{resolve, run};
pub use request::open;
pub use result::{Patterns, PatternsConfig};
pub use sample::sample_patterns;

/// Property tests meet the same cases on every run.
#[cfg(test)]
fn seeded_cases(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, ..Default::default() }
}
