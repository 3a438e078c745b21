//! Index plays for any count and rules.
//!
//! A `census` finds the decisions that the strategy meets, `prices` says what each action is worth on
//! them, and a `search` turns that into deviations. Summed over the old strategy's decisions, with later
//! play by the new one, those gains are the whole difference between the two.

mod census;
mod generator;
mod jackknife;
mod prices;
mod search;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

pub(crate) use self::generator::{Generator, risk_aversion};
pub use self::jackknife::T_95;
use super::{Optimised, Subject};
use crate::GameSetup;
use crate::ramps::{Options, Sample, Terms};
use cutcard_input::{Error, Result};
use cutcard_sim::Kernel;
use cutcard_strategy::{Count, Strategy};

/// So many luck-adjusted rounds give an ordinary counter's edge to within a tenth of itself.
const AVERSION_ROUNDS: u64 = 1_000_000;
/// Past this a longer census would only sharpen what the fit cannot.
const MOST_ROUNDS: u64 = 1_000_000_000;

pub struct Request {
    subject: Subject,
    /// How many plays to keep, insurance among them.
    top: Option<usize>,
    risk_averse: bool,
}

/// Worths are in units per round watched, at the strategy's own bets.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Indices {
    #[serde(flatten)]
    pub optimised: Optimised,
    /// The rounds whose decisions were weighed.
    pub rounds: u64,
    /// Whether the strategy bets the same at every count.
    pub flat_bet: bool,
    /// Whether each play's worth is net of a charge for the risk that it adds.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub risk_averse: bool,
    /// Most valuable first.
    pub indices: Vec<IndexPlay>,
    /// What they add together to the same strategy with no index plays.
    pub worth: f64,
    pub worth_se: f64,
    pub confirmed: Gain,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct IndexPlay {
    /// Such as `16`, `A,7`, `T,T` or `insurance`.
    pub hand: String,
    pub up: String,
    /// What is done at or above the index.
    pub action: String,
    pub index: i8,
    /// The lowest and highest index that the sample cannot tell from the best, at 95%.
    pub index_range: [i8; 2],
    /// What is done below the index.
    pub otherwise: String,
    pub worth: f64,
    pub worth_se: f64,
    /// As the strategy file has it; null for insurance.
    pub deviation: Option<String>,
    /// Whether the strategy surrenders this hand where it can, so that the play is for hands that cannot.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub surrender_first: bool,
}

/// The strategy with and without its index plays, on the same fresh shoes.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Gain {
    pub seed: u64,
    pub rounds: u64,
    /// With the index plays.
    pub ev: f64,
    pub ev_se: f64,
    pub worth: f64,
    pub worth_se: f64,
}

impl Request {
    pub fn new(mut subject: Subject, top: Option<usize>, risk_averse: bool) -> Result<Self> {
        Generator::check(&subject.strategy, &subject.game.rules)?;
        if subject.game.rounds > MOST_ROUNDS {
            subject.warnings.push(
                "the indices are found from 1,000,000,000 rounds, since more would not sharpen them".into(),
            );
        }
        Ok(Self { subject, top, risk_averse })
    }

    pub fn warnings(&self) -> &[String] {
        &self.subject.warnings
    }

    pub fn config(&self) -> Json {
        let mut options = self.top.map_or(json!({}), |top| json!({ "top": top }));
        if self.risk_averse {
            options["risk_averse"] = true.into();
        }
        self.subject.config(options)
    }

    pub fn run(&self, kernel: Kernel) -> Result<Indices> {
        let (Subject { game, strategy, .. }, kernel) = (&self.subject, crate::resolve_kernel(kernel)?);
        let game = GameSetup { rounds: game.rounds.min(MOST_ROUNDS), ..*game };
        let aversion = if self.risk_averse { self.aversion(kernel)? } else { 0.0 };
        let found = Generator { strategy, game, top: self.top, aversion }.run()?;
        Ok(Indices {
            rounds: found.rounds,
            flat_bet: strategy.bet.ramp.flat().is_some(),
            risk_averse: self.risk_averse,
            indices: found.plays,
            worth: found.worth.value(),
            worth_se: found.worth.se(),
            confirmed: self.confirm(&found.strategy, kernel)?,
            optimised: self.subject.optimised(self.config(), found.strategy, "indices"),
        })
    }

    /// That of the strategy's own bets.
    fn aversion(&self, kernel: Kernel) -> Result<f64> {
        let Subject { game, strategy, .. } = &self.subject;
        let game = GameSetup { rounds: AVERSION_ROUNDS, luck_adjusted: true, ..*game };
        let terms = Terms::read(&Options::default(), None, &mut Vec::new())?;
        risk_aversion(&Sample::play(strategy, &game, kernel)?.price(&strategy.bet.ramp, &terms)).ok_or_else(
            || {
                Error::input(format!(
                    "risk-averse indices weigh risk against an edge, and the bets of `{}` have none",
                    strategy.name
                ))
                .remedy("give it a ramp first, as with `cutcard optimize ramp --save`")
            },
        )
    }

    fn confirm(&self, strategy: &Strategy, kernel: Kernel) -> Result<Gain> {
        let seed = self.subject.game.next_seed();
        let count = Some(Count { deviations: Vec::new(), insurance: None, ..self.subject.count.clone() });
        let plain = Strategy { count, ..self.subject.strategy.clone() };
        let played = self.subject.simulate(&[strategy, &plain], seed, kernel)?;
        let (with, without) = (&played.results[0], &played.results[1]);
        Ok(Gain {
            seed,
            rounds: with.rounds,
            ev: with.ev,
            ev_se: with.ev_se.unwrap_or_default(),
            worth: with.ev - without.ev,
            worth_se: played.comparisons.first().map_or(0.0, |pair| pair.se),
        })
    }
}
