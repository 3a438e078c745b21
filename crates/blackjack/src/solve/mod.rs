//! The exact value and the chart of each strategy, for the first round off a full shoe.

mod own;
mod play;
mod studies;
mod threshold;

use indexmap::IndexSet;
use rayon::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

pub(crate) use self::own::nearest_chart;
use self::play::Solver;
pub use self::studies::{Effects, RuleValues};
pub use self::threshold::BestThreshold;
use super::Plan;
use cutcard_game::Rules;
use cutcard_input::{Error, Result};

/// The value of each sweep axis that applies.
pub use cutcard_report::sweep::Parameters;

/// What to work out besides the strategies' values.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extras {
    pub effects: bool,
    pub rule_values: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Solved {
    pub config: Json,
    /// The first result's rules, in words.
    pub rules: String,
    pub results: Vec<Solution>,
    /// Each different chart, in the standard form of a chart.
    pub charts: Vec<String>,
    /// One for each threshold strategy under each set of rules.
    pub best_thresholds: Vec<BestThreshold>,
    pub effects: Vec<Effects>,
    pub rule_values: Vec<RuleValues>,
}

/// One strategy's exact value at one point of the sweep.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Solution {
    pub strategy: String,
    pub(crate) parameters: Parameters,
    /// For a bet of 1 on one spot.
    pub ev: f64,
    /// This and the next three are known only for play that never splits.
    pub win: Option<f64>,
    pub draw: Option<f64>,
    pub loss: Option<f64>,
    pub sd: Option<f64>,
    /// False where `ev` is that of a simpler play, which `note` names.
    pub exact: bool,
    /// What the figures leave out.
    pub note: Option<String>,
    /// An index into `charts`.
    pub(crate) chart: usize,
    /// For a policy that looks past the total, the opening hands that it plays otherwise than its chart.
    pub(crate) exceptions: Option<Vec<String>>,
    /// Whether the policy is a program's own that no chart can hold, so that `chart` is only the nearest.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) chart_is_nearest: bool,
}

pub fn run(plan: &Plan, extras: Extras) -> Result<Solved> {
    let solver = Solver::new();
    cutcard_job::begin_stage("results", plan.cells.len() as u64);
    let plays = plan.cells.par_iter().map(|cell| solver.solve(cell)).inspect(|_| cutcard_job::step(1));
    let plays: Vec<_> = plays.collect();
    let (mut charts, mut results) = (IndexSet::new(), Vec::new());
    for play in plays {
        let (solution, chart) = play?;
        results.push(Solution { chart: charts.insert_full(chart).0, ..solution });
    }
    Ok(Solved {
        config: config(plan),
        rules: describe(&plan.cells[0].game.rules),
        results,
        charts: charts.iter().map(ToString::to_string).collect(),
        best_thresholds: threshold::search_all(plan)?,
        effects: if extras.effects { studies::effects(plan) } else { Vec::new() },
        rule_values: if extras.rule_values { studies::rule_values(plan)? } else { Vec::new() },
    })
}

/// The plan's config, less the keys that only a simulation has a use for.
pub fn config(plan: &Plan) -> Json {
    let mut config = plan.resolved.clone();
    if let Some(keys) = config.as_object_mut() {
        keys.retain(|key, _| !["seed", "rounds", "precision", "luck_adjusted"].contains(&key.as_str()));
    }
    config
}

impl Solution {
    /// The strategy's name with its place in the sweep, such as `basic (decks = 2)`.
    pub fn label(&self) -> String {
        crate::pages::sweep::label(&self.strategy, &self.parameters)
    }

    /// The value of a swept key such as `rules.decks`, as it would be typed.
    pub fn parameter(&self, key: &str) -> Option<String> {
        self.parameters.get(key).map(cutcard_report::sweep::shown)
    }
}

impl Solved {
    /// The one chart that plays just as every result does.
    pub fn only_chart(&self) -> Result<&str> {
        if let Some(closer) =
            self.results.iter().find(|result| result.exceptions.is_some() || result.chart_is_nearest)
        {
            return Err(Error::input(format!(
                "`{}` looks past the total, so no chart can hold it",
                closer.strategy
            ))
            .remedy("save the best chart with `--strategy basic`"));
        }
        match &self.charts[..] {
            [chart] => Ok(chart),
            charts => Err(Error::input(format!(
                "there are {} different charts, and one file to save in",
                charts.len()
            ))
            .remedy("choose one with --strategy and --set, or save them all with --out DIR")),
        }
    }

    /// The name of a chart's file in a report's folder.
    pub fn chart_file(index: usize) -> String {
        format!("chart-{}.csv", index + 1)
    }
}

/// The rules in words, without those of the shuffle, which an exact value does not depend on.
pub(super) fn describe(rules: &Rules) -> String {
    rules.off_the_top().to_string().replace(", shuffled every round", "")
}

/// The rules of a plan whose cells must all play one game. `command` is named in the refusal.
pub(super) fn only_rules(plan: &Plan, command: &str) -> Result<Rules> {
    let rules = plan.cells[0].game.rules;
    if plan.cells.iter().all(|cell| cell.game.rules.off_the_top() == rules.off_the_top()) {
        return Ok(rules);
    }
    let swept: Vec<&str> =
        plan.axes.iter().map(String::as_str).filter(|key| key.starts_with("rules.")).collect();
    Err(Error::input(format!(
        "`{command}` takes one set of rules, but the config sweeps {}",
        swept.join(" and ")
    ))
    .remedy("choose one value of each with --set KEY=VALUE"))
}
