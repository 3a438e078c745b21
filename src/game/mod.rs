//! Blackjack itself: the rules, the decisions a player makes, and how a round is played.

mod chart;
mod policy;
mod round;
mod rules;
mod rules_file;
mod seat;
mod stack;
mod table;

pub(crate) use chart::{Chart, Play, Row};
pub use policy::{Action, Policy, Turn};
pub(crate) use policy::{Actions, Stage};
pub(crate) use round::{CardSource, Event, Halt, Players, play_round};
pub(crate) use rules::{Decks, Double, HoleCard, Payout, Rules, Shuffle, Surrender};
pub(crate) use seat::{MAX_SEATS, Outcome, Seat};
pub(crate) use stack::Stack;
pub(crate) use table::Table;
