//! What the command line changes in a config file, and which of two conflicting requests is played.
//!
//! An option beats the file, an axis beats a single value, and a later option beats an earlier one.
//! Whenever an option loses, a warning says so.

use super::holders;
use cutcard_input::{Axis, Node, Result, printable};
use cutcard_strategy::{has_key, set_key, strategy_table};

/// A dotted key and its value, as from `--set`.
#[derive(Clone)]
pub(super) struct Setting {
    pub key: String,
    pub value: Node,
}

#[derive(Clone)]
pub(super) struct Overrides {
    /// In the order given.
    pub settings: Vec<Setting>,
    pub axes: Vec<Axis>,
    /// The config before any option changed it.
    file: Node,
}

impl Overrides {
    pub fn of(file: &Node) -> Self {
        Self { settings: Vec::new(), axes: Vec::new(), file: file.clone() }
    }

    /// The file's axes that no option replaces, and the options' own.
    pub fn axes_with(&self, in_file: Vec<Axis>) -> Vec<Axis> {
        let plural = |axis: Axis| match axis.key.as_str() {
            "strategy" => Axis { key: "strategies".to_owned(), ..axis },
            _ => axis,
        };
        let mut axes: Vec<Axis> = in_file.into_iter().map(plural).collect();
        axes.retain(|axis| !self.sets(&axis.key));
        for added in self.axes.iter().cloned().map(plural) {
            match axes.iter_mut().find(|axis| axis.key == added.key) {
                Some(axis) => *axis = added,
                None => axes.push(added),
            }
        }
        axes
    }

    /// A warning for each setting that a later one, or an axis, keeps from being played.
    pub fn overridden_settings(&self, axes: &[Axis]) -> Vec<String> {
        let by_later = self.settings.iter().enumerate().flat_map(|(at, earlier)| {
            self.settings[at + 1..].iter().filter_map(|later| earlier.set_over(later))
        });
        let by_axis =
            self.settings.iter().flat_map(|setting| axes.iter().filter_map(|axis| setting.swept_over(axis)));
        let in_file = self.settings.iter().filter_map(|setting| self.keys_left_out(setting));
        by_later.chain(by_axis).chain(in_file).collect()
    }

    /// Makes the `strategy.` settings in `tables`, and removes the file's axes that would undo `--strategy`.
    pub fn apply_to_strategies(
        &self,
        tables: &mut [Node],
        axes: &mut Vec<Axis>,
        warnings: &mut Vec<String>,
    ) -> Result<()> {
        let were_given = self.sets("strategies");
        if were_given {
            for table in tables.iter_mut() {
                self.weigh_given_strategy(table, axes, warnings)?;
            }
        }
        for Setting { key, value } in &self.settings {
            let Some(key) = key.strip_prefix("strategy.") else { continue };
            let holders = holders(tables, key, value)?;
            let section = match key.split('.').collect::<Vec<_>>()[..] {
                [section @ ("count" | "bet"), ..] | [section @ "side_bets"] => Some(section.to_owned()),
                ["side_bets", name, ..] => Some(format!("side_bets.{}", printable(name))),
                _ => None,
            };
            if let Some(section) = section.filter(|_| holders.len() < tables.len()) {
                warnings.push(format!(
                    "`strategy.{}` is set for only {} of the {} strategies: the rest have no [{section}] table",
                    printable(key),
                    holders.len(),
                    tables.len()
                ));
            }
            holders.into_iter().try_for_each(|index| set_key(&mut tables[index], key, value.clone()))?;
        }
        if were_given {
            axes.retain(|axis| {
                let is_unused = self.is_unused_shipped_axis(axis, tables);
                warnings
                    .extend(is_unused.then(|| format!("no strategy has `{}`, so it is not swept", axis.key)));
                !is_unused
            });
        }
        Ok(())
    }

    /// A warning, if `setting` is a whole table that lacks keys of the file's.
    fn keys_left_out(&self, Setting { key, value }: &Setting) -> Option<String> {
        let before = value.as_table().and(self.file.get(key))?.as_table()?;
        let left_out = before.keys().filter(|name| !self.sets(&format!("{key}.{name}")));
        let left_out: Vec<String> = left_out.map(|name| printable(name)).collect();
        let first = left_out.first()?;
        Some(format!(
            "the config's [{key}] is replaced whole, so it loses {}; to change one key, set it alone, as in `{key}.{first}`",
            left_out.join(", ")
        ))
    }

    fn sets(&self, key: &str) -> bool {
        self.settings.iter().any(|setting| setting.value_of(key).is_some())
    }

    fn sweeps(&self, key: &str) -> bool {
        self.axes.iter().any(|axis| axis.key == key)
    }

    /// A key that is typed in a strategy, as in `threshold:0.5`, counts as an option. One in a strategy
    /// file may be swept like any key of a file.
    fn weigh_given_strategy(
        &self,
        table: &mut Node,
        axes: &mut Vec<Axis>,
        warnings: &mut Vec<String>,
    ) -> Result<()> {
        let given = Setting { key: "strategy".to_owned(), value: table.clone() };
        let typed = |key: &str| given.value_of(key).filter(|value| is_typed(value));
        axes.retain(|axis| self.sweeps(&axis.key) || typed(&axis.key).is_none());
        // A short name or a file's name fills these two in, so the user has not asked for them.
        let is_asked = |key: &str| !["strategy.name", "strategy.policy"].contains(&key);
        for axis in axes.iter().filter(|axis| is_asked(&axis.key)) {
            if !self.sweeps(&axis.key) || typed(&axis.key).is_some() {
                warnings.extend(given.swept_over(axis));
            }
        }
        for Setting { key, value } in self.settings.iter().filter(|setting| is_asked(&setting.key)) {
            let lost = typed(key).filter(|typed| !is_same(typed, value));
            warnings.extend(
                lost.map(|lost| not_played(key, lost, &format!("it is also set to {}", shown(value)))),
            );
        }
        if typed("strategy.policy").is_some() {
            self.take_from_replaced(table, axes, warnings)?;
        }
        Ok(())
    }

    /// A short name cannot hold all its policy's keys. It goes by the `dealer_odds` of the strategies that it
    /// replaces, which belong to the game, and the user is told of any other key that it leaves behind.
    fn take_from_replaced(&self, table: &mut Node, axes: &[Axis], warnings: &mut Vec<String>) -> Result<()> {
        for key in ["dealer_odds", "min_total", "soft_total"] {
            let dotted = format!("strategy.{key}");
            let is_given =
                table.get(key).is_some() || self.sets(&dotted) || axes.iter().any(|axis| axis.key == dotted);
            if is_given || !has_key(table, key) {
                continue;
            }
            // They are not played, so a file of theirs that cannot be read is no error.
            let replaced = self
                .file
                .get("strategies")
                .map_or(&[][..], Node::items)
                .iter()
                .filter_map(|item| strategy_table(item).ok());
            let values: Vec<Node> = replaced.filter_map(|replaced| replaced.get(key).cloned()).collect();
            match values.iter().find(|value| value.as_number() != Some(0.0)) {
                Some(first) if key == "dealer_odds" && values.iter().all(|value| is_same(value, first)) => {
                    table.set(key, first.clone())?;
                }
                Some(first) => warnings.push(not_played(
                    &dotted,
                    first,
                    &format!(
                        "the config's strategy is replaced; to keep it, add --set {dotted}={}",
                        shown(first)
                    ),
                )),
                None => {}
            }
        }
        Ok(())
    }

    /// A shipped config cannot be edited, so its axis is dropped where a user's own would be refused.
    fn is_unused_shipped_axis(&self, axis: &Axis, tables: &[Node]) -> bool {
        let is_shipped =
            !self.sweeps(&axis.key) && axis.values[0].location().is_some_and(|file| file.is_shipped());
        let is_unused = |key| !tables.iter().any(|table| has_key(table, key));
        is_shipped && axis.key.strip_prefix("strategy.").is_some_and(is_unused)
    }
}

impl Setting {
    /// What it says of `key`, which may lie inside a table that it sets.
    fn value_of(&self, key: &str) -> Option<&Node> {
        let mut inner = key.strip_prefix(&self.key)?.split('.');
        inner.next().filter(|rest_of_name| rest_of_name.is_empty())?;
        inner.try_fold(&self.value, Node::get)
    }

    /// A warning, if `later` takes away this setting or a key inside it.
    fn set_over(&self, later: &Self) -> Option<String> {
        let cause = format!("`{}` is set after it", printable(&later.key));
        if let Some(inner) = self.value_of(&later.key).filter(|_| later.key != self.key) {
            return (!is_same(inner, &later.value)).then(|| not_played(&later.key, inner, &cause));
        }
        let is_kept = |value: &Node| match self.key.as_str() {
            // A program adds strategies one by one, setting a longer list each time.
            "strategies" => {
                self.value.items().iter().all(|item| value.items().iter().any(|kept| is_same(item, kept)))
            }
            _ => is_same(value, &self.value),
        };
        let is_lost = replaces(&later.key, &self.key) && !later.value_of(&self.key).is_some_and(is_kept);
        is_lost.then(|| not_played(&self.key, &self.value, &cause))
    }

    /// A warning, if `axis` takes this setting's place and never plays its value.
    fn swept_over(&self, axis: &Axis) -> Option<String> {
        let cause = format!("`{}` is swept", printable(&axis.key));
        if let Some(value) = self.value_of(&axis.key) {
            let is_played = |value: &Node| axis.values.iter().any(|swept| is_same(swept, value));
            let is_kept =
                is_played(value) || (axis.key == "strategies" && value.items().iter().all(is_played));
            return (!is_kept).then(|| not_played(&axis.key, value, &cause));
        }
        replaces(&axis.key, &self.key).then(|| not_played(&self.key, &self.value, &cause))
    }
}

/// Whether setting `key` takes away what `other` was set to.
fn replaces(key: &str, other: &str) -> bool {
    let names_the_count = |key| ["strategy.count.system", "strategy.count.tags"].contains(&key);
    let holds_other = other.strip_prefix(key).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
    holds_other || (names_the_count(key) && names_the_count(other))
}

/// Whether a strategy's value came from an option, and not from a strategy file.
fn is_typed(value: &Node) -> bool {
    value.location().is_none_or(|file| !file.has_extension("toml"))
}

fn is_same(a: &Node, b: &Node) -> bool {
    match (a.as_number(), a.word()) {
        (Some(number), _) => b.as_number() == Some(number),
        (_, Some(word)) => b.word() == Some(word),
        _ => a.to_json() == b.to_json(),
    }
}

fn shown(value: &Node) -> String {
    printable(&cutcard_report::sweep::shown(&value.to_json()))
}

fn not_played(key: &str, value: &Node, cause: &str) -> String {
    format!("`{}` = {} is not played, since {cause}", printable(key), shown(value))
}
