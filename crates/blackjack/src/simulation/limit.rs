//! The main run's figures with each bet cut to the table limit.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::CellResult;
use super::summary::{Record, moments};

/// A smaller bet draws the same cards, so these are the very rounds of the main run. Amounts are in units
/// per round watched.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
pub struct UnderLimit {
    pub max_bet: f64,
    pub ev: f64,
    /// The half-width of the 95% interval of `ev`, unless too few bets were placed.
    pub ev_margin: Option<f64>,
    pub sd: f64,
}

impl UnderLimit {
    /// Nothing, if the ramp never passes the limit.
    pub(super) fn new(max_bet: f64, record: Record<'_>, main: &CellResult) -> Option<Self> {
        if record.top_bet() <= max_bet {
            return None;
        }
        let limited = |(count, net, rounds)| (record.bet(count).min(max_bet) * net, rounds);
        let (ev, variance) = moments(record.outcomes().map(limited));
        // The batches hold only the unlimited bets. The error keeps its proportion to the SD.
        let scale = if main.sd > 0.0 { variance.sqrt() / main.sd } else { 1.0 };
        Some(Self {
            max_bet,
            ev,
            ev_margin: main.ev_margin.map(|margin| margin * scale),
            sd: variance.sqrt(),
        })
    }
}
