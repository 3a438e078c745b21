//! The result of a simulation. It serializes as `result.json`, a stored format.

use std::path::Path;

use cutcard_input::Result;
use cutcard_report::{Claim, Folder, Format, Report};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

use super::{BankrollResult, Checkpoint, SideBetResult};

/// What a simulation found. Amounts are in units of the minimum bet, from the player's side.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Results {
    /// The config's seed.
    pub seed: u64,
    /// The version of the seeded deal.
    pub deal: u32,
    /// Whether the run reached its end.
    pub complete: bool,
    /// The config with its defaults filled in and its charts inlined.
    #[doc(hidden)]
    pub config: Json,
    /// The rules of the first result, in words.
    pub(crate) game: String,
    /// One for each strategy at each point of the sweep.
    pub results: Vec<CellResult>,
    /// The index of the result with the highest `ev`.
    pub best: usize,
    /// Every pair of up to ten results; of more, the best against each.
    pub comparisons: Vec<Comparison>,
    /// In a shard, what `merge` needs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<Map<String, Json>>")]
    pub(crate) shard: Option<Checkpoint>,
    /// From `reproduce`, the article's own figures.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[doc(hidden)]
    pub article: Option<crate::reproduce::Article>,
    /// Printed, and never saved.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[doc(hidden)]
    pub timing: Option<Timing>,
    /// Whether to show the head to head before the results.
    #[serde(skip)]
    #[doc(hidden)]
    pub comparisons_first: bool,
    #[serde(skip)]
    #[doc(hidden)]
    pub warnings: Vec<String>,
}

/// How one strategy did at one point of the sweep.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct CellResult {
    /// The strategy's name.
    pub strategy: String,
    /// The value of each sweep key that applies to the strategy.
    pub(crate) parameters: Map<String, Json>,
    /// The rounds watched, those sat out included.
    pub rounds: u64,
    /// The rounds with a bet.
    pub rounds_played: u64,
    /// The rounds played whose net result was above 0.
    pub wins: u64,
    /// The rounds played whose net result was 0.
    pub draws: u64,
    /// The rounds played whose net result was below 0.
    pub losses: u64,
    /// The sum of every round's result.
    pub net: f64,
    /// The net result per round watched, with the cards' luck taken out in a luck-adjusted run.
    pub ev: f64,
    /// The standard error of `ev`, unless too few bets were placed to tell.
    pub ev_se: Option<f64>,
    /// The half-width of the 95% interval of `ev`, unless too few bets were placed to tell.
    pub ev_margin: Option<f64>,
    /// In a luck-adjusted run, the plain estimate: `net` over `rounds`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dealt_ev: Option<f64>,
    /// The standard error of `dealt_ev`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dealt_ev_se: Option<f64>,
    /// In a luck-adjusted run, the plain rounds that would give the same error.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub equivalent_rounds: Option<f64>,
    /// The standard deviation of a round watched.
    pub sd: f64,
    /// The net result per unit of initial bet.
    pub edge: f64,
    /// The initial bet per round played, on all spots together.
    pub average_bet: f64,
    /// The exact `ev`, if this very game has one.
    pub exact_ev: Option<f64>,
    /// How many standard errors `ev` lies above `exact_ev`.
    pub(crate) z: Option<f64>,
    /// Where there is no `exact_ev`, the exact value of one spot's first round off a full shoe.
    pub(crate) off_the_top_ev: Option<f64>,
    /// The shoes played.
    pub(crate) shoes: u64,
    /// The shoes that ran out of cards, so that their discards were shuffled in.
    pub(crate) ran_dry: u64,
    /// The counting system.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) count: Option<CountResult>,
    /// The rounds by the count that they were bet on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) by_count: Option<Vec<CountRow>>,
    /// Each side bet apart. The figures above include them, but for `average_bet` and `by_count`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) side_bets: Vec<SideBetResult>,
    /// The trips.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) bankroll: Option<BankrollResult>,
    /// What the report draws, kept for the best result and a few more.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) detail: Option<Detail>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct CountResult {
    pub system: String,
    /// Whether it plays by true count, or else by running count.
    pub balanced: bool,
    /// How well the tags track the effects of removal in this game; null for infinite decks.
    pub betting_correlation: Option<f64>,
    /// How well the tags track the share of tens.
    pub insurance_correlation: f64,
}

/// The rounds at one count. Results are per initial bet; a stand-in's rounds are included.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
pub struct CountRow {
    pub count: i8,
    pub rounds: u64,
    /// The share of the rounds watched.
    pub frequency: f64,
    /// The ramp's bet on each spot.
    pub bet: f64,
    pub edge: f64,
    pub edge_se: f64,
    pub variance: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Detail {
    /// The strategy's chart in the standard form, if it plays by totals.
    pub chart: Option<String>,
    /// The results of a round played, per unit bet on a spot.
    pub outcomes: Vec<f64>,
    /// How many rounds had each of `outcomes`.
    pub outcome_rounds: Vec<u64>,
    /// Places along the run, in rounds watched.
    pub course_rounds: Vec<u64>,
    /// The net result so far at each of `course_rounds`.
    pub course_net: Vec<f64>,
    /// The same with the luck taken out, in a luck-adjusted run.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub course_adjusted: Vec<f64>,
}

/// Two results, paired shoe for shoe.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Comparison {
    /// An index into the results.
    pub a: usize,
    /// Another index into the results.
    pub b: usize,
    /// The `ev` of `a` less that of `b`.
    pub difference: f64,
    /// The standard error of the difference.
    pub se: f64,
    /// The half-width of its 95% interval.
    pub margin: f64,
    /// The chance of so large a difference if there is truly none; 1 for identical play.
    pub p: f64,
    /// `p` allowing for the number of pairs (Holm). Below 0.05 the difference is called real.
    pub p_adjusted: f64,
    /// Whether the two play and bet alike in every case.
    pub(crate) identical: bool,
    /// If it is not called real, the rounds that would show a true difference of this size four times in five.
    pub(crate) rounds_to_settle: Option<f64>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Timing {
    /// The kernel that ran.
    pub kernel: String,
    pub threads: usize,
    pub seconds: f64,
    /// The first result's rounds that came from a checkpoint.
    pub resumed_rounds: u64,
    /// Which strategies ran on the reference engine instead, and why.
    pub notes: Vec<String>,
    /// The rounds that all different players watched, less those from a checkpoint.
    #[serde(skip)]
    pub played_rounds: u64,
}

impl CellResult {
    /// The strategy's name with its place in the sweep, such as `basic (decks = 2)`.
    pub fn label(&self) -> String {
        crate::pages::sweep::label(&self.strategy, &self.parameters)
    }

    /// The value of a swept key such as `rules.decks`, as it would be typed.
    pub fn parameter(&self, key: &str) -> Option<String> {
        self.parameters.get(key).map(cutcard_report::sweep::shown)
    }
}

impl Comparison {
    /// The other result of the pair, if `index` is one of them.
    pub(crate) fn other_than(&self, index: usize) -> Option<usize> {
        [(self.a, self.b), (self.b, self.a)]
            .into_iter()
            .find(|&(one, _)| one == index)
            .map(|(_, other)| other)
    }

    pub(crate) fn is_real(&self) -> bool {
        self.p_adjusted < super::compare::LEVEL
    }
}

impl Results {
    /// The document that `--format json` prints.
    pub fn to_json(&self) -> String {
        self.render(Format::Json).expect("every key of a result is text, and every integer fits in 64 bits")
    }

    /// What the command line would have printed as warnings. They are not saved.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Saves the report in `folder`, unless that would replace a file of yours or of another experiment.
    pub fn save(&self, folder: impl AsRef<Path>) -> Result<()> {
        Folder::claim::<Self>(folder.as_ref(), &Claim::of(self, &crate::stored::is_same_config)?)?.save(self)
    }
}

/// The tables that the command line prints, without colour.
impl std::fmt::Display for Results {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        anstream::adapter::strip_str(&cutcard_report::text::render(&self.document())).fmt(f)
    }
}
