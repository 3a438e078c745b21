//! Exact poker.
