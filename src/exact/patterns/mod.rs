//! Exact patterns.
