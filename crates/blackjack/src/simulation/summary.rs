//! From tallies to results.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rayon::prelude::*;

use super::compare::{Sample, best_of, compare};
use super::correlation::describe_count;
use super::progress::GroupProgress;
use super::{
    BankrollResult, CellResult, Checkpoint, CountRow, Detail, Group, Progress, Results, Shard, Simulation,
};
use crate::PlanCell;
use cutcard_game::{Outcome, Rules, Shuffle, Table};
use cutcard_sim::{DEAL, Sums, Tally};
use cutcard_solver::{ByHand, Memo, table_value};
use cutcard_stats::{Estimate, Uncertainty, z_score};
use cutcard_strategy::{Knowledge, Player, PolicyKind, UNIT};

/// More results than this would crowd the plots, so then only each strategy's best is drawn.
const MAX_DETAILED: usize = 6;
/// A stopped run must end at once, so with more players than this it leaves their exact values out.
const SOLVED_WHEN_STOPPED: usize = 64;
/// With fewer rounds than this, a few equal results in a row would look like certainty.
pub(crate) const FEW_ROUNDS: u64 = 30;

/// One player's tally, read in units.
#[derive(Clone, Copy)]
pub(super) struct Record<'a> {
    pub player: &'a Player,
    pub tally: &'a Tally,
}

impl Simulation {
    pub fn results(&self, progress: &Progress) -> Results {
        let mut first_cells = BTreeMap::new();
        for (cell, place) in self.plan.cells.iter().zip(&self.places) {
            first_cells.entry((place.group, place.entrant)).or_insert(cell);
        }
        let record = |(group, entrant): (usize, usize)| Record {
            player: &self.groups[group].contest.entrants[entrant].player,
            tally: &progress.groups[group].tallies[entrant],
        };
        let solves = first_cells.len() <= SOLVED_WHEN_STOPPED || self.is_done(progress);
        let summarise = |(&player, cell): (&(usize, usize), &&PlanCell)| {
            let shoes = self.shoes_played(&progress.groups[player.0]);
            (player, (record(player).result(cell, shoes, solves), record(player).sample(player)))
        };
        let players: BTreeMap<_, _> = first_cells.par_iter().map(summarise).collect();

        let (mut results, mut samples) = (Vec::new(), Vec::new());
        for (cell, place) in self.plan.cells.iter().zip(&self.places) {
            let (shared, sample) = &players[&(place.group, place.entrant)];
            let trips = place.trip_job.map(|trip_job| &progress.trips[trip_job]);
            results.push(CellResult {
                strategy: cell.strategy.name.clone(),
                parameters: cell.parameters.clone(),
                bankroll: trips
                    .and_then(|trips| BankrollResult::new(cell, trips, record(sample.player), shared)),
                ..shared.clone()
            });
            samples.push(sample);
        }
        let best = best_of(&samples, 0..samples.len());
        for index in self.detailed(&samples, best) {
            results[index].detail = Some(record(samples[index].player).detail());
        }
        Results {
            seed: self.plan.cells[0].game.seed,
            deal: DEAL,
            complete: self.is_done(progress),
            config: self.plan.resolved.clone(),
            game: self.plan.cells[0].game.rules.to_string(),
            comparisons: compare(&samples, best),
            results,
            best,
            shard: self.shard.map(|_| Checkpoint::new(self, progress)),
            article: None,
            timing: None,
            comparisons_first: false,
        }
    }

    fn shoes_played(&self, progress: &GroupProgress) -> u64 {
        progress.next_shoe - progress.shard_total.map_or(0, |total| Shard::part(self.shard, total).start)
    }

    fn detailed(&self, samples: &[&Sample], best: usize) -> Vec<usize> {
        let all: Vec<usize> = (0..samples.len()).collect();
        if all.len() <= MAX_DETAILED {
            return all;
        }
        let strategies = all.chunk_by(|&a, &b| self.plan.cells[a].listed == self.plan.cells[b].listed);
        let others =
            strategies.map(|cells| best_of(samples, cells.iter().copied())).filter(|&cell| cell != best);
        [best].into_iter().chain(others).take(MAX_DETAILED).collect()
    }
}

impl Group {
    pub(super) fn is_precise(&self, progress: &GroupProgress, precision: f64) -> bool {
        self.margins(progress).all(|margin| margin <= precision)
    }

    /// About how many rounds the precision will take.
    pub(super) fn expected_rounds(&self, progress: &GroupProgress) -> u64 {
        let played = progress.tallies[0].rounds();
        self.game.precision.filter(|_| played > 0).map_or(u64::MAX, |precision| {
            (played as f64 * (self.margins(progress).fold(0.0, f64::max) / precision).powi(2)) as u64
        })
    }

    fn margins(&self, progress: &GroupProgress) -> impl Iterator<Item = f64> {
        let records = self.contest.entrants.iter().zip(&progress.tallies);
        records.map(|(entrant, tally)| {
            Record { player: &entrant.player, tally }.sample((0, 0)).margin().unwrap_or(f64::INFINITY)
        })
    }
}

impl Record<'_> {
    fn units(self, sums: Sums) -> f64 {
        self.ticks_as_units(sums.ticks(self.player.rules.blackjack_pays))
    }

    fn ticks_as_units(self, ticks: i128) -> f64 {
        ticks as f64 / (self.player.rules.blackjack_pays.ticks_per_bet() * i64::from(UNIT)) as f64
    }

    fn net(self) -> f64 {
        self.ticks_as_units(
            self.tally.batches.iter().map(|batch| batch.ticks(self.player.rules.blackjack_pays)).sum(),
        )
    }

    /// The bet on each spot, in units.
    pub fn bet(self, count: i8) -> f64 {
        f64::from(self.player.bet.ramp.at(count)) / f64::from(UNIT)
    }

    /// The ramp's largest bet on each spot, in units.
    pub fn top_bet(self) -> f64 {
        self.player.bet.ramp.0.keys().map(|&count| self.bet(count)).fold(0.0, f64::max)
    }

    /// Each count and result per unit bet, with its rounds.
    pub fn outcomes(self) -> impl Iterator<Item = (i8, f64, u64)> + Clone {
        let net = move |outcome: Outcome| outcome.net(self.player.rules.blackjack_pays);
        self.tally.outcomes.iter().map(move |(&(count, outcome), &rounds)| (count, net(outcome), rounds))
    }

    fn played(self) -> impl Iterator<Item = (i8, f64, u64)> + Clone {
        self.outcomes().filter(move |&(count, ..)| self.bet(count) > 0.0)
    }

    fn sd(self) -> f64 {
        moments(self.outcomes().map(|(count, net, rounds)| (self.bet(count) * net, rounds))).1.sqrt()
    }

    fn sample(self, player: (usize, usize)) -> Sample {
        let rounds = self.tally.rounds();
        let batches = self.tally.batches.iter().map(|&batch| (self.units(batch), batch.rounds as f64));
        let estimate = Estimate::new(self.net() / rounds.max(1) as f64, batches);
        let sd = if rounds < FEW_ROUNDS { self.sd().max(self.bet(0)).max(1.0) } else { self.sd() };
        let independent = Uncertainty::independent(sd, rounds);
        let top_stake = self.top_bet() * f64::from(self.player.bet.spots);
        let (seen, unseen_stake) = match self.player.rules.shuffle {
            Shuffle::EveryRound => (independent, 0.0),
            // The ramp's largest bets may be at counts that these shoes have hardly reached.
            Shuffle::CutCard => (estimate.uncertainty(independent), top_stake),
        };
        let uncertainty = seen.allowing_for_unseen(unseen_stake, rounds);
        let bets: u64 = self.played().map(|(.., rounds)| rounds).sum();
        let has_interval = bets >= FEW_ROUNDS || (bets > 0 && bets == rounds);
        Sample {
            player,
            rounds,
            estimate,
            uncertainty,
            top_stake,
            is_widened: uncertainty.se > seen.se,
            has_interval,
        }
    }

    fn result(self, cell: &PlanCell, shoes: u64, solves: bool) -> CellResult {
        let sample = self.sample((0, 0));
        let (rounds, ev) = (sample.rounds, sample.estimate.mean);
        let ev_se = sample.has_interval.then_some(sample.uncertainty.se);
        let with_sign = |sign: i8| {
            self.played()
                .filter(|(_, net, _)| net.total_cmp(&0.0) as i8 == sign)
                .map(|(.., rounds)| rounds)
                .sum()
        };
        let [wins, draws, losses]: [u64; 3] = [1, 0, -1].map(with_sign);
        let spots = f64::from(self.player.bet.spots);
        let wagered =
            self.played().fold(0.0, |sum, (count, _, rounds)| sum + spots * self.bet(count) * rounds as f64);
        let (off_the_top, rules) = (solves.then(|| self.off_the_top(cell)).flatten(), &self.player.rules);
        let is_this_game = rules.shuffle == Shuffle::EveryRound && rules.other_players == 0 && spots == 1.0;
        let exact_ev = off_the_top.filter(|_| is_this_game);
        CellResult {
            strategy: String::new(),
            parameters: serde_json::Map::new(),
            rounds,
            rounds_played: wins + draws + losses,
            wins,
            draws,
            losses,
            net: self.net(),
            ev,
            ev_se,
            ev_margin: sample.margin(),
            sd: self.sd(),
            edge: self.net() / wagered.max(1.0),
            average_bet: wagered / (wins + draws + losses).max(1) as f64,
            exact_ev,
            z: exact_ev.zip(ev_se).map(|(exact, se)| z_score(ev, exact, se)).filter(|z| z.is_finite()),
            off_the_top_ev: off_the_top.filter(|_| !is_this_game),
            shoes,
            ran_dry: self.tally.ran_dry,
            count: cell.strategy.count.as_ref().filter(|_| solves).map(|count| describe_count(count, rules)),
            by_count: self.player.counter.as_ref().map(|_| self.by_count()),
            bankroll: None,
            detail: None,
        }
    }

    /// The exact value of a first round, for a flat bet and a play that the solver can follow.
    fn off_the_top(self, cell: &PlanCell) -> Option<f64> {
        let rules = &self.player.rules;
        // A sweep over seeds, penetrations or bets asks this of one game and table many times.
        static KNOWN: LazyLock<Memo<(Rules, Table), f64>> = LazyLock::new(|| Memo::new(4096));
        let ev = match (&self.player.table, &cell.strategy.policy) {
            _ if !self.player.ignores_count() => return None,
            (Some(table), _) => {
                KNOWN.get((rules.off_the_top(), table.clone()), || table_value(rules, table).ev)
            }
            (None, PolicyKind::ExpectedValue { knowledge: Knowledge::Hand }) => ByHand::of(rules).value().ev,
            _ => return None,
        };
        Some(ev * self.bet(0))
    }

    /// Given the count, rounds are all but independent, so the plain standard error serves.
    pub fn by_count(self) -> Vec<CountRow> {
        let (outcomes, spots) = (self.outcomes().collect::<Vec<_>>(), f64::from(self.player.bet.spots));
        let rows = outcomes.chunk_by(|a, b| a.0 == b.0).map(|at_count| {
            let (count, rounds) = (at_count[0].0, at_count.iter().map(|outcome| outcome.2).sum());
            let (edge, variance) = moments(at_count.iter().map(|&(_, net, rounds)| (net / spots, rounds)));
            let cautious = if rounds < FEW_ROUNDS { variance.max(1.0) } else { variance };
            CountRow {
                count,
                rounds,
                frequency: rounds as f64 / self.tally.rounds() as f64,
                bet: self.bet(count),
                edge,
                edge_se: (cautious / rounds as f64).sqrt(),
                variance,
            }
        });
        rows.collect()
    }

    fn detail(self) -> Detail {
        let mut outcomes: Vec<(f64, u64)> = self.played().map(|(_, net, rounds)| (net, rounds)).collect();
        outcomes.sort_by(|a, b| a.0.total_cmp(&b.0));
        let alike = outcomes.chunk_by(|a, b| a.0 == b.0);
        let (outcomes, outcome_rounds) =
            alike.map(|equal| (equal[0].0, equal.iter().map(|(_, rounds)| rounds).sum::<u64>())).unzip();
        let course = self.tally.stretches.iter().filter(|stretch| stretch.rounds > 0).scan(
            (0, 0),
            |so_far, stretch| {
                *so_far = (
                    so_far.0 + stretch.rounds as u64,
                    so_far.1 + stretch.ticks(self.player.rules.blackjack_pays),
                );
                Some((so_far.0, self.ticks_as_units(so_far.1)))
            },
        );
        let (course_rounds, course_net) = course.unzip();
        let chart = self.player.table.as_ref().map(|table| table.to_chart(&self.player.rules).to_string());
        Detail { chart, outcomes, outcome_rounds, course_rounds, course_net }
    }
}

/// The mean and sample variance of values that each came up some number of times.
pub(super) fn moments(values: impl Iterator<Item = (f64, u64)> + Clone) -> (f64, f64) {
    let sum = |of: &dyn Fn(f64) -> f64| {
        values.clone().fold(0.0, |sum, (value, times)| sum + of(value) * times as f64)
    };
    let trials = sum(&|_| 1.0);
    let mean = sum(&|value| value) / trials.max(1.0);
    (mean, sum(&|value| (value - mean).powi(2)) / (trials - 1.0).max(1.0))
}
