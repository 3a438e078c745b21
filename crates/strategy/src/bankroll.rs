//! Reading the `[bankroll]` table of a config.

use crate::Section;
use cutcard_input::{Node, Result};
use cutcard_sim::Bankroll;

/// The most money, in units, that a trip may start with or aim for.
const MAX_UNITS: f64 = 1e9;
const MAX_ROUNDS: u64 = 1_000_000_000;
const MAX_TRIPS: u64 = 1_000_000_000_000;
const MAX_TRIP_ROUNDS: u128 = 1_000_000_000_000_000;

impl Section for Bankroll {
    const KEYS: &[&str] = &["start", "rounds", "trips", "goal", "max_bet", "unit", "rounds_per_hour", "risk"];

    fn read(table: &Node) -> Result<Self> {
        let fields = table.fields(Self::KEYS)?;
        let units = |node: &Node| node.number(1.0..=MAX_UNITS);
        let bankroll = Self {
            start: fields.read("start", units)?.unwrap_or(100.0),
            rounds: fields.read("rounds", |node| node.integer(1..=MAX_ROUNDS))?.unwrap_or(1000),
            trips: fields.read("trips", |node| node.integer(1..=MAX_TRIPS))?.unwrap_or(10_000),
            goal: fields.read("goal", units)?,
            max_bet: fields.read("max_bet", units)?,
            unit: fields.read("unit", |node| node.as_money().positive(MAX_UNITS))?.unwrap_or(1.0),
            rounds_per_hour: fields.read("rounds_per_hour", |node| node.positive(1e6))?.unwrap_or(100.0),
            risk: fields.read("risk", |node| node.number(1e-9..=0.999))?.unwrap_or(0.05),
        };
        if let Some(goal) = fields.get("goal").filter(|_| bankroll.goal <= Some(bankroll.start)) {
            return Err(goal
                .must_be(format!("above the `start` of {}", bankroll.start))
                .remedy("the goal is the bankroll to reach, not the amount to win"));
        }
        if u128::from(bankroll.trips) * u128::from(bankroll.rounds) > MAX_TRIP_ROUNDS {
            return Err(table
                .error("`trips` times `rounds` is past the limit of 10^15 rounds")
                .remedy("ask for fewer or shorter trips"));
        }
        Ok(bankroll)
    }
}
