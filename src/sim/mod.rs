//! Dealing shoes and playing them.

mod bankroll;

pub(crate) use bankroll::Bankroll;
