//! The best bet at each count, from one simulation, and confirmed by another.

mod search;
mod terms;
#[cfg(test)]
mod tests;
mod verdict;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use self::search::{Candidate, Level};
pub use self::terms::{Options, Prospects, Terms};
pub use self::verdict::Verdict;
use super::{Optimised, Subject};
use crate::simulation::{CellResult, FEW_ROUNDS};
use cutcard_input::Result;
use cutcard_sim::Kernel;
use cutcard_stats::Z_95;
use cutcard_strategy::{Bet, ByCount, Ramp, Strategy, UNIT};

/// For a config that gives none. Edges by count need more than a plain run does.
pub const ROUNDS: u64 = 100_000_000;

pub struct Request {
    subject: Subject,
    terms: Terms,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct BestRamp {
    #[serde(flatten)]
    pub optimised: Optimised,
    pub terms: Terms,
    pub verdict: Verdict,
    /// From the lowest count up. The ends extend.
    pub ramp: Vec<Step>,
    /// From the simulation that the ramp was fitted to.
    pub predicted: Figures,
    /// From playing the ramp on fresh shoes.
    pub confirmed: Figures,
    /// A larger smallest bet, in money, that the same bankroll bears and that would win more.
    pub larger_unit: Option<f64>,
    /// Null only in a result from before this field.
    #[serde(default)]
    pub old: Option<OldRamp>,
}

/// The ramp that the strategy came with.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct OldRamp {
    /// From the lowest count up. The ends extend.
    pub ramp: Vec<OldStep>,
    /// From playing it on the same fresh shoes as the new ramp.
    pub figures: Figures,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
pub struct OldStep {
    pub count: i8,
    /// On each spot, in money; 0 sits out.
    pub bet: f64,
}

/// The bet from one count up to the next step's.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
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

#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Figures {
    pub seed: u64,
    pub rounds: u64,
    /// In units per round watched.
    pub ev: f64,
    /// Null if too few bets were placed to tell.
    pub ev_se: Option<f64>,
    /// In units per round watched.
    pub sd: f64,
    /// In units per round played, on all spots together.
    pub average_bet: f64,
    #[serde(flatten)]
    pub prospects: Prospects,
}

impl Figures {
    /// The half-width of the 95% interval of `ev`.
    pub(crate) fn margin(&self) -> Option<f64> {
        self.ev_se.map(|se| Z_95 * se)
    }
}

impl Request {
    pub fn new(mut subject: Subject, options: &Options) -> Result<Self> {
        let Strategy { name, bet, .. } = &subject.strategy;
        let mut terms = Terms::read(options, subject.game.bankroll, &mut subject.warnings)?;
        // Someone who sits out already is willing to, and a ramp that played every round could win less.
        terms.sit_out |= bet.ramp.sits_out();
        if bet.progression.is_some() {
            subject.warnings.push(format!(
                "the new strategy bets by the count alone, without the progression of `{name}`"
            ));
        }
        Ok(Self { subject, terms })
    }

    pub fn warnings(&self) -> &[String] {
        &self.subject.warnings
    }

    pub fn config(&self) -> Json {
        self.subject.config(self.terms)
    }

    pub fn run(&self, kernel: Kernel) -> Result<BestRamp> {
        let (terms, seed) = (self.terms, self.subject.game.seed);
        let flat = &self.subject.simulate(&[&self.strategy(Bet::default().ramp)], seed, kernel)?.results[0];
        let rows = flat.by_count.as_deref().unwrap_or_default();
        let levels = search::smooth(rows, self.spots());
        let candidates = search::candidates(&levels, &terms);
        let (best, fitted) = search::choose(&candidates, &terms);
        let ramp = self.steps(&levels, best);
        let strategy = self
            .strategy(ByCount(ramp.iter().map(|step| (step.count, terms.hundredths(step.bet))).collect()));
        let [confirmed, old] = self.confirm([&strategy, &self.strategy(self.old_ramp())], kernel)?;
        let verdict = match fitted.checked(&confirmed, &terms) {
            Verdict::NoEdge
                if !verdict::every_ramp_loses(&search::unsmoothed(rows, self.spots()), &terms) =>
            {
                Verdict::Unsure
            }
            verdict => verdict,
        };
        let larger_unit = self.larger_unit(search::best_score(&candidates), best);
        Ok(BestRamp {
            terms,
            verdict,
            predicted: self.predict(flat, &levels, best),
            ramp,
            confirmed,
            larger_unit: larger_unit.filter(|_| verdict == Verdict::MeetsRisk),
            old: Some(OldRamp { ramp: self.old_steps(), figures: old }),
            optimised: self.subject.optimised(self.config(), strategy, "ramp"),
        })
    }

    /// What `ramp` would have made on the rounds of `flat`, whose counts are `levels`.
    fn predict(&self, flat: &CellResult, levels: &[Level], ramp: &Candidate) -> Figures {
        let played = || levels.iter().zip(&ramp.bets).filter(|&(_, &bet)| bet > 0.0);
        let share_played: f64 = played().map(|(level, _)| level.frequency).sum();
        let staked: f64 = played().map(|(level, &bet)| level.frequency * self.terms.units(bet)).sum();
        Figures {
            seed: self.subject.game.seed,
            rounds: flat.rounds,
            ev: ramp.ev,
            ev_se: ((share_played * flat.rounds as f64).round() as u64 >= FEW_ROUNDS).then_some(ramp.ev_se),
            sd: ramp.sd,
            average_bet: if staked > 0.0 { self.spots() * staked / share_played } else { 0.0 },
            prospects: self.terms.prospects(ramp.ev, ramp.sd),
        }
    }

    /// The strategy's own ramp, cut to the table limit as the new one is.
    fn old_ramp(&self) -> Ramp {
        let limit = self.subject.game.bankroll.and_then(|table| table.max_bet);
        let limit = limit.map_or(u32::MAX, |units| (units * f64::from(UNIT)).round() as u32);
        ByCount(
            self.subject.strategy.bet.ramp.0.iter().map(|(&count, &bet)| (count, bet.min(limit))).collect(),
        )
    }

    fn old_steps(&self) -> Vec<OldStep> {
        let step = |(count, bet)| OldStep { count, bet: f64::from(bet) / f64::from(UNIT) * self.terms.unit };
        self.old_ramp().0.into_iter().map(step).collect()
    }

    fn steps(&self, levels: &[Level], best: &Candidate) -> Vec<Step> {
        let bets: Vec<(&Level, &f64)> = levels.iter().zip(&best.bets).collect();
        let step = |alike: &[(&Level, &f64)]| {
            let ((lowest, &bet), frequency) =
                (alike[0], alike.iter().map(|(level, _)| level.frequency).sum::<f64>());
            let edge = alike.iter().map(|(level, _)| level.frequency * level.edge).sum::<f64>() / frequency;
            let units = self.terms.units(bet);
            Step { count: lowest.count, bet, units, frequency, edge: edge / self.spots() }
        };
        let mut steps: Vec<Step> = bets.chunk_by(|a, b| a.1 == b.1).map(step).collect();
        steps[0].count = steps.get(1).map_or(0, |second| second.count - 1);
        steps
    }

    /// Plays the strategies on the same fresh shoes.
    fn confirm<const N: usize>(&self, strategies: [&Strategy; N], kernel: Kernel) -> Result<[Figures; N]> {
        let seed = self.subject.fresh_seed();
        let results = self.subject.simulate(&strategies, seed, kernel)?.results;
        Ok(std::array::from_fn(|at| {
            let CellResult { rounds, ev, ev_se, sd, average_bet, .. } = results[at];
            Figures { seed, rounds, ev, ev_se, sd, average_bet, prospects: self.terms.prospects(ev, sd) }
        }))
    }

    /// The unit at which the ramp of the best SCORE just meets the risk, if that beats the chosen ramp.
    /// The bankroll must bear more even at the low end of the EV's interval, and the table must take the bets.
    fn larger_unit(&self, best_score: &Candidate, chosen: &Candidate) -> Option<f64> {
        let Terms { unit, chip, bankroll, spread, .. } = self.terms;
        let needed = |ev| self.terms.prospects(ev, best_score.sd).bankroll_for_risk;
        let larger = (unit * bankroll? / needed(best_score.ev)? / chip).floor() * chip;
        let is_sure = needed(best_score.ev - Z_95 * best_score.ev_se)? < bankroll?;
        let limit = self.subject.game.bankroll.and_then(|table| table.max_bet);
        let is_allowed = limit.is_none_or(|limit| larger * spread <= limit * unit);
        (larger > unit && larger * best_score.ev > unit * chosen.ev && is_sure && is_allowed)
            .then_some(larger)
    }

    /// The subject's strategy, with this ramp in place of its own and of any progression.
    fn strategy(&self, ramp: Ramp) -> Strategy {
        let bet = Bet { ramp, progression: None, ..self.subject.strategy.bet.clone() };
        Strategy { bet, ..self.subject.strategy.clone() }
    }

    fn spots(&self) -> f64 {
        self.subject.strategy.bet.spots.most().into()
    }
}
