//! The `cutcard` binary, run as users run it. One test program, so that it is linked once.

mod sandbox;
