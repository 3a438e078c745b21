//! The money that trips are played with. It serializes as the `[bankroll]` table of a config.

use serde::Serialize;

/// Amounts are in units of the minimum bet.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Bankroll {
    pub start: f64,
    /// The rounds of one trip.
    pub rounds: u64,
    pub trips: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<f64>,
    /// The table's limit on an initial bet.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_bet: Option<f64>,
    /// The minimum bet in the user's money.
    pub unit: f64,
    pub rounds_per_hour: f64,
    /// The lifetime risk of ruin for which the report sizes a bankroll.
    pub risk: f64,
}

impl Bankroll {
    /// What decides how the trips go; the rest only changes the report.
    pub fn trip_key(&self) -> impl std::hash::Hash + Eq + use<> {
        (
            self.rounds,
            self.trips,
            [Some(self.start), self.goal, self.max_bet].map(|units| units.map(f64::to_bits)),
        )
    }
}
