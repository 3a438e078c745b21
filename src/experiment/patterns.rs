//! The `patterns` command's work.
