//! What `poker` finds.

use serde::{Deserialize, Serialize};

use crate::exact::{Category, Term};
use crate::request::PokerConfig;
use crate::sample::Sample;
use crate::video::{HoldValue, VideoPoker};
use cutcard_report::sweep::Parameters;

#[derive(Clone, Debug, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Poker {
    pub config: PokerConfig,
    /// Every hand that can be dealt.
    pub total: u64,
    /// From the highest down.
    pub categories: Vec<CategoryCount>,
    /// The hands that `high` describes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub terms: Option<Vec<Term>>,
    /// With no pay table, the best five cards of `hand`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best: Option<BestHand>,
    #[serde(flatten)]
    pub video: Option<VideoPoker>,
    /// One for each step of the sweep. The other fields are about the table as written.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub results: Vec<SweptTable>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sample: Option<Sample>,
}

#[derive(Clone, Debug, Serialize, Deserialize, schemars::JsonSchema)]
pub struct CategoryCount {
    pub name: Category,
    pub count: u64,
    /// The part of `count` that holds a wild card.
    pub with_wild: u64,
    pub probability: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize, schemars::JsonSchema)]
pub struct BestHand {
    pub category: Category,
    /// Such as "two pair, jacks and nines".
    pub name: String,
    /// In the order in which they break ties.
    pub cards: [String; 5],
    /// The same, with each wild card as the card that it stands for.
    pub plays_as: [String; 5],
}

#[derive(Clone, Debug, Serialize, Deserialize, schemars::JsonSchema)]
pub struct SweptTable {
    pub parameters: Parameters,
    #[serde(rename = "return")]
    pub paid_back: f64,
    pub sd: f64,
    /// The best way to play `hand`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_hold: Option<HoldValue>,
}

impl Poker {
    /// A sign that the pay table may not be the one that was meant.
    pub fn warning(&self) -> Option<String> {
        self.video.as_ref()?.warning()
    }
}
