//! The `solve` command's work.
