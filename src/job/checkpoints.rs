//! Finding a simulation's folder and checkpoint, and keeping the checkpoint current.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde_json::Value as Json;

use super::Work;
use cutcard_blackjack::simulation::{Checkpoint, Progress, Resumed, Shard, Simulation};
use cutcard_blackjack::stored::is_same_config;
use cutcard_input::{Error, Result};
use cutcard_report::{Folder, hex_digest};

const REPORTS: &str = "reports";
const LONGEST_NAME: usize = 48;
const CHECKPOINT_EVERY: Duration = Duration::from_secs(5);
/// Checkpoints of a huge sweep come less often, so that they take at most one part in this many.
const CHECKPOINT_SHARE: u32 = 60;

/// Where the report on a resolved config goes when no folder is named.
pub(super) fn default_folder(config: &Json, shard: Option<Shard>) -> PathBuf {
    let shard = shard.map(|shard| format!("-shard-{}-of-{}", shard.index, shard.of)).unwrap_or_default();
    let hash = hex_digest(config.to_string().as_bytes());
    Path::new(REPORTS).join(format!("{}-{}{shard}", folder_name(config), &hash[..8]))
}

fn folder_name(config: &Json) -> String {
    let name = config["name"].as_str().unwrap_or_default();
    let words =
        name.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty());
    let name: String = words.collect::<Vec<_>>().join("-").chars().take(LONGEST_NAME).collect();
    if name.is_empty() { "run".to_owned() } else { name }
}

/// A checkpoint that a run can go on from.
pub(super) struct Found {
    pub resumed: Resumed,
    /// Its folder, if the run goes on there. Else it is of another length, and is left as it is.
    pub folder: Option<PathBuf>,
}

/// The checkpoint in `out`, or else among the default folders.
pub(super) fn find(simulation: &Simulation, out: Option<&Path>) -> Result<Option<Found>> {
    let config = &simulation.plan.resolved;
    let source = |folder: &Path| folder.join(Checkpoint::FILE).display().to_string();
    let own = out.map_or_else(|| default_folder(config, simulation.shard), Path::to_owned);
    if let Some(checkpoint) = Checkpoint::read(&own)? {
        return Ok(Some(Found { resumed: checkpoint.resume(simulation, &source(&own))?, folder: Some(own) }));
    }
    if out.is_some() {
        return Ok(None);
    }
    // The hash in a folder's name moves with `rounds` and `precision`, and may have moved between versions.
    let prefix = folder_name(config) + "-";
    let entries = std::fs::read_dir(REPORTS).into_iter().flatten().flatten();
    let folders = entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(&prefix));
    let usable = folders.map(|entry| entry.path()).filter_map(|folder| {
        let checkpoint = Checkpoint::read(&folder).ok()?.filter(|held| held.part == simulation.shard)?;
        let resumed = checkpoint.resume(simulation, &source(&folder)).ok()?;
        Some(Found { resumed, folder: is_same_config(&checkpoint.config, config).then_some(folder) })
    });
    Ok(usable
        .max_by_key(|found| (found.folder.is_some(), found.resumed.progress.rounds(), found.folder.clone())))
}

/// Writes a run's checkpoints in the job's folder, if it has one.
pub(super) struct Checkpoints {
    /// The work in a checkpoint of this very run that it did not resume. That stays until it is overtaken.
    held_work: u64,
    due: Instant,
    has_warned: bool,
}

impl Checkpoints {
    /// Refuses a checkpoint that is not of this config and shard, and gives one that is.
    pub fn claim(work: &Work, config: &Json, part: Option<Shard>) -> Result<Option<Checkpoint>> {
        let Some(folder) = work.folder.as_ref().filter(|_| !work.saving.force) else { return Ok(None) };
        let (read, start) = (Checkpoint::read(folder.path()), b"{\"format\":1,\"deal\":");
        // Beside this experiment's own result, a damaged checkpoint is surely its own too.
        let has_result = folder.path().join(Folder::RESULT).exists();
        let is_damaged_own = |held: &[u8]| has_result && (held.starts_with(start) || held.is_empty());
        folder.claim_working_file(Checkpoint::FILE, |held| read.is_ok() || is_damaged_own(held))?;
        match read.ok().flatten() {
            Some(held) if held.part != part || !is_same_config(&held.config, config) => {
                let file = folder.path().join(Checkpoint::FILE);
                Err(Error::input(format!("{} holds a different experiment's checkpoint", file.display()))
                    .about_file(&file)
                    .remedy("choose another folder with --out, extend it with --resume, or overwrite it with --force"))
            }
            held => Ok(held),
        }
    }

    /// For a run that goes on from the folder's own checkpoint.
    pub fn going_on() -> Self {
        Self { held_work: 0, due: Instant::now() + CHECKPOINT_EVERY, has_warned: false }
    }

    /// For a run that does not.
    pub fn starting(work: &Work, simulation: &Simulation) -> Result<Self> {
        if work.saving.force {
            // From here on, --resume must find this run and not the one before.
            Self::write(work, &Checkpoint::new(simulation, &simulation.start()))?;
        }
        let held = Self::claim(work, &simulation.plan.resolved, simulation.shard)?;
        let Some((held, folder)) = held.zip(work.folder.as_ref()) else { return Ok(Self::going_on()) };
        let is_unfinished =
            |own: Resumed| !own.as_begun.as_ref().unwrap_or(simulation).is_done(&own.progress);
        if held.work() > 0 && held.resume(simulation, "").is_ok_and(is_unfinished) {
            let path = folder.path().display();
            work.warn(format!(
                "starting again, though {path} holds this run unfinished; --resume goes on from it"
            ));
        }
        Ok(Self { held_work: held.work(), ..Self::going_on() })
    }

    /// The result can still be printed, so a full disk does not end the run.
    pub fn keep_if_due(&mut self, work: &Work, simulation: &Simulation, progress: &Progress) {
        let now = Instant::now();
        if now < self.due {
            return;
        }
        if let Err(error) = self.keep(work, simulation, progress)
            && !std::mem::replace(&mut self.has_warned, true)
        {
            work.warn(format!("playing on without checkpoints: {}", error.reason()));
        }
        self.due = now + CHECKPOINT_EVERY.max(now.elapsed() * CHECKPOINT_SHARE);
    }

    pub fn keep(&self, work: &Work, simulation: &Simulation, progress: &Progress) -> Result<()> {
        if work.folder.is_none() || (progress.work() < self.held_work && !simulation.is_done(progress)) {
            return Ok(());
        }
        Self::write(work, &Checkpoint::new(simulation, progress))
    }

    pub fn write(work: &Work, checkpoint: &Checkpoint) -> Result<()> {
        work.folder
            .iter()
            .try_for_each(|folder| folder.write_working_file(Checkpoint::FILE, &checkpoint.to_text()?))
    }
}
