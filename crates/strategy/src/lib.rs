//! Strategies as users write them: policies, chart files, counts and bets.

mod bet;
mod count;
mod counter;
mod deviation;
mod expected_value;
mod file;
mod player;
mod policy;
mod progression;
mod systems;
mod threshold;

use serde::Serialize;

pub use bet::{Bet, Ramp, UNIT};
pub use count::{Count, Rounding};
pub use counter::{Counter, MAX_COUNT};
pub use deviation::{Change, Deviation};
pub use expected_value::Knowledge;
pub use file::{has_key, set_key, strategy_table};
pub use player::Player;
pub use policy::{Charts, POLICY_KEYS, PolicyKind};
pub use progression::Progression;
pub use threshold::Threshold;

/// A validated strategy, for any rules. It serializes as a strategy file.
#[derive(Clone, Serialize)]
pub struct Strategy {
    pub name: String,
    #[serde(flatten)]
    pub policy: PolicyKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<Count>,
    #[serde(skip_serializing_if = "Bet::is_plain")]
    pub bet: Bet,
}
