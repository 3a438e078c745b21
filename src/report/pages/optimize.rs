//! The report of `optimize`.
