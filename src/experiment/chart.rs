//! The `chart` command's work.
