//! Exact blackjack.
