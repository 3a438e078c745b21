//! A blackjack config and the changes to it, as every door gives them.

use std::path::PathBuf;

use super::Work;
use cutcard_blackjack::{Config, Plan, reproduce};
use cutcard_input::{Axis, Node, Result, plain_key, printable};

/// The config that the changes are made to.
#[derive(Clone, Default)]
pub enum Base {
    /// The usual rules.
    #[default]
    Default,
    /// A file, or the name of a shipped config.
    Named(PathBuf),
    /// The article's runs.
    Article,
    /// One that has been read already.
    Given(Box<Config>),
}

/// A config and the changes to it. No file is read until the job runs.
#[derive(Clone, Default)]
pub struct ConfigRequest {
    /// The config.
    pub base: Base,
    /// Dotted keys and their values, in order.
    pub set: Vec<(String, Node)>,
    /// A number, or `random`.
    pub seed: Option<Node>,
    /// Played instead of the config's.
    pub strategies: Option<Vec<Node>>,
    /// Axes to sweep.
    pub over: Vec<Axis>,
}

/// The keys that a command has no use for. One that ends in `.` stands for its whole table.
pub(super) struct Unused {
    pub command: &'static str,
    pub keys: &'static [&'static [&'static str]],
}

impl ConfigRequest {
    /// The config, with every change made and any random seed drawn.
    pub(super) fn config(self, work: &Work) -> Result<Config> {
        Self { seed: self.seed.map(|seed| work.seed(seed)), ..self }.read()
    }

    /// The config, with every change made.
    pub(crate) fn read(self) -> Result<Config> {
        let mut config = match self.base {
            Base::Default => Config::default(),
            Base::Named(name) => Config::open(&name)?,
            Base::Article => reproduce::config()?,
            Base::Given(config) => *config,
        };
        let seed = self.seed.map(|seed| ("seed".to_owned(), seed));
        self.set.into_iter().chain(seed).try_for_each(|(key, value)| config.set(&key, value))?;
        self.strategies.map(|strategies| config.set_strategies(strategies)).transpose()?;
        self.over.into_iter().try_for_each(|axis| config.sweep(axis))?;
        Ok(config)
    }

    /// Plans the config, and passes on its warnings and one for each change that the command ignores.
    pub(super) fn plan(self, work: &Work, unused: &Unused) -> Result<Plan> {
        let changed = self.set.iter().map(|(key, _)| key).chain(self.over.iter().map(|axis| &axis.key));
        let changed = changed.map(|key| plain_key(key)).chain(self.seed.iter().map(|_| "seed".to_owned()));
        let ignored: indexmap::IndexSet<String> = changed.filter(|key| unused.includes(key)).collect();
        let plan = self.config(work)?.plan()?;
        work.warn_all(&plan.warnings);
        let command = unused.command;
        work.warn_all(ignored.iter().map(|key| format!("`{}` has no effect on `{command}`", printable(key))));
        Ok(plan)
    }
}

impl Unused {
    fn includes(&self, key: &str) -> bool {
        let key = key.strip_prefix("sweep.").unwrap_or(key);
        let covers = |unused: &&str| {
            key == unused.trim_end_matches('.') || (unused.ends_with('.') && key.starts_with(unused))
        };
        self.keys.iter().copied().flatten().any(covers)
    }
}
