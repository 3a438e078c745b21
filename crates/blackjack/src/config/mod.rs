//! A config as it was written, with the command line's changes made.

mod charts;
mod misplaced;
mod plan;
mod setup;

use std::path::Path;
use std::sync::Arc;

use self::charts::gather_charts;
use self::misplaced::refuse_misplaced;
pub use self::plan::{Plan, PlanCell};
pub use self::setup::GameSetup;
use cutcard_game::Policy;
use cutcard_input::{Axis, Location, MAX_CELLS, Node, Result, Shelf, Value, plain_key, printable, suggest};
use cutcard_strategy::{POLICY_KEYS, has_key, set_key, strategy_table};

#[derive(Clone)]
pub struct Config {
    root: Node,
    /// The name to use if the config gives none.
    stem: String,
    /// Keys that were set on top of the file; each replaces an axis of the file's.
    set_keys: Vec<String>,
    /// Settings for every strategy that has the key, which is written without `strategy.`.
    strategy_settings: Vec<(String, Node)>,
    axes: Vec<Axis>,
    strategies_replaced: bool,
    policies: Vec<(String, Arc<dyn Policy>)>,
    warnings: Vec<String>,
}

impl Default for Config {
    fn default() -> Self {
        Self::from_node(Node::empty(), "default")
    }
}

impl Config {
    pub const KEYS: [&str; 9] =
        ["name", "seed", "rounds", "precision", "strategies", "rules", "sweep", "bankroll", "charts"];

    /// A file, or a shipped config by name.
    pub fn open(name: &Path) -> Result<Self> {
        Self::read(&Shelf("configs").find(name, "config")?)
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
        Self {
            root: root.with_plain_keys("charts"),
            stem: stem.to_owned(),
            set_keys: Vec::new(),
            strategy_settings: Vec::new(),
            axes: Vec::new(),
            strategies_replaced: false,
            policies: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// Sets a dotted key.
    pub fn set(&mut self, key: &str, value: Node) -> Result<()> {
        let key = &match key.split_once('.') {
            // A chart's name is the user's own.
            Some((table, name)) if plain_key(table) == "charts" => format!("charts.{name}"),
            _ => plain_key(key),
        };
        let value = if key == "charts" { value } else { value.with_plain_keys("charts") };
        self.set_keys.push(key.to_owned());
        match key.split_once('.') {
            Some(("strategy", own)) => self.strategy_settings.push((own.to_owned(), value)),
            Some(("sweep", axis)) => self.sweep(Axis::new(axis.to_owned(), &value)?)?,
            _ => self.root.set(key, value)?,
        }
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
        self.strategies_replaced = true;
        let list = items.first().unwrap_or(&self.root).with_value(Value::List(Arc::new(items.clone())));
        self.set("strategies", list)
    }

    /// Adds an axis, in place of the file's own on the same key.
    pub fn sweep(&mut self, axis: Axis) -> Result<()> {
        let values = axis.values.iter().map(|value| value.with_plain_keys("")).collect();
        let axis = Axis { key: plain_key(&axis.key), values };
        if self.axes.iter().any(|added| added.key == axis.key) {
            return Err(axis.swept_twice());
        }
        self.axes.push(axis);
        Ok(())
    }

    /// Adds a program's own policy after the listed strategies.
    pub fn add_policy(&mut self, name: &str, policy: Arc<dyn Policy>) {
        self.policies.push((name.to_owned(), policy));
    }

    /// Checks every cell of the config and lays them out.
    pub fn plan(&self) -> Result<Plan> {
        refuse_misplaced(&self.root)?;
        let fields = self.root.fields(&Self::KEYS)?;
        let name = fields.read("name", Node::name)?.unwrap_or_else(|| self.stem.clone());
        let (mut axes, mut warnings) = (self.all_axes()?, self.warnings.clone());
        let mut tables = self.strategy_tables(&mut axes)?;
        for (key, value) in &self.strategy_settings {
            for index in holders(&tables, key, value)? {
                set_key(&mut tables[index], key, value.clone())?;
            }
        }
        if self.strategies_replaced {
            axes.retain(|axis| {
                let is_orphan = axis.key.strip_prefix("strategy.").is_some_and(|key| {
                    self.axes.iter().all(|added| added.key != axis.key)
                        && axis.values[0].location().is_some_and(|file| file.is_shipped())
                        && !tables.iter().any(|table| has_key(table, key))
                });
                warnings
                    .extend(is_orphan.then(|| format!("no strategy has `{}`, so it is not swept", axis.key)));
                !is_orphan
            });
        }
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

    fn all_axes(&self) -> Result<Vec<Axis>> {
        let mut axes = self.root.get("sweep").map(Axis::from_table).transpose()?.unwrap_or_default();
        axes.retain(|axis| !self.set_keys.contains(&axis.key));
        for added in &self.axes {
            match axes.iter_mut().find(|axis| axis.key == added.key) {
                Some(axis) => *axis = added.clone(),
                None => axes.push(added.clone()),
            }
        }
        Ok(axes)
    }

    /// An axis over `strategies` is just another way to list them.
    fn strategy_tables(&self, axes: &mut Vec<Axis>) -> Result<Vec<Node>> {
        let swept = axes
            .iter()
            .position(|axis| ["strategies", "strategy"].contains(&axis.key.as_str()))
            .map(|at| axes.remove(at).values);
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

/// Which of the strategies a `strategy.` key applies to. A count or bet that none has goes to them all.
pub(crate) fn holders(tables: &[Node], key: &str, value: &Node) -> Result<Vec<usize>> {
    let holders: Vec<usize> = (0..tables.len()).filter(|&index| has_key(&tables[index], key)).collect();
    if !holders.is_empty() {
        return Ok(holders);
    }
    if !tables.is_empty() && matches!(key.split('.').next(), Some("count" | "bet")) {
        return Ok((0..tables.len()).collect());
    }
    let keys = [&POLICY_KEYS[..], &["count", "bet"]].concat();
    let remedy = match keys.contains(&key) {
        true => "list a strategy whose policy has that key, or remove it".to_owned(),
        false => suggest(key, &keys),
    };
    Err(value.key_error(format!("`strategy.{}` matches no strategy", printable(key))).remedy(remedy))
}
