//! Reading a patterns file.

mod base;
mod card_index;
mod effects;
mod groups;
mod mentions;
mod open;
mod setup;
mod split;
mod sweep;
mod warnings;

use std::collections::HashMap;

use indexmap::IndexMap;

use base::{TurnsWanted, read_base};
use effects::{WrittenEffect, read_effects};
use groups::{GroupSources, Groups};
use mentions::{Mentions, keep_conditions};
pub use open::open;
pub(crate) use setup::{GOINGS, GameOptions, MAX_TURNS, READINGS, RULES, Setting, Setup, word_for};

use crate::condition::{Vocabulary, Written, read_condition};
use crate::deck_list::{DeckList, Entry, MAX_DECK};
use crate::exact::Bounds;
use crate::names::position;
use crate::sample::Sample;
use cutcard_input::{Axis, Node, Result, Value, printable, suggest};

const KEYS: [&str; 19] = [
    "name",
    "deck",
    "hand",
    "draws",
    "turns",
    "going",
    "roles",
    "goal",
    "list",
    "swaps",
    "sample",
    "seed",
    "names",
    "groups",
    "effects",
    "conditions",
    "mulligan",
    "sweep",
    "split",
];
const MAX_CONDITIONS: usize = 200;

/// A patterns file, understood.
pub(crate) struct Request {
    pub name: String,
    pub deck_list: Option<DeckList>,
    pub groups: Groups,
    /// The deck as written, before any sweep.
    pub base: Setup,
    pub effects: IndexMap<String, WrittenEffect>,
    pub conditions: IndexMap<String, Written>,
    /// The condition that choices, swaps and splits serve.
    pub goal: usize,
    /// Every keep condition, by its text.
    pub keeps: HashMap<String, Written>,
    pub axes: Vec<Axis>,
    pub settings: Vec<Setting>,
    pub split: Option<Bounds>,
    pub swaps: bool,
    pub list: bool,
    pub sample: Option<Sample>,
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
    last_turn_named: usize,
}

impl Request {
    /// An axis of `over` replaces the file's own for that key.
    pub fn read(file: &Node, over: Vec<Axis>) -> Result<Self> {
        let fields = file.fields(&KEYS)?;
        let empty = file.with_value(Value::Table(Default::default()));
        let table = |key| fields.get(key).unwrap_or(&empty);
        let flag = |key| fields.read(key, Node::boolean).map(|flag| flag == Some(true));

        let mut axes = Axis::from_table(table("sweep"))?;
        let from_file = axes.len();
        axes.extend(over);
        let mentions = Mentions::of(file, &axes);
        let (deck, deck_list) = read_deck(fields.require("deck", "40")?)?;
        let (list, names) = (deck_list.as_ref(), fields.get("names").map_or(&[][..], Node::items));
        let groups =
            Groups::read(&GroupSources { table: table("groups"), names, deck, list, mentions: &mentions })?;

        let vocabulary = vocabulary(&groups, list);
        let conditions = read_conditions(table("conditions"), &vocabulary)?;
        let keep =
            |node: &Node| Ok((node.text()?.to_owned(), read_condition(node, &vocabulary, &conditions)?));
        let keeps = keep_conditions(file, &axes).map(keep).collect::<Result<_>>()?;
        let (axes, settings) = sweep::read_axes(axes, from_file, &groups)?;
        let are_swept = settings.iter().any(|setting| matches!(setting, Setting::Turns | Setting::Going));
        let base =
            read_base(fields, &groups, list, &TurnsWanted { last_named: mentions.last_turn, are_swept })?;
        let seed = fields.read("seed", Node::seed)?.unwrap_or(1);
        let request = Self {
            name: fields
                .read("name", Node::name)?
                .or(file.location().map(|file| file.stem()))
                .unwrap_or("deck".into()),
            effects: read_effects(table("effects"), &groups)?,
            goal: fields.read("goal", |node| read_goal(node, &conditions))?.unwrap_or(0),
            split: fields.read("split", |node| split::read_bounds(node, &groups, deck))?,
            swaps: flag("swaps")?,
            list: flag("list")?,
            sample: fields
                .read("sample", |node| node.integer(1..=10u64.pow(15)))?
                .map(|deals| Sample { deals, seed }),
            notes: Vec::new(),
            warnings: Vec::new(),
            last_turn_named: mentions.last_turn,
            deck_list,
            groups,
            base,
            conditions,
            keeps,
            axes,
            settings,
        };
        let needs_goal =
            [("split", true), ("swaps", request.swaps), ("effects", !request.effects.is_empty())];
        match needs_goal.into_iter().find_map(|(key, is_asked)| fields.get(key).filter(|_| is_asked)) {
            Some(node) if request.conditions.is_empty() => Err(node
                .key_error(format!("`{}` needs a condition to make likelier", node.key()))
                .remedy("add one under [conditions], such as `good = \"starter >= 1\"`")),
            _ => Ok(Self {
                notes: warnings::notes(&request, file),
                warnings: warnings::warnings(&request, file),
                ..request
            }),
        }
    }

    /// For each swept group whose roles other groups share, all the cards that have those roles.
    pub fn swept_role_totals(&self, setup: &Setup) -> IndexMap<String, usize> {
        let swept = self.settings.iter().filter_map(|setting| match setting {
            Setting::Group(group) if self.groups.including(*group).count() > 1 => Some(*group),
            _ => None,
        });
        let total = |group| self.groups.including(group).map(|group| setup.sizes[group]).sum();
        swept.map(|group| (self.groups.name(group), total(group))).collect()
    }

    /// The setup with these values of the axes, and the values as they were understood.
    pub fn setup(&self, values: &[&Node]) -> Result<(Setup, Vec<serde_json::Value>)> {
        let mut setup = self.base.clone();
        let understood = self.settings.iter().zip(values).map(|(&setting, node)| setup.set(setting, node));
        let understood = understood.collect::<Result<_>>()?;
        setup.check(self.last_turn_named).map_err(|error| {
            let place: Vec<String> = values.iter().map(|node| format!("{} = {node}", node.key())).collect();
            let error = error.map_message(|cause| format!("with {}, {cause}", place.join(" and ")));
            values.last().map_or(error.clone(), |node| node.locate(error))
        })?;
        Ok((setup, understood))
    }
}

/// The number of cards, and the list if there is one.
fn read_deck(node: &Node) -> Result<(usize, Option<DeckList>)> {
    if node.as_text().is_some() && node.as_number().is_none() {
        return DeckList::read(node).map(|list| (list.cards(), Some(list)));
    }
    Ok((node.integer(1..=MAX_DECK)?.into(), None))
}

fn vocabulary(groups: &Groups, list: Option<&DeckList>) -> Vocabulary {
    let names = |entries: &[Entry]| entries.iter().map(|entry| entry.name.clone()).collect();
    let has_names = |role| {
        groups.with_role(role).all(|group| groups.sizes[group] == 0 || groups.card_name(group).is_some())
    };
    Vocabulary {
        roles: groups.roles.clone(),
        has_names: (0..groups.roles.len()).map(has_names).collect(),
        cards: list.map_or_else(Vec::new, |list| names(&list.main)),
        cards_aside: list.map_or_else(Vec::new, |list| names(&list.aside)),
    }
}

fn read_conditions(table: &Node, vocabulary: &Vocabulary) -> Result<IndexMap<String, Written>> {
    if table.table()?.len() > MAX_CONDITIONS {
        return Err(table.key_error("the file is past the limit of 200 conditions").remedy("part it in two"));
    }
    let mut conditions = IndexMap::new();
    for (name, node) in table.table()? {
        conditions.insert(name.clone(), read_condition(node, vocabulary, &conditions)?);
    }
    Ok(conditions)
}

fn read_goal(node: &Node, conditions: &IndexMap<String, Written>) -> Result<usize> {
    let (name, names) = (node.name()?, conditions.keys().cloned().collect::<Vec<_>>());
    let remedy = if names.is_empty() { "add it under [conditions]".into() } else { suggest(&name, &names) };
    position(&name, &names)
        .ok_or_else(|| node.error(format!("unknown condition `{}`", printable(&name))).remedy(remedy))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_schema_for_editors_describes_exactly_the_keys_that_are_read() {
        let schema: serde_json::Value =
            serde_json::from_str(include_str!("../../../../schemas/patterns.schema.json")).unwrap();
        for (place, keys) in [
            ("", &KEYS[..]),
            ("/properties/mulligan", &base::MULLIGAN_KEYS),
            ("/properties/effects/additionalProperties", &effects::EFFECT_KEYS),
        ] {
            let properties = schema.pointer(place).unwrap()["properties"].as_object().unwrap();
            assert!(properties.keys().eq(keys));
            assert!(properties.values().all(|property| property["description"].is_string()));
        }
    }
}
