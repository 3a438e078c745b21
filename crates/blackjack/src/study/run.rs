//! Playing a study's passes. They take turns, so that a study that is stopped has something of each.

use std::time::{Duration, Instant};

use serde_json::json;

use super::pass::Pass;
use super::plan::{PassPlan, WantedIndices};
use super::{Study, StudyPlan};
use crate::GameSetup;
use crate::optimize::indices::{Generator, risk_aversion};
use crate::ramps::{Sample, as_ramp, flat_contest};
use crate::simulation::Shard;
use cutcard_input::{Error, ErrorKind, Result};
use cutcard_job::Control;
use cutcard_sim::{Contest, Kernel, TimeSlice};
use cutcard_solver::best_chart;
use cutcard_strategy::{Bet, Count, Strategy, explain};

/// Indices are found from the study's rounds, up to this many. More would move few of them.
pub(super) const INDEX_ROUNDS: u64 = 3_000_000;
/// So many passes take turns at a time, which bounds the memory of their engines.
const PLAYED_TOGETHER: usize = 8;
/// A turn ends in packing a tally, so turns lengthen as the study goes on. A stop loses at most one.
const SHORTEST_TURN: Duration = Duration::from_millis(100);
const LONGEST_TURN: Duration = Duration::from_secs(1);
/// Fewer shoes than this say too little about their own error to stop on.
const FIRST_CHECK: u64 = 4096;

/// A study in play.
pub struct StudyRun {
    pub plan: StudyPlan,
    pub shard: Option<Shard>,
    /// One for each of the plan's, once it is begun.
    pub(super) passes: Vec<Option<Pass>>,
    contests: Vec<Option<Contest>>,
    kernel: Kernel,
    /// Those that came up in seating the strategies, until they are taken.
    pub warnings: Vec<String>,
}

impl StudyRun {
    pub fn new(plan: StudyPlan, kernel: Kernel, shard: Option<Shard>) -> Result<Self> {
        if shard.is_some() && plan.passes.iter().any(|pass| pass.game.precision.is_some()) {
            return Err(Error::input(
                "`precision` cannot be used with shards: no shard knows when all may stop",
            )
            .remedy("remove `precision`, and set `rounds`"));
        }
        for pass in &plan.passes {
            pass.indices.iter().try_for_each(|_| Generator::check(&pass.strategy, &pass.game.rules))?;
        }
        let (passes, contests) = plan.passes.iter().map(|_| (None, None)).unzip();
        Ok(Self {
            plan,
            shard,
            passes,
            contests,
            kernel: crate::resolve_kernel(kernel)?,
            warnings: Vec::new(),
        })
    }

    pub fn is_done(&self) -> bool {
        self.unfinished().next().is_none()
    }

    /// The shoes that all the passes have played.
    pub fn shoes(&self) -> u64 {
        self.passes.iter().flatten().map(|pass| pass.shoes).sum()
    }

    /// The figures so far. A row whose pass has played nothing is left out.
    pub fn result(&self) -> Result<Study> {
        Study::new(&self.plan, self.passes.iter().flatten().cloned().collect(), self.shard)
    }

    /// Plays until the end, or until the job is cancelled. `pause` is called after each turn.
    pub fn play_on(&mut self, mut pause: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        let (job, started) = (Control::current(), Instant::now());
        let planned =
            self.plan.passes.iter().map(|pass| Shard::part(self.shard, pass.shoes).count() as u64).sum();
        while !self.is_done() {
            let in_play: Vec<usize> = self.unfinished().take(PLAYED_TOGETHER).collect();
            let turn = (started.elapsed() / in_play.len() as u32).clamp(SHORTEST_TURN, LONGEST_TURN);
            for pass in in_play {
                match self.take_turn(pass, turn, &job) {
                    Err(error) if error.kind() != ErrorKind::Interrupted => return Err(error),
                    _ if job.is_cancelled() => return Ok(()),
                    _ => {}
                }
                job.set_progress(cutcard_job::Progress { unit: "shoes", done: self.shoes(), planned });
                pause(self)?;
            }
        }
        Ok(())
    }

    fn unfinished(&self) -> impl Iterator<Item = usize> {
        (0..self.passes.len()).filter(|&pass| !self.passes[pass].as_ref().is_some_and(Pass::is_done))
    }

    fn take_turn(&mut self, number: usize, turn: Duration, job: &Control) -> Result<()> {
        let plan = &self.plan.passes[number];
        let pass = match &mut self.passes[number] {
            Some(pass) => pass,
            unbegun => unbegun.insert(plan.begin(self.shard, self.kernel)?),
        };
        let contest = match self.contests[number].take() {
            Some(contest) => contest,
            None => {
                let strategy = pass.as_played(&plan.strategy)?;
                let contest = flat_contest(&strategy, &plan.game, self.kernel)?;
                self.warnings.extend(strategy.count_warnings(&contest.entrants[0].player));
                contest
            }
        };
        let until = Some(Instant::now() + turn);
        let time = TimeSlice { until, stop: job.stop_flag(), ..TimeSlice::unlimited() };
        let check = plan.game.precision.map_or(u64::MAX, |_| next_check(pass.next_shoe));
        let shoes = pass.next_shoe..pass.end_shoe.min(check);
        if let Some((next_shoe, tally)) =
            pass.tally.packed.with_shoes(&contest, shoes, time).map_err(explain)?
        {
            pass.shoes += next_shoe - pass.next_shoe;
            (pass.next_shoe, pass.tally) = (next_shoe, tally.into());
        }
        self.stop_if_precise(number);
        self.contests[number] = Some(contest).filter(|_| self.unfinished().any(|pass| pass == number));
        Ok(())
    }

    /// Ends a pass that stands at a check, if the EV of each of its rows is known to within the precision.
    pub(super) fn stop_if_precise(&mut self, number: usize) {
        let (Some(pass), Some(precision)) =
            (&mut self.passes[number], self.plan.passes[number].game.precision)
        else {
            return;
        };
        let mut rows = self.plan.rows.iter().filter(|row| row.pass == number);
        let is_check = pass.next_shoe > 0 && next_check(pass.next_shoe - 1) == pass.next_shoe;
        if is_check
            && rows.all(|row| {
                let tally = pass.tally.packed.at_cuts(&[row.rules.cut()]).remove(0);
                let sample = Sample::new(tally, &row.strategy.bet.spots);
                row.ramp_on(&sample, &row.money.terms()).margin().is_some_and(|margin| margin <= precision)
            })
        {
            pass.end_shoe = pass.next_shoe;
        }
    }
}

impl PassPlan {
    fn begin(&self, shard: Option<Shard>, kernel: Kernel) -> Result<Pass> {
        let count = self.indices.map(|wanted| self.generate(wanted, kernel)).transpose()?.flatten();
        let (rules, shoes) = (&self.game.rules, Shard::part(shard, self.shoes));
        let player = self.strategy.player(rules)?;
        let chart = match (&player.table, &player.chart) {
            (Some(table), _) => table.to_chart(rules).to_string(),
            (None, Some(chart)) => chart.to_string(),
            (None, None) => best_chart(rules).to_string(),
        };
        Ok(Pass {
            plays: self.key.clone(),
            cut: rules.cut(),
            count: count.map(|count| json!(count)),
            chart,
            next_shoe: shoes.start,
            end_shoe: shoes.end,
            shoes: 0,
            tally: Default::default(),
        })
    }

    /// A play's worth depends on the bets, so a first ramp is fitted without any. All this is done on the shoes of
    /// the next seed, so that the study's figures owe nothing to it.
    fn generate(&self, wanted: WantedIndices, kernel: Kernel) -> Result<Option<Count>> {
        let WantedIndices { top, risk_averse, rules, terms } = wanted;
        let (seed, rounds) = (self.game.next_seed(), self.game.rounds.min(INDEX_ROUNDS));
        let count = self.strategy.count.clone().map(|count| Count {
            deviations: Vec::new(),
            insurance: None,
            ..count
        });
        let plain = Strategy { count, ..self.strategy.clone() };
        if top == 0 {
            return Ok(plain.count);
        }
        let game = GameSetup { seed, rounds, rules, ..self.game };
        let first = Sample::play(&plain, &game, kernel)?.best_ramp(&terms);
        let strategy = Strategy { bet: Bet { ramp: as_ramp(&first.steps), ..plain.bet.clone() }, ..plain };
        let aversion = risk_aversion(&first).filter(|_| risk_averse).unwrap_or(0.0);
        Ok(Generator { strategy: &strategy, game, top: Some(top), aversion }.run()?.strategy.count)
    }
}

/// The first number of shoes past `shoes` at which the precision is checked. There are four to each doubling.
fn next_check(shoes: u64) -> u64 {
    let stride = 1 << shoes.max(FIRST_CHECK).ilog2() >> 2;
    (shoes + 1).next_multiple_of(stride).max(FIRST_CHECK)
}
