//! `cutcard optimize`.
