//! The folder in which a simulation keeps its checkpoint and its report.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::output::Output;
use cutcard_blackjack::simulation::{Checkpoint, Progress, Results, Shard, Simulation, hex_digest};
use cutcard_input::{Error, Result};
use cutcard_report::{Folder, Format, Report};

const REPORTS: &str = "reports";
const LONGEST_NAME: usize = 48;

pub(super) struct Home {
    folder: Folder,
    /// The work in a checkpoint of this very run that it did not resume. That stays until it is overtaken.
    held_work: u64,
}

impl Home {
    /// Takes the folder, if this run saves anything, and finds the progress that the run starts from.
    pub fn open(simulation: &Simulation, output: &Output, resume: bool) -> Result<(Option<Self>, Progress)> {
        let path = output.out.clone().unwrap_or_else(|| own_folder(simulation));
        let saves = output.out.is_some() || (!output.no_report && (resume || output.format == Format::Text));
        let mut home = saves.then(|| Self::for_result(&path)).transpose()?;
        if resume && let Some(checkpoint) = Checkpoint::read(&path)? {
            return Ok((
                home,
                checkpoint.resume(simulation, &path.join(Checkpoint::FILE).display().to_string())?,
            ));
        }
        if let Some(home) = &mut home {
            home.start_afresh(simulation, output)?;
        }
        let earlier = (resume && output.out.is_none()).then(|| from_another_length(simulation)).flatten();
        if resume && earlier.is_none() {
            output.warn(format_args!(
                "{} has no checkpoint, so the run starts from the beginning",
                path.display()
            ));
        }
        Ok((home, earlier.unwrap_or_else(|| simulation.start())))
    }

    fn start_afresh(&mut self, simulation: &Simulation, output: &Output) -> Result<()> {
        if output.force {
            // From here on, --resume must find this run and not the one before.
            return self.keep(&Checkpoint::new(simulation, &simulation.start()));
        }
        let Some(held) = self.refuse_other(&simulation.plan.resolved, simulation.shard)? else {
            return Ok(());
        };
        self.held_work = held.work();
        if held
            .resume(simulation, "")
            .is_ok_and(|progress| progress.work() > 0 && !simulation.is_done(&progress))
        {
            let path = self.path().display();
            output.warn(format_args!(
                "starting again, though {path} holds this run unfinished; --resume goes on from it"
            ));
        }
        Ok(())
    }

    /// For a result that is already whole.
    pub fn for_result(path: &Path) -> Result<Self> {
        Ok(Self { folder: Folder::open(path)?, held_work: 0 })
    }

    /// Refuses a folder whose result or checkpoint is not of this config and shard, and gives its own checkpoint.
    pub fn refuse_other(
        &self,
        config: &serde_json::Value,
        part: Option<Shard>,
    ) -> Result<Option<Checkpoint>> {
        self.folder.refuse_other_than(Results::KIND, config, &json!(part)).map_err(|error| {
            error.remedy("choose another folder with --out, add rounds to that run with --resume, or overwrite it with --force")
        })?;
        match Checkpoint::read(self.path()) {
            Ok(Some(held)) if !held.is_of(config, part) => Err(Error::input(format!(
                "{} holds a different experiment's checkpoint",
                self.path().display()
            ))
            .remedy(
                "choose another folder with --out, extend it with --resume, or overwrite it with --force",
            )),
            // Beside this experiment's own result, a damaged checkpoint is surely its own too.
            Err(error) if !self.path().join(Folder::RESULT).exists() => Err(error),
            held => Ok(held.ok().flatten()),
        }
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub fn keep(&self, checkpoint: &Checkpoint) -> Result<()> {
        if checkpoint.work() < self.held_work {
            return Ok(());
        }
        self.folder.write(Checkpoint::FILE, &checkpoint.to_text())
    }

    pub fn save(&self, results: &Results) -> Result<()> {
        self.folder.save(results)
    }
}

fn own_folder(simulation: &Simulation) -> PathBuf {
    let shard =
        simulation.shard.map(|shard| format!("-shard-{}-of-{}", shard.index, shard.of)).unwrap_or_default();
    default_folder(&simulation.plan.resolved, &shard)
}

/// Where the report on a resolved config goes when no folder is named.
pub(super) fn default_folder(config: &serde_json::Value, suffix: &str) -> PathBuf {
    let (name, hash) =
        (config["name"].as_str().unwrap_or_default(), hex_digest(config.to_string().as_bytes()));
    Path::new(REPORTS).join(format!("{}-{}{suffix}", safe_name(name), &hash[..8]))
}

fn safe_name(name: &str) -> String {
    let words =
        name.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty());
    let name: String = words.collect::<Vec<_>>().join("-").chars().take(LONGEST_NAME).collect();
    if name.is_empty() { "run".to_owned() } else { name }
}

/// With other `rounds` or `precision` a config has another folder. This is the furthest of those that
/// the run can go on from; it is read and left as it is.
fn from_another_length(simulation: &Simulation) -> Option<Progress> {
    let prefix = safe_name(&simulation.plan.name) + "-";
    let folders = std::fs::read_dir(REPORTS).ok()?.flatten();
    let folders = folders.filter(|folder| folder.file_name().to_string_lossy().starts_with(&prefix));
    let usable =
        folders.filter_map(|folder| Checkpoint::read(&folder.path()).ok()??.resume(simulation, "").ok());
    usable.max_by_key(Progress::rounds)
}
