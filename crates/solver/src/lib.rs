//! Blackjack solved exactly, for any rules and any shoe.
//!
//! `hands` numbers every hand, and `dealer` says how the dealer ends after each. A `tree` joins the two
//! for one up card, and `split` reduces a split to a few trees. The other modules ask questions of those.

mod actions;
mod best_chart;
mod best_play;
mod chances;
mod dealer;
mod effects;
mod followed;
mod hands;
mod low_shoe;
mod memo;
mod policies;
mod split;
#[cfg(test)]
mod tests;
mod tree;
mod value;

pub use actions::hand_values;
pub use best_chart::best_chart;
pub use effects::{effects_of_removal, rule_values};
pub use followed::values_followed_by;
pub use low_shoe::{can_finish, can_finish_split};
pub use memo::Memo;
pub use policies::{ByHand, ByShoe};
pub use value::{Outcomes, Value, dealer_odds, dealer_odds_from, ev_against, policy_value, table_value};
