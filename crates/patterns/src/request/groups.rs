//! Reading `[groups]`: counts of cards, or cards and tags of a deck list.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use indexmap::{IndexMap, IndexSet};

use crate::deck_list::{DeckList, Entry, MAX_DECK};
use crate::names::{folded, position};
use cutcard_input::{Error, Node, Result, printable, suggest};

const MAX_GROUPS: usize = 256;
const OTHER: &str = "other";

/// The groups of a deck. They do not overlap: each role has a group of the cards with that role alone,
/// each mix of roles has one more, and `other` comes last.
pub(crate) struct Groups {
    /// The names that conditions use, with `other` last.
    pub roles: Vec<String>,
    pub roles_of: Vec<Vec<usize>>,
    pub sizes: Vec<usize>,
    /// Each group's cards and their copies, if they came from a deck list.
    pub cards: Vec<IndexMap<String, usize>>,
}

impl Groups {
    /// `wanted` are the folded names in the conditions: a tag that they name is a group, listed or not.
    pub fn read(
        table: &Node,
        deck: usize,
        list: Option<&DeckList>,
        wanted: &BTreeSet<String>,
    ) -> Result<Self> {
        let written = table.table()?;
        let singles = written.iter().filter(|(key, _)| !key.contains('+') && *key != OTHER);
        let mut roles: Vec<String> = singles.map(|(key, _)| key.clone()).collect();
        let index = list.map(Index::new);
        let own: BTreeSet<String> = roles.iter().map(|role| folded(role)).chain([OTHER.into()]).collect();
        let tags = index.iter().flat_map(|index| &index.tags);
        let tags: Vec<_> = tags
            .filter(|(tag, _)| !own.contains(*tag) && (written.is_empty() || wanted.contains(*tag)))
            .collect();
        let first_tag = roles.len();
        roles.extend(tags.iter().map(|(_, (name, _))| name.clone()));
        within_limit(written.len() + tags.len(), table)?;

        let mut groups = Self { roles_of: Vec::new(), sizes: Vec::new(), cards: Vec::new(), roles };
        (0..groups.roles.len()).for_each(|role| _ = groups.place(vec![role]));
        let mut roles_by_entry: BTreeMap<usize, BTreeSet<usize>> = BTreeMap::new();
        let mut give = |role, entries: &[usize]| {
            entries.iter().for_each(|&entry| _ = roles_by_entry.entry(entry).or_default().insert(role))
        };
        (first_tag..).zip(tags).for_each(|(role, (_, (_, entries)))| give(role, entries));
        for (key, node) in written.iter().filter(|(key, _)| *key != OTHER) {
            let roles = groups.mix(key).map_err(|error| node.locate_key(error))?;
            match (&index, &roles[..]) {
                (Some(index), &[role]) if names_cards(node, deck) => give(role, &index.entries(node)?),
                _ => groups.count(roles, node)?,
            }
        }
        for (entry, roles) in roles_by_entry {
            groups.add(roles.into_iter().collect(), &list.map_or(&[][..], |list| &list.main)[entry]);
            within_limit(groups.sizes.len(), table)?;
        }
        groups.finish(table, deck)
    }

    pub fn name(&self, group: usize) -> String {
        self.roles_of[group].iter().map(|&role| &*self.roles[role]).collect::<Vec<_>>().join("+")
    }

    pub fn names(&self) -> Vec<String> {
        (0..self.sizes.len()).map(|group| self.name(group)).collect()
    }

    /// The cards that have all the roles of this group, whatever others they have.
    pub fn total(&self, group: usize, sizes: &[usize]) -> usize {
        self.including(group).map(|group| sizes[group]).sum()
    }

    /// This group, and those that have its roles and more.
    pub fn including(&self, group: usize) -> impl Iterator<Item = usize> {
        let has_roles =
            move |other: &usize| self.roles_of[group].iter().all(|role| self.roles_of[*other].contains(role));
        (0..self.roles_of.len()).filter(has_roles)
    }

    /// The group that a key such as `starter` or `starter+extender` names.
    pub fn find(&self, key: &str) -> Result<usize> {
        let roles = self.mix(key)?;
        self.roles_of.iter().position(|own| *own == roles).ok_or_else(|| {
            Error::input(format!("unknown group `{}`", printable(key)))
                .remedy("add it to [groups], if only with 0 cards")
        })
    }

    fn mix(&self, key: &str) -> Result<Vec<usize>> {
        let role = |name: &str| {
            let name = if key.contains('+') { name.trim() } else { name };
            position(name, &self.roles).filter(|_| !name.trim().is_empty()).ok_or_else(|| {
                let remedy = format!(
                    "{} (each role has a line in [groups], if only with 0 cards)",
                    suggest(name, &self.roles)
                );
                Error::input(format!("unknown group `{}`", printable(name))).remedy(remedy)
            })
        };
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

    fn finish(mut self, table: &Node, deck: usize) -> Result<Self> {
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
        self.roles.push(OTHER.into());
        let other = self.place(vec![self.roles.len() - 1]);
        self.sizes[other] = rest;
        Ok(self)
    }
}

pub(crate) fn overfull(grouped: usize, deck: usize) -> Error {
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

/// The lines of a main deck, by every name that they answer to.
struct Index<'a> {
    list: &'a DeckList,
    cards: HashMap<String, Vec<usize>>,
    /// Each tag's name as a group, and its lines.
    tags: IndexMap<String, (String, Vec<usize>)>,
}

impl<'a> Index<'a> {
    fn new(list: &'a DeckList) -> Self {
        let mut index = Self { list, cards: HashMap::new(), tags: IndexMap::new() };
        for (line, entry) in list.main.iter().enumerate() {
            aliases(entry).for_each(|name| index.cards.entry(name).or_default().push(line));
            for name in entry.tags.iter().map(|tag| group_name(tag)).filter(|name| !folded(name).is_empty()) {
                index.tags.entry(folded(&name)).or_insert((name, Vec::new())).1.push(line);
            }
        }
        index
    }

    /// The lines that a group's cards and `#tags` name.
    fn entries(&self, group: &Node) -> Result<Vec<usize>> {
        let (mut met, mut entries) = (BTreeSet::new(), Vec::new());
        for item in group.items() {
            let name = item.name().map_err(|_| item.must_be("a card's name or code, or a \"#tag\""))?;
            let name = name.parse::<u32>().map_or(name, |code| code.to_string());
            if met.insert(folded(&name)) {
                entries.extend(self.lines(&name).map_err(|error| item.locate(error))?);
            }
        }
        Ok(entries)
    }

    fn lines(&self, name: &str) -> Result<&[usize]> {
        let shown = printable(name);
        if let Some(tag) = name.strip_prefix('#') {
            return self.tags.get(&folded(&group_name(tag))).map(|(_, lines)| &lines[..]).ok_or_else(|| {
                let tags: Vec<String> =
                    self.tags.values().map(|(tag, _)| format!("#{}", printable(tag))).collect();
                let remedy = if tags.is_empty() {
                    "the list has no tags: name its cards".into()
                } else {
                    suggest(name, &tags)
                };
                Error::input(format!("no card in the main deck has the tag `{shown}`")).remedy(remedy)
            });
        }
        let key = folded(name);
        self.cards.get(&key).map(Vec::as_slice).ok_or_else(|| {
            if self.list.aside.iter().flat_map(aliases).any(|alias| alias == key) {
                return Error::input(format!("`{shown}` is in the list, but not in its main deck"))
                    .remedy("only the main deck is drawn from: move the card, or take it out of the group");
            }
            let names: IndexSet<String> = self.list.main.iter().map(|entry| printable(&entry.name)).collect();
            let is_code = |name: &str| name.parse::<u32>().is_ok();
            let remedy = if !is_code(name) && names.iter().all(|name| is_code(name)) {
                "this list has no names: give the card's code, the number printed at its lower left".into()
            } else {
                suggest(name, &Vec::from_iter(names))
            };
            Error::input(format!("no card `{shown}` is in the deck list")).remedy(remedy)
        })
    }
}

/// A card's name, its name with its printing, and its front face.
fn aliases(entry: &Entry) -> impl Iterator<Item = String> {
    let front = entry.name.split(" /").next().unwrap_or_default();
    [folded(&entry.name), folded(&format!("{} {}", entry.name, entry.printing)), folded(front)].into_iter()
}

/// `+` joins roles, so a tag cannot keep it.
fn group_name(tag: &str) -> String {
    tag.replace('+', " plus ").split_whitespace().collect::<Vec<_>>().join(" ")
}
