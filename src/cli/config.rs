//! The options that choose a config and change it.

use std::path::{Path, PathBuf};

use super::output::{Output, tell};
use cutcard_blackjack::{Config, Plan};
use cutcard_input::{Axis, Node, Result, Value, fresh_seed};

#[derive(clap::Args)]
pub(super) struct ConfigArgs {
    /// A config file, or the name of a shipped one such as `article` [default: the usual rules]
    pub config: Option<PathBuf>,
    #[command(flatten)]
    pub settings: Settings,
    /// Play this strategy instead of the config's: a short name such as `basic`, or a file (repeatable)
    #[arg(long, value_name = "S")]
    pub strategy: Vec<String>,
}

#[derive(clap::Args)]
pub(super) struct Settings {
    /// Change a config key, such as `rules.decks=2` (repeatable)
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
    /// How many rounds to play, such as `1e9` or `250M`
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    pub rounds: Option<String>,
    /// The seed of the deal, or `random`
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    pub seed: Option<String>,
}

#[derive(clap::Args)]
pub(super) struct SweepArgs {
    /// Sweep a config key: `strategy.threshold=0:1:0.1` or `rules.decks=1,2,6` (repeatable)
    #[arg(long, value_name = "KEY=VALUES")]
    pub over: Vec<String>,
}

#[derive(clap::Args)]
pub(super) struct SampleArgs {
    /// Also deal this many hands at random, and compare them with the exact chances
    #[arg(long, value_name = "N")]
    pub sample: Option<String>,
    /// The seed of --sample, or `random` [default: 1]
    #[arg(long, value_name = "N")]
    pub seed: Option<String>,
}

impl ConfigArgs {
    pub fn config(&self) -> Result<Config> {
        let mut config = self.settings.config(self.config.as_deref())?;
        let item = |text: &String| Node::from_option("--strategy", "strategies", text);
        if !self.strategy.is_empty() {
            // A file may be called `17` or `true`.
            let items = self.strategy.iter().map(|text| match item(text) {
                table if table.as_table().is_some() || table.as_text().is_some() => table,
                other => other.with_value(Value::Text(text.as_str().into())),
            });
            config.set_strategies(items.collect())?;
        }
        Ok(config)
    }
}

impl Settings {
    /// The config at `path`, or the default one, with these settings made.
    pub fn config(&self, path: Option<&Path>) -> Result<Config> {
        self.apply(path.map(Config::open).transpose()?.unwrap_or_default())
    }

    pub fn apply(&self, mut config: Config) -> Result<Config> {
        for assignment in &self.set {
            let (key, value) = Node::from_assignment("--set", assignment)?;
            config.set(&key, value)?;
        }
        if let Some(rounds) = &self.rounds {
            config.set("rounds", option("rounds", rounds))?;
        }
        if let Some(seed) = &self.seed {
            config.set("seed", option("seed", &chosen_seed(seed)))?;
        }
        Ok(config)
    }
}

impl SweepArgs {
    pub fn add_to(&self, mut config: Config) -> Result<Config> {
        for axis in &self.over {
            config.sweep(Axis::from_option("--over", axis)?)?;
        }
        Ok(config)
    }
}

/// What was typed after `--KEY`, as a value whose errors point there.
pub(super) fn option(key: &str, text: &str) -> Node {
    Node::from_option(&format!("--{key}"), key, text)
}

/// Plans a config and passes on its warnings.
pub(super) fn plan(config: &Config, output: &Output) -> Result<Plan> {
    let plan = config.plan()?;
    plan.warnings.iter().for_each(|warning| output.warn(warning));
    Ok(plan)
}

/// The seed as typed, or a fresh one for `random`. That is printed even when quiet: nothing else repeats the run.
pub(super) fn chosen_seed(typed: &str) -> String {
    if !typed.trim().eq_ignore_ascii_case("random") {
        return typed.to_owned();
    }
    let seed = fresh_seed();
    tell(format_args!("seed: {seed}"));
    seed.to_string()
}
