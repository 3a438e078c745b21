//! A config as it was written, with the command line's changes made.

mod charts;
mod games;
mod inert;
mod misplaced;
mod overrides;
mod plan;
mod resolved;
mod setup;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::sync::Arc;

use self::charts::gather_charts;
pub use self::games::STUDY_KEYS;
pub(crate) use self::games::{Games, money_key, overlay};
use self::misplaced::refuse_misplaced;
use self::overrides::{Overrides, Setting};
pub use self::plan::{Plan, PlanCell};
pub(crate) use self::resolved::{DealerOdds, Resolved};
pub use self::setup::GameSetup;
use cutcard_game::Policy;
use cutcard_input::{
    Axis, Location, MAX_CELLS, Node, Result, ShippedFolder, Value, plain_key, printable, suggest,
};
use cutcard_strategy::{POLICY_KEYS, has_key, inline_side_bets, strategy_table};

#[derive(Clone)]
pub struct Config {
    root: Node,
    /// The name to use if the config gives none.
    stem: String,
    overrides: Overrides,
    /// A program's own, each with the table that gives its name, count and bet.
    policies: Vec<(Node, Arc<dyn Policy>)>,
    warnings: Vec<String>,
}

impl Default for Config {
    fn default() -> Self {
        Self::from_node(Node::empty(), "default")
    }
}

impl Config {
    pub const KEYS: [&str; 10] = [
        "name",
        "seed",
        "rounds",
        "precision",
        "luck_adjusted",
        "strategies",
        "rules",
        "sweep",
        "bankroll",
        "charts",
    ];

    /// A file, or a shipped config by name.
    pub fn open(name: &Path) -> Result<Self> {
        Self::read(&ShippedFolder("configs").find(name, "config")?)
    }

    pub fn read(location: &Location) -> Result<Self> {
        let root = Node::read(location)?;
        let is_empty = root.table()?.is_empty();
        let mut config = Self::from_node(root, &location.stem());
        config.warnings.extend(is_empty.then(|| format!("{location} sets nothing, so the defaults apply")));
        Ok(config)
    }

    /// A config held as JSON, such as a result's resolved one.
    pub fn from_json(json: &serde_json::Value, source: &str) -> Self {
        Self::from_node(Node::from_json(json, source), "default")
    }

    pub fn from_node(root: Node, stem: &str) -> Self {
        let root = root.with_plain_keys("charts");
        let overrides = Overrides::of(&root);
        Self { root, stem: stem.to_owned(), overrides, policies: Vec::new(), warnings: Vec::new() }
    }

    /// Sets a dotted key.
    pub fn set(&mut self, key: &str, value: Node) -> Result<()> {
        let key = &match key.split_once('.') {
            // A chart's name is the user's own.
            Some((table, name)) if plain_key(table) == "charts" => format!("charts.{name}"),
            _ => plain_key(key),
        };
        let value = if key == "charts" { value } else { value.with_plain_keys("charts") };
        match key.split_once('.') {
            Some(("sweep", axis)) => return self.sweep(Axis::new(axis.to_owned(), &value)?),
            // These wait until the strategies' files are read.
            Some(("strategy", _)) => {}
            _ => self.root.set(key, value.clone())?,
        }
        self.overrides.settings.push(Setting { key: key.to_owned(), value });
        Ok(())
    }

    /// Sets a top-level key, unless it has been given.
    pub fn set_default(&mut self, key: &str, value: &serde_json::Value) -> Result<()> {
        match self.root.get(key) {
            Some(_) => Ok(()),
            None => self.root.set(key, self.root.with_json(value)),
        }
    }

    /// Replaces the list of strategies.
    pub fn set_strategies(&mut self, items: Vec<Node>) -> Result<()> {
        let list = items.first().unwrap_or(&self.root).with_value(Value::List(Arc::new(items.clone())));
        self.set("strategies", list)
    }

    /// Adds an axis, in place of the file's own on the same key.
    pub fn sweep(&mut self, axis: Axis) -> Result<()> {
        let values = axis.values.iter().map(|value| value.with_plain_keys("")).collect();
        let axis = Axis { key: plain_key(&axis.key), values };
        if self.overrides.axes.iter().any(|added| added.key == axis.key) {
            return Err(axis.swept_twice());
        }
        self.overrides.axes.push(axis);
        Ok(())
    }

    /// Adds a program's own policy after the listed strategies. It takes the place of the policy in `table`.
    pub fn add_policy(&mut self, table: Node, policy: Arc<dyn Policy>) {
        self.policies.push((table, policy));
    }

    /// Checks every cell of the config and lays them out.
    pub fn plan(&self) -> Result<Plan> {
        refuse_misplaced(&self.root)?;
        self.root.fields(&Self::KEYS)?;
        self.plan_over(self.axes()?)
    }

    /// The file's axes that no option replaces, and the options' own.
    fn axes(&self) -> Result<Vec<Axis>> {
        let in_file = self.root.get("sweep").map(Axis::from_table).transpose()?.unwrap_or_default();
        Ok(self.overrides.axes_with(in_file))
    }

    fn plan_over(&self, mut axes: Vec<Axis>) -> Result<Plan> {
        let fields = self.root.fields(&Self::KEYS)?;
        let name = fields.read("name", Node::name)?.unwrap_or_else(|| self.stem.clone());
        let mut warnings = self.warnings.clone();
        warnings.extend(self.overrides.overridden_settings(&axes));
        let mut tables = self.strategy_tables(&mut axes)?;
        self.overrides.apply_to_strategies(&mut tables, &mut axes, &mut warnings)?;
        tables.iter_mut().try_for_each(inline_side_bets)?;
        let charts = gather_charts(fields.get("charts"), &mut tables, &mut axes, &mut warnings)?;
        plan::lay_out(plan::Parts {
            name,
            root: &self.root,
            tables,
            policies: &self.policies,
            axes,
            charts,
            warnings,
        })
    }

    /// An axis over `strategies` is just another way to list them.
    fn strategy_tables(&self, axes: &mut Vec<Axis>) -> Result<Vec<Node>> {
        let swept = axes.iter().position(|axis| axis.key == "strategies").map(|at| axes.remove(at).values);
        let basic = [self.root.with_value(Value::Text("basic".into()))];
        let items = match (&swept, self.root.get("strategies")) {
            (Some(items), _) => items,
            (None, Some(list)) if list.items().is_empty() && self.policies.is_empty() => {
                return Err(list.error("`strategies` is empty").remedy("list one, such as \"basic\""));
            }
            (None, Some(list)) => list.items(),
            (None, None) if self.policies.is_empty() => &basic,
            (None, None) => &[][..],
        };
        if items.len() > MAX_CELLS {
            return Err(plan::too_many_cells());
        }
        items.iter().map(strategy_table).collect()
    }
}

/// The strategies that have a `strategy.` key. If none has a count, a bet or a side bet, such a key goes to them all.
fn holders(tables: &[Node], key: &str, value: &Node) -> Result<Vec<usize>> {
    let holders: Vec<usize> = (0..tables.len()).filter(|&index| has_key(&tables[index], key)).collect();
    if !holders.is_empty() {
        return Ok(holders);
    }
    if !tables.is_empty() && matches!(key.split('.').next(), Some("count" | "bet" | "side_bets")) {
        return Ok((0..tables.len()).collect());
    }
    let keys = [&POLICY_KEYS[..], &["count", "bet", "side_bets"]].concat();
    let remedy = match keys.contains(&key) {
        true => "list a strategy whose policy has that key, or remove it".to_owned(),
        false => suggest(key, &keys),
    };
    Err(value.key_error(format!("`strategy.{}` matches no strategy", printable(key))).remedy(remedy))
}
