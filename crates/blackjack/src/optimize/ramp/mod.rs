//! The best bet at each count, from one simulation, and confirmed by another.

#[cfg(test)]
mod tests;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::{Optimised, Subject};
pub use crate::ramps::{Options, Prospects, Step, Terms, Verdict};
use crate::ramps::{Priced, Sample, as_ramp};
use crate::simulation::CellResult;
use cutcard_input::Result;
use cutcard_sim::Kernel;
use cutcard_stats::Z_95;
use cutcard_strategy::{Bet, ByCount, Ramp, Strategy, UNIT};

/// For a config that gives none. Edges by count need more than a plain run does.
pub const ROUNDS: u64 = 20_000_000;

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
    /// From the simulation that the ramp was fitted to, allowing for that.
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

    /// A fit's verdict, as far as these figures bear it out.
    pub(crate) fn check(&self, fitted: Verdict, terms: &Terms) -> Verdict {
        fitted.checked(self.ev, self.margin(), self.sd, terms)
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
        let mut config = self.subject.config(self.terms);
        // Here the default is true, so false has to be written out too.
        config["luck_adjusted"] = self.subject.game.luck_adjusted.into();
        config
    }

    pub fn run(&self, kernel: Kernel) -> Result<BestRamp> {
        let terms = self.terms;
        let sample = Sample::play(&self.subject.strategy, &self.subject.game, kernel)?;
        let best = sample.best_ramp(&terms);
        let strategy = self.strategy(as_ramp(&best.steps));
        let [confirmed, old] = self.confirm([&strategy, &self.strategy(self.old_ramp())], kernel)?;
        let verdict = confirmed.check(best.fitted, &terms);
        let best_score = sample.best_ramp(&Terms { bankroll: None, ..terms });
        Ok(BestRamp {
            terms,
            verdict,
            predicted: Figures {
                seed: self.subject.game.seed,
                rounds: sample.rounds(),
                ev: best.ev,
                ev_se: best.error.map(|error| error.se),
                sd: best.sd,
                average_bet: best.average_bet,
                prospects: terms.prospects(best.ev, best.sd),
            },
            confirmed,
            larger_unit: self.larger_unit(&best_score, &best).filter(|_| verdict == Verdict::MeetsRisk),
            ramp: best.steps,
            old: Some(OldRamp { ramp: self.old_steps(), figures: old }),
            optimised: self.subject.optimised(self.config(), strategy, "ramp"),
        })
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

    /// Plays the strategies on the same fresh shoes.
    fn confirm<const N: usize>(&self, strategies: [&Strategy; N], kernel: Kernel) -> Result<[Figures; N]> {
        let seed = self.subject.game.next_seed();
        let results = self.subject.simulate(&strategies, seed, kernel)?.results;
        Ok(std::array::from_fn(|at| {
            let CellResult { rounds, ev, ev_se, sd, average_bet, .. } = results[at];
            Figures { seed, rounds, ev, ev_se, sd, average_bet, prospects: self.terms.prospects(ev, sd) }
        }))
    }

    /// The unit at which the ramp of the best SCORE just meets the risk, if that beats the chosen ramp.
    /// The bankroll must bear more even at the low end of the EV's interval, and the table must take the bets.
    fn larger_unit(&self, best_score: &Priced, chosen: &Priced) -> Option<f64> {
        let Terms { unit, chip, bankroll, spread, .. } = self.terms;
        let needed = |ev| self.terms.prospects(ev, best_score.sd).bankroll_for_risk;
        let larger = (unit * bankroll? / needed(best_score.ev)? / chip).floor() * chip;
        let is_sure = needed(best_score.ev - best_score.margin()?)? < bankroll?;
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
}
