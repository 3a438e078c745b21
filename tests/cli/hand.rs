//! `cutcard hand`.
