//! `study`: playing one, answering from a saved one, and joining its shards.

use std::time::{Duration, Instant};

use serde_json::{Value as Json, json};

use super::checkpoints::default_folder;
use super::{Base, ConfigRequest, Control, Request, SavedResult, Work};
use cutcard_blackjack::Config;
use cutcard_blackjack::simulation::Shard;
use cutcard_blackjack::stored::{self, Agreement, LENGTH};
use cutcard_blackjack::study::{Study, StudyCheckpoint, StudyPlan, StudyRun};
use cutcard_input::{Error, Location, Result, ShippedFolder};
use cutcard_report::{Claim, Identity};
use cutcard_sim::Kernel;

const CHECKPOINT_EVERY: Duration = Duration::from_secs(5);
const SHIPPED_STUDIES: ShippedFolder = ShippedFolder("configs/studies");

/// A config's games and counts, played and ranked.
#[derive(Clone, Default)]
pub struct PlayStudy {
    /// The games, the strategies and the money.
    pub config: ConfigRequest,
    /// What plays the shoes.
    pub kernel: Kernel,
    /// The one part to play.
    pub shard: Option<Shard>,
    /// Go on from the checkpoint in the job's folder, or in the config's default one.
    pub resume: bool,
}

/// A what-if, answered from a study that has been played. It is saved only in a folder that is named.
pub struct StudyFrom {
    /// The study.
    pub study: SavedResult,
    /// The changes to its config. Their `base` is not read.
    pub changes: ConfigRequest,
}

impl PlayStudy {
    /// Its rows, laid out with nothing played.
    pub fn plan(self) -> Result<StudyPlan> {
        StudyPlan::new(&with_shipped_study(self.config)?.read()?)
    }
}

impl Request for PlayStudy {
    type Answer = Study;

    fn answer(self, work: &mut Work) -> Result<Study> {
        let plan = StudyPlan::new(&with_shipped_study(self.config)?.config(work)?)?;
        let mut run = StudyRun::new(plan, self.kernel, self.shard)?;
        work.warn_all(&run.plan.warnings);
        let mut checkpoints = Checkpoints::claim(&mut run, self.resume, work)?;
        work.kept_passes.iter().for_each(|kept| run.take_up(kept));
        Control::current().keep_result();
        let mut last_snapshot = None::<Instant>;
        run.play_on(|run| {
            work.warn_all(std::mem::take(&mut run.warnings));
            checkpoints.keep_if_due(run, work);
            work.kept_passes.iter().for_each(|kept| run.leave_in(kept));
            let is_due = |every| last_snapshot.is_none_or(|last| last.elapsed() >= every);
            if work.snapshots_every.is_some_and(is_due) && !run.is_done() {
                work.snapshot(run.result()?);
                last_snapshot = Some(Instant::now());
            }
            Ok(())
        })?;
        work.kept_passes.iter().for_each(|kept| run.leave_in(kept));
        if let Err(error) = checkpoints.keep(&run, work) {
            work.fail_afterwards(error);
        }
        let study = run.result()?;
        warn_if_none_will_do(&study, work);
        work.save_so_far(&study, study.complete)?;
        Ok(study)
    }
}

impl Request for StudyFrom {
    type Answer = Study;

    fn answer(self, work: &mut Work) -> Result<Study> {
        let saved = self.study.read()?.parse::<Study>().map_err(not_a_study)?;
        let config = ConfigRequest { base: Base::Given(Box::new(saved.saved_config())), ..self.changes };
        let plan = StudyPlan::new(&config.config(work)?)?;
        let study = saved.answer(&plan)?;
        work.warn_all(&plan.warnings);
        warn_if_none_will_do(&study, work);
        Ok(study)
    }
}

/// Joins the shards of a study, and keeps a checkpoint from which the whole can be extended.
pub(super) fn merge(shards: impl Iterator<Item = Result<(String, Study)>>, work: &mut Work) -> Result<Study> {
    let mut run = StudyRun::merge(shards)?;
    work.warn_all(&run.plan.warnings);
    // A merge has no default folder.
    work.saving.unasked = false;
    if let Err(error) = Checkpoints::claim(&mut run, false, work)?.keep(&run, work) {
        work.fail_afterwards(error);
    }
    run.result()
}

fn not_a_study(error: Error) -> Error {
    error.remedy("give the folder or the result.json of a study, as Cutcard saved it")
}

/// A shipped study may be called by name, as a shipped config may.
fn with_shipped_study(config: ConfigRequest) -> Result<ConfigRequest> {
    let Base::Named(name) = &config.base else { return Ok(config) };
    match SHIPPED_STUDIES.get(&name.to_string_lossy()).filter(|_| !Location::Disk(name.clone()).is_file()) {
        Some(shipped) => Ok(ConfigRequest { base: Base::Given(Box::new(Config::read(&shipped)?)), ..config }),
        None => Ok(config),
    }
}

/// So that a program which reads only the figures is told too.
fn warn_if_none_will_do(study: &Study, work: &Work) {
    if study.complete && study.shard.is_none() && study.results.iter().all(|result| result.advice.is_some()) {
        work.warn_all(study.ranked().first().and_then(|best| best.advice.as_ref()));
    }
}

/// Writes a study's checkpoints in the job's folder, if it has one.
struct Checkpoints {
    /// The shoes in a checkpoint of this very study that it did not resume. That stays until it is overtaken.
    held_shoes: u64,
    due: Instant,
    has_warned: bool,
}

impl Checkpoints {
    /// Claims the study's folder, and takes up its checkpoint if asked to `resume`.
    fn claim(run: &mut StudyRun, resume: bool, work: &mut Work) -> Result<Self> {
        let folder = work.saving.out.clone().unwrap_or_else(|| default_folder(&run.plan.resolved, run.shard));
        let file = folder.join(StudyCheckpoint::FILE);
        let held = if resume { StudyCheckpoint::read(&folder)? } else { None };
        let goes_on = held.is_some();
        match held {
            Some(held) => run.resume(held, &file.display().to_string())?,
            None if resume => work.warn(format!(
                "{} has no checkpoint, so the study starts from the beginning",
                folder.display()
            )),
            None => {}
        }
        work.default_to(&folder);
        let claim =
            work.claim_for(Identity::new::<Study>(run.plan.resolved.clone()).with_part(json!(run.shard)));
        // A study that is extended replaces its own shorter result.
        let is_same_but_for_length = |stored: &Json, own: &Json| {
            !matches!(stored::compare(stored, own, &LENGTH), Agreement::Differs(_))
        };
        let same_config = if goes_on { &is_same_but_for_length } else { claim.same_config };
        work.claim::<Study>(&Claim { same_config, attachments: run.plan.attachment_names(), ..claim })?;

        let mut held_shoes = 0;
        if let Some(claimed) = work.folder.as_ref().filter(|_| !goes_on && !work.saving.force) {
            let held = StudyCheckpoint::read(&folder).ok().flatten();
            let own = held.filter(|held| held.shard == run.shard && held.config == run.plan.resolved);
            claimed.claim_working_file(StudyCheckpoint::FILE, |_| own.is_some())?;
            held_shoes = own.map_or(0, |own| own.shoes());
        }
        Ok(Self { held_shoes, due: Instant::now() + CHECKPOINT_EVERY, has_warned: false })
    }

    /// The result can still be printed, so a full disk does not end the study.
    fn keep_if_due(&mut self, run: &StudyRun, work: &Work) {
        if Instant::now() < self.due {
            return;
        }
        if let Err(error) = self.keep(run, work)
            && !std::mem::replace(&mut self.has_warned, true)
        {
            work.warn(format!("playing on without checkpoints: {}", error.reason()));
        }
        self.due = Instant::now() + CHECKPOINT_EVERY;
    }

    fn keep(&self, run: &StudyRun, work: &Work) -> Result<()> {
        match work.folder.as_ref().filter(|_| run.shoes() >= self.held_shoes || run.is_done()) {
            Some(folder) => folder.write_working_file(StudyCheckpoint::FILE, &run.checkpoint().to_text()?),
            None => Ok(()),
        }
    }
}
