//! What a ramp would have made on a sample, and how sure that is.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::levels::{Level, pooled};
use super::search::Fit;
use super::{Sample, Terms, Verdict};
use crate::simulation::FEW_ROUNDS;
use cutcard_sim::{DEPTH_BATCHES, LuckTally};
use cutcard_stats::{Estimate, Uncertainty};
use cutcard_strategy::{ByCount, Ramp, UNIT};

/// The bet from one count up to the next step's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Step {
    pub count: i8,
    /// On each spot, in money; 0 sits out.
    pub bet: f64,
    pub units: f64,
    /// The share of the rounds watched.
    pub frequency: f64,
    /// Per initial bet, smoothed.
    pub edge: f64,
}

/// A ramp and its figures, in units per round watched.
pub(crate) struct Priced {
    /// From the lowest count up. The ends extend.
    pub steps: Vec<Step>,
    /// What the sample says, taken as the truth.
    pub fitted: Verdict,
    /// The same, as far as the interval bears it out.
    pub verdict: Verdict,
    pub ev: f64,
    pub sd: f64,
    /// On all spots together, per round played.
    pub average_bet: f64,
    /// What was taken off `ev` because the ramp was fitted to this sample.
    pub allowance: f64,
    /// That of `ev`, unless too few bets were placed to tell.
    pub error: Option<Uncertainty>,
    /// The EV over the SD. SCORE is a million times its square.
    pub merit: Estimate,
    /// The win per hour in money. Its scatter includes that of the bets which the risk allows.
    pub win: Estimate,
    pub ev_by_batches: Estimate,
    /// The part of the error that stands for large bets which have hardly been placed.
    pub unseen_se: f64,
    pub sd_se: f64,
}

/// A ramp's steps as a strategy holds them.
pub(crate) fn as_ramp(steps: &[Step]) -> Ramp {
    ByCount(steps.iter().map(|step| (step.count, (step.units * f64::from(UNIT)).round() as u32)).collect())
}

impl Sample {
    /// A ramp that was not chosen by looking at this sample.
    pub fn price(&self, ramp: &Ramp, terms: &Terms) -> Priced {
        let money = |hundredths: u32| f64::from(hundredths) * terms.unit / f64::from(UNIT);
        let bets = self.levels.iter().map(|level| money(ramp.at(level.count))).collect();
        let priced = Priced::new(self, Fit { bets, verdict: Verdict::Unsure, leverage: 1.0 }, terms, 0.0);
        let verdict = match terms.prospects(priced.ev, priced.sd).lifetime_ruin {
            _ if priced.ev <= 0.0 => Verdict::NoEdge,
            None => Verdict::BestScore,
            Some(ruin) if ruin <= terms.risk => Verdict::MeetsRisk,
            Some(_) => Verdict::TooRisky,
        };
        let firsts: Vec<(i8, f64)> = ramp.0.iter().map(|(&count, &bet)| (count, money(bet))).collect();
        Priced {
            steps: steps(&self.levels, &firsts, terms),
            fitted: verdict,
            verdict: verdict.checked(priced.ev, priced.margin(), priced.sd, terms),
            ..priced
        }
    }
}

impl Priced {
    pub(super) fn new(sample: &Sample, fit: Fit, terms: &Terms, allowance: f64) -> Self {
        let units: Vec<f64> = fit.bets.iter().map(|&bet| terms.units(bet)).collect();
        let (mut nets, mut squares) = ([0.0; DEPTH_BATCHES], [0.0; DEPTH_BATCHES]);
        let (mut played, mut staked, mut top_stake) = (0.0, 0.0, 0.0f64);
        for ((level, (_, batches)), &bet) in sample.levels.iter().zip(&sample.tally.counts).zip(&units) {
            for (batch, sums) in batches.iter().enumerate().filter(|_| bet > 0.0) {
                nets[batch] += bet * sums.net();
                squares[batch] += bet * bet * sums.squares();
                played += sums.rounds as f64;
                staked += sums.rounds as f64 * bet * level.spots;
            }
            top_stake = top_stake.max(bet * level.spots);
        }
        let (rounds, watched) = (sample.rounds(), &sample.watched);
        let [seen_ev, mean_square] =
            [nets, squares].map(|sums| sums.iter().sum::<f64>() / rounds.max(1) as f64);
        let (ev, sd) = (seen_ev - allowance, (mean_square - seen_ev * seen_ev).max(1e-18).sqrt());
        // `pull` is how far a batch's sum lies from what the whole sample would have it be.
        let estimate = |mean: f64, pull: &dyn Fn(usize) -> f64| {
            Estimate::new(
                mean,
                (0..DEPTH_BATCHES).map(|batch| (mean * watched[batch] + pull(batch), watched[batch])),
            )
        };
        let ev_pull = |batch: usize| nets[batch] - seen_ev * watched[batch];
        let variance_pull = |batch: usize| squares[batch] - mean_square * watched[batch];
        let ev_by_batches = estimate(ev, &ev_pull);
        let seen = ev_by_batches.uncertainty(Uncertainty::independent(sd, rounds));
        let widened = seen.allowing_for_unseen(top_stake, rounds);
        let error = widened.at_least(LuckTally::ROUNDING * staked / rounds.max(1) as f64);
        let error = (played as u64 >= FEW_ROUNDS).then_some(error);
        let per_hour = terms.rounds_per_hour * terms.unit;
        let mut firsts: Vec<(i8, f64)> =
            sample.levels.iter().map(|level| level.count).zip(fit.bets).collect();
        firsts.dedup_by_key(|first| first.1);
        firsts[0].0 = firsts.get(1).map_or(0, |second| second.0 - 1);
        Self {
            steps: steps(&sample.levels, &firsts, terms),
            fitted: fit.verdict,
            verdict: fit.verdict.checked(ev, error.map(Uncertainty::margin), sd, terms),
            ev,
            sd,
            average_bet: staked / f64::max(played, 1.0),
            allowance,
            error,
            merit: estimate(ev / sd, &|batch| {
                (ev_pull(batch) - ev * variance_pull(batch) / (2.0 * sd * sd)) / sd
            }),
            win: estimate(ev * per_hour, &|batch| fit.leverage * per_hour * ev_pull(batch)),
            ev_by_batches,
            unseen_se: (widened.se.powi(2) - seen.se.powi(2)).max(0.0).sqrt(),
            sd_se: by_batches(&estimate(sd, &|batch| variance_pull(batch) / (2.0 * sd))),
        }
    }

    /// The half-width of the 95% interval of `ev`.
    pub fn margin(&self) -> Option<f64> {
        self.error.map(Uncertainty::margin)
    }

    /// The standard error of the SCORE, where there is an edge.
    pub fn score_se(&self) -> Option<f64> {
        let by_ev = self.error?.se / self.sd;
        (self.ev > 0.0).then(|| 2e6 * self.merit.mean * by_ev.max(by_batches(&self.merit)))
    }
}

/// The standard error from the batches' scatter alone.
fn by_batches(estimate: &Estimate) -> f64 {
    estimate.uncertainty(Uncertainty::independent(0.0, FEW_ROUNDS)).se
}

/// The steps of a ramp that bets so much money from each of some counts.
fn steps(levels: &[Level], firsts: &[(i8, f64)], terms: &Terms) -> Vec<Step> {
    let start = |step: usize| match firsts.get(step) {
        _ if step == 0 => 0,
        Some(&(count, _)) => levels.partition_point(|level| level.count < count),
        None => levels.len(),
    };
    let step = |(at, &(count, bet)): (usize, &(i8, f64))| {
        let own = &levels[start(at)..start(at + 1)];
        let all = if own.is_empty() { Level::EMPTY } else { pooled(own) };
        Step {
            count,
            bet,
            units: terms.units(bet),
            frequency: all.frequency,
            edge: all.smooth_edge / all.spots,
        }
    };
    firsts.iter().enumerate().map(step).collect()
}
