//! Exact answers, by enumeration. Nothing here is random.

pub(crate) mod blackjack;
pub(crate) mod patterns;
pub(crate) mod poker;
