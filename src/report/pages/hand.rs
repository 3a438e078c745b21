//! The report of `hand`.
