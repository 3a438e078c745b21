//! The report of `poker`.
