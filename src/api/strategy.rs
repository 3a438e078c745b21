//! Strategies as values.

use std::sync::Arc;

use serde_json::{Map, Value as Json, json};

use cutcard_blackjack::Config;
use cutcard_game::{Policy, Stage, Turn};
use cutcard_input::{Error, Node, Result};
use cutcard_report::hex_digest;
use cutcard_sim::MAX_COUNT;
use cutcard_strategy::tabulated::{Question, Reads, Reply, Setting, Tabulated};
use cutcard_strategy::{explain, set_key, strategy_table};

/// A policy, and if you like a count and bets, for [`Experiment::play`](crate::Experiment::play).
/// Mistakes in it are reported when the experiment runs.
///
/// ```
/// use cutcard::{Action, Experiment, Strategy, Turn};
///
/// let by_count = |turn: &Turn<'_>| match turn.total() {
///     ..=11 => Action::Hit,
///     12..=16 if turn.count() < 0 => Action::Hit,
///     _ => Action::Stand,
/// };
/// let mine = Strategy::own("mine", by_count).count("hi-lo").bet(|count| f64::from(count.clamp(1, 8)));
/// let zen = Strategy::named("zen").set("count.insurance", 5);
/// let results = Experiment::new().rounds(20_000).play(mine).play(zen).run()?;
/// assert!(results.results[0].average_bet > 1.0);
/// # Ok::<(), cutcard::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Strategy {
    pub(super) table: Result<Node>,
    /// It takes the place of the policy in `table`.
    pub(super) own: Option<Arc<dyn Policy>>,
}

impl Strategy {
    /// A short name such as `basic` or `hi-lo`, or a file, as `--strategy` takes.
    pub fn named(name: &str) -> Self {
        Self { table: strategy_table(&Node::from_option("strategy", "strategies", name)), own: None }
    }

    /// A policy of your own. It is written out before the run and saved with the result, so that the result's
    /// config plays it without your program. A policy that calls [`Turn::unseen`] cannot be, and its results come last.
    pub fn own(name: &str, policy: impl Policy + 'static) -> Self {
        Self { table: Ok(stand_in(name)), own: Some(Arc::new(policy)) }
    }

    /// Keeps this published count, such as `hi-lo` or `zen`, which is then [`Turn::count`].
    pub fn count(self, system: &str) -> Self {
        self.set("count.system", system)
    }

    /// Bets so many units at each count, to the nearest hundredth. A bet of 0 sits the round out.
    pub fn bet(self, units: impl Fn(i8) -> f64) -> Self {
        let at = |count: i8| (100.0 * units(count)).round() / 100.0;
        // A ramp's lowest step extends downwards.
        let mut steps: Vec<i8> =
            (1 - MAX_COUNT..=MAX_COUNT).filter(|&count| at(count) != at(count - 1)).collect();
        steps.insert(0, steps.first().map_or(0, |first| first - 1));
        // As text, so that a bet which is no number is refused and not dropped.
        let ramp: Map<String, Json> =
            steps.into_iter().map(|count| (count.to_string(), at(count).to_string().into())).collect();
        self.change("bet.ramp", Node::from_json(&ramp.into(), "bet"))
    }

    /// Sets any key of a strategy, such as `count.insurance` or `bet.spots`.
    pub fn set(self, key: &str, value: impl ToString) -> Self {
        self.change(key, Node::from_option(key, key, &value.to_string()))
    }

    fn change(self, key: &str, value: Node) -> Self {
        Self {
            table: self.table.and_then(|mut table| set_key(&mut table, key, value).map(|()| table)),
            ..self
        }
    }
}

/// Any policy can stand in until the rules are known, which a policy's questions depend on.
pub(super) fn stand_in(name: &str) -> Node {
    Node::from_json(&json!({ "name": name, "policy": "mimic-dealer" }), "strategy")
}

/// `table` with `policy` in it as data, unless the policy looks at the unseen cards. A chart goes into `config`.
pub(super) fn written_out(
    mut table: Node,
    policy: &dyn Policy,
    settings: &[Setting],
    config: &mut Config,
) -> Result<Option<Node>> {
    let tabulated = match Tabulated::ask(settings, |question| ask(policy, question, &settings[0])) {
        Ok(tabulated) => tabulated,
        Err(Stop::ReadsShoe) => return Ok(None),
        Err(Stop::Refused(error)) => return Err(error),
    };
    let text = |text: &str| Node::from_json(&text.into(), "strategy");
    if let Some(chart) = tabulated.chart(settings).map(|chart| chart.to_string()) {
        // Named by its content, so that it cannot take the place of a chart that the config has.
        let file = format!("policy-{}", &hex_digest(chart.as_bytes())[..8]);
        config.set(&format!("charts.{file}"), text(&chart))?;
        table.set("policy", text("chart")).and(table.set("file", text(&file)))?;
    } else {
        table.set("policy", text("tabulated")).and(table.set("plays", text(tabulated.text())))?;
    }
    Ok(Some(table))
}

enum Stop {
    ReadsShoe,
    Refused(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

fn ask(
    policy: &dyn Policy,
    Question { spot, cards, count }: Question,
    setting: &Setting,
) -> Result<Reply, Stop> {
    let full = setting.rules.full_shoe();
    let unseen = full.without_all(cards.cards().chain([spot.up])).unwrap_or(full);
    let turn = Turn::new(cards, spot.up, Stage::of(cards, false), spot.legal, &unseen).at_count(count);
    let chances = policy.chances(&turn);
    if turn.read_shoe() {
        return Err(Stop::ReadsShoe);
    }
    chances.iter().try_for_each(|(action, _)| turn.check(action).map(drop)).map_err(explain)?;
    Ok(Reply { answer: chances.into(), reads: Reads { cards: turn.read_hand(), count: turn.read_count() } })
}
