//! What a file's conditions and effects speak of. It decides which tags and cards become groups.

use std::collections::BTreeSet;

use indexmap::IndexMap;

use crate::condition::{Mention, mentions_in};
use crate::names::folded;
use cutcard_input::{Axis, Node};

#[derive(Default)]
pub(super) struct Mentions {
    /// Each name, folded, and as it was first typed.
    pub names: IndexMap<String, String>,
    /// Those of the names that stand for an earlier condition, and so are not taken for a card.
    pub conditions: BTreeSet<String>,
    /// The folded names inside `distinct(...)`.
    pub distinct: BTreeSet<String>,
    /// The last turn that a condition names, or 0.
    pub last_turn: usize,
}

impl Mentions {
    pub fn of(file: &Node, axes: &[Axis]) -> Self {
        let entries = |key| file.get(key).and_then(Node::as_table).into_iter().flatten();
        let (mut all, mut earlier) = (Self::default(), BTreeSet::new());
        for (name, condition) in entries("conditions") {
            all.add_condition(condition, &earlier);
            earlier.insert(folded(name));
        }
        // A keep condition sees only the hand, whatever turn it names.
        let last_turn = all.last_turn;
        keep_conditions(file, axes).for_each(|keep| all.add_condition(keep, &earlier));
        for (name, effect) in entries("effects") {
            all.add_name(name);
            let targets = effect.get("search").map_or(&[][..], Node::items);
            targets.iter().filter_map(|target| target.name().ok()).for_each(|target| all.add_name(&target));
        }
        Self { last_turn, ..all }
    }

    fn add_condition(&mut self, node: &Node, earlier: &BTreeSet<String>) {
        for mention in node.as_text().into_iter().flat_map(mentions_in) {
            match mention {
                Mention::Name(name) => {
                    let key = folded(name);
                    if earlier.contains(&key) && !self.names.contains_key(&key) {
                        self.conditions.insert(key);
                    }
                    self.add_name(name);
                }
                Mention::Distinct(name) => _ = self.distinct.insert(folded(name)),
                Mention::Turn(turn) => self.last_turn = turn.max(self.last_turn),
            }
        }
    }

    fn add_name(&mut self, name: &str) {
        self.names.entry(folded(name)).or_insert_with(|| name.to_owned());
    }
}

/// Every keep condition of the file and of its sweep.
pub(super) fn keep_conditions<'a>(file: &'a Node, axes: &'a [Axis]) -> impl Iterator<Item = &'a Node> {
    let swept = axes.iter().filter(|axis| axis.key == "mulligan.keep").flat_map(|axis| &axis.values);
    file.get("mulligan")
        .and_then(|mulligan| mulligan.get("keep"))
        .into_iter()
        .chain(swept)
        .flat_map(Node::items)
}
