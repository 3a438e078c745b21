//! The request, as a result saves it.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// The request as a patterns file that needs no other file.
#[derive(Serialize, Deserialize, JsonSchema)]
pub struct PatternsConfig {
    pub name: String,
    pub deck: usize,
    pub hand: usize,
    pub draws: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub turns: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub going: Option<String>,
    pub roles: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub goal: Option<String>,
    pub list: bool,
    pub swaps: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sample: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    /// The roles that are the names of cards.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub names: Vec<String>,
    #[schemars(with = "std::collections::BTreeMap<String, usize>")]
    pub groups: IndexMap<String, usize>,
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    #[schemars(with = "std::collections::BTreeMap<String, EffectConfig>")]
    pub effects: IndexMap<String, EffectConfig>,
    #[schemars(with = "std::collections::BTreeMap<String, String>")]
    pub conditions: IndexMap<String, String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mulligan: Option<MulliganConfig>,
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    #[schemars(with = "std::collections::BTreeMap<String, Vec<Value>>")]
    pub sweep: IndexMap<String, Vec<Value>>,
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    #[schemars(with = "std::collections::BTreeMap<String, [usize; 2]>")]
    pub split: IndexMap<String, [usize; 2]>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct MulliganConfig {
    pub rule: String,
    pub keep: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub times: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub free: Option<usize>,
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct EffectConfig {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub draw: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub look: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub take: Option<usize>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub search: Vec<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub once: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub banish: Option<usize>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub no_more_draws: bool,
}
