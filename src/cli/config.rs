//! The options that choose a config and change it.

use std::path::PathBuf;

use crate::job::{Base, ConfigRequest};
use cutcard_input::{Axis, Node, Result, Value};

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
    /// Take the luck of the cards out of the estimate, which then needs far fewer rounds
    #[arg(long)]
    pub luck_adjusted: bool,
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
    pub fn request(&self) -> Result<ConfigRequest> {
        // A file may be called `17` or `true`.
        let item = |text: &String| match Node::from_option("--strategy", "strategies", text) {
            table if table.as_table().is_some() || table.as_text().is_some() => table,
            other => other.with_value(Value::Text(text.as_str().into())),
        };
        let strategies = (!self.strategy.is_empty()).then(|| self.strategy.iter().map(item).collect());
        Ok(ConfigRequest { strategies, ..self.settings.request(self.config.clone())? })
    }
}

impl Settings {
    /// The config at `path`, or the default one, with these settings made.
    pub fn request(&self, path: Option<PathBuf>) -> Result<ConfigRequest> {
        let mut set = assignments(&self.set)?;
        set.extend(optional("rounds", &self.rounds).map(|rounds| ("rounds".to_owned(), rounds)));
        let adjusted =
            || ("luck_adjusted".to_owned(), Node::from_option("--luck-adjusted", "luck_adjusted", "true"));
        set.extend(self.luck_adjusted.then(adjusted));
        let (base, seed) = (path.map_or(Base::Default, Base::Named), optional("seed", &self.seed));
        Ok(ConfigRequest { base, set, seed, ..ConfigRequest::default() })
    }
}

impl SweepArgs {
    pub fn axes(&self) -> Result<Vec<Axis>> {
        axes(&self.over)
    }
}

/// What was typed after each `--set`.
pub(super) fn assignments(typed: &[String]) -> Result<Vec<(String, Node)>> {
    typed.iter().map(|text| Node::from_assignment("--set", text)).collect()
}

/// What was typed after each `--over`.
pub(super) fn axes(typed: &[String]) -> Result<Vec<Axis>> {
    typed.iter().map(|text| Axis::from_option("--over", text)).collect()
}

/// What was typed after `--KEY`, as a value whose errors point there.
pub(super) fn option(key: &str, text: &str) -> Node {
    Node::from_option(&format!("--{key}"), key, text)
}

pub(super) fn optional(key: &str, text: &Option<String>) -> Option<Node> {
    text.as_deref().map(|text| option(key, text))
}
