//! What a study says, as JSON.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

use super::pass::Pass;
use crate::ramps::{Priced, Prospects, Step, Terms, Verdict};
use crate::simulation::Shard;

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Study {
    /// The version of the seeded deal.
    pub deal: u32,
    /// False if it was stopped early.
    pub complete: bool,
    /// The resolved config.
    pub config: Json,
    pub shard: Option<Shard>,
    pub ranked_by: Ranking,
    /// By point of the sweep, and within each from the best down.
    pub results: Vec<StudyResult>,
    pub comparisons: Vec<Lead>,
    /// The place in `results` of the one that the report goes into.
    pub card: usize,
    /// What was played, from which `--from` answers.
    pub passes: Vec<Pass>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Ranking {
    /// Those that keep to the risk come first.
    WinPerHour,
    /// Some game has no bankroll.
    Score,
}

/// One game and strategy at one point of the sweep.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct StudyResult {
    /// Among all the results, from 1.
    pub rank: usize,
    pub game: String,
    pub strategy: String,
    /// The value of each axis of the sweep.
    pub parameters: Map<String, Json>,
    #[serde(flatten)]
    pub figures: RampFigures,
    /// The cause and a remedy, if the ramp has no sure edge or misses the risk.
    pub advice: Option<String>,
    /// The rounds watched in front of this game's cut card.
    pub rounds: u64,
    /// The rules, in words.
    pub rules: String,
    pub offers_surrender: bool,
    /// An unbalanced count's value after the shuffle.
    pub count_start: Option<f64>,
    /// The money. Its `unit` is the `minimum`.
    pub terms: Terms,
    /// The sign that the report puts before money.
    pub currency: String,
    /// Whether the ramp was given, and not fitted.
    pub ramp_given: bool,
    /// How many the strategy has, insurance among them.
    pub index_plays: usize,
    /// The bankroll over the win per hour.
    pub hours_to_double: Option<f64>,
    /// If `money.hours` is given.
    pub after_hours: Option<AfterHours>,
    /// A ramp of three or four steps, if the best one has more.
    pub simpler: Option<OtherRamp>,
    /// The ramp that the strategy came with, unless that is flat.
    pub own: Option<OtherRamp>,
    /// For the few best results, what-ifs with all else as it is.
    pub by_penetration: Vec<CurvePoint>,
    pub by_spread: Vec<CurvePoint>,
    /// The strategy as it was played, with this ramp.
    pub strategy_file: Json,
    /// Its place in `passes`.
    pub pass: usize,
}

/// A ramp and what it makes. EV and SD are per round watched, in units of the minimum bet. An error is null if
/// too few bets were placed to tell.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct RampFigures {
    /// From the lowest count up. The ends extend.
    pub ramp: Vec<Step>,
    pub verdict: Verdict,
    pub ev: f64,
    pub ev_se: Option<f64>,
    /// The half-width of the 95% interval.
    pub ev_margin: Option<f64>,
    /// What was taken off `ev` because the ramp was fitted to these rounds.
    pub fit_allowance: f64,
    pub sd: f64,
    pub sd_se: Option<f64>,
    /// In units per round played, on all spots together.
    pub average_bet: f64,
    #[serde(flatten)]
    pub prospects: Prospects,
    pub win_per_hour_se: Option<f64>,
    pub score_se: Option<f64>,
    pub n0_se: Option<f64>,
    pub lifetime_ruin_se: Option<f64>,
}

/// A ramp beside a result's own, on the same rounds.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct OtherRamp {
    #[serde(flatten)]
    pub figures: RampFigures,
    /// How much less it wins in an hour, in money.
    pub cost_per_hour: f64,
    /// The half-width of the 95% interval of that.
    pub cost_margin: Option<f64>,
}

/// Where so many hours of play end, if the bankroll lasts.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
pub struct AfterHours {
    pub hours: f64,
    pub chance_behind: f64,
    /// `money.result`, and the chance of doing no better.
    pub result: Option<f64>,
    pub chance_no_better: Option<f64>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
pub struct CurvePoint {
    /// The share of the shoe that is dealt, or the spread.
    pub at: f64,
    pub verdict: Verdict,
    pub ev: f64,
    pub ev_margin: Option<f64>,
    pub sd: f64,
}

/// Whether one result truly does better than another, on the same shoes.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Lead {
    /// Places in `results`. `a` has the better rank.
    pub a: usize,
    pub b: usize,
    pub score: Difference,
    pub win_per_hour: Difference,
}

/// `a`'s figure less `b`'s.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Difference {
    pub difference: f64,
    pub se: Option<f64>,
    /// The half-width of the 95% interval.
    pub margin: Option<f64>,
    pub p: f64,
    /// By Holm's method, over every pair of results.
    pub p_adjusted: f64,
    /// Whether `p_adjusted` is below 0.05.
    pub real: bool,
}

impl RampFigures {
    pub(super) fn new(priced: &Priced, terms: &Terms) -> Self {
        let (prospects, ev_se) = (terms.prospects(priced.ev, priced.sd), priced.error.map(|error| error.se));
        let score_se = priced.score_se();
        let score_error = score_se.zip(prospects.score).map(|(se, score)| se / score);
        let ev_error = ev_se.filter(|_| priced.ev > 0.0).map(|se| se / priced.ev);
        let ruin_slope = prospects.lifetime_ruin.map(|ruin| -ruin * libm::log(ruin.max(f64::MIN_POSITIVE)));
        Self {
            ramp: priced.steps.clone(),
            verdict: priced.verdict,
            ev: priced.ev,
            ev_se,
            ev_margin: priced.margin(),
            fit_allowance: priced.allowance,
            sd: priced.sd,
            sd_se: ev_se.map(|_| priced.sd_se),
            average_bet: priced.average_bet,
            prospects,
            win_per_hour_se: ev_se.map(|se| se * terms.rounds_per_hour * terms.unit),
            score_se,
            n0_se: prospects.n0.zip(score_error).map(|(n0, error)| n0 * error),
            lifetime_ruin_se: ruin_slope.zip(ev_error).map(|(slope, error)| slope * error),
        }
    }
}

impl Study {
    /// The results from the best down.
    pub fn ranked(&self) -> Vec<&StudyResult> {
        let mut ranked: Vec<&StudyResult> = self.results.iter().collect();
        ranked.sort_by_key(|result| result.rank);
        ranked
    }
}
