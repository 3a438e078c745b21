//! Blackjack itself: the cards, the rules, a player's decisions, and how a round is dealt and paid.
//!
//! The rules are stated here once. [`Rules::choices`] says what a hand may do, [`PlayerHand`] what becomes of
//! it, and [`Rules::pay`] what it wins. [`Round`] puts those in order, one card or decision at a time.

mod card;
mod chances;
mod chart;
mod face;
mod hand;
mod line_table;
mod pay;
mod player_hand;
mod policy;
mod round;
mod rules;
mod shoe;
mod table;

pub use card::Card;
pub use chances::Chances;
pub use chart::{Chart, Line, Play, Row, Section};
pub use face::{Face, Suit};
pub use hand::Hand;
pub use line_table::{DealerEnd, DealerPart, LineTable, Lines, Opening};
pub use pay::Outcome;
pub use player_hand::{Money, PlayerHand};
pub use policy::{Action, Actions, Forbidden, Policy, Stage, Turn};
pub use round::{Dealing, Decision, Event, MAX_SEATS, Next, Round, Seating};
pub use rules::{
    Bonus, BonusPay, BonusSuits, Bonuses, Conflict, Decks, Double, HoleCard, Payout, Penetration, Rules,
    Shuffle, Surrender,
};
pub use shoe::Shoe;
pub use table::Table;
