//! Finding the different games, players and trips among a plan's cells.

use std::collections::{HashMap, HashSet};

use indexmap::{IndexMap, IndexSet};
use rayon::prelude::*;

use super::bankroll::kelly_edges;
use super::{Group, Place, Shard, Simulation, TripJob};
use crate::{Plan, PlanCell};
use cutcard_input::{Error, Result};
use cutcard_sim::{Contest, Edges, Entrant, Kernel};
use cutcard_strategy::Progression;

/// Players are built for this many cells at a time, and duplicates dropped, which bounds the memory.
const CELLS_AT_ONCE: usize = 2048;

impl Simulation {
    pub fn new(mut plan: Plan, kernel: Kernel, shard: Option<Shard>) -> Result<Self> {
        let kernel = crate::resolve_kernel(kernel)?;
        if shard.is_some() && plan.cells.iter().any(|cell| cell.game.precision.is_some()) {
            return Err(Error::input(
                "`precision` cannot be used with shards: no shard knows when all may stop",
            )
            .remedy("remove `precision`, and set `rounds`"));
        }
        let (mut games, mut trip_jobs, mut places) = (IndexMap::new(), IndexMap::new(), Vec::new());
        let (mut warnings, mut examined) = (IndexSet::new(), HashSet::new());
        for cells in plan.cells.chunks(CELLS_AT_ONCE) {
            let seat = |cell: &PlanCell| {
                cutcard_job::stop_if_cancelled();
                cell.strategy.player(&cell.game.rules)
            };
            for (cell, player) in cells.iter().zip(cells.par_iter().map(seat).collect::<Vec<_>>()) {
                let (game, player) = (cell.game, player?);
                let entry = games.entry((
                    game.seed,
                    game.rounds,
                    game.precision.map(f64::to_bits),
                    game.luck_adjusted,
                    game.rules,
                ));
                let group = entry.index();
                let entry = entry.or_insert((game, IndexMap::new())).1.entry(player.key());
                let entrant = entry.index();
                entry.or_insert_with(|| {
                    if !player.deviations.is_empty()
                        && examined.insert((game.rules.off_the_top(), player.key()))
                    {
                        warnings.extend(cell.strategy.count_warnings(&player));
                    }
                    player
                });
                let progression = cell.strategy.bet.progression;
                warnings.extend((progression.is_some() && game.bankroll.is_none()).then(|| {
                    format!(
                        "`{}` has a progression, which only trips follow; add a [bankroll] table",
                        cell.strategy.name
                    )
                }));
                let trip_job = game.bankroll.map(|bankroll| {
                    let trip_job = TripJob { group, entrant, progression, bankroll, edges: Edges::default() };
                    trip_jobs
                        .insert_full(
                            (group, entrant, progression, bankroll.trip_key()),
                            (trip_job, places.len()),
                        )
                        .0
                });
                places.push(Place { group, entrant, trip_job });
            }
        }
        plan.warnings.extend(warnings);
        let groups = games.into_values().collect::<Vec<_>>().into_par_iter().map(|(game, players)| {
            let entrants = players
                .into_values()
                .collect::<Vec<_>>()
                .into_par_iter()
                .map(|player| Entrant::new(player, game.luck_adjusted))
                .collect();
            Group { game, contest: Contest { seed: game.seed, rules: game.rules, entrants, kernel } }
        });
        let mut measured = HashMap::new();
        let trip_jobs = trip_jobs.into_values().map(|(trip_job, cell)| match trip_job.progression {
            Some(Progression::Kelly { .. }) => {
                let edges = measured.entry((trip_job.group, trip_job.entrant));
                Ok(TripJob {
                    edges: edges.or_insert_with(|| kelly_edges(&plan.cells[cell], kernel)).clone()?,
                    ..trip_job
                })
            }
            _ => Ok(trip_job),
        });
        Ok(Self {
            groups: groups.collect(),
            trip_jobs: trip_jobs.collect::<Result<_>>()?,
            places,
            plan,
            shard,
        })
    }
}
