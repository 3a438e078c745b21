//! What `patterns` finds.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Number, Value};

use crate::exact::Odds;
use cutcard_stats::ChiSquare;
use cutcard_stats::combinatorics::BigUint;

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Patterns {
    pub config: PatternsConfig,
    /// The groups of the deck as written, with `other` last.
    pub groups: Vec<Group>,
    /// One for each cell of the sweep.
    pub results: Vec<Outcome>,
    /// With a sweep, the deck as written. `list`, `swaps` and `split` are always about that deck.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub base: Option<Outcome>,
    /// The likeliest patterns of all the cards seen, before any mulligan.
    pub list: Vec<Pattern>,
    /// With `sample`, how well the patterns dealt fit their chances.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fit: Option<ChiSquare>,
    /// Every one-card swap, best for the goal first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub swaps: Vec<Swap>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub split: Option<Search>,
    /// How the deck list was read.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// Signs that the request may not be what was meant.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

/// The request as a patterns file that needs no other file.
#[derive(Serialize, Deserialize, JsonSchema)]
pub struct PatternsConfig {
    pub name: String,
    pub deck: usize,
    pub hand: usize,
    pub draws: usize,
    pub roles: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub goal: Option<String>,
    pub list: bool,
    pub swaps: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sample: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    #[schemars(with = "std::collections::BTreeMap<String, usize>")]
    pub groups: IndexMap<String, usize>,
    #[schemars(with = "std::collections::BTreeMap<String, String>")]
    pub conditions: IndexMap<String, String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mulligan: Option<MulliganRule>,
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    #[schemars(with = "std::collections::BTreeMap<String, Vec<Value>>")]
    pub sweep: IndexMap<String, Vec<Value>>,
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    #[schemars(with = "std::collections::BTreeMap<String, [usize; 2]>")]
    pub split: IndexMap<String, [usize; 2]>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct MulliganRule {
    pub rule: String,
    pub keep: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub times: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub free: Option<usize>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Group {
    pub name: String,
    pub size: usize,
    /// From a deck list: each card's name or code, and its copies.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    #[schemars(with = "std::collections::BTreeMap<String, usize>")]
    pub cards: IndexMap<String, usize>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Outcome {
    pub parameters: Map<String, Value>,
    /// For a swept group whose role other groups share, all the cards that have the role.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    #[schemars(with = "std::collections::BTreeMap<String, usize>")]
    pub role_totals: IndexMap<String, usize>,
    /// The equally likely cases: the deals, or with mulligans the runs of deals.
    pub total: Number,
    /// A count of 2^64 or more, again as text, for readers that round large numbers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub total_digits: Option<String>,
    /// How many patterns can occur.
    pub patterns: Number,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub patterns_digits: Option<String>,
    #[schemars(with = "std::collections::BTreeMap<String, Met>")]
    pub conditions: IndexMap<String, Met>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mulligans: Option<MulligansTaken>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct MulligansTaken {
    /// The chance of keeping after no mulligan, one, two and so on; with no limit, the first five.
    pub kept_after: Vec<f64>,
    pub average: f64,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Met {
    #[serde(flatten)]
    pub chance: Chance,
    /// The change from the step before on the last axis.
    pub improvement: Option<f64>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Chance {
    pub count: Number,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub count_digits: Option<String>,
    pub probability: f64,
    /// With `sample`, in how many of the sampled deals it happened.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sampled: Option<u64>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Pattern {
    /// The cards from each of `groups`.
    pub cards: Vec<usize>,
    #[serde(flatten)]
    pub chance: Chance,
    /// The conditions that it meets, of those that do not depend on which cards came first.
    pub meets: Vec<String>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Swap {
    pub remove: String,
    pub add: String,
    /// The goal's chance after the swap.
    pub probability: f64,
    /// The change in each condition's chance.
    #[schemars(with = "std::collections::BTreeMap<String, f64>")]
    pub improvements: IndexMap<String, f64>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Search {
    /// How many splits lie within the bounds. Every one was counted.
    pub tried: u64,
    pub best: Vec<Split>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Split {
    #[schemars(with = "std::collections::BTreeMap<String, usize>")]
    pub groups: IndexMap<String, usize>,
    /// The goal's chance, and its change from the deck as written.
    pub probability: f64,
    pub improvement: f64,
}

impl Patterns {
    /// The outcome of the deck as written.
    pub fn written(&self) -> Option<&Outcome> {
        self.base.as_ref().or(self.results.first())
    }
}

impl Chance {
    pub(crate) fn new(odds: &Odds, sampled: Option<u64>) -> Self {
        let (count, count_digits) = number(&odds.count);
        Self { count, count_digits, probability: odds.probability(), sampled }
    }
}

/// A count as JSON can hold it, and its digits where that is only the nearest float.
pub(crate) fn number(count: &BigUint) -> (Number, Option<String>) {
    u64::try_from(count).map(|count| (count.into(), None)).unwrap_or_else(|_| {
        let digits = count.to_string();
        (digits.parse().ok().and_then(Number::from_f64).unwrap_or(0.into()), Some(digits))
    })
}
