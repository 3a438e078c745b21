//! The main run's figures with each bet cut to the table limit.

use cutcard_stats::Z_95;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::CellResult;
use super::record::Record;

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
        let (dealt_ev, variance) = record.moments_under(max_bet);
        let (ev, ev_margin) = match (record.adjusted_mean_under(max_bet), main.dealt_ev_se) {
            (Some(adjusted), _) => (adjusted, main.ev_margin),
            (None, dealt_se) => (dealt_ev, dealt_se.map(|se| Z_95 * se).or(main.ev_margin)),
        };
        // The batches hold only the unlimited bets. The error keeps its proportion to the SD.
        let scale = if main.sd > 0.0 { variance.sqrt() / main.sd } else { 1.0 };
        Some(Self { max_bet, ev, ev_margin: ev_margin.map(|margin| margin * scale), sd: variance.sqrt() })
    }
}
