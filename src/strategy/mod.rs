//! The built-in policies, chart files, counts and bets.
