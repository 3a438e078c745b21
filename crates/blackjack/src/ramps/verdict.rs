//! What a sample allows to be said of the ramp that was chosen.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Terms;

/// What is known of the ramp. Each claim is held to the 95% interval of its EV.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// It has an edge, and was fitted to win most within the risk. The interval agrees with that risk.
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
    /// This verdict of the fit, as far as an EV with this 95% margin bears it out.
    pub(crate) fn checked(self, ev: f64, margin: Option<f64>, sd: f64, terms: &Terms) -> Self {
        let Some(margin) = margin else { return Self::Unsure };
        let (wary, hopeful) = (ev - margin, ev + margin);
        let may_meet_risk = terms.prospects(hopeful, sd).lifetime_ruin <= Some(terms.risk);
        match self {
            Self::NoEdge if hopeful < 0.0 => Self::NoEdge,
            _ if self == Self::NoEdge || wary <= 0.0 => Self::Unsure,
            Self::MeetsRisk if !may_meet_risk => Self::RiskUnsure,
            Self::TooRisky if may_meet_risk => Self::RiskUnsure,
            borne_out => borne_out,
        }
    }
}
