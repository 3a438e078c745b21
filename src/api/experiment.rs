//! A config, built step by step.

use std::path::Path;
use std::sync::Arc;

use super::Strategy;
use super::situation::rules_table;
use super::strategy::{stand_in, written_out};
use crate::job::{self, Base, ConfigRequest, Job, Simulate, Solve};
use cutcard_blackjack::Config;
use cutcard_blackjack::review::Review;
use cutcard_blackjack::simulation::Results;
use cutcard_blackjack::solve::Solution;
use cutcard_game::{Policy, Rules};
use cutcard_input::{Axis, Node, Result, Source};
use cutcard_sim::Kernel;

/// A config to simulate or solve, built as the command line builds one. Mistakes in it are reported when it runs.
///
/// ```
/// let results = cutcard::Experiment::new()
///     .rounds(20_000)
///     .strategy("basic")
///     .sweep("rules.decks", "1,6")
///     .run()?;
/// assert_eq!(results.results[1].label(), "basic (decks = 6)");
/// assert_eq!(results.results[1].parameter("rules.decks").as_deref(), Some("6"));
/// # Ok::<(), cutcard::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Experiment {
    config: Result<Config>,
    /// Each with the policy of your own that it stands in for, if any.
    strategies: Vec<(Node, Option<Arc<dyn Policy>>)>,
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

    /// Replaces all the config's rules.
    ///
    /// ```
    /// use cutcard::{Decks, Experiment, Payout, Rules};
    ///
    /// let rules = Rules { decks: Decks::Finite(1), blackjack_pays: Payout::new(6, 5), ..Rules::default() };
    /// assert!(Experiment::new().rules(rules).solve()?[0].ev < -0.01);
    /// # Ok::<(), cutcard::Error>(())
    /// ```
    pub fn rules(self, rules: Rules) -> Self {
        self.change(|config| config.set("rules", rules_table(&rules)?))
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
    pub fn strategy(self, strategy: &str) -> Self {
        self.play(Strategy { table: Ok(Node::from_option("strategy", "strategies", strategy)), own: None })
    }

    /// Plays this [`Strategy`]. The first call of this or [`Experiment::strategy`] replaces the config's list.
    pub fn play(mut self, Strategy { table, own }: Strategy) -> Self {
        match table {
            Ok(table) => self.strategies.push((table, own)),
            Err(error) => self.config = self.config.and(Err(error)),
        }
        self
    }

    /// Plays a policy of your own at a flat bet, after any listed strategies and on the same shoes.
    /// [`Strategy::own`] can also count and bet, and is saved with the result.
    pub fn policy(mut self, name: &str, policy: impl Policy + 'static) -> Self {
        if let Ok(config) = &mut self.config {
            config.add_policy(stand_in(name), Arc::new(policy));
        }
        self
    }

    /// Chooses what plays the shoes. The results are the same on each.
    pub fn kernel(self, kernel: Kernel) -> Self {
        Self { kernel, ..self }
    }

    /// Plays it on the current rayon thread pool. [`Results::warnings`] says what may not be as you meant it.
    pub fn run(&self) -> Result<Results> {
        let request = Simulate {
            config: self.request()?,
            kernel: self.kernel,
            warn_if_slow: true,
            ..Default::default()
        };
        let (mut results, warnings) = Job::answer_here(request)?;
        (results.timing, results.warnings) = (None, warnings);
        Ok(results)
    }

    /// The exact value of each strategy at each point of the sweep, for the first round off a full shoe.
    ///
    /// ```
    /// let best = &cutcard::Experiment::open("gymnasium").solve()?[0];
    /// assert!(best.exact && (best.ev + 0.043113105413).abs() < 1e-9);
    /// # Ok::<(), cutcard::Error>(())
    /// ```
    pub fn solve(&self) -> Result<Vec<Solution>> {
        Ok(Job::answer_here(Solve { config: self.request()?, ..Solve::default() })?.0.results)
    }

    /// Sets the one strategy beside the best play, exactly.
    ///
    /// ```
    /// use cutcard::{Action, Chances, Experiment, Policy, Strategy, Turn};
    ///
    /// struct CoinToss;
    ///
    /// impl Policy for CoinToss {
    ///     fn decide(&self, turn: &Turn<'_>) -> Action {
    ///         self.chances(turn).likeliest()
    ///     }
    ///
    ///     fn chances(&self, _: &Turn<'_>) -> Chances {
    ///         Chances::new([(Action::Stand, 0.5), (Action::Hit, 0.5)]).unwrap()
    ///     }
    /// }
    ///
    /// let review = Experiment::open("gymnasium").play(Strategy::own("coin", CoinToss)).review()?;
    /// assert!((review.regret - (0.394174557022 - 0.043113105413)).abs() < 1e-9);
    /// assert_eq!((review.mistakes[0].hand.as_str(), review.mistakes[0].up), ("hard 20", 10));
    /// # Ok::<(), cutcard::Error>(())
    /// ```
    pub fn review(&self) -> Result<Review> {
        Ok(Job::answer_here(job::Review(self.request()?))?.0)
    }

    /// The config with its strategies listed, and each policy of your own written out if it can be.
    fn request(&self) -> Result<ConfigRequest> {
        let mut config = self.config.clone()?;
        let mut stand_ins = config.clone();
        let tables = self.strategies.iter().map(|(table, _)| table.clone());
        let settings = match self.strategies.iter().any(|(_, own)| own.is_some()) {
            true => stand_ins.set_strategies(tables.collect()).and_then(|()| stand_ins.plan())?.settings(),
            false => Vec::new(),
        };
        let mut listed = Vec::new();
        for (table, own) in self.strategies.iter().cloned() {
            match own {
                None => listed.push(table),
                Some(policy) => match written_out(table.clone(), &*policy, &settings, &mut config)? {
                    Some(table) => listed.push(table),
                    None => config.add_policy(table, policy),
                },
            }
        }
        let strategies = (!self.strategies.is_empty()).then_some(listed);
        Ok(ConfigRequest { base: Base::Given(Box::new(config)), strategies, ..Default::default() })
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
