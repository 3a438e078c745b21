//! Reading the `[bet]` table of a strategy.

use std::collections::BTreeMap;

use cutcard_game::MAX_SEATS;
use cutcard_input::{Fields, Node, Result, printable};
use cutcard_sim::{Bet, ByCount, MAX_COUNT, Progression, Ramp, Spots};

use crate::Section;
use crate::deviation::read_index;
use crate::systems::hundredths;

const MAX_UNITS: f64 = 10_000.0;
const MAX_WALK: u16 = 10_000;

impl Section for Bet {
    const KEYS: &[&str] = &["ramp", "spots", "enter", "leave", "walk", "progression", "fraction"];

    fn read(table: &Node) -> Result<Self> {
        let (fields, usual) = (table.fields(Self::KEYS)?, Self::default());
        let bet = Self {
            ramp: fields.read("ramp", read_ramp)?.unwrap_or(usual.ramp),
            spots: fields.read("spots", read_spots)?.unwrap_or(usual.spots),
            enter: fields.read("enter", read_index)?,
            leave: fields.read("leave", read_index)?,
            walk: fields.read("walk", |rounds| rounds.integer(0..=MAX_WALK))?.unwrap_or(usual.walk),
            progression: read_progression(fields)?,
        };
        if let Some(walk) = fields.get("walk").filter(|_| bet.walk > 0 && bet.leave.is_none()) {
            return Err(walk
                .key_error("`walk` is what leaving a shoe costs")
                .remedy("add a count to `leave` at, or remove it"));
        }
        match fields.get("leave").filter(|_| bet.enter.is_some_and(|enter| Some(enter) <= bet.leave)) {
            Some(leave) => Err(leave.must_be("below the count to `enter` at")),
            None => Ok(bet),
        }
    }
}

/// Refuses a bet that follows a count, in a strategy that keeps none.
pub(crate) fn refuse_without_count(table: &Node, bet: &Bet) -> Result<()> {
    let needs = [
        ("ramp", "a ramp", bet.ramp.flat().is_none()),
        ("spots", "a table of spots", bet.spots.flat().is_none()),
        ("enter", "`enter`", bet.enter.is_some()),
        ("leave", "`leave`", bet.leave.is_some()),
    ];
    needs.into_iter().find(|need| need.2).map_or(Ok(()), |(key, what, _)| {
        let error = table.get(key).unwrap_or(table).error(format!("{what} needs a count to follow"));
        Err(error.remedy("add a `[count]` table with `system = \"hi-lo\"`"))
    })
}

fn read_ramp(table: &Node) -> Result<Ramp> {
    let steps = by_count(table, |bet| {
        let units = bet.as_number().filter(|&units| units == 0.0 || (1.0..=MAX_UNITS).contains(&units));
        units.ok_or_else(|| bet.bad_number("a bet of 1 to 10,000 units, or 0 to sit out"))?;
        Ok(hundredths(bet, 0.0..=MAX_UNITS)? as u32)
    })?;
    if steps.values().all(|&bet| bet == 0) {
        return Err(table
            .error("this ramp never bets")
            .remedy("give some count a bet, as in `{ 0 = 1, 2 = 4 }`"));
    }
    Ok(ByCount(steps))
}

fn read_spots(node: &Node) -> Result<Spots> {
    let spots = |spots: &Node| spots.integer(1..=MAX_SEATS as u8);
    if node.as_table().is_none_or(|table| table.is_empty()) {
        return spots(node).map(Spots::constant);
    }
    let by_count = ByCount(by_count(node, spots)?);
    Ok(by_count.flat().map_or(by_count, Spots::constant))
}

fn by_count<T>(table: &Node, read: impl Fn(&Node) -> Result<T>) -> Result<BTreeMap<i8, T>> {
    let mut steps = BTreeMap::new();
    for (key, node) in table.table()? {
        let count = key.trim().parse::<i8>().ok().filter(|count| (-MAX_COUNT..=MAX_COUNT).contains(count));
        let count = count.ok_or_else(|| {
            node.key_error(format!("`{}` is no count", printable(key)))
                .remedy(format!("a ramp's keys are whole numbers from -{MAX_COUNT} to {MAX_COUNT}"))
        })?;
        if steps.insert(count, read(node)?).is_some() {
            return Err(node.key_error(format!("the count {count} is given twice")).remedy("keep one"));
        }
    }
    Ok(steps)
}

fn read_progression(fields: Fields<'_>) -> Result<Option<Progression>> {
    let fraction = fields.read("fraction", |fraction| hundredths(fraction, 0.01..=10.0))?;
    let progression = fields.read("progression", |node| match node.word() {
        Some(word) if word.replace(['\'', '’', '-'], "") == "dalembert" => Ok(Some(Progression::Dalembert)),
        _ => node.choice(&[
            ("flat", None),
            ("martingale", Some(Progression::Martingale)),
            ("paroli", Some(Progression::Paroli)),
            ("dalembert", Some(Progression::Dalembert)),
            ("fibonacci", Some(Progression::Fibonacci)),
            ("kelly", Some(Progression::Kelly { fraction: fraction.unwrap_or(100) })),
        ]),
    })?;
    match (progression.flatten(), fields.get("fraction")) {
        (progression @ Some(Progression::Kelly { .. }), _) | (progression, None) => Ok(progression),
        (_, Some(fraction)) => Err(fraction
            .key_error("`fraction` is a share of the Kelly bet")
            .remedy("add `progression = \"kelly\"`, or remove it")),
    }
}
