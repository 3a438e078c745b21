//! Finding the cards of a deck list by name and by tag.

use std::collections::{BTreeSet, HashMap};

use indexmap::{IndexMap, IndexSet};

use crate::deck_list::{DeckList, Entry};
use crate::names::{folded, group_name};
use cutcard_input::{Error, Node, Result, printable, suggest};

/// The lines of a main deck, by every name that they answer to.
pub(super) struct CardIndex<'a> {
    pub list: &'a DeckList,
    cards: HashMap<String, Vec<usize>>,
    /// Each tag's name as a group, and its lines.
    pub tags: IndexMap<String, (String, Vec<usize>)>,
}

impl<'a> CardIndex<'a> {
    pub fn new(list: &'a DeckList) -> Self {
        let mut index = Self { list, cards: HashMap::new(), tags: IndexMap::new() };
        for (line, entry) in list.main.iter().enumerate() {
            aliases(entry).for_each(|name| index.cards.entry(name).or_default().push(line));
            for name in entry.tags.iter().map(|tag| group_name(tag)).filter(|name| !folded(name).is_empty()) {
                index.tags.entry(folded(&name)).or_insert((name, Vec::new())).1.push(line);
            }
        }
        index.tag_basic_lands();
        index
    }

    /// They join the list's own tag for lands, if it has one.
    fn tag_basic_lands(&mut self) {
        let tag =
            if self.tags.contains_key("lands") && !self.tags.contains_key("land") { "lands" } else { "land" };
        for (line, _) in self.list.main.iter().enumerate().filter(|(_, entry)| entry.is_basic_land()) {
            self.tags.entry(tag.into()).or_insert((tag.into(), Vec::new())).1.push(line);
        }
    }

    /// The lines of the card with this folded name.
    pub fn card(&self, name: &str) -> Option<&[usize]> {
        self.cards.get(name).map(Vec::as_slice)
    }

    /// The lines that a group's cards and `#tags` name.
    pub fn entries(&self, group: &Node) -> Result<Vec<usize>> {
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
