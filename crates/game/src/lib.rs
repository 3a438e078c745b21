//! Blackjack itself: the rules, the decisions a player makes, and how a round is played.

mod card;
mod chart;
mod hand;
mod policy;
mod round;
mod rules;
mod rules_file;
mod seat;
mod shoe;
mod stack;
mod table;

pub use card::Card;
pub use chart::{Chart, Play, Row};
pub use hand::Hand;
pub use policy::{Action, Policy, Turn};
pub use policy::{Actions, Stage};
pub use round::{CardSource, Event, Halt, Players, play_round};
pub use rules::{Decks, Double, HoleCard, Payout, Rules, Shuffle, Surrender};
pub use seat::{MAX_SEATS, Outcome, Seat};
pub use shoe::Shoe;
pub use stack::Stack;
pub use table::Table;
