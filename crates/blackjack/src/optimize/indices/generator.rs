//! From a strategy to its most valuable index plays.

use rayon::prelude::*;

use super::IndexPlay;
use super::census::{Census, ChartCell, insurance_value};
use super::jackknife::Jackknife;
use super::prices::{FEWEST_SOLVED, price};
use super::search::{Cut, Found, Search};
use crate::GameSetup;
use crate::ramps::Priced;
use cutcard_game::{Action, Decks, Row, Rules};
use cutcard_input::{Error, ErrorKind, Result};
use cutcard_job::Control;
use cutcard_strategy::{Change, Count, Deviation, Knowledge, Player, PolicyKind, Strategy};

/// A play that adds less than this share of the mean stake is not worth a line.
const LEAST_WORTH: f64 = 5e-7;
/// The draft's prices are rough, so it keeps plays worth this much less for a second look.
const DRAFT_SLACK: f64 = 4.0;
/// The decisions solved in a cell of a six-deck game, for a census of ten million rounds.
const SOLVED: f64 = 112.0;

pub(crate) struct Generator<'a> {
    /// It has a count. Its own index plays are replaced.
    pub strategy: &'a Strategy,
    pub game: GameSetup,
    /// How many plays to keep, insurance among them.
    pub top: Option<usize>,
    /// What a unit of variance costs, in units of EV.
    pub aversion: f64,
}

pub(crate) struct Generated {
    pub strategy: Strategy,
    /// Most valuable first.
    pub(super) plays: Vec<IndexPlay>,
    pub(super) worth: Jackknife,
    /// The rounds whose decisions were weighed.
    pub(super) rounds: u64,
}

/// The charge on variance at which a play is worth making only if it raises the SCORE of these bets.
pub(crate) fn risk_aversion(bets: &Priced) -> Option<f64> {
    (bets.ev > 0.0).then(|| bets.ev / (2.0 * bets.sd * bets.sd))
}

/// Fails once the job is cancelled, even if it has a result to keep.
pub(super) fn stop_if_asked() -> Result<()> {
    match Control::current().is_cancelled() {
        true => Err(Error::new(ErrorKind::Interrupted, "interrupted")),
        false => Ok(()),
    }
}

impl Generator<'_> {
    /// Refuses a game or a strategy that can have no index plays.
    pub fn check(strategy: &Strategy, rules: &Rules) -> Result<()> {
        if rules.decks == Decks::Infinite {
            return Err(Error::input("an infinite shoe never changes, so it has no index plays")
                .remedy("set `rules.decks` to a number"));
        }
        if matches!(strategy.policy, PolicyKind::ExpectedValue { knowledge: Knowledge::Shoe }) {
            return Err(Error::input(format!(
                "`{}` already plays by every card seen, so no index can improve on it",
                strategy.name
            ))
            .remedy("start from `--strategy basic`"));
        }
        Ok(())
    }

    pub fn run(&self) -> Result<Generated> {
        let census = Census::take(&self.seat(Vec::new())?, self.game.seed, self.game.rounds)?;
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
        let deviations = |plays: &[(Cut, Option<Found>)]| -> Vec<Deviation> {
            plays.iter().filter_map(|&(_, found)| Some(found?.deviation)).collect()
        };
        while let Some(idle) = self.last_idle(deviations(&plays))? {
            plays.retain(|(_, found)| found.is_none_or(|found| found.deviation != idle));
        }
        let one_sided = deviations(&plays);
        for found in plays.iter_mut().filter_map(|(_, found)| found.as_mut()) {
            found.deviation = self.with_both_sides(found, &one_sided)?;
        }
        let insurance = plays.iter().find(|(_, found)| found.is_none()).map(|(cut, _)| cut.index);
        let player = self.seat(deviations(&plays))?;
        let play = |&(cut, found): &(Cut, Option<Found>)| IndexPlay {
            surrender_first: found.is_some_and(|found| surrenders_first(&player, &census, &found)),
            ..IndexPlay::new(cut, found)
        };
        Ok(Generated {
            strategy: self.with_plays(deviations(&plays), insurance),
            plays: plays.iter().map(play).collect(),
            worth: plays.iter().map(|(cut, _)| cut.worth).sum(),
            rounds: census.rounds(),
        })
    }

    /// The play as "this at or above the index, else that", if writing it so changes no decision.
    fn with_both_sides(&self, found: &Found, all: &[Deviation]) -> Result<Deviation> {
        let own = found.deviation;
        let [otherwise, change] = found.actions.map(|action| match action {
            _ if action != Action::Surrender && found.actions.contains(&Action::Surrender) => {
                Change::NoSurrender
            }
            _ => Change::To(action),
        });
        let both = Deviation { change, at_or_above: true, otherwise: Some(otherwise), ..own };
        let is_beside = |play: &&Deviation| (play.up, play.row.as_total()) == (own.up, own.row.as_total());
        // A second side could take over from another play in the same cell. A surrender's never does.
        let is_surrender =
            |play: &Deviation| matches!(play.change, Change::NoSurrender | Change::To(Action::Surrender));
        let rivals = all.iter().filter(is_beside).filter(|play| is_surrender(play) == is_surrender(&own));
        let beside: Vec<Deviation> = all.iter().filter(is_beside).copied().collect();
        let rewritten = beside.iter().map(|&play| if play == own { both } else { play }).collect();
        let can_be_read = matches!(own.row, Row::Pair(_)) || !found.actions.contains(&Action::Split);
        let is_same =
            can_be_read && rivals.count() == 1 && self.seat(rewritten)?.plays_like(&self.seat(beside)?);
        Ok(if is_same { both } else { own })
    }

    /// A hit is worth more to one who will go on by the indices, so a draft of them comes first.
    fn find(&self, census: &Census, least_worth: f64) -> Result<Vec<Found>> {
        let search = |totals: &[&[ChartCell]], later: Player, solved, least_worth| {
            let one = |cells: &&[ChartCell]| {
                stop_if_asked()?;
                let priced = cells
                    .iter()
                    .flat_map(|cell| price(census, cell, &later, solved, self.aversion))
                    .collect();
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

    /// The strategy, with these index plays in place of its own.
    fn with_plays(&self, deviations: Vec<Deviation>, insurance: Option<i8>) -> Strategy {
        let count = self.strategy.count.clone().map(|count| Count { deviations, insurance, ..count });
        Strategy { count, ..self.strategy.clone() }
    }

    /// One of these deviations that changes nothing, if there is one.
    fn last_idle(&self, deviations: Vec<Deviation>) -> Result<Option<Deviation>> {
        let player = self.seat(deviations)?;
        Ok(player.deviations.iter().copied().rfind(|&play| !player.is_changed_by(play)))
    }

    fn seat(&self, deviations: Vec<Deviation>) -> Result<Player> {
        self.with_plays(deviations, None).player(&self.game.rules)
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
