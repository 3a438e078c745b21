//! What the trips came to, and what the usual formulas say beside them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::reach::Reach;
use super::record::Record;
use super::{CellResult, Formulas, UnderLimit};
use crate::PlanCell;
use cutcard_input::Result;
use cutcard_sim::{Bankroll, Contest, Edges, Entrant, Kernel, Spread, TimeSlice, TripTally, Trips};
use cutcard_stats::{se_allowing_for_unseen, share_se, wilson};
use cutcard_strategy::{Knowledge, PolicyKind, Strategy, explain};

/// About how many cards are dealt to measure the edges that a Kelly bettor goes by.
const KELLY_CARDS: u64 = 200_000_000;

/// Amounts are in units of the minimum bet.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct BankrollResult {
    pub trips: u64,
    pub start: f64,
    /// The rounds of a trip.
    pub rounds: u64,
    /// The share of trips left unable to cover the minimum bet.
    pub ruin: f64,
    pub ruin_se: f64,
    /// The 95% interval of `ruin` (Wilson's).
    pub ruin_interval: [f64; 2],
    /// The share of trips that reached the goal; 0 if there is none.
    pub goal: f64,
    /// The 95% interval of `goal`; null if there is none.
    pub goal_interval: Option<[f64; 2]>,
    #[serde(rename = "final")]
    pub end: Quantiles,
    /// The largest fall from an earlier peak.
    pub max_drawdown: Quantiles,
    /// Of the trips that were ruined; null if none was.
    pub rounds_to_ruin: Option<Quantiles>,
    /// The bankroll along the trip, to three digits. A trip that has ended keeps its last amount.
    pub bands: Vec<Band>,
    /// Null under a progression, which they do not describe, and while the EV has no error bar.
    pub formulas: Option<Formulas>,
    /// Given if `max_bet` is below some bet of the ramp.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub under_limit: Option<UnderLimit>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Quantiles {
    pub mean: f64,
    pub mean_se: f64,
    /// Whether `mean_se` was widened for large wins or losses too rare for these trips to measure.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub se_widened: bool,
    pub p5: f64,
    pub p25: f64,
    pub p50: f64,
    pub p75: f64,
    pub p95: f64,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Band {
    pub round: u64,
    pub p5: f64,
    pub p50: f64,
    pub p95: f64,
}

impl BankrollResult {
    /// `record` and `main` are the same player's main run.
    pub(super) fn new(
        cell: &PlanCell,
        tally: &TripTally,
        record: Record<'_>,
        main: &CellResult,
    ) -> Option<Self> {
        let (bankroll, trips) = (cell.game.bankroll?, Some(tally.end.count()).filter(|&trips| trips > 0)?);
        let [ruin, goal] =
            [tally.rounds_to_ruin.count(), tally.goals].map(|count| count as f64 / trips as f64);
        let band = |(round, spread): (u64, &Spread)| {
            let Quantiles { p5, p50, p95, .. } = Quantiles::of(spread);
            Band { round, p5, p50, p95 }
        };
        let under_limit = bankroll.max_bet.and_then(|max_bet| UnderLimit::new(max_bet, record, main));
        let (ev, sd) = under_limit.map_or((main.ev, main.sd), |limited| (limited.ev, limited.sd));
        let follows_formulas = cell.strategy.bet.progression.is_none() && main.ev_se.is_some() && sd > 0.0;
        let reach = Reach::new(&bankroll, &cell.strategy.bet, sd);
        Some(Self {
            trips,
            start: bankroll.start,
            rounds: bankroll.rounds,
            ruin,
            ruin_se: share_se(ruin, trips),
            ruin_interval: wilson(ruin, trips),
            goal,
            goal_interval: bankroll.goal.map(|_| wilson(goal, trips)),
            end: Quantiles::allowing_for(
                &tally.end,
                reach.of_final_bankroll(tally.end.mean()).max(record.top_side_win()),
            ),
            max_drawdown: Quantiles::allowing_for(
                &tally.max_drawdown,
                reach.of_drawdown(tally.max_drawdown.mean()),
            ),
            rounds_to_ruin: (ruin > 0.0).then(|| Quantiles::of(&tally.rounds_to_ruin)),
            bands: Trips::stops(&bankroll).zip(&tally.course).map(band).collect(),
            formulas: follows_formulas.then(|| Formulas::new(ev, sd, &bankroll)),
            under_limit,
        })
    }

    /// The formulas for another edge, such as an end of its interval.
    pub fn formulas_at(&self, ev: f64, sd: f64) -> Option<Formulas> {
        let Formulas { risk, unit, rounds_per_hour, .. } = self.formulas?;
        let Self { start, rounds, trips, .. } = *self;
        let bankroll =
            Bankroll { start, rounds, trips, goal: None, max_bet: None, unit, rounds_per_hour, risk };
        Some(Formulas::new(ev, sd, &bankroll))
    }
}

impl Quantiles {
    fn of(spread: &Spread) -> Self {
        let [p5, p25, p50, p75, p95] = spread.quantiles([0.05, 0.25, 0.5, 0.75, 0.95]);
        Self { mean: spread.mean(), mean_se: spread.mean_se(), se_widened: false, p5, p25, p50, p75, p95 }
    }

    /// A trip may land as far as `distance` from the mean, whether or not any has.
    fn allowing_for(spread: &Spread, distance: f64) -> Self {
        let seen = Self::of(spread);
        let widened = se_allowing_for_unseen(seen.mean_se, distance, spread.count());
        widened.map_or(seen, |mean_se| Self { mean_se, se_widened: true, ..seen })
    }
}

/// Measures the edge by count on shoes of its own, and fits a line to it. Every shard finds the same.
/// A policy that reads the shoe is measured as basic strategy, which is quick and errs low.
pub(super) fn kelly_edges(cell: &PlanCell, kernel: Kernel) -> Result<Edges> {
    let (rules, mut player) = (cell.game.rules, cell.strategy.player(&cell.game.rules)?);
    if player.reads_shoe {
        let policy = PolicyKind::ExpectedValue { knowledge: Knowledge::Total };
        player = Strategy { policy, ..cell.strategy.clone() }.player(&rules)?;
    }
    // No config's seed has the top bit set.
    let contest =
        Contest { seed: !cell.game.seed, rules, entrants: vec![Entrant::new(player, false)], kernel };
    let shoes = 0..KELLY_CARDS / (rules.cut() as u64 + 8);
    let tally = contest
        .play(shoes, TimeSlice::unlimited())
        .map_err(explain)?
        .unwrap_or_default()
        .1
        .pop()
        .unwrap_or_default();
    let rows = Record { player: &contest.entrants[0].player, tally: &tally }.by_count();
    let mean = |of: &dyn Fn(f64, &super::CountRow) -> f64| -> f64 {
        rows.iter().map(|row| row.frequency * of(row.count.into(), row)).sum()
    };
    let (count, edge) = (mean(&|count, _| count), mean(&|_, row| row.edge));
    let per_count = mean(&|at, row| (at - count) * row.edge) / mean(&|at, _| (at - count).powi(2)).max(1e-9);
    // Edges are per spot, and so is the bet: its variance is that of all spots, shared among them.
    let variance = mean(&|_, row| row.variance) * f64::from(cell.strategy.bet.spots.most());
    Ok(Edges { at_zero: edge - per_count * count, per_count, variance })
}
