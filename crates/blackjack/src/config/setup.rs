//! What a cell plays, whatever its strategy: the rules, the shoes and how many of them.

use serde::Serialize;

use cutcard_game::Rules;
use cutcard_input::{Node, Result};
use cutcard_sim::Bankroll;
use cutcard_strategy::Section;
use cutcard_strategy::tabulated::Setting;

/// It serializes as the config keys that it was read from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct GameSetup {
    pub seed: u64,
    pub rounds: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub precision: Option<f64>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub luck_adjusted: bool,
    pub rules: Rules,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bankroll: Option<Bankroll>,
}

impl GameSetup {
    pub const MAX_ROUNDS: u64 = 1_000_000_000_000_000;

    /// The seed of shoes that this game does not deal.
    pub(crate) fn next_seed(&self) -> u64 {
        (self.seed + 1) & i64::MAX as u64
    }

    pub(super) fn setting(&self) -> Setting {
        Setting { rules: self.rules.off_the_top(), has_bankroll: self.bankroll.is_some() }
    }

    pub(crate) fn read(root: &Node) -> Result<Self> {
        let fields = root.fields(&super::Config::KEYS)?;
        Ok(Self {
            seed: fields.read("seed", seed)?.unwrap_or(1),
            rounds: fields
                .read("rounds", |rounds| rounds.integer(1..=Self::MAX_ROUNDS))?
                .unwrap_or(10_000_000),
            precision: fields.read("precision", |precision| precision.positive(1000.0))?,
            luck_adjusted: fields.read("luck_adjusted", Node::boolean)?.unwrap_or(false),
            rules: fields.read("rules", Rules::read)?.unwrap_or_default(),
            bankroll: fields.read("bankroll", Bankroll::read)?,
        })
    }
}

/// A config gives the same result each time, so only the command line draws a seed.
fn seed(node: &Node) -> Result<u64> {
    node.integer(0..=i64::MAX as u64).map_err(|error| error.remedy("for a fresh seed, add `--seed random`"))
}
