//! What `patterns` finds.

mod config;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Number, Value};

pub use config::{EffectConfig, MulliganConfig, PatternsConfig};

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
    /// What the effects add to the goal's chance.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub effects: Option<EffectValues>,
    /// The likeliest patterns of the hand and its later draws, before any mulligan or effect.
    pub list: Vec<Pattern>,
    /// With `sample`, how well the patterns dealt fit their chances.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fit: Option<ChiSquare>,
    /// Every one-card swap, best for the goal first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub swaps: Vec<Swap>,
    /// With swaps of a deck list, the cards of each group. Cutting any one of a group's does the same.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    #[schemars(with = "std::collections::BTreeMap<String, Vec<String>>")]
    pub cards_to_cut: IndexMap<String, Vec<String>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub split: Option<Search>,
    /// For a deck list with no conditions.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub overview: Option<Overview>,
    /// How the deck list was read.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// Signs that the request may not be what was meant.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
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

#[derive(Default, Serialize, Deserialize, JsonSchema)]
pub struct Outcome {
    pub parameters: Map<String, Value>,
    /// For a swept group whose role other groups share, all the cards that have the role.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    #[schemars(with = "std::collections::BTreeMap<String, usize>")]
    pub role_totals: IndexMap<String, usize>,
    /// The equally likely cases: the deals, or with mulligans the runs of deals. Effects and estimates have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub total: Option<Number>,
    /// A count of 2^64 or more, again as text, for readers that round large numbers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub total_digits: Option<String>,
    /// How many patterns can occur.
    pub patterns: Option<Number>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub patterns_digits: Option<String>,
    #[schemars(with = "std::collections::BTreeMap<String, Met>")]
    pub conditions: IndexMap<String, Met>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mulligans: Option<MulligansTaken>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sampled_play: Option<SampledPlay>,
}

/// How the player of a sample made its choices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum SampledPlay {
    /// The best play, found apart from the solver.
    OwnSearch,
    /// The best play, by the solver's ratings of the player's moves.
    SolverRatings,
    /// The game was not solved, and the best play may do better.
    RuleOfThumb,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct EffectValues {
    #[schemars(with = "std::collections::BTreeMap<String, EffectValue>")]
    pub each: IndexMap<String, EffectValue>,
    /// All of them together.
    pub all: EffectValue,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct EffectValue {
    /// The goal's chance if its cards did nothing.
    pub without: f64,
    pub adds: f64,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Overview {
    /// The list's path.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    pub roles: Vec<CopiesHeld>,
    /// One for each number of copies, most first.
    pub cards: Vec<CopiesHeld>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct CopiesHeld {
    /// The role, or the cards that each have so many copies.
    pub names: Vec<String>,
    pub copies: usize,
    /// The chance of holding no copy, one, and so on to four.
    pub exactly: [f64; 5],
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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub count: Option<Number>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub count_digits: Option<String>,
    pub probability: f64,
    /// With `sample`, in how many of the sampled deals it happened.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sampled: Option<u64>,
    /// Only where `probability` is an estimate from the sample: its 95% interval.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub interval: Option<[f64; 2]>,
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

    /// The cards that a swap could take out, if their names are known.
    pub fn cut(&self, swap: &Swap) -> &[String] {
        self.cards_to_cut.get(&swap.remove).map_or(&[], Vec::as_slice)
    }

    /// Whether the conditions' chances come from a sample alone.
    pub fn is_estimate(&self) -> bool {
        self.results
            .iter()
            .flat_map(|outcome| outcome.conditions.first())
            .any(|(_, met)| met.chance.interval.is_some())
    }
}

impl Chance {
    pub(crate) fn exact(odds: &Odds, sampled: Option<u64>) -> Self {
        let (count, digits) = odds.counts().map(|[count, _]| number(count)).unzip();
        Self {
            count,
            count_digits: digits.flatten(),
            probability: odds.probability(),
            sampled,
            interval: None,
        }
    }

    pub(crate) fn estimated(met: u64, deals: u64) -> Self {
        let probability = met as f64 / deals as f64;
        let interval = Some(cutcard_stats::wilson(probability, deals));
        Self { count: None, count_digits: None, probability, sampled: Some(met), interval }
    }
}

/// A count as JSON can hold it, and its digits where that is only the nearest float.
pub(crate) fn number(count: &BigUint) -> (Number, Option<String>) {
    u64::try_from(count).map(|count| (count.into(), None)).unwrap_or_else(|_| {
        let digits = count.to_string();
        (digits.parse().ok().and_then(Number::from_f64).unwrap_or(0.into()), Some(digits))
    })
}
