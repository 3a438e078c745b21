//! The best bet at each count, from one simulation, and confirmed by another.

mod search;
mod terms;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

pub use self::search::Verdict;
use self::search::{Candidate, Level};
pub use self::terms::{Options, Prospects, Terms};
use super::{Optimised, Subject};
use cutcard_input::Result;
use cutcard_sim::Kernel;
use cutcard_strategy::{Bet, Ramp, Strategy, UNIT};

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
    /// A larger smallest bet, in money, that the bankroll bears and that would win more.
    pub larger_unit: Option<f64>,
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
    pub ev_se: f64,
    /// In units per round watched.
    pub sd: f64,
    /// In units per round played, on all spots together.
    pub average_bet: f64,
    #[serde(flatten)]
    pub prospects: Prospects,
}

impl Request {
    pub fn new(subject: Subject, options: &Options) -> Result<Self> {
        Ok(Self { terms: Terms::read(options, subject.game.bankroll)?, subject })
    }

    pub fn config(&self) -> Json {
        self.subject.config(self.terms)
    }

    pub fn run(&self, kernel: Kernel) -> Result<BestRamp> {
        let (terms, seed) = (self.terms, self.subject.game.seed);
        let flat = self.subject.simulate(&[&self.strategy(Bet::default().ramp)], seed, kernel)?;
        let levels = search::smooth(flat.results[0].by_count.as_deref().unwrap_or_default(), self.spots());
        let candidates = search::candidates(&levels, &terms);
        let (best, verdict) = search::choose(&candidates, &terms);
        let ramp = self.steps(&levels, best);
        let strategy =
            self.strategy(Ramp(ramp.iter().map(|step| (step.count, terms.hundredths(step.bet))).collect()));
        let played = || ramp.iter().filter(|step| step.bet > 0.0);
        let staked = self.spots() * played().map(|step| step.frequency * step.units).sum::<f64>();
        let predicted = Figures {
            seed,
            rounds: flat.results[0].rounds,
            ev: best.ev,
            ev_se: best.ev_se,
            sd: best.sd,
            average_bet: staked / played().map(|step| step.frequency).sum::<f64>(),
            prospects: terms.prospects(best.ev, best.sd),
        };
        Ok(BestRamp {
            terms,
            verdict,
            ramp,
            predicted,
            confirmed: self.confirm(&strategy, kernel)?,
            larger_unit: self.larger_unit(search::best_score(&candidates), best),
            optimised: self.subject.optimised(self.config(), strategy, "ramp"),
        })
    }

    fn steps(&self, levels: &[Level], best: &Candidate) -> Vec<Step> {
        let bets: Vec<(&Level, &f64)> = levels.iter().zip(&best.bets).collect();
        let step = |alike: &[(&Level, &f64)]| {
            let ((lowest, &bet), frequency) =
                (alike[0], alike.iter().map(|own| own.0.frequency).sum::<f64>());
            let edge = alike.iter().map(|own| own.0.frequency * own.0.edge).sum::<f64>() / frequency;
            let units = f64::from(self.terms.hundredths(bet)) / f64::from(UNIT);
            Step { count: lowest.count, bet, units, frequency, edge: edge / self.spots() }
        };
        let mut steps: Vec<Step> = bets.chunk_by(|a, b| a.1 == b.1).map(step).collect();
        steps[0].count = steps.get(1).map_or(0, |second| second.count - 1);
        steps
    }

    fn confirm(&self, strategy: &Strategy, kernel: Kernel) -> Result<Figures> {
        let seed = self.subject.fresh_seed();
        let played = &self.subject.simulate(&[strategy], seed, kernel)?.results[0];
        Ok(Figures {
            seed,
            rounds: played.rounds,
            ev: played.ev,
            ev_se: played.ev_se.unwrap_or_default(),
            sd: played.sd,
            average_bet: played.average_bet,
            prospects: self.terms.prospects(played.ev, played.sd),
        })
    }

    /// The unit at which the ramp of the best SCORE just meets the risk, if that beats the chosen ramp.
    fn larger_unit(&self, best_score: &Candidate, chosen: &Candidate) -> Option<f64> {
        let Terms { unit, chip, bankroll, .. } = self.terms;
        let needed = self.terms.prospects(best_score.ev, best_score.sd).bankroll_for_risk?;
        let larger = (unit * bankroll? / needed / chip).floor() * chip;
        (larger > unit && larger * best_score.ev > unit * chosen.ev).then_some(larger)
    }

    /// The subject's strategy, with this ramp in place of its own and of any progression.
    fn strategy(&self, ramp: Ramp) -> Strategy {
        let bet = Bet { ramp, progression: None, ..self.subject.strategy.bet };
        Strategy { bet, ..self.subject.strategy.clone() }
    }

    fn spots(&self) -> f64 {
        self.subject.strategy.bet.spots.into()
    }
}
