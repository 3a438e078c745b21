//! The `[bet]` table of a strategy.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::systems::{from_hundredths, hundredths};
use super::{MAX_COUNT, Progression};
use cutcard_game::MAX_SEATS;
use cutcard_input::{Node, Result, printable};

/// Bets are kept in hundredths of the minimum bet.
pub const UNIT: u32 = 100;
const MAX_UNITS: f64 = 10_000.0;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Bet {
    pub ramp: Ramp,
    /// How many seats the player takes, with the same bet on each.
    pub spots: u8,
    /// How the bet follows results or the bankroll, on trips.
    #[serde(flatten)]
    pub progression: Option<Progression>,
}

/// The bet from each count up to the next one. The lowest extends downwards. Never empty.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Ramp(pub BTreeMap<i8, u32>);

impl Default for Bet {
    fn default() -> Self {
        Self { ramp: Ramp([(0, UNIT)].into()), spots: 1, progression: None }
    }
}

impl Bet {
    pub const KEYS: [&str; 4] = ["ramp", "spots", "progression", "fraction"];

    pub(crate) fn read(table: &Node, counts: bool) -> Result<Self> {
        let (fields, usual) = (table.fields(&Self::KEYS)?, Self::default());
        let ramp = fields.read("ramp", Ramp::read)?.unwrap_or(usual.ramp);
        if let Some(node) = fields.get("ramp").filter(|_| !counts && ramp.flat().is_none()) {
            return Err(node
                .error("a ramp needs a count to follow")
                .remedy("add a `[count]` table with `system = \"hi-lo\"`"));
        }
        let spots = fields.read("spots", |spots| spots.integer(1..=MAX_SEATS as u8))?.unwrap_or(usual.spots);
        Ok(Self { ramp, spots, progression: Progression::read(fields)? })
    }

    pub(crate) fn is_plain(&self) -> bool {
        *self == Self::default()
    }
}

impl Ramp {
    fn read(table: &Node) -> Result<Self> {
        let mut steps = BTreeMap::new();
        for (key, node) in table.table()? {
            let count =
                key.trim().parse::<i8>().ok().filter(|count| (-MAX_COUNT..=MAX_COUNT).contains(count));
            let count = count.ok_or_else(|| {
                node.key_error(format!("`{}` is no count", printable(key)))
                    .remedy(format!("a ramp's keys are whole numbers from -{MAX_COUNT} to {MAX_COUNT}"))
            })?;
            let units = node.as_number().filter(|&units| units == 0.0 || (1.0..=MAX_UNITS).contains(&units));
            units.ok_or_else(|| node.bad_number("a bet of 1 to 10,000 units, or 0 to sit out"))?;
            if steps.insert(count, hundredths(node, 0.0..=MAX_UNITS)? as u32).is_some() {
                return Err(node.key_error(format!("the count {count} is given twice")).remedy("keep one"));
            }
        }
        if steps.values().all(|&bet| bet == 0) {
            return Err(table
                .error("this ramp never bets")
                .remedy("give some count a bet, as in `{ 0 = 1, 2 = 4 }`"));
        }
        Ok(Self(steps))
    }

    /// The bet at `count`, in hundredths of a unit.
    pub fn at(&self, count: i8) -> u32 {
        let step = self.0.range(..=count).next_back().or(self.0.first_key_value());
        step.map_or(UNIT, |(_, &bet)| bet)
    }

    /// The bet, if it is the same at every count.
    pub fn flat(&self) -> Option<u32> {
        Some(self.at(0)).filter(|first| self.0.values().all(|bet| bet == first))
    }

    pub fn sits_out(&self) -> bool {
        self.0.values().any(|&bet| bet == 0)
    }
}

impl Serialize for Ramp {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer
            .collect_map(self.0.iter().map(|(count, &bet)| (count.to_string(), from_hundredths(bet as i32))))
    }
}
