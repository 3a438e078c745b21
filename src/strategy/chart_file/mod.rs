//! Reading strategy charts as people write them.
