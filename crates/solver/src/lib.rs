//! Blackjack solved exactly, for any rules and any shoe.
//!
//! `hands` numbers every hand, `dealer` says how the dealer ends after each, and `showdown` what that pays.
//! A `tree` follows the draws from some first cards against one up card, and `split` reduces a split to a few
//! trees. The other modules ask questions of those. What a hand may do and what it wins come from the game crate.

mod actions;
mod best_chart;
mod best_play;
mod column;
mod deal_odds;
mod dealer;
mod effects;
mod followed;
mod hands;
mod low_shoe;
mod memo;
mod policies;
mod review;
mod showdown;
mod split;
mod suits;
#[cfg(test)]
mod tests;
mod tree;
mod value;

pub use actions::{ActionValues, hand_values, hand_values_given_suits};
pub use best_chart::best_chart;
pub use effects::{effects_of_removal, rule_values};
pub use followed::values_followed_by;
pub use low_shoe::{can_finish, can_finish_split};
pub use memo::Memo;
pub use policies::{ByHand, ByShoe, Departure};
pub use review::{Review, ReviewedAction, ReviewedTurn, Unsolvable, review};
pub use value::{
    Outcomes, Value, chart_value, dealer_odds, dealer_odds_from, dealer_push_chance, ev_against,
    policy_value, table_value,
};
