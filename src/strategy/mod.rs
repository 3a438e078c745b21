//! Strategies as users write them: policies, chart files, counts and bets.

pub(crate) mod chart_file;
