//! `cutcard patterns`.
