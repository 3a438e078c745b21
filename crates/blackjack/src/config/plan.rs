//! A config laid out as cells: one for each strategy at each point of the sweep.

use std::collections::HashMap;
use std::sync::Arc;

use indexmap::IndexSet;
use serde_json::{Map, Value as Json};

use super::{GameSetup, holders, inert};
use cutcard_game::Policy;
use cutcard_input::{Axis, Error, MAX_CELLS, Node, Result, cells, printable, suggest};
use cutcard_strategy::tabulated::Setting;
use cutcard_strategy::{Charts, PolicyKind, Strategy, set_key};

#[derive(Clone)]
pub struct Plan {
    pub name: String,
    /// By strategy, then by point of the sweep. Never empty.
    pub cells: Vec<PlanCell>,
    /// The keys of the sweep's axes, in order.
    pub axes: Vec<String>,
    /// The config with its defaults filled in and its files inlined. It reads back as the same plan.
    pub resolved: Json,
    pub warnings: Vec<String>,
}

/// One strategy at one point of the sweep.
#[derive(Clone)]
pub struct PlanCell {
    /// The strategy's place in the config's list.
    pub listed: usize,
    pub strategy: Strategy,
    pub game: GameSetup,
    /// The value of each axis that applies to this strategy.
    pub parameters: Map<String, Json>,
}

impl Plan {
    /// The different games for which a program's own policy has to be tabulated.
    pub fn settings(&self) -> Vec<Setting> {
        self.cells.iter().map(|cell| cell.game.setting()).collect::<IndexSet<_>>().into_iter().collect()
    }
}

/// A config with its files read.
pub(crate) struct Parts<'a> {
    pub name: String,
    pub root: &'a Node,
    pub tables: Vec<Node>,
    pub policies: &'a [(Node, Arc<dyn Policy>)],
    pub axes: Vec<Axis>,
    pub charts: Charts,
    pub warnings: Vec<String>,
}

pub(crate) fn lay_out(parts: Parts<'_>) -> Result<Plan> {
    let axes_of = parts.axes_by_strategy()?;
    let (mut all, mut strategies, mut names) = (Vec::new(), Vec::new(), Names::default());
    for (listed, axes) in axes_of.iter().enumerate() {
        let mut swept =
            cells(axes)?.map(|values| parts.cell(listed, axes, &values)).collect::<Result<Vec<_>>>()?;
        if axes.iter().all(|axis| axis.key != "strategy.name") {
            let name = names.unique(parts.shared_name(listed, &swept));
            swept.iter_mut().for_each(|cell| cell.strategy.name.clone_from(&name));
        }
        strategies.push(parts.resolved_strategy(listed, axes, &swept[0].strategy)?);
        all.append(&mut swept);
    }
    let resolved = parts.resolved(&all[0].game, strategies)?;
    let mut warnings: IndexSet<String> = parts.warnings.into_iter().collect();
    warnings.extend(inert::warnings(parts.root, &parts.axes, &all));
    let axes = parts.axes.into_iter().map(|axis| axis.key).collect();
    Ok(Plan { name: parts.name, cells: all, axes, resolved, warnings: warnings.into_iter().collect() })
}

pub(crate) fn too_many_cells() -> Error {
    Error::input("the strategies and the sweep together are past the limit of 100,000 cells")
        .remedy("take larger steps, or fewer axes or strategies")
}

/// The names in use, each with the highest number added to it so far, as in `basic (2)`.
#[derive(Default)]
struct Names(HashMap<String, usize>);

impl Names {
    fn unique(&mut self, wanted: String) -> String {
        let (mut name, mut number) = (wanted.clone(), self.0.get(&wanted).copied().unwrap_or(1));
        while self.0.contains_key(&name) {
            number += 1;
            name = format!("{wanted} ({number})");
        }
        self.0.extend([(name.clone(), 1), (wanted, number)]);
        name
    }
}

impl Parts<'_> {
    /// The cells are counted before any axis is copied, so that too many cost nothing.
    fn axes_by_strategy(&self) -> Result<Vec<Vec<Axis>>> {
        let mut axes_of: Vec<Vec<&Axis>> = vec![Vec::new(); self.tables.len() + self.policies.len()];
        for axis in &self.axes {
            let applies = match axis.key.split_once('.').unwrap_or((&axis.key, "")) {
                ("strategy", key) => holders(&self.tables, key, &axis.values[0])?,
                ("rules" | "bankroll", key) if !key.is_empty() => (0..axes_of.len()).collect(),
                ("seed" | "rounds" | "precision" | "luck_adjusted", "") => (0..axes_of.len()).collect(),
                _ => return Err(unknown_axis(axis)),
            };
            applies.into_iter().for_each(|listed| axes_of[listed].push(axis));
        }
        let cell_count =
            |axes: &Vec<&Axis>| axes.iter().map(|axis| axis.values.len()).fold(1, usize::saturating_mul);
        if axes_of.iter().map(cell_count).fold(0, usize::saturating_add) > MAX_CELLS {
            return Err(too_many_cells());
        }
        Ok(axes_of.into_iter().map(|axes| axes.into_iter().cloned().collect()).collect())
    }

    fn cell(&self, listed: usize, axes: &[Axis], values: &[&Node]) -> Result<PlanCell> {
        let (mut root, mut table) = (self.root.clone(), self.tables.get(listed).cloned());
        for (axis, &value) in axes.iter().zip(values) {
            match (axis.key.strip_prefix("strategy."), &mut table) {
                (Some(key), Some(table)) => set_key(table, key, value.clone())?,
                _ => root.set(&axis.key, value.clone())?,
            }
        }
        let game = GameSetup::read(&root)?;
        let strategy = match &table {
            Some(table) => Strategy::read(table, &self.charts)?,
            None => {
                let (own, policy) = self.policies[listed - self.tables.len()].clone();
                Strategy {
                    policy: PolicyKind::Custom { policy },
                    ..Strategy::read(table.insert(own), &self.charts)?
                }
            }
        };
        if let PolicyKind::Tabulated { plays } = &strategy.policy {
            plays.check_covers(game.setting())?;
        }
        if let Some(bet) = table.as_ref().and_then(|table| table.get("bet")) {
            strategy
                .check_bet(&game.rules)
                .map_err(|(key, error)| bet.get(key).unwrap_or(bet).locate(error))?;
        }
        let parameters =
            axes.iter().zip(values).map(|(axis, value)| (axis.key.clone(), value.to_json())).collect();
        Ok(PlanCell { listed, strategy, game, parameters })
    }

    /// One name for all of a strategy's cells: `threshold`, say, where a sweep would make `threshold:0.3` untrue.
    fn shared_name(&self, listed: usize, swept: &[PlanCell]) -> String {
        let first = &swept[0].strategy.name;
        let policy = self.tables.get(listed).and_then(|table| table.get("policy")?.word());
        let varies = swept.iter().any(|cell| cell.strategy.name != *first);
        policy.filter(|_| varies).unwrap_or_else(|| first.clone())
    }

    /// The strategy with its defaults filled in, or as written if the sweep changes which keys it has.
    fn resolved_strategy(&self, listed: usize, axes: &[Axis], first: &Strategy) -> Result<Json> {
        let reshapes = |axis: &Axis| {
            ["policy", "bet.progression", "count.deviations"]
                .map(|key| format!("strategy.{key}"))
                .contains(&axis.key)
        };
        if axes.iter().any(reshapes) {
            return Ok(self.tables[listed].to_json());
        }
        let mut json = serde_json::to_value(first).map_err(Error::serialising)?;
        // An axis applies to the strategies that have its table, so an empty one is kept.
        for key in ["bet", "side_bets"] {
            if json.get(key).is_none()
                && self.tables.get(listed).is_some_and(|table| table.get(key).is_some())
            {
                json[key] = Map::new().into();
            }
        }
        Ok(json)
    }

    fn resolved(&self, first: &GameSetup, strategies: Vec<Json>) -> Result<Json> {
        let mut config = Map::from_iter([("name".to_owned(), self.name.as_str().into())]);
        if let Json::Object(game) = serde_json::to_value(first).map_err(Error::serialising)? {
            config.extend(game);
        }
        // Infinite decks force a shuffle that the other points of a sweep over decks do not share.
        if self.axes.iter().any(|axis| axis.key == "rules.decks") {
            let shuffle = self.root.get("rules").and_then(|rules| rules.get("shuffle")?.word());
            config["rules"]["shuffle"] = shuffle.unwrap_or_else(|| "cut-card".to_owned()).into();
        }
        config.insert("strategies".to_owned(), strategies.into());
        let sweep =
            self.axes.iter().map(|axis| (axis.key.clone(), axis.values.iter().map(Node::to_json).collect()));
        let charts = self.charts.iter().map(|(name, chart)| (name.clone(), chart.to_string().into()));
        for (key, table) in [("sweep", Map::from_iter(sweep)), ("charts", Map::from_iter(charts))] {
            config.extend((!table.is_empty()).then(|| (key.to_owned(), table.into())));
        }
        Ok(config.into())
    }
}

fn unknown_axis(axis: &Axis) -> Error {
    let rules = cutcard_game::Rules::KEYS.map(|key| format!("rules.{key}"));
    let rest = [
        "seed",
        "rounds",
        "precision",
        "luck_adjusted",
        "strategies",
        "strategy.threshold",
        "bankroll.start",
    ];
    let known: Vec<String> = rules.into_iter().chain(rest.map(str::to_owned)).collect();
    let remedy = match known.iter().find(|key| key.ends_with(&format!(".{}", axis.key))) {
        Some(key) => format!("did you mean `{key}`?"),
        None => suggest(&axis.key, &known),
    };
    axis.values[0]
        .key_error(format!("the axis `{}` matches no config key", printable(&axis.key)))
        .remedy(remedy)
}
