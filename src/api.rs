//! Simulations for Rust programs.

use std::path::Path;
use std::sync::Arc;

use crate::job::{Base, ConfigRequest, Job, Simulate};
use cutcard_blackjack::Config;
use cutcard_blackjack::simulation::Results;
use cutcard_game::Policy;
use cutcard_input::{Axis, Node, Result, Source};
use cutcard_sim::Kernel;

/// A config to simulate, built as the command line builds one. Mistakes in it are reported by [`Experiment::run`].
///
/// ```
/// let results = cutcard::Experiment::new()
///     .rounds(20_000)
///     .strategy("basic")
///     .sweep("rules.decks", "1,6")
///     .run()?;
/// assert_eq!(results.results.len(), 2);
/// # Ok::<(), cutcard::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Experiment {
    config: Result<Config>,
    strategies: Vec<Node>,
    kernel: Kernel,
}

impl Experiment {
    /// The default config: ten million rounds of a six-deck game.
    pub fn new() -> Self {
        Self::from_config(Ok(Config::default()))
    }

    /// A config file, or a shipped config by name.
    pub fn open(config: impl AsRef<Path>) -> Self {
        Self::from_config(Config::open(config.as_ref()))
    }

    /// The text of a config. Its paths are relative to the working folder.
    pub fn from_toml(text: &str) -> Self {
        Self::from_config(
            Node::from_toml(Source::typed("config", text)).map(|root| Config::from_node(root, "default")),
        )
    }

    /// Sets any config key, as `--set` does.
    pub fn set(self, key: &str, value: impl ToString) -> Self {
        self.change(|config| config.set(key, Node::from_option(key, key, &value.to_string())))
    }

    /// Sets how many rounds to play.
    pub fn rounds(self, rounds: u64) -> Self {
        self.set("rounds", rounds)
    }

    /// Sets the seed of the deal.
    pub fn seed(self, seed: u64) -> Self {
        self.set("seed", seed)
    }

    /// Adds an axis, as `--over` does: `values` is like `1,2,6` or `0:1:0.1`.
    pub fn sweep(self, key: &str, values: &str) -> Self {
        self.change(|config| config.sweep(Axis::from_option("sweep", &format!("{key}={values}"))?))
    }

    /// Plays this short name or file, as `--strategy` does. The first call replaces the config's list.
    pub fn strategy(mut self, strategy: &str) -> Self {
        self.strategies.push(Node::from_option("strategy", "strategies", strategy));
        let strategies = self.strategies.clone();
        self.change(|config| config.set_strategies(strategies))
    }

    /// Plays a policy of your own, after any listed strategies and on the same shoes.
    pub fn policy(mut self, name: &str, policy: impl Policy + 'static) -> Self {
        if let Ok(config) = &mut self.config {
            config.add_policy(name, Arc::new(policy));
        }
        self
    }

    /// Chooses what plays the shoes. The results are the same on each.
    pub fn kernel(self, kernel: Kernel) -> Self {
        Self { kernel, ..self }
    }

    /// Plays it on the current rayon thread pool. [`Results::warnings`] says what may not be as you meant it.
    pub fn run(&self) -> Result<Results> {
        let config =
            ConfigRequest { base: Base::Given(Box::new(self.config.clone()?)), ..Default::default() };
        let request = Simulate { config, kernel: self.kernel, warn_if_slow: true, ..Default::default() };
        let (mut results, warnings) = Job::answer_here(request)?;
        (results.timing, results.warnings) = (None, warnings);
        Ok(results)
    }

    fn from_config(config: Result<Config>) -> Self {
        Self { config, strategies: Vec::new(), kernel: Kernel::Auto }
    }

    fn change(self, change: impl FnOnce(&mut Config) -> Result<()>) -> Self {
        Self { config: self.config.and_then(|mut config| change(&mut config).map(|()| config)), ..self }
    }
}

impl Default for Experiment {
    fn default() -> Self {
        Self::new()
    }
}
