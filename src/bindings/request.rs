//! A call's arguments, read as the command line reads its own.

use std::path::Path;

use clap::ValueEnum;
use serde::Deserialize;
use serde_json::{Map, Value as Json, json};

use cutcard_blackjack::Config;
use cutcard_input::{Axis, Error, Node, Result};
use cutcard_sim::Kernel;

const MAX_THREADS: u16 = 1024;
/// What messages call the place of a bad argument.
const ARGUMENT: &str = "argument";

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Request {
    pub command: String,
    /// A path, a shipped name or a table.
    pub config: Json,
    set: Vec<Change>,
    over: Vec<Change>,
    strategies: Option<Json>,
    /// The command's other arguments, by name.
    options: Map<String, Json>,
    /// The results to merge.
    pub shards: Vec<String>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Change {
    /// `KEY=VALUE`, as on the command line.
    Typed(String),
    Keyed(String, Json),
}

impl Request {
    pub fn parse(text: &str) -> Result<Self> {
        serde_json::from_str(text)
            .map_err(|cause| Error::input(format!("cannot read the arguments: {cause}")))
    }

    /// The blackjack config, with every change made.
    pub fn config(&self) -> Result<Config> {
        let mut config = match &self.config {
            Json::Null => Config::default(),
            Json::String(name) => Config::open(Path::new(name))?,
            table => Config::from_json(table, "config"),
        };
        for (key, value) in self.changes()? {
            config.set(&key, value)?;
        }
        if let Some(strategies) = &self.strategies {
            config.set_strategies(argument("strategies", strategies).items().to_vec())?;
        }
        self.axes()?.into_iter().try_for_each(|axis| config.sweep(axis))?;
        Ok(config)
    }

    pub fn changes(&self) -> Result<Vec<(String, Node)>> {
        let changes = self.set.iter().map(|change| match change {
            Change::Typed(text) => Node::from_assignment("set", text),
            Change::Keyed(key, value) => Ok((key.clone(), argument(key, value))),
        });
        changes.collect()
    }

    pub fn axes(&self) -> Result<Vec<Axis>> {
        let axes = self.over.iter().map(|axis| match axis {
            Change::Typed(text) => Axis::from_option("over", text),
            Change::Keyed(key, Json::String(values)) => Axis::from_option("over", &format!("{key}={values}")),
            Change::Keyed(key, values) => Axis::new(key.clone(), &argument(key, values)),
        });
        axes.collect()
    }

    pub fn option(&self, key: &str) -> Option<Node> {
        self.options.get(key).map(|value| argument(key, value))
    }

    pub fn text(&self, key: &str) -> Result<Option<String>> {
        self.option(key).as_ref().map(Node::name).transpose()
    }

    pub fn flag(&self, key: &str) -> Result<bool> {
        self.option(key).as_ref().map_or(Ok(false), Node::boolean)
    }

    /// Zero stands for one on each core.
    pub fn threads(&self) -> Result<usize> {
        self.option("threads").map_or(Ok(0), |threads| threads.integer(1..=MAX_THREADS)).map(usize::from)
    }

    pub fn kernel(&self) -> Result<Kernel> {
        let kernels: Vec<_> =
            Kernel::value_variants().iter().map(|&kernel| (kernel.name(), kernel)).collect();
        self.option("kernel").map_or(Ok(Kernel::Auto), |kernel| kernel.choice(&kernels))
    }
}

/// `value` as a setting that messages call `key`.
fn argument(key: &str, value: &Json) -> Node {
    let table = Node::from_json(&json!({ key: false }), ARGUMENT);
    table.get(key).unwrap_or(&table).with_json(value)
}
