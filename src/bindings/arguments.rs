//! A call's arguments, read into the request that the command line would make.

use clap::ValueEnum;
use serde::Deserialize;
use serde_json::{Map, Value as Json, json};

use crate::job::{self, Base, ConfigRequest, MAX_THREADS, PatternsFile};
use cutcard_blackjack::solve::Extras;
use cutcard_blackjack::{Config, hand};
use cutcard_input::{Axis, Error, Node, Result, Source};
use cutcard_sim::Kernel;

/// What messages call the place of a bad argument.
const ARGUMENT: &str = "argument";

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Arguments {
    pub command: String,
    /// A path, a shipped name or a table.
    config: Json,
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

impl Arguments {
    pub fn parse(text: &str) -> Result<Self> {
        serde_json::from_str(text)
            .map_err(|cause| Error::input(format!("cannot read the arguments: {cause}")))
    }

    pub fn threads(&self) -> Result<Option<u16>> {
        self.option("threads").map(|threads| threads.integer(1..=MAX_THREADS)).transpose()
    }

    pub fn simulate(&self) -> Result<job::Simulate> {
        let kernels: Vec<_> =
            Kernel::value_variants().iter().map(|&kernel| (kernel.name(), kernel)).collect();
        Ok(job::Simulate {
            config: self.config()?,
            kernel: self.option("kernel").map_or(Ok(Kernel::Auto), |kernel| kernel.choice(&kernels))?,
            shard: self.text("shard")?.map(|shard| shard.parse().map_err(Error::input)).transpose()?,
            warn_if_slow: true,
            ..Default::default()
        })
    }

    pub fn solve(&self) -> Result<job::Solve> {
        let extras = Extras { effects: self.flag("effects")?, rule_values: self.flag("rule_values")? };
        Ok(job::Solve { config: self.config()?, extras, save_chart: None })
    }

    pub fn hand(&self) -> Result<job::Hand> {
        let cards = |key| self.text(key).map(Option::unwrap_or_default);
        let hand = hand::Request { cards: cards("cards")?, up: cards("up")?, seen: cards("seen")? };
        Ok(job::Hand { config: self.config()?, hand })
    }

    pub fn poker(&self) -> Result<job::Poker> {
        Ok(job::Poker(cutcard_poker::Request {
            cards: self.option("cards"),
            decks: self.option("decks"),
            jokers: self.option("jokers"),
            wild: self.option("wild"),
            short_deck: self.flag("short_deck")?,
            high: self.option("high"),
            explain: self.flag("explain")?,
            sample: self.option("sample"),
            seed: self.option("seed"),
            pay_table: self.text("pay_table")?.map(Into::into),
            set: self.changes()?,
            over: self.axes()?,
            hand: self.text("hand")?.map(|cards| Source::typed("hand", cards)),
        }))
    }

    pub fn patterns(&self) -> Result<job::Patterns> {
        let file = match &self.config {
            Json::String(name) => PatternsFile::Named(name.into()),
            table => PatternsFile::Given(Node::from_json(table, "patterns")),
        };
        Ok(job::Patterns { file, set: self.changes()?, seed: self.option("seed"), over: self.axes()? })
    }

    pub fn config(&self) -> Result<ConfigRequest> {
        Ok(ConfigRequest {
            base: match &self.config {
                Json::Null => Base::Default,
                Json::String(name) => Base::Named(name.into()),
                table => Base::Given(Box::new(Config::from_json(table, "config"))),
            },
            set: self.changes()?,
            seed: self.option("seed"),
            strategies: self.strategies.as_ref().map(|list| argument("strategies", list).items().to_vec()),
            over: self.axes()?,
        })
    }

    fn changes(&self) -> Result<Vec<(String, Node)>> {
        let changes = self.set.iter().map(|change| match change {
            Change::Typed(text) => Node::from_assignment("set", text),
            Change::Keyed(key, value) => Ok((key.clone(), argument(key, value))),
        });
        changes.collect()
    }

    fn axes(&self) -> Result<Vec<Axis>> {
        let axes = self.over.iter().map(|axis| match axis {
            Change::Typed(text) => Axis::from_option("over", text),
            Change::Keyed(key, Json::String(values)) => Axis::from_option("over", &format!("{key}={values}")),
            Change::Keyed(key, values) => Axis::new(key.clone(), &argument(key, values)),
        });
        axes.collect()
    }

    fn option(&self, key: &str) -> Option<Node> {
        self.options.get(key).map(|value| argument(key, value))
    }

    fn text(&self, key: &str) -> Result<Option<String>> {
        self.option(key).as_ref().map(Node::name).transpose()
    }

    fn flag(&self, key: &str) -> Result<bool> {
        self.option(key).as_ref().map_or(Ok(false), Node::boolean)
    }
}

/// `value` as a setting that messages call `key`.
fn argument(key: &str, value: &Json) -> Node {
    let table = Node::from_json(&json!({ key: false }), ARGUMENT);
    table.get(key).unwrap_or(&table).with_json(value)
}
