//! Reading the deck and game as written, before any sweep.

use super::Groups;
use super::setup::{GOINGS, GameOptions, MAX_MULLIGANS, MAX_TURNS, MulliganOptions, Setting, Setup};
use crate::deck_list::DeckList;
use crate::exact::{Deal, Going, MulliganRule, Reading};
use cutcard_input::{Fields, Node, Result};

pub(super) const MULLIGAN_KEYS: [&str; 4] = ["rule", "keep", "times", "free"];

/// What the rest of the request says about turns.
pub(super) struct TurnsWanted {
    /// The last turn that a condition names, or 0.
    pub last_named: usize,
    pub are_swept: bool,
}

pub(super) fn read_base(
    fields: Fields,
    groups: &Groups,
    list: Option<&DeckList>,
    turns: &TurnsWanted,
) -> Result<Setup> {
    let deal = Deal::of_hand(list.map_or(0, |list| list.format.hand()));
    let options = GameOptions { deal, reading: Reading::Shared, mulligan: None };
    let mut base = Setup { deck: groups.sizes.iter().sum(), sizes: groups.sizes.clone(), options };
    if list.is_none() {
        fields.require("hand", "5")?;
    }
    for (key, setting) in [("hand", Setting::Hand), ("draws", Setting::Draws), ("roles", Setting::Roles)] {
        fields.read(key, |node| base.set(setting, node))?;
    }
    read_turns(fields, turns, &mut base)?;
    fields.read("mulligan", |table| read_mulligan(table, &mut base))?;
    let blamed = fields.get("turns").or(fields.get("draws")).filter(|_| base.options.deal.hand <= base.deck);
    let blamed = blamed.or(fields.get("hand")).unwrap_or(fields.require("deck", "40")?);
    base.check(turns.last_named).map_err(|error| blamed.locate(error))?;
    Ok(base)
}

/// `turns` and `draws` each say how long the game is. `turns` stands, unless `draws` overrides a file's.
fn read_turns(fields: Fields, wanted: &TurnsWanted, base: &mut Setup) -> Result<()> {
    let (turns, going) = (fields.get("turns"), fields.read("going", |node| node.choice(&GOINGS))?);
    if turns.is_none() && going.is_none() && wanted.last_named == 0 && !wanted.are_swept {
        return Ok(());
    }
    let going = going.unwrap_or(Going::First);
    base.options.deal.going = Some(going);
    let overrides = |draws: &Node, turns: &Node| draws.location().is_none() && turns.location().is_some();
    match (turns, fields.get("draws")) {
        (Some(turns), draws) if !draws.is_some_and(|draws| overrides(draws, turns)) => {
            _ = base.set(Setting::Turns, turns)?
        }
        (_, None) => base.options.set_turns(wanted.last_named.clamp(1, MAX_TURNS.into()), going),
        (_, Some(_)) => {}
    }
    Ok(())
}

fn read_mulligan(table: &Node, base: &mut Setup) -> Result<()> {
    let fields = table.fields(&MULLIGAN_KEYS)?;
    let free = fields.read("free", |node| node.integer(0..=MAX_MULLIGANS))?.map_or(0, usize::from);
    base.options.mulligan =
        Some(MulliganOptions { rule: MulliganRule::Redraw, keep: Vec::new(), times: None, free });
    base.set(Setting::Rule, fields.require("rule", "\"london\"")?)?;
    let is_redraw = base.options.times().is_none();
    if let Some(node) = fields.get("free").filter(|_| is_redraw) {
        return Err(node
            .key_error("every redraw is free")
            .remedy("remove `free`, or limit redraws with `times`"));
    }
    fields.read("times", |node| base.set(Setting::Times, node))?;
    let keep = fields.require("keep", "\"starter >= 1\"")?;
    base.set(Setting::Keep, keep)?;
    base.options.check_keep().map_err(|error| keep.locate(error))
}
