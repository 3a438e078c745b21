//! Fitting a bet ramp to a sample of flat bets, and saying what any ramp would have made on it.
//!
//! `study` and `optimize ramp` both work this way. A [`Sample`] gives the `levels` of the count, a `search` picks
//! the bets within some [`Terms`], and [`Priced`] holds what those bets make, with its errors.

mod levels;
mod priced;
mod sample;
mod search;
mod simpler;
mod terms;
mod verdict;

pub use priced::Step;
pub(crate) use priced::{Priced, as_ramp};
pub(crate) use sample::{Sample, flat_contest, shoes_for};
pub(crate) use terms::{MAX_MONEY, MAX_SPREAD, SPREAD};
pub use terms::{Options, Prospects, Terms};
pub(crate) use terms::{read_amount, read_risk};
pub use verdict::Verdict;
