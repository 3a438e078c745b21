//! The report of `patterns`.
