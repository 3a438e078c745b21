//! What the trips came to, and what the usual formulas say beside them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::CellResult;
use super::summary::Record;
use crate::PlanCell;
use cutcard_input::Result;
use cutcard_sim::{Contest, Edges, Entrant, Kernel, Shift, Spread, TripTally, Trips};
use cutcard_stats::{normal_below, share_se, wilson};
use cutcard_strategy::{Knowledge, Player, PolicyKind, Strategy};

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
    /// Null under a progression, which they do not describe.
    pub formulas: Option<Formulas>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Quantiles {
    pub mean: f64,
    pub mean_se: f64,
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

/// The diffusion formulas, from the main run's `ev` and `sd` per round watched. Null where an edge is needed.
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

impl BankrollResult {
    pub(super) fn new(cell: &PlanCell, tally: &TripTally, main: &CellResult) -> Option<Self> {
        let (bankroll, trips) = (cell.game.bankroll?, Some(tally.end.len()).filter(|&trips| trips > 0)?);
        let [ruin, goal] = [tally.rounds_to_ruin.len(), tally.goals].map(|count| count as f64 / trips as f64);
        let band = |(round, spread): (u64, &Spread)| {
            let Quantiles { p5, p50, p95, .. } = Quantiles::of(spread);
            Band { round, p5, p50, p95 }
        };
        let follows_formulas = cell.strategy.bet.progression.is_none() && main.sd > 0.0;
        let (start, rounds) = (bankroll.start, bankroll.rounds);
        Some(Self {
            trips,
            start,
            rounds,
            ruin,
            ruin_se: share_se(ruin, trips),
            ruin_interval: wilson(ruin, trips),
            goal,
            goal_interval: bankroll.goal.map(|_| wilson(goal, trips)),
            end: Quantiles::of(&tally.end),
            max_drawdown: Quantiles::of(&tally.max_drawdown),
            rounds_to_ruin: (ruin > 0.0).then(|| Quantiles::of(&tally.rounds_to_ruin)),
            bands: Trips::stops(&bankroll).zip(&tally.course).map(band).collect(),
            formulas: follows_formulas.then(|| {
                Formulas::new(
                    main.ev,
                    main.sd,
                    (start, rounds),
                    [bankroll.risk, bankroll.unit, bankroll.rounds_per_hour],
                )
            }),
        })
    }

    /// The formulas for another edge, such as an end of its interval.
    pub fn formulas_at(&self, ev: f64, sd: f64) -> Option<Formulas> {
        let own = self.formulas?;
        Some(Formulas::new(ev, sd, (self.start, self.rounds), [own.risk, own.unit, own.rounds_per_hour]))
    }
}

impl Quantiles {
    fn of(spread: &Spread) -> Self {
        let [p5, p25, p50, p75, p95] = spread.quantiles([0.05, 0.25, 0.5, 0.75, 0.95]);
        Self { mean: spread.mean(), mean_se: spread.mean_se(), p5, p25, p50, p75, p95 }
    }
}

impl Formulas {
    pub fn new(
        ev: f64,
        sd: f64,
        (start, rounds): (f64, u64),
        [risk, unit, rounds_per_hour]: [f64; 3],
    ) -> Self {
        let (variance, with_edge) = (sd * sd, |value: f64| (ev > 0.0).then_some(value));
        let (drift, spread, exponent) =
            (ev * rounds as f64, sd * (rounds as f64).sqrt(), -2.0 * ev * start / variance);
        let (ends_broke, recovers) = ((-start - drift) / spread, (-start + drift) / spread);
        // Far out, the product of a huge and a tiny number is taken by Mills's ratio.
        let broke_on_the_way = match exponent < 500.0 {
            true => exponent.exp() * normal_below(recovers),
            false => (-ends_broke.powi(2) / 2.0).exp() / (-recovers * std::f64::consts::TAU.sqrt()),
        };
        Self {
            lifetime_ruin: exponent.exp().min(1.0),
            trip_ruin: (normal_below(ends_broke) + broke_on_the_way).min(1.0),
            risk,
            bankroll_for_risk: with_edge(-variance * risk.ln() / (2.0 * ev)),
            n0: with_edge(variance / (ev * ev)),
            score: with_edge(1e6 * ev * ev / variance),
            unit,
            rounds_per_hour,
            win_per_hour: ev * rounds_per_hour * unit,
            sd_per_hour: sd * rounds_per_hour.sqrt() * unit,
        }
    }
}

/// Measures the edge by count on shoes of its own, and fits a line to it. Every shard finds the same.
/// A policy that no table holds is measured as basic strategy, which is quick and errs low.
pub(super) fn kelly_edges(cell: &PlanCell, kernel: Kernel) -> Result<Edges> {
    let (rules, mut player) = (cell.game.rules, Player::new(&cell.strategy, &cell.game.rules)?);
    if player.table.is_none() {
        let policy = PolicyKind::ExpectedValue { knowledge: Knowledge::Total };
        player = Player::new(&Strategy { policy, ..cell.strategy.clone() }, &rules)?;
    }
    // No config's seed has the top bit set.
    let contest = Contest { seed: !cell.game.seed, rules, entrants: vec![Entrant::new(player)], kernel };
    let shoes = 0..KELLY_CARDS / (rules.cut() as u64 + 8);
    let tally = contest.play(shoes, Shift::unlimited())?.unwrap_or_default().1.pop().unwrap_or_default();
    let rows = Record { player: &contest.entrants[0].player, tally: &tally }.by_count();
    let mean = |of: &dyn Fn(f64, &super::CountRow) -> f64| -> f64 {
        rows.iter().map(|row| row.frequency * of(row.count.into(), row)).sum()
    };
    let (count, edge) = (mean(&|count, _| count), mean(&|_, row| row.edge));
    let per_count =
        mean(&|own, row| (own - count) * row.edge) / mean(&|own, _| (own - count).powi(2)).max(1e-9);
    // Edges are per spot, and so is the bet: its variance is that of all spots, shared among them.
    let variance = mean(&|_, row| row.variance) * f64::from(cell.strategy.bet.spots);
    Ok(Edges { at_zero: edge - per_count * count, per_count, variance })
}
