//! Each side bet's own result: its EV, its edge by count, and the count at which it turns good.

#[cfg(test)]
mod tests;
mod turning_point;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::turning_point::TurningPoint;
use super::CountRow;
use super::record::{FEW_ROUNDS, Record, moments};
use cutcard_sim::{SideBet, SideBetTally, UNIT};
use cutcard_stats::{Estimate, Uncertainty, se_allowing_for_unseen};
use cutcard_strategy::StakedBet;

/// One side bet, as the cards fell. Results are per unit staked.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct SideBetResult {
    pub name: String,
    /// The rounds in which it was staked.
    pub rounds: u64,
    /// What it won, in units of the minimum bet.
    pub net: f64,
    /// Null if it was never staked.
    pub ev: Option<f64>,
    /// The standard error of `ev`, unless it was staked too seldom to tell.
    pub ev_se: Option<f64>,
    /// The half-width of the 95% interval of `ev`.
    pub ev_margin: Option<f64>,
    /// The most that it can pay, to 1. Error bars allow for that pay until it has come up often enough.
    pub top_pay: f64,
    /// By the count that it goes by, if there is one: how it did on the first spot in every round, staked or not.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub by_count: Option<Vec<CountRow>>,
    /// Null unless some counts were shown to favour it.
    pub turns_good: Option<TurningPoint>,
}

/// The rounds of some counts together.
#[derive(Clone, Copy)]
pub(crate) struct Pooled {
    pub rounds: u64,
    pub edge: f64,
    pub edge_se: f64,
    variance: f64,
}

impl Record<'_> {
    /// `written` are the player's side bets as its strategy has them.
    pub fn side_bets(self, written: &[StakedBet]) -> Vec<SideBetResult> {
        let (tallies, unplayed) =
            (self.tally.side.as_ref().map_or(&[][..], |side| &side.bets), SideBetTally::default());
        let bets = written.iter().zip(&self.player.side_bets).enumerate();
        bets.map(|(index, (written, bet))| {
            self.side_bet(&written.name, bet, tallies.get(index).unwrap_or(&unplayed))
        })
        .collect()
    }

    fn side_bet(self, name: &str, bet: &SideBet, tally: &SideBetTally) -> SideBetResult {
        let top_pay = f64::from(bet.top_pay) / 100.0;
        let rows: Vec<CountRow> =
            tally.lines.iter().map(|(&count, lines)| self.side_row(bet, count, lines)).collect();
        let batches = tally.batches.iter().map(|&[stakes, won]| (won as f64 / 100.0, stakes as f64));
        let (won, stakes) =
            batches.clone().fold((0.0, 0.0), |sums, batch| (sums.0 + batch.0, sums.1 + batch.1));
        let ev = (tally.rounds > 0).then(|| won / stakes);
        let uncertainty = ev.filter(|_| tally.rounds >= FEW_ROUNDS).map(|ev| {
            let staked: Vec<CountRow> = rows.iter().filter(|row| row.bet > 0.0).copied().collect();
            let independent =
                Uncertainty::independent(Pooled::of(&staked, top_pay).variance.sqrt(), tally.rounds);
            let seen = Estimate::new(ev, batches).uncertainty(independent);
            seen.allowing_for_unseen(farthest_result(top_pay, ev), tally.rounds)
        });
        let by_count = (self.player.counter.is_some() || bet.counter.is_some()).then_some(rows);
        SideBetResult {
            name: name.to_owned(),
            rounds: tally.rounds,
            net: won * f64::from(bet.stake) / f64::from(UNIT),
            ev,
            ev_se: uncertainty.map(|uncertainty| uncertainty.se),
            ev_margin: uncertainty.map(Uncertainty::margin),
            top_pay,
            turns_good: by_count.as_ref().and_then(|rows| TurningPoint::find(rows, top_pay)),
            by_count,
        }
    }

    fn side_row(self, bet: &SideBet, count: i8, lines: &[u64]) -> CountRow {
        let results = bet.results().map(|won| f64::from(won) / 100.0).zip(lines.iter().copied());
        let ((edge, variance), rounds) = (moments(results), lines.iter().sum());
        CountRow {
            count,
            rounds,
            frequency: rounds as f64 / self.tally.rounds() as f64,
            bet: f64::from(bet.stake_at(count)) / f64::from(UNIT),
            edge,
            edge_se: Pooled::new(rounds, edge, variance, f64::from(bet.top_pay) / 100.0).edge_se,
            variance,
        }
    }
}

impl Pooled {
    pub fn of(rows: &[CountRow], top_pay: f64) -> Self {
        let rounds = rows.iter().map(|row| row.rounds).fold(0, u64::saturating_add);
        let mean = |of: &dyn Fn(&CountRow) -> f64| {
            rows.iter().map(|row| row.rounds as f64 * of(row)).sum::<f64>() / rounds.max(1) as f64
        };
        let edge = mean(&|row| row.edge);
        Self::new(rounds, edge, mean(&|row| row.variance + (row.edge - edge).powi(2)), top_pay)
    }

    /// Given the count, rounds are all but independent.
    fn new(rounds: u64, edge: f64, variance: f64, top_pay: f64) -> Self {
        let cautious = if rounds < FEW_ROUNDS { variance.max(1.0) } else { variance };
        let se = (cautious / rounds.max(1) as f64).sqrt();
        let edge_se = se_allowing_for_unseen(se, farthest_result(top_pay, edge), rounds).unwrap_or(se);
        Self { rounds, edge, edge_se, variance }
    }

    /// What a stake on each of them won.
    fn net(self) -> f64 {
        self.edge * self.rounds as f64
    }
}

/// How far from the `mean` one result can lie.
fn farthest_result(top_pay: f64, mean: f64) -> f64 {
    (top_pay - mean).max(mean + 1.0)
}
