//! Exact answers by counting. Nothing here is random.
