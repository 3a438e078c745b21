//! The simulator: blocks of shoes, the kernels that play them, and their scheduling.
