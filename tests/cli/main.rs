//! The `cutcard` binary, run as users run it. One test program, so that it is linked once.

mod any_bytes;
mod bad_input;
mod betting;
mod chart;
mod configs;
mod docs;
mod first_release;
mod folders;
mod guard;
mod hand;
mod history;
#[cfg(unix)]
mod long_runs;
mod optimize;
mod patterns;
mod poker;
mod replay;
mod reports;
mod review;
mod sandbox;
mod serve;
mod served;
mod shards;
mod side_bets;
mod solve;
mod stored_formats;
mod study;
mod variants;
mod verify;
mod warnings;
