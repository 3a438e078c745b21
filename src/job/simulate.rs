//! `run`, `sweep`, `compare` and `reproduce`.

use std::time::Instant;

use serde_json::{Value as Json, json};

use super::checkpoints::{self, Checkpoints, Found, default_folder};
use super::{ConfigRequest, Control, Request, Work};
use cutcard_blackjack::simulation::{Progress, Results, Shard, Simulation, Timing};
use cutcard_blackjack::stored::{self, Agreement, LENGTH};
use cutcard_blackjack::{Plan, reproduce};
use cutcard_input::{Error, Result};
use cutcard_report::{Claim, Identity};
use cutcard_sim::Kernel;

/// A config's strategies, played over its sweep.
#[derive(Clone, Default)]
pub struct Simulate {
    /// The game and the strategies.
    pub config: ConfigRequest,
    /// Which command it is.
    pub purpose: Purpose,
    /// What plays the shoes.
    pub kernel: Kernel,
    /// The one part to play.
    pub shard: Option<Shard>,
    /// Go on from the checkpoint in the job's folder, or in the config's default one.
    pub resume: bool,
    /// Warn of each strategy that no fast engine plays. The result's `timing` lists them either way.
    pub warn_if_slow: bool,
}

/// What a simulation is for.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Purpose {
    /// Any config.
    #[default]
    Run,
    /// A config that has an axis.
    Sweep,
    /// Two results or more, with the head to head shown first.
    Compare,
    /// The article's runs, beside its figures.
    Reproduce,
}

/// A simulation with its folder claimed, and the place that it starts from.
struct Ready {
    simulation: Simulation,
    progress: Progress,
    checkpoints: Checkpoints,
}

impl Request for Simulate {
    type Answer = Results;

    fn answer(self, work: &mut Work) -> Result<Results> {
        let started = Instant::now();
        let Ready { simulation, mut progress, mut checkpoints } =
            get_ready(self.lay_out(work)?, self.resume, work)?;
        let (resumed_rounds, resumed_work) = (progress.first_rounds(), progress.rounds());
        let mut last_snapshot = None::<Instant>;
        simulation.play_on(&mut progress, |progress| {
            checkpoints.keep_if_due(work, &simulation, progress);
            let is_due = |every| last_snapshot.is_none_or(|last| last.elapsed() >= every);
            if work.snapshots_every.is_some_and(is_due) && !simulation.is_done(progress) {
                work.snapshot(simulation.results(progress));
                last_snapshot = Some(Instant::now());
            }
        })?;
        if let Err(error) = checkpoints.keep(work, &simulation, &progress) {
            work.fail_afterwards(error);
        }
        let mut results = simulation.results(&progress);
        if self.purpose == Purpose::Reproduce {
            results.article = reproduce::article(&simulation.plan, &results)?;
        }
        work.save_so_far(&results, results.complete)?;
        results.comparisons_first = self.purpose == Purpose::Compare;
        results.timing = Some(Timing {
            kernel: simulation.kernel().name().to_owned(),
            threads: rayon::current_num_threads(),
            seconds: started.elapsed().as_secs_f64(),
            resumed_rounds,
            notes: simulation.engine_notes(),
            played_rounds: progress.rounds().saturating_sub(resumed_work),
        });
        Ok(results)
    }
}

impl Simulate {
    /// Makes every check of the config and passes on its warnings, without playing.
    pub(crate) fn lay_out(&self, work: &Work) -> Result<Simulation> {
        let plan = self.config.clone().config(work)?.plan()?;
        self.check_purpose(&plan)?;
        let simulation = Simulation::new(plan, self.kernel, self.shard)?;
        work.warn_all(&simulation.plan.warnings);
        if self.warn_if_slow {
            work.warn_all(simulation.engine_notes());
        }
        Ok(simulation)
    }

    fn check_purpose(&self, plan: &Plan) -> Result<()> {
        match self.purpose {
            Purpose::Sweep if plan.axes.is_empty() && self.config.over.is_empty() => {
                Err(Error::input("there is nothing to sweep")
                    .remedy("add an axis, such as `--over rules.decks=1,2,6`"))
            }
            Purpose::Compare if plan.cells.len() < 2 => {
                Err(Error::input("a comparison needs at least two results, and this config gives one")
                    .remedy("list two strategies, such as `--strategy basic --strategy mimic-dealer`"))
            }
            _ => Ok(()),
        }
    }
}

fn get_ready(asked: Simulation, resume: bool, work: &mut Work) -> Result<Ready> {
    let found = if resume { checkpoints::find(&asked, work.saving.out.as_deref())? } else { None };
    let (folder, resumed) = found.map(|Found { folder, resumed }| (folder, resumed)).unzip();
    let goes_on_in_place = folder.as_ref().is_some_and(Option::is_some);
    let folder = folder.flatten().or(work.saving.out.clone());
    let folder = folder.unwrap_or_else(|| default_folder(&asked.plan.resolved, asked.shard));
    if resume && resumed.is_none() {
        work.warn(format!("{} has no checkpoint, so the run starts from the beginning", folder.display()));
    }
    Control::current().keep_result();
    work.default_to(&folder);
    // A run that is extended replaces its own shorter result.
    let is_same_but_for_length =
        |stored: &Json, own: &Json| !matches!(stored::compare(stored, own, &LENGTH), Agreement::Differs(_));
    let claim =
        work.claim_for(Identity::new::<Results>(asked.plan.resolved.clone()).with_part(json!(asked.shard)));
    let same_config = if goes_on_in_place { &is_same_but_for_length } else { claim.same_config };
    work.claim::<Results>(&Claim { same_config, ..claim })?;
    let checkpoints =
        if goes_on_in_place { Checkpoints::going_on() } else { Checkpoints::starting(work, &asked)? };
    let Some(resumed) = resumed else {
        return Ok(Ready { progress: asked.start(), simulation: asked, checkpoints });
    };
    resumed.as_begun.iter().for_each(|begun| work.warn_all(&begun.plan.warnings));
    Ok(Ready { simulation: resumed.as_begun.unwrap_or(asked), progress: resumed.progress, checkpoints })
}
