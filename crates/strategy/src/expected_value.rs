//! The `expected-value` policy: the best play, given more or less knowledge.

use std::sync::Arc;

use serde::Serialize;

use super::policy::by_chart;
use cutcard_game::{Decks, Policy, Rules};
use cutcard_input::{Node, Result};
use cutcard_solver::{ByHand, ByShoe, best_chart};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Knowledge {
    #[default]
    Total,
    /// The hand's exact cards.
    Hand,
    /// Every card seen since the shuffle.
    Shoe,
}

impl Knowledge {
    pub(crate) fn read(node: &Node) -> Result<Self> {
        node.choice(&[("total", Self::Total), ("hand", Self::Hand), ("shoe", Self::Shoe)])
    }

    pub fn for_rules(self, rules: &Rules) -> Arc<dyn Policy> {
        match self {
            Self::Total => by_chart(Arc::new(best_chart(rules)), *rules),
            // Nothing that is seen changes an infinite shoe.
            Self::Shoe if rules.decks != Decks::Infinite => Arc::new(ByShoe::new(rules)),
            Self::Hand | Self::Shoe => ByHand::of(rules),
        }
    }
}
