//! Rules, strategies and bankrolls as users write them, and the [`Player`] that they make.

mod bankroll;
mod bet;
mod count;
mod deviation;
#[cfg(test)]
mod engine_tests;
mod expected_value;
mod file;
mod index_sets;
mod policy;
mod rules;
mod seat;
mod side_bets;
mod systems;
pub mod tabulated;
mod threshold;

pub use count::Count;
use cutcard_input::{Node, Result};
pub use cutcard_sim::{
    Bet, ByCount, Change, Counter, Deviation, MAX_COUNT, Player, Progression, Ramp, Rounding, Spots, UNIT,
};
pub use expected_value::Knowledge;
pub use file::{has_key, set_key, strategy_table};
pub use index_sets::released_deviation;
pub use policy::{Charts, POLICY_KEYS, PolicyKind};
pub use seat::explain;
use serde::Serialize;
pub use side_bets::{StakedBet, inline_side_bets};
pub use systems::System;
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
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "side_bets::write_all")]
    pub side_bets: Vec<StakedBet>,
}

/// A table of a config or a strategy file, whose type belongs to a crate that reads no files.
pub trait Section: Sized {
    const KEYS: &[&str];

    fn read(table: &Node) -> Result<Self>;
}
