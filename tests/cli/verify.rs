//! `cutcard verify`.
