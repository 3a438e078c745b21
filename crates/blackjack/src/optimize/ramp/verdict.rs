//! What the two samples allow to be said of the ramp that was chosen.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::search::{Candidate, Level};
use super::{Figures, Terms};
use cutcard_stats::Z_95;

/// What is known of the ramp. Each claim is held to the 95% interval from the fresh shoes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// It has an edge, and was fitted to win most within the risk. The fresh shoes agree with that risk.
    MeetsRisk,
    /// It has an edge. No bankroll was given, so it was fitted for the best SCORE.
    BestScore,
    /// It has an edge, but none meets the risk, and it comes nearest.
    TooRisky,
    /// None has an edge, and it loses least.
    NoEdge,
    /// The rounds cannot tell whether any ramp has an edge.
    Unsure,
    /// It has an edge, but the rounds cannot tell whether any ramp meets the risk.
    RiskUnsure,
}

impl Verdict {
    /// This verdict of the fit, as far as the fresh shoes bear it out.
    pub(crate) fn checked(self, confirmed: &Figures, terms: &Terms) -> Self {
        let Some(margin) = confirmed.margin() else { return Self::Unsure };
        let (wary, hopeful) = (confirmed.ev - margin, confirmed.ev + margin);
        let may_meet_risk = terms.prospects(hopeful, confirmed.sd).lifetime_ruin <= Some(terms.risk);
        match self {
            Self::NoEdge if hopeful < 0.0 => Self::NoEdge,
            _ if self == Self::NoEdge || wary <= 0.0 => Self::Unsure,
            Self::MeetsRisk if !may_meet_risk => Self::RiskUnsure,
            Self::TooRisky if may_meet_risk => Self::RiskUnsure,
            borne_out => borne_out,
        }
    }
}

/// Whether the interval of every rising ramp lies below 0. The EV is linear in the bets, so the highest
/// belongs to a ramp that jumps from its least bet to its largest, and only those need be tried.
pub(super) fn every_ramp_loses(sampled: &[Level], terms: &Terms) -> bool {
    let (least, largest) = (terms.nearest_bet(0.0), terms.nearest_bet(terms.spread));
    let jumping_at =
        |jump: usize| (0..sampled.len()).map(|at| if at < jump { least } else { largest }).collect();
    let mut ramps = (0..=sampled.len()).map(|jump| Candidate::new(sampled, jumping_at(jump), terms.unit));
    ramps.all(|ramp| ramp.ev + Z_95 * ramp.ev_se < 0.0 || ramp.bets.iter().all(|&bet| bet == 0.0))
}
