//! The report of `chart`.
