//! Strategies as users write them: policies, chart files, counts and bets.

mod bet;
pub(crate) mod chart_file;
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

pub(crate) use bet::{Bet, Ramp, UNIT};
pub(crate) use count::{Count, Rounding};
pub(crate) use counter::{Counter, MAX_COUNT};
pub(crate) use deviation::{Change, Deviation};
pub(crate) use expected_value::Knowledge;
pub(crate) use file::{has_key, set_key, strategy_table};
pub(crate) use player::Player;
pub(crate) use policy::{Charts, POLICY_KEYS, PolicyKind};
pub(crate) use progression::Progression;
pub(crate) use threshold::Threshold;

/// A validated strategy, for any rules. It serializes as a strategy file.
#[derive(Clone, Serialize)]
pub(crate) struct Strategy {
    pub name: String,
    #[serde(flatten)]
    pub policy: PolicyKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<Count>,
    #[serde(skip_serializing_if = "Bet::is_plain")]
    pub bet: Bet,
}
