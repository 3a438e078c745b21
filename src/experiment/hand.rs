//! The `hand` command's work.
