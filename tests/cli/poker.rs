//! `cutcard poker`.
