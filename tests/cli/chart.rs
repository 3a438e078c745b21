//! `cutcard chart`.
