//! The `poker` command's work.
