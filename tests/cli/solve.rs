//! `cutcard solve`.
