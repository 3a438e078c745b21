//! Effects of removal and the values of rules. Both belong to a game, whatever strategies are listed.

use indexmap::IndexMap;
use rayon::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::Parameters;
use crate::Plan;
use cutcard_game::{Card, Rules};
use cutcard_input::{Error, Result};
use cutcard_solver::ByHand;

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Effects {
    /// The sweep's axes over rules.
    pub parameters: Parameters,
    /// With each hand played at its best.
    pub ev: f64,
    /// For each card, from `A` to `T`, the change in `ev` when one is taken from the full shoe.
    #[schemars(with = "std::collections::BTreeMap<String, f64>")]
    pub removed: IndexMap<String, f64>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct RuleValues {
    /// The sweep's axes over rules.
    pub parameters: Parameters,
    /// With each hand played at its best.
    pub ev: f64,
    pub changes: Vec<RuleValue>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct RuleValue {
    /// A key of `[rules]`.
    pub rule: String,
    pub value: Json,
    /// What setting it adds to `ev`.
    pub change: f64,
}

pub(super) fn effects(plan: &Plan) -> Vec<Effects> {
    each_game(plan, |rules, parameters, ev| {
        let cards = Card::ALL.into_iter().map(|card| card.to_string());
        Effects { parameters, ev, removed: cards.zip(cutcard_solver::effects_of_removal(rules)).collect() }
    })
}

pub(super) fn rule_values(plan: &Plan) -> Result<Vec<RuleValues>> {
    let written = |rules: &Rules| serde_json::to_value(rules).map_err(Error::serialising);
    let games = each_game(plan, |rules, parameters, ev| {
        let (before, mut changes) = (written(rules)?, Vec::new());
        for (other, change) in cutcard_solver::rule_values(rules) {
            let other = written(&other)?;
            changes.extend(Rules::KEYS.into_iter().find(|&key| other[key] != before[key]).map(|rule| {
                RuleValue {
                    rule: rule.to_owned(),
                    value: other.get(rule).cloned().unwrap_or_else(|| switched_off(&before[rule])),
                    change,
                }
            }));
        }
        Ok(RuleValues { parameters, ev, changes })
    });
    games.into_iter().collect()
}

/// The default of a variant's rule that has this value. Rules leave such a default out when they are written.
fn switched_off(value: &Json) -> Json {
    match value {
        Json::Bool(on) => (!on).into(),
        Json::Array(_) => Json::Array(Vec::new()),
        _ => "none".into(),
    }
}

/// Studies each different game of the plan, given its place in the sweep and its value.
fn each_game<T: Send>(plan: &Plan, study: impl Fn(&Rules, Parameters, f64) -> T + Sync) -> Vec<T> {
    let mut games = IndexMap::new();
    for cell in &plan.cells {
        games.entry(cell.game.rules.off_the_top()).or_insert(&cell.parameters);
    }
    let games: Vec<(Rules, &Parameters)> = games.into_iter().collect();
    let one = |(rules, parameters): (Rules, &Parameters)| {
        cutcard_job::stop_if_cancelled();
        let mut parameters = parameters.clone();
        parameters.retain(|key, _| key.starts_with("rules."));
        study(&rules, parameters, ByHand::of(&rules).value().ev)
    };
    games.into_par_iter().map(one).collect()
}
