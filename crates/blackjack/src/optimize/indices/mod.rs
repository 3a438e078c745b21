//! Index plays for any count and rules.
//!
//! A `census` finds the decisions that the strategy meets, `prices` says what each action is worth on
//! them, and a `search` turns that into deviations. Summed over the old strategy's decisions, with later
//! play by the new one, those gains are the whole difference between the two.

mod census;
mod jackknife;
mod prices;
mod search;

use rayon::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use self::census::{Census, ChartCell, insurance_value};
use self::jackknife::Jackknife;
pub use self::jackknife::T_95;
use self::prices::{FEWEST_SOLVED, price};
use self::search::{Cut, Found, Search};
use super::{Optimised, Subject};
use cutcard_game::{Action, Decks};
use cutcard_input::{Error, Result};
use cutcard_sim::Kernel;
use cutcard_strategy::{Count, Deviation, Player, Strategy};

/// A play that adds less than this share of the mean stake is not worth a line.
const LEAST_WORTH: f64 = 5e-7;
/// The draft's prices are rough, so it keeps plays worth this much less for a second look.
const DRAFT_SLACK: f64 = 4.0;
/// The decisions solved in a cell of a six-deck game, for a census of ten million rounds.
const SOLVED: f64 = 112.0;
/// Past this a longer census would only sharpen what the fit cannot.
const MOST_ROUNDS: u64 = 1_000_000_000;

pub struct Request {
    subject: Subject,
    /// How many plays to keep, insurance among them.
    top: Option<usize>,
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
    pub fn new(mut subject: Subject, top: Option<usize>) -> Result<Self> {
        if subject.game.rules.decks == Decks::Infinite {
            return Err(Error::input("an infinite shoe never changes, so it has no index plays")
                .remedy("set `rules.decks` to a number"));
        }
        if subject.strategy.player(&subject.game.rules)?.reads_shoe {
            return Err(Error::input(format!(
                "`{}` already plays by every card seen, so no index can improve on it",
                subject.strategy.name
            ))
            .remedy("start from `--strategy basic`"));
        }
        if subject.game.rounds > MOST_ROUNDS {
            subject.warnings.push(
                "the indices are found from 1,000,000,000 rounds, since more would not sharpen them".into(),
            );
        }
        Ok(Self { subject, top })
    }

    pub fn warnings(&self) -> &[String] {
        &self.subject.warnings
    }

    pub fn config(&self) -> Json {
        self.subject.config(self.top.map_or(json!({}), |top| json!({ "top": top })))
    }

    pub fn run(&self, kernel: Kernel) -> Result<Indices> {
        let (game, kernel) = (self.subject.game, crate::resolve_kernel(kernel)?);
        let census = Census::take(&self.seat(Vec::new())?, game.seed, game.rounds.min(MOST_ROUNDS))?;
        let least_worth = LEAST_WORTH * census.mean_stake;
        let found = self.find(&census, least_worth)?;
        let gains =
            census.insurance.iter().map(|bucket| (bucket.count, census.worth(bucket, |_| insurance_value())));
        let mut plays: Vec<(Cut, Option<Found>)> =
            found.into_iter().map(|found| (found.cut, Some(found))).collect();
        plays.extend(Cut::best(gains, true).map(|cut| (cut, None)));
        plays.retain(|(cut, _)| cut.worth.value() > least_worth && cut.worth.is_surely_positive());
        plays.sort_by(|a, b| b.0.worth.value().total_cmp(&a.0.worth.value()));
        plays.truncate(self.top.unwrap_or(usize::MAX));

        // A play may change nothing once another has been dropped.
        let deviations = |plays: &[(Cut, Option<Found>)]| {
            plays.iter().filter_map(|&(_, found)| Some(found?.deviation)).collect()
        };
        while let Some(idle) = self.last_idle(deviations(&plays))? {
            plays.retain(|(_, found)| found.is_none_or(|found| found.deviation != idle));
        }
        let insurance = plays.iter().find(|(_, found)| found.is_none()).map(|(cut, _)| cut.index);
        let strategy = self.strategy(deviations(&plays), insurance);
        let worth: Jackknife = plays.iter().map(|(cut, _)| cut.worth).sum();
        let player = self.seat(deviations(&plays))?;
        let play = |(cut, found): (Cut, Option<Found>)| IndexPlay {
            surrender_first: found.is_some_and(|found| surrenders_first(&player, &census, &found)),
            ..IndexPlay::new(cut, found)
        };
        Ok(Indices {
            rounds: census.rounds(),
            flat_bet: strategy.bet.ramp.flat().is_some(),
            indices: plays.into_iter().map(play).collect(),
            worth: worth.value(),
            worth_se: worth.se(),
            confirmed: self.confirm(&strategy, kernel)?,
            optimised: self.subject.optimised(self.config(), strategy, "indices"),
        })
    }

    /// A hit is worth more to one who will go on by the indices, so a draft of them comes first.
    fn find(&self, census: &Census, least_worth: f64) -> Result<Vec<Found>> {
        let search = |totals: &[&[ChartCell]], later: Player, solved, least_worth| {
            let one = |cells: &&[ChartCell]| {
                let priced = cells.iter().flat_map(|cell| price(census, cell, &later, solved)).collect();
                Search { up: cells[0].up, priced, least_worth, seat: &|plays| self.seat(plays) }.run()
            };
            totals.par_iter().map(one).collect::<Result<Vec<Vec<Found>>>>()
        };
        let totals: Vec<&[ChartCell]> =
            census.cells.chunk_by(|a, b| (a.up, a.row.as_total()) == (b.up, b.row.as_total())).collect();
        let draft = search(&totals, self.seat(Vec::new())?, FEWEST_SOLVED, least_worth / DRAFT_SLACK)?;
        let open: Vec<&[ChartCell]> = totals
            .iter()
            .zip(&draft)
            .filter(|(_, found)| !found.is_empty())
            .map(|(&cells, _)| cells)
            .collect();
        let later = self.seat(draft.iter().flatten().map(|found| found.deviation).collect())?;
        // Fewer decks stray further from a straight line.
        let decks = f64::from(later.rules.full_shoe().cards()) / 52.0;
        let solved = SOLVED * (census.rounds() as f64 / 1e7 * (6.0 / decks).max(1.0)).sqrt();
        Ok(search(&open, later, (solved as usize).max(3 * FEWEST_SOLVED / 2), least_worth)?.concat())
    }

    fn confirm(&self, strategy: &Strategy, kernel: Kernel) -> Result<Gain> {
        let seed = self.subject.fresh_seed();
        let played = self.subject.simulate(&[strategy, &self.strategy(Vec::new(), None)], seed, kernel)?;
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

    /// The subject's strategy, with these index plays in place of its own.
    fn strategy(&self, deviations: Vec<Deviation>, insurance: Option<i8>) -> Strategy {
        let count = Some(Count { deviations, insurance, ..self.subject.count.clone() });
        Strategy { count, ..self.subject.strategy.clone() }
    }

    /// One of these deviations that changes nothing, if there is one.
    fn last_idle(&self, deviations: Vec<Deviation>) -> Result<Option<Deviation>> {
        let player = self.seat(deviations)?;
        Ok(player.deviations.iter().copied().rfind(|&play| !player.is_changed_by(play)))
    }

    fn seat(&self, deviations: Vec<Deviation>) -> Result<Player> {
        self.strategy(deviations, None).player(&self.subject.game.rules)
    }
}

/// Whether a play between two other actions is on a hand that `player` surrenders at some count.
fn surrenders_first(player: &Player, census: &Census, found: &Found) -> bool {
    let Deviation { row, up, .. } = found.deviation;
    let buckets =
        census.cells.iter().filter(|cell| (cell.row, cell.up) == (row, up)).flat_map(|cell| &cell.buckets);
    let mut moments = buckets.filter_map(|bucket| bucket.moments.first());
    !found.actions.contains(&Action::Surrender)
        && moments.any(|moment| player.decide(&moment.turn()) == Action::Surrender)
}

impl IndexPlay {
    /// With nothing `found`, it is insurance.
    fn new(cut: Cut, found: Option<Found>) -> Self {
        let deviation = found.map(|found| found.deviation);
        let [otherwise, action] =
            found.map_or(["decline", "insure"], |found| found.actions.map(|action| action.name()));
        Self {
            hand: deviation.map_or("insurance".to_owned(), |deviation| deviation.hand()),
            up: deviation.map_or("A".to_owned(), |deviation| deviation.up.to_string()),
            action: action.to_owned(),
            index: cut.index,
            index_range: cut.range,
            otherwise: otherwise.to_owned(),
            worth: cut.worth.value(),
            worth_se: cut.worth.se(),
            deviation: deviation.map(|deviation| deviation.to_string()),
            surrender_first: false,
        }
    }
}
