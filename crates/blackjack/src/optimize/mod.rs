//! Improving a counter's strategy: its bets, or its index plays.

pub mod indices;
pub mod ramp;
pub mod saved;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json, json};

use super::simulation::{Results, Simulation};
use super::{GameSetup, Plan, PlanCell};
use cutcard_input::{Node, Result};
use cutcard_sim::Kernel;
use cutcard_strategy::{Count, PolicyKind, Strategy};

/// The key of a result's `config` that holds the optimiser's own options.
pub const OPTIONS: &str = "optimize";

/// The one strategy and game that an optimiser works on.
pub struct Subject {
    pub name: String,
    warnings: Vec<String>,
    game: GameSetup,
    /// It has a count.
    strategy: Strategy,
    count: Count,
    count_assumed: bool,
}

/// What was optimised, and the strategy that came of it.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Optimised {
    /// The resolved config, with the command's options under `optimize`.
    pub config: Json,
    /// The rules, in words.
    pub game: String,
    /// The counting system.
    pub system: String,
    /// Whether it plays by true count, or else by running count.
    pub balanced: bool,
    /// Whether Hi-Lo stood in for a strategy that keeps no count.
    pub count_assumed: bool,
    /// The new strategy. A chart that it names is among the config's `charts`.
    pub strategy: Json,
}

impl Subject {
    /// Takes the plan's first cell that counts, or else gives its first cell Hi-Lo.
    pub fn of(mut plan: Plan) -> Result<Self> {
        let cells = plan.cells.len();
        let counter = plan.cells.iter().position(|cell| cell.strategy.count.is_some());
        let PlanCell { mut strategy, game, parameters, .. } = plan.cells.swap_remove(counter.unwrap_or(0));
        if cells > 1 {
            let at: String = parameters.iter().map(|(key, value)| format!(", {key} = {value}")).collect();
            plan.warnings.push(format!(
                "of this config's {cells} results, only `{}`{at} is optimised; choose another with --strategy or --set",
                strategy.name
            ));
        }
        if !std::mem::take(&mut strategy.side_bets).is_empty() {
            let name = &strategy.name;
            plan.warnings
                .push(format!("`{name}` is optimised without its side bets, and the new strategy has none"));
        }
        let hi_lo = Count::read(&Node::from_json(&json!({ "system": "hi-lo" }), "the default count"))?;
        let count = strategy.count.get_or_insert(hi_lo).clone();
        let count_assumed = counter.is_none();
        Ok(Self { name: plan.name, warnings: plan.warnings, game, strategy, count, count_assumed })
    }

    /// A config that reads back as this subject, once `options` is taken out of it.
    fn config(&self, options: impl Serialize) -> Json {
        let mut config = Map::from_iter([("name".to_owned(), json!(self.name))]);
        if let Json::Object(game) = json!(self.game) {
            config.extend(game);
        }
        config.insert("strategies".to_owned(), json!([self.strategy]));
        if let PolicyKind::Chart { file, chart } = &self.strategy.policy {
            config.insert("charts".to_owned(), json!({ file: chart.to_string() }));
        }
        config.insert(OPTIONS.to_owned(), json!(options));
        config.into()
    }

    /// Plays the strategies on the same shoes, without trips.
    fn simulate(&self, strategies: &[&Strategy], seed: u64, kernel: Kernel) -> Result<Results> {
        let game = GameSetup { seed, bankroll: None, ..self.game };
        let cell = |(listed, &strategy): (usize, &&Strategy)| PlanCell {
            listed,
            strategy: strategy.clone(),
            game,
            parameters: Map::new(),
        };
        let cells = strategies.iter().enumerate().map(cell).collect();
        let (name, axes, warnings) = Default::default();
        Simulation::run(Plan { name, cells, axes, resolved: Json::Null, warnings }, kernel)
    }

    /// `part` is what is new in the strategy, which its name then tells.
    fn optimised(&self, config: Json, mut strategy: Strategy, part: &str) -> Optimised {
        let mark = format!(", optimised {part}");
        strategy.name = strategy.name.replace(&mark, "") + &mark;
        Optimised {
            config,
            game: self.game.rules.to_string(),
            system: self.count.system.label().to_owned(),
            balanced: self.count.system.is_balanced(),
            count_assumed: self.count_assumed,
            strategy: json!(strategy),
        }
    }
}
