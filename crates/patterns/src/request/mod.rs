//! Reading a patterns file.

mod groups;
mod open;
mod setup;

use std::collections::BTreeSet;

use indexmap::IndexMap;

use groups::Groups;
pub use open::open;
pub(crate) use setup::{Game, Setup};
use setup::{MAX_MULLIGANS, Setting};

use crate::condition::{Written, names_in, read_condition};
use crate::deck_list::{DeckList, MAX_DECK};
use crate::exact::{Bounds, Deal, Reading};
use crate::names::{folded, position};
use crate::sample::Sample;
use cutcard_input::{Axis, Error, Fields, Node, Result, Value, cells, printable, suggest};

const KEYS: [&str; 15] = [
    "name",
    "deck",
    "hand",
    "draws",
    "roles",
    "goal",
    "list",
    "swaps",
    "sample",
    "seed",
    "groups",
    "conditions",
    "mulligan",
    "sweep",
    "split",
];
const MULLIGAN_KEYS: [&str; 4] = ["rule", "keep", "times", "free"];
const MAX_CONDITIONS: usize = 200;

/// A patterns file, understood.
pub(crate) struct Request {
    pub name: String,
    pub groups: Groups,
    /// The deck as written, before any sweep.
    pub base: Setup,
    pub conditions: IndexMap<String, Written>,
    /// The condition that swaps and splits serve.
    pub goal: usize,
    pub mulligan: Option<Mulligan>,
    pub axes: Vec<Axis>,
    pub settings: Vec<Setting>,
    pub split: Option<Bounds>,
    pub swaps: bool,
    pub list: bool,
    pub sample: Option<Sample>,
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
}

pub(crate) struct Mulligan {
    pub keep: Vec<Written>,
    /// Under the London rule, the mulligans that are free.
    pub free: Option<usize>,
}

impl Request {
    /// An axis of `over` replaces the file's own for that key.
    pub fn read(file: &Node, over: Vec<Axis>) -> Result<Self> {
        let fields = file.fields(&KEYS)?;
        let empty = file.with_value(Value::Table(Default::default()));
        let table = |key| fields.get(key).unwrap_or(&empty);
        let deck_node = fields.require("deck", "40")?;
        let list = (deck_node.as_text().is_some() && deck_node.as_number().is_none())
            .then(|| DeckList::read(deck_node))
            .transpose()?;
        let deck = list
            .as_ref()
            .map_or_else(|| deck_node.integer(1..=MAX_DECK).map(usize::from), |list| Ok(list.cards()))?;
        let groups = Groups::read(table("groups"), deck, list.as_ref(), &names_used(file))?;
        let conditions = conditions(table("conditions"), &groups)?;
        let mut base = base(fields, deck, &groups, list.as_ref())?;
        let mulligan = fields.read("mulligan", |node| mulligan(node, &groups, &conditions, &mut base))?;
        let blamed = fields
            .get("draws")
            .filter(|_| base.game.deal.hand <= deck)
            .or(fields.get("hand"))
            .unwrap_or(deck_node);
        base.check(mulligan.is_some()).map_err(|error| blamed.locate(error))?;
        let (axes, settings) = axes(table("sweep"), over, &groups, mulligan.is_some())?;
        let seed = fields.read("seed", Node::seed)?.unwrap_or(1);
        let flag = |key| fields.read(key, Node::boolean).map(Option::unwrap_or_default);
        let request = Self {
            name: fields
                .read("name", Node::name)?
                .or(file.location().map(|file| file.stem()))
                .unwrap_or("deck".into()),
            goal: fields.read("goal", |node| goal(node, &conditions))?.unwrap_or(0),
            split: fields.read("split", |node| bounds(node, &groups, deck))?,
            swaps: flag("swaps")?,
            list: flag("list")?,
            sample: fields
                .read("sample", |node| node.integer(1..=10u64.pow(15)))?
                .map(|deals| Sample { deals, seed }),
            warnings: list.as_ref().map(|list| list.warnings.clone()).unwrap_or_default(),
            notes: list.map(|list| list.notes).unwrap_or_default(),
            groups,
            base,
            conditions,
            mulligan,
            axes,
            settings,
        };
        let search = fields.get("split").or(fields.get("swaps").filter(|_| request.swaps));
        match search.filter(|_| request.conditions.is_empty()) {
            Some(node) => Err(node
                .key_error(format!("`{}` needs a condition to make likelier", node.key()))
                .remedy("add one under [conditions], such as `good = \"starter >= 1\"`")),
            None => Ok(request),
        }
    }

    /// For each swept group whose roles other groups share, all the cards that have those roles.
    pub fn swept_role_totals(&self, setup: &Setup) -> IndexMap<String, usize> {
        let swept = self.settings.iter().filter_map(|setting| match setting {
            Setting::Group(group) if self.groups.including(*group).count() > 1 => Some(*group),
            _ => None,
        });
        swept.map(|group| (self.groups.name(group), self.groups.total(group, &setup.sizes))).collect()
    }

    /// The setup with these values of the axes, and the values as they were understood.
    pub fn setup(&self, values: &[&Node]) -> Result<(Setup, Vec<serde_json::Value>)> {
        let mut setup = self.base.clone();
        let understood = self.settings.iter().zip(values).map(|(&setting, node)| setup.set(setting, node));
        let understood = understood.collect::<Result<_>>()?;
        setup.check(self.mulligan.is_some()).map_err(|error| {
            let place: Vec<String> = values.iter().map(|node| format!("{} = {node}", node.key())).collect();
            let error = error.map_message(|cause| format!("with {}, {cause}", place.join(" and ")));
            values.last().map_or(error.clone(), |node| node.locate(error))
        })?;
        Ok((setup, understood))
    }
}

/// The folded names in a file's conditions and keep conditions.
pub(crate) fn names_used(file: &Node) -> BTreeSet<String> {
    let conditions = file.get("conditions").and_then(Node::as_table).into_iter().flat_map(IndexMap::values);
    let keeps = file.get("mulligan").and_then(|mulligan| mulligan.get("keep")).map_or(&[][..], Node::items);
    let mut names = BTreeSet::new();
    names.extend(conditions.chain(keeps).filter_map(Node::as_text).flat_map(names_in).map(folded));
    names
}

fn base(fields: Fields, deck: usize, groups: &Groups, list: Option<&DeckList>) -> Result<Setup> {
    let deal = Deal { hand: list.map_or(0, |list| list.format.hand()), draws: 0 };
    let mut setup = Setup {
        deck,
        sizes: groups.sizes.clone(),
        game: Game { deal, reading: Reading::Shared, times: None },
    };
    if list.is_none() {
        fields.require("hand", "5")?;
    }
    for (key, setting) in [("hand", Setting::Hand), ("draws", Setting::Draws), ("roles", Setting::Roles)] {
        fields.read(key, |node| setup.set(setting, node))?;
    }
    Ok(setup)
}

fn conditions(table: &Node, groups: &Groups) -> Result<IndexMap<String, Written>> {
    if table.table()?.len() > MAX_CONDITIONS {
        return Err(table.key_error("the file is past the limit of 200 conditions").remedy("part it in two"));
    }
    let mut conditions = IndexMap::new();
    for (name, node) in table.table()? {
        conditions.insert(name.clone(), read_condition(node, &groups.roles, &conditions)?);
    }
    Ok(conditions)
}

fn goal(node: &Node, conditions: &IndexMap<String, Written>) -> Result<usize> {
    let (name, names) = (node.name()?, conditions.keys().cloned().collect::<Vec<_>>());
    let remedy = if names.is_empty() { "add it under [conditions]".into() } else { suggest(&name, &names) };
    position(&name, &names)
        .ok_or_else(|| node.error(format!("unknown condition `{}`", printable(&name))).remedy(remedy))
}

fn mulligan(
    table: &Node,
    groups: &Groups,
    conditions: &IndexMap<String, Written>,
    base: &mut Setup,
) -> Result<Mulligan> {
    let fields = table.fields(&MULLIGAN_KEYS)?;
    let london = fields.require("rule", "\"london\"")?.choice(&[("london", true), ("redraw", false)])?;
    let free = fields.read("free", |node| node.integer(0..=MAX_MULLIGANS))?.map_or(0, usize::from);
    if let Some(node) = fields.get("free").filter(|_| !london) {
        return Err(node
            .key_error("every redraw is free")
            .remedy("remove `free`, or limit redraws with `times`"));
    }
    base.game.times = london.then(|| (base.game.deal.hand - 1 + free).min(MAX_MULLIGANS.into()));
    fields.read("times", |node| base.set(Setting::Times, node))?;
    let keep = fields.require("keep", "\"starter >= 1\"")?;
    match (keep.items().len(), base.game.times) {
        (0 | 21.., _) => Err(keep.must_be("a condition, or a list of 1 to 20 of them")),
        (2.., None) => Err(keep.error("a list of keep conditions needs a limit").remedy("add `times`")),
        _ => {
            let keep = keep
                .items()
                .iter()
                .map(|node| read_condition(node, &groups.roles, conditions))
                .collect::<Result<_>>()?;
            Ok(Mulligan { keep, free: london.then_some(free) })
        }
    }
}

fn axes(
    sweep: &Node,
    over: Vec<Axis>,
    groups: &Groups,
    has_mulligans: bool,
) -> Result<(Vec<Axis>, Vec<Setting>)> {
    let (mut axes, mut settings) = (Vec::new(), Vec::new());
    let own = Axis::from_table(sweep)?;
    let mut replaceable = vec![true; own.len()];
    let first_typed = own.len();
    for (index, axis) in own.into_iter().chain(over).enumerate() {
        let setting = Setting::of(&axis, groups, has_mulligans)?;
        match settings.iter().position(|own| *own == setting) {
            Some(place) if index >= first_typed && replaceable.get_mut(place).is_some_and(std::mem::take) => {
                axes[place] = axis
            }
            Some(_) => {
                return Err(axis.values[0]
                    .key_error(format!("`{}` is swept twice", printable(&axis.key)))
                    .remedy("keep one"));
            }
            None => {
                axes.push(axis);
                settings.push(setting);
            }
        }
    }
    drop(cells(&axes)?);
    Ok((axes, settings))
}

/// Groups that `[split]` does not name stay as they are, except that `other` takes up the difference.
fn bounds(table: &Node, groups: &Groups, deck: usize) -> Result<Bounds> {
    let mut bounds = Bounds { least: groups.sizes.clone(), most: groups.sizes.clone() };
    let other = groups.sizes.len() - 1;
    (bounds.least[other], bounds.most[other]) = (0, deck);
    for (key, node) in table.table()? {
        let group = groups.find(key).map_err(|error| node.locate_key(error))?;
        let (least, most) = ends(node)?;
        (bounds.least[group], bounds.most[group]) = (least, most.min(deck.max(least)));
    }
    let [least, most] = [&bounds.least, &bounds.most].map(|ends| ends.iter().sum::<usize>());
    if !(least..=most).contains(&deck) {
        let cause = format!("these bounds allow {least} to {most} cards in all, but the deck has {deck}");
        return Err(
            table.locate_key(Error::input(cause).remedy("widen them; a group with no bounds keeps its size"))
        );
    }
    Ok(bounds)
}

/// `{ from = 6, to = 12 }` with either end left out, `[6, 12]`, `"6:12"`, or one number.
fn ends(node: &Node) -> Result<(usize, usize)> {
    let cards = |node: &Node| node.integer(0..=MAX_DECK).map(usize::from);
    let part = |text: &str| cards(&node.with_value(Value::Text(text.into())));
    let (least, most) = match (node.as_text().and_then(|text| text.split_once(':')), node.items()) {
        _ if node.as_table().is_some() => {
            let fields = node.fields(&["from", "to"])?;
            (fields.read("from", cards)?.unwrap_or(0), fields.read("to", cards)?.unwrap_or(MAX_DECK.into()))
        }
        (Some((least, most)), _) => (part(least)?, part(most)?),
        (_, [least, most]) => (cards(least)?, cards(most)?),
        _ => cards(node).map(|size| (size, size)).map_err(|error| {
            error.remedy("write bounds as `{ from = 6, to = 12 }`, or `6:12` in an option")
        })?,
    };
    if least > most {
        return Err(node
            .error(format!("no size is at least {least} and at most {most}"))
            .remedy("swap the ends"));
    }
    Ok((least, most))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_schema_for_editors_describes_exactly_the_keys_that_are_read() {
        let schema: serde_json::Value =
            serde_json::from_str(include_str!("../../../../schemas/patterns.schema.json")).unwrap();
        for (table, keys) in [(&schema, &KEYS[..]), (&schema["properties"]["mulligan"], &MULLIGAN_KEYS)] {
            let properties = table["properties"].as_object().unwrap();
            assert!(properties.keys().eq(keys));
            assert!(properties.values().all(|property| property["description"].is_string()));
        }
    }
}
