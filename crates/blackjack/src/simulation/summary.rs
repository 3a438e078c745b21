//! From tallies to results.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rayon::prelude::*;

use super::compare::{Sample, best_of, compare};
use super::correlation::describe_count;
use super::progress::GroupProgress;
use super::record::Record;
use super::{BankrollResult, CellResult, Checkpoint, Group, Progress, Results, Shard, Simulation};
use crate::PlanCell;
use cutcard_game::{Rules, Shuffle, Table};
use cutcard_sim::DEAL;
use cutcard_solver::{ByHand, Memo, chart_value, review, table_value};
use cutcard_stats::z_score;
use cutcard_strategy::{Knowledge, PolicyKind};

/// More results than this would crowd the plots, so then only each strategy's best is drawn.
const MAX_DETAILED: usize = 6;
/// A stopped run must end at once, so with more players than this it leaves their exact values out.
const SOLVED_WHEN_STOPPED: usize = 64;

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
                side_bets: record(sample.player).side_bets(&cell.strategy.side_bets),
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
            warnings: Vec::new(),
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
    fn result(self, cell: &PlanCell, shoes: u64, solves: bool) -> CellResult {
        let sample = self.sample((0, 0));
        let (rounds, ev) = (sample.rounds, sample.estimate.mean);
        let ev_se = sample.has_interval.then_some(sample.uncertainty.se);
        let [wins, draws, losses] = self.signs();
        let (wagered, dealt) = (self.wagered(), self.tally.luck.as_ref().map(|_| self.dealt_sample((0, 0))));
        let (off_the_top, rules) = (solves.then(|| self.off_the_top(cell)).flatten(), &self.player.rules);
        let is_this_game = (rules.shuffle == Shuffle::EveryRound || rules.rounds_per_shoe == Some(1))
            && rules.other_players + self.player.bet.spots.most() == 1;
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
            dealt_ev: dealt.as_ref().map(|dealt| dealt.estimate.mean),
            dealt_ev_se: dealt.as_ref().filter(|dealt| dealt.has_interval).map(|dealt| dealt.uncertainty.se),
            equivalent_rounds: dealt.and(ev_se).map(|se| (self.sd() / se).powi(2).round()),
            sd: self.sd(),
            edge: self.estimated_net() / wagered.max(1.0),
            average_bet: wagered / (wins + draws + losses).max(1) as f64,
            exact_ev,
            z: exact_ev.zip(ev_se).map(|(exact, se)| z_score(ev, exact, se)).filter(|z| z.is_finite()),
            off_the_top_ev: off_the_top.filter(|_| !is_this_game),
            shoes,
            ran_dry: self.tally.ran_dry,
            count: cell.strategy.count.as_ref().filter(|_| solves).map(|count| describe_count(count, rules)),
            by_count: self.player.counter.as_ref().map(|_| self.by_count()),
            side_bets: Vec::new(),
            bankroll: None,
            detail: None,
        }
    }

    /// The exact value of a first round, for a flat bet and a play that the solver can follow.
    fn off_the_top(self, cell: &PlanCell) -> Option<f64> {
        let rules = &self.player.rules;
        // A sweep over seeds, penetrations or bets asks this of one game and table many times.
        static KNOWN: LazyLock<Memo<(Rules, Table), f64>> = LazyLock::new(|| Memo::new(4096));
        let side_net: f64 =
            cell.strategy.side_bets.iter().map(|bet| bet.exact_net(rules)).sum::<Option<_>>()?;
        let ev = match (&self.player.table, &cell.strategy.policy) {
            _ if !self.player.ignores_count() => return None,
            (Some(table), _) => {
                KNOWN.get((rules.off_the_top(), table.clone()), || table_value(rules, table).ev)
            }
            (None, PolicyKind::ExpectedValue { knowledge: Knowledge::Hand }) => ByHand::of(rules).value().ev,
            (None, PolicyKind::Custom { .. } | PolicyKind::Tabulated { .. }) => {
                review(rules, &*self.player.policy).ok()?.value.ev
            }
            _ => chart_value(rules, self.player.chart.as_ref()?).ev,
        };
        Some(ev * self.bet(0) + side_net)
    }
}
