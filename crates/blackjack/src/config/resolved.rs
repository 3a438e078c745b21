//! What pages need to know of the resolved config that a result carries.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value as Json;

/// Read from the stored config, so that results of every release have it.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Resolved {
    pub name: Option<String>,
    pub precision: Option<f64>,
    pub bankroll: Bankroll,
    pub strategies: Vec<Strategy>,
    sweep: Sweep,
    /// The options of an optimiser.
    pub optimize: Optimize,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Bankroll {
    pub goal: Option<f64>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Strategy {
    #[serde(deserialize_with = "text_only")]
    pub name: Option<String>,
    pub dealer_odds: Option<DealerOdds>,
    pub count: Count,
    bet: Bet,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum DealerOdds {
    Exact,
    Article,
    #[serde(untagged)]
    Table(IgnoredAny),
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Count {
    pub rounding: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Bet {
    progression: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Sweep {
    #[serde(rename = "strategy.bet.progression")]
    progressions: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Optimize {
    pub top: Option<u64>,
}

impl Resolved {
    /// A result that was edited by hand is still shown, without what its config would add.
    pub fn of(config: &Json) -> Self {
        Self::deserialize(config).unwrap_or_default()
    }

    /// Whether some strategy has a progression, which only trips follow.
    pub fn has_progression(&self) -> bool {
        let listed = self.strategies.iter().filter_map(|strategy| strategy.bet.progression.as_ref());
        listed.chain(&self.sweep.progressions).any(|progression| progression != "flat")
    }
}

/// A strategy that is stored as written may have a number for its name.
fn text_only<'de, D: serde::Deserializer<'de>>(name: D) -> Result<Option<String>, D::Error> {
    Ok(Json::deserialize(name)?.as_str().map(str::to_owned))
}
