//! The usual formulas for risk and return, which treat a bankroll as a Brownian motion.

use libm::{exp, log};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use cutcard_sim::Bankroll;
use cutcard_stats::normal_below;

/// The diffusion formulas, from the main run's EV and SD under the table limit. Null where an edge is needed.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Formulas {
    pub lifetime_ruin: f64,
    /// With no goal to stop at.
    pub trip_ruin: f64,
    pub risk: f64,
    /// The bankroll whose lifetime risk of ruin is `risk`.
    pub bankroll_for_risk: Option<f64>,
    /// The rounds after which the expected win equals one standard deviation.
    pub n0: Option<f64>,
    /// The win in 100 rounds with 10,000 at full Kelly.
    pub score: Option<f64>,
    /// The minimum bet in the user's money.
    pub unit: f64,
    pub rounds_per_hour: f64,
    /// In the user's money.
    pub win_per_hour: f64,
    /// In the user's money.
    pub sd_per_hour: f64,
}

impl Formulas {
    /// `ev` and `sd` are in units per round watched.
    pub fn new(ev: f64, sd: f64, bankroll: &Bankroll) -> Self {
        let Bankroll { start, rounds, risk, unit, rounds_per_hour, .. } = *bankroll;
        let (drift, spread) = (ev * rounds as f64, sd * (rounds as f64).sqrt());
        let exponent = -2.0 * ev * start / (sd * sd);
        let (ends_broke, recovers) = ((-start - drift) / spread, (-start + drift) / spread);
        // Far out, the product of a huge and a tiny number is taken by Mills's ratio.
        let broke_on_the_way = match exponent < 500.0 {
            true => exp(exponent) * normal_below(recovers),
            false => exp(-ends_broke.powi(2) / 2.0) / (-recovers * std::f64::consts::TAU.sqrt()),
        };
        Self {
            lifetime_ruin: exp(exponent).min(1.0),
            trip_ruin: (normal_below(ends_broke) + broke_on_the_way).min(1.0),
            risk,
            bankroll_for_risk: (ev > 0.0).then(|| -(sd * sd) * log(risk) / (2.0 * ev)),
            n0: Self::n0(ev, sd),
            score: Self::score(ev, sd),
            unit,
            rounds_per_hour,
            win_per_hour: ev * rounds_per_hour * unit,
            sd_per_hour: sd * rounds_per_hour.sqrt() * unit,
        }
    }

    pub(crate) fn n0(ev: f64, sd: f64) -> Option<f64> {
        (ev > 0.0).then(|| sd * sd / (ev * ev))
    }

    pub(crate) fn score(ev: f64, sd: f64) -> Option<f64> {
        (ev > 0.0).then(|| 1e6 * ev * ev / (sd * sd))
    }
}
