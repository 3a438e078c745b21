//! The `verify` command's work.
