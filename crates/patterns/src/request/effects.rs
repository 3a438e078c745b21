//! Reading `[effects]`.

use indexmap::IndexMap;

use super::Groups;
use crate::effects::{Action, Effect, MAX_EFFECTS};
use crate::result::EffectConfig;
use cutcard_input::{Node, Result, printable};

pub(super) const EFFECT_KEYS: [&str; 7] =
    ["draw", "look", "take", "search", "once", "banish", "no_more_draws"];
const MAX_CARDS: u8 = 60;

/// An effect, and the form in which it is saved.
pub(crate) struct WrittenEffect {
    pub effect: Effect,
    pub config: EffectConfig,
}

/// By the role whose cards have each.
pub(super) fn read_effects(table: &Node, groups: &Groups) -> Result<IndexMap<String, WrittenEffect>> {
    if table.table()?.len() > MAX_EFFECTS {
        return Err(table
            .key_error("the file is past the limit of 16 effects")
            .remedy("put cards with the same effect in one group"));
    }
    let mut effects = IndexMap::new();
    for (key, node) in table.table()? {
        let role = groups.role(key).map_err(|error| node.locate_key(error))?;
        let name = &groups.roles[role];
        if effects.insert(name.clone(), read_effect(node, role, groups)?).is_some() {
            return Err(node
                .key_error(format!("`{}` is given two effects", printable(name)))
                .remedy("keep one"));
        }
    }
    Ok(effects)
}

fn read_effect(node: &Node, role: usize, groups: &Groups) -> Result<WrittenEffect> {
    const FORMS: &str = "write `{ draw = 1 }`, `{ look = 6, take = 1 }` or `{ search = \"GROUP\" }`";
    node.table().map_err(|error| error.remedy(FORMS))?;
    let fields = node.fields(&EFFECT_KEYS)?;
    let cards = |key, range| fields.read(key, |node| node.integer::<u8>(range).map(usize::from));
    let flag = |key| fields.read(key, Node::boolean).map(|flag| flag == Some(true));
    let (draw, look) = (cards("draw", 1..=MAX_CARDS)?, cards("look", 1..=MAX_CARDS)?);
    let mut config = EffectConfig {
        draw,
        look,
        take: cards("take", 1..=look.map_or(MAX_CARDS, |look| look as u8))?.or(look.and(Some(1))),
        search: Vec::new(),
        once: flag("once")?,
        banish: cards("banish", 0..=MAX_CARDS)?.filter(|&cards| cards > 0),
        no_more_draws: flag("no_more_draws")?,
    };
    let action = match (draw, look, config.take, fields.get("search")) {
        (Some(cards), None, None, None) => Action::Draw(cards),
        (None, Some(cards), Some(take), None) => Action::Look { cards, take },
        (None, None, None, Some(wanted)) if !wanted.items().is_empty() => {
            let role = |name: &Node| groups.role(&name.name()?).map_err(|error| name.locate(error));
            let roles = wanted.items().iter().map(role).collect::<Result<Vec<_>>>()?;
            config.search = roles.iter().map(|&role| groups.roles[role].clone()).collect();
            Action::Search(roles.into_iter().flat_map(|role| groups.with_role(role)).collect())
        }
        _ => return Err(node.error("an effect is one draw, one look or one search").remedy(FORMS)),
    };
    let EffectConfig { once, banish, no_more_draws, .. } = config;
    let effect = Effect {
        groups: groups.with_role(role).collect(),
        action,
        once,
        banish: banish.unwrap_or(0),
        no_more_draws,
    };
    Ok(WrittenEffect { effect, config })
}
