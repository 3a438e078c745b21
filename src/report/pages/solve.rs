//! The report of `solve`.
