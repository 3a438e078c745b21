//! The `optimize` command's work.
