//! Reading `[groups]`: counts of cards, or cards and tags of a deck list.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use indexmap::IndexMap;

use super::card_index::CardIndex;
use super::mentions::Mentions;
use crate::deck_list::{DeckList, Entry, MAX_DECK};
use crate::names::{folded, group_name, position};
use cutcard_input::{Error, Node, Result, printable, suggest};

const MAX_GROUPS: usize = 256;
const OTHER: &str = "other";

/// The groups of a deck. They do not overlap: each role has a group of the cards with that role alone,
/// each mix of roles has one more, and `other` comes last.
#[derive(Default)]
pub(crate) struct Groups {
    /// The names that conditions use, with `other` last.
    pub roles: Vec<String>,
    /// The roles that are the names of cards. Such a role has a group of its own only if a card has no other.
    pub card_names: Range<usize>,
    pub roles_of: Vec<Vec<usize>>,
    pub sizes: Vec<usize>,
    /// Each group's cards and their copies, if they came from a deck list.
    pub cards: Vec<IndexMap<String, usize>>,
}

/// What the groups are made from.
pub(super) struct GroupSources<'a> {
    pub table: &'a Node,
    /// The file's `names`.
    pub names: &'a [Node],
    pub deck: usize,
    pub list: Option<&'a DeckList>,
    /// A tag or card that is mentioned is a group, listed or not.
    pub mentions: &'a Mentions,
}

/// Roles by name, each with its lines of the deck list.
type RoleLines = IndexMap<String, Vec<usize>>;

impl Groups {
    pub(super) fn read(sources: &GroupSources) -> Result<Self> {
        let &GroupSources { table, deck, list, .. } = sources;
        let written = || table.as_table().into_iter().flatten().filter(|(key, _)| *key != OTHER);
        within_limit(table.table()?.len() + sources.names.len(), table)?;
        let index = list.map(CardIndex::new);
        let mut names: RoleLines = sources
            .names
            .iter()
            .map(|name| Ok((group_name(&name.name()?), Vec::new())))
            .collect::<Result<_>>()?;
        let (mut roles, mut counts) = (RoleLines::new(), Vec::new());
        for (key, node) in written() {
            let lines = match &index {
                Some(index) if !key.contains('+') && names_cards(node, deck) => index.entries(node)?,
                _ => {
                    counts.push((key, node));
                    Vec::new()
                }
            };
            if !key.contains('+') {
                if names.contains_key(key) { &mut names } else { &mut roles }.insert(key.clone(), lines);
            }
        }
        if let Some(index) = &index {
            add_mentioned(sources, index, &mut roles, &mut names);
        }
        within_limit(roles.len() + names.len(), table)?;

        let mut groups = Self { card_names: roles.len()..roles.len() + names.len(), ..Self::default() };
        let mut roles_by_line: BTreeMap<usize, BTreeSet<usize>> = BTreeMap::new();
        for (role, (name, lines)) in roles.into_iter().chain(names).enumerate() {
            groups.roles.push(name);
            lines.into_iter().for_each(|line| _ = roles_by_line.entry(line).or_default().insert(role));
        }
        (0..groups.card_names.start).for_each(|role| _ = groups.place(vec![role]));
        for (key, node) in counts {
            groups.count(groups.mix(key).map_err(|error| node.locate_key(error))?, node)?;
        }
        let mut ungrouped = Vec::new();
        for (line, entry) in list.iter().flat_map(|list| &list.main).enumerate() {
            match roles_by_line.remove(&line) {
                Some(roles) => groups.add(roles.into_iter().collect(), entry),
                None => ungrouped.push(entry),
            }
            within_limit(groups.sizes.len(), table)?;
        }
        groups.finish(sources, &ungrouped)
    }

    pub fn name(&self, group: usize) -> String {
        self.roles_of[group].iter().map(|&role| &*self.roles[role]).collect::<Vec<_>>().join("+")
    }

    pub fn names(&self) -> Vec<String> {
        (0..self.sizes.len()).map(|group| self.name(group)).collect()
    }

    pub fn with_role(&self, role: usize) -> impl Iterator<Item = usize> {
        (0..self.roles_of.len()).filter(move |&group| self.roles_of[group].contains(&role))
    }

    /// The role that is the name of a group's cards, if they have one name and it is known.
    pub fn card_name(&self, group: usize) -> Option<usize> {
        self.roles_of[group].iter().copied().find(|role| self.card_names.contains(role))
    }

    /// This group, and those that have its roles and more.
    pub fn including(&self, group: usize) -> impl Iterator<Item = usize> {
        let has_roles =
            move |other: &usize| self.roles_of[group].iter().all(|role| self.roles_of[*other].contains(role));
        (0..self.roles_of.len()).filter(has_roles)
    }

    /// The group that a key such as `starter` or `starter+extender`, or a card's name, stands for.
    pub fn find(&self, key: &str) -> Result<usize> {
        let roles = self.mix(key)?;
        let of_card = || {
            self.with_role(roles[0])
                .next()
                .filter(|_| roles.len() == 1 && self.card_names.contains(&roles[0]))
        };
        self.roles_of.iter().position(|own| *own == roles).or_else(of_card).ok_or_else(|| {
            Error::input(format!("unknown group `{}`", printable(key)))
                .remedy("add it to [groups], if only with 0 cards")
        })
    }

    pub fn role(&self, name: &str) -> Result<usize> {
        let role = position(name, &self.roles).or_else(|| position(&group_name(name), &self.roles));
        role.filter(|_| !name.trim().is_empty()).ok_or_else(|| {
            let remedy = format!(
                "{} (each role has a line in [groups], if only with 0 cards)",
                suggest(name, &self.roles)
            );
            Error::input(format!("unknown group `{}`", printable(name))).remedy(remedy)
        })
    }

    fn mix(&self, key: &str) -> Result<Vec<usize>> {
        let role = |name: &str| self.role(if key.contains('+') { name.trim() } else { name });
        Ok(key.split('+').map(role).collect::<Result<BTreeSet<_>>>()?.into_iter().collect())
    }

    fn place(&mut self, roles: Vec<usize>) -> usize {
        self.roles_of.iter().position(|own| *own == roles).unwrap_or_else(|| {
            self.roles_of.push(roles);
            self.sizes.push(0);
            self.cards.push(IndexMap::new());
            self.sizes.len() - 1
        })
    }

    fn count(&mut self, roles: Vec<usize>, node: &Node) -> Result<()> {
        let size = node.integer(0..=MAX_DECK).map_err(|error| match node.as_number() {
            None => {
                error.remedy("to name cards or tags, make `deck` a deck list and give each role its own line")
            }
            Some(_) => error,
        })?;
        let group = self.place(roles);
        if self.sizes[group] > 0 {
            return Err(node
                .key_error(format!("the group `{}` is given twice", printable(&self.name(group))))
                .remedy("keep one"));
        }
        self.sizes[group] = size.into();
        Ok(())
    }

    fn add(&mut self, roles: Vec<usize>, entry: &Entry) {
        let group = self.place(roles);
        self.sizes[group] += entry.copies;
        *self.cards[group].entry(entry.name.clone()).or_default() += entry.copies;
    }

    fn finish(
        mut self,
        &GroupSources { table, names, deck, .. }: &GroupSources,
        ungrouped: &[&Entry],
    ) -> Result<Self> {
        let grouped: usize = self.sizes.iter().sum();
        let Some(rest) = deck.checked_sub(grouped) else {
            let mut held = 0;
            let tipping = table.table()?.iter().find(|(key, _)| {
                held += self.find(key).map_or(0, |group| self.sizes[group]);
                held > deck
            });
            // A size changed on the command line is the likelier slip.
            let changed = table.table()?.iter().find(|(_, node)| node.location() != table.location());
            return Err(changed.or(tipping).map_or(table, |(_, node)| node).locate(overfull(grouped, deck)));
        };
        if let Some(node) = table.get(OTHER).filter(|node| node.as_number() != Some(rest as f64)) {
            return Err(node
                .error(format!("`other` is the cards in no group, and the deck leaves {rest} of them"))
                .remedy("leave this line out, or give the group another name"));
        }
        for node in names {
            if self.with_role(self.role(&node.name()?)?).next().is_none() {
                return Err(node
                    .error("no group has this name")
                    .remedy("give its copies in [groups], as in \"starter+NAME\" = 3"));
            }
        }
        self.roles.push(OTHER.into());
        let other = vec![self.roles.len() - 1];
        // Groups given as numbers take their cards from these, and nobody knows which.
        if ungrouped.iter().map(|entry| entry.copies).sum::<usize>() == rest {
            ungrouped.iter().for_each(|entry| self.add(other.clone(), entry));
        }
        let other = self.place(other);
        self.sizes[other] = rest;
        Ok(self)
    }
}

/// Adds the list's tags and cards that are mentioned, and every tag if the file has no groups of its own.
fn add_mentioned(sources: &GroupSources, index: &CardIndex, roles: &mut RoleLines, names: &mut RoleLines) {
    let (mentions, main) = (sources.mentions, &index.list.main);
    let has_own_groups = sources.table.as_table().is_some_and(|table| !table.is_empty());
    let mut taken: BTreeSet<String> =
        roles.keys().chain(names.keys()).map(|role| folded(role)).chain([OTHER.into()]).collect();
    for (tag, (name, lines)) in &index.tags {
        if (!has_own_groups || mentions.names.contains_key(tag)) && taken.insert(tag.clone()) {
            roles.insert(name.clone(), lines.clone());
        }
    }
    let told_apart = roles.iter().filter(|(role, _)| mentions.distinct.contains(&folded(role)));
    let mut cards: BTreeSet<String> =
        told_apart.flat_map(|(_, lines)| lines).map(|&line| folded(&main[line].name)).collect();
    for (name, typed) in mentions
        .names
        .iter()
        .filter(|(name, _)| !taken.contains(*name) && !mentions.conditions.contains(*name))
    {
        match index.card(name) {
            Some(lines) if lines.iter().all(|&line| folded(&main[line].name) == *name) => {
                _ = cards.insert(name.clone())
            }
            // One printing, or a front face.
            Some(lines) => _ = roles.insert(group_name(typed), lines.to_vec()),
            None => {}
        }
    }
    taken.extend(roles.keys().map(|role| folded(role)).chain(mentions.conditions.iter().cloned()));
    let mut spellings = BTreeMap::new();
    for (line, entry) in main.iter().enumerate().filter(|(_, entry)| cards.contains(&folded(&entry.name))) {
        let name = spellings.entry(folded(&entry.name)).or_insert_with(|| group_name(&entry.name));
        let role = if taken.contains(&folded(name)) { format!("{name} (card)") } else { name.clone() };
        names.entry(role).or_default().push(line);
    }
}

pub(super) fn overfull(grouped: usize, deck: usize) -> Error {
    Error::input(format!("the groups hold {grouped} cards, more than the deck's {deck}"))
        .remedy("shrink a group or raise `deck`; count a card with two roles once, as in \"a+b\" = 3")
}

fn within_limit(groups: usize, table: &Node) -> Result<()> {
    if groups <= MAX_GROUPS {
        return Ok(());
    }
    Err(table
        .key_error("the deck is past the limit of 256 groups")
        .remedy("list in [groups] only the roles that matter"))
}

/// A lone number is a count of cards, unless it is too large to be anything but a card's code.
fn names_cards(node: &Node, deck: usize) -> bool {
    node.as_number().is_none_or(|number| number > deck as f64)
}
