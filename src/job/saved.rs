//! `merge` and `report`, which start from saved results.

use std::path::{Path, PathBuf};

use super::checkpoints::Checkpoints;
use super::{Answer, Request, Work};
use cutcard_blackjack::simulation::{Results, merge};
use cutcard_input::{ErrorKind, Result};
use cutcard_report::{Folder, Saved};

/// A result that an earlier job gave.
pub enum SavedResult {
    /// A `result.json`, or its folder.
    Path(PathBuf),
    /// The text of one.
    Json(String),
}

/// The shards of a run, joined into the result of the whole.
pub struct Merge(pub Vec<SavedResult>);

/// A saved result, rendered again. By default it is saved beside its `result.json`.
pub struct Report(pub SavedResult);

impl SavedResult {
    fn read(&self) -> Result<Saved> {
        match self {
            Self::Path(path) => Saved::read(path),
            Self::Json(text) => Saved::from_text(text),
        }
    }
}

impl Request for Merge {
    type Answer = Results;

    fn answer(self, work: &mut Work) -> Result<Results> {
        let open = |shard: &SavedResult| {
            let saved = shard.read()?;
            Ok((saved.path.display().to_string(), saved.parse()?))
        };
        let merged = merge(self.0.iter().map(open))?;
        work.warn_all(&merged.warnings);
        work.claim_result(&merged.results, false)?;
        Checkpoints::claim(work, &merged.results.config, None)?;
        if let Err(error) = Checkpoints::write(work, &merged.checkpoint) {
            work.fail_afterwards(error);
        }
        Ok(merged.results)
    }
}

impl Request for Report {
    type Answer = Answer;

    fn answer(self, work: &mut Work) -> Result<Answer> {
        let saved = self.0.read()?;
        let own_folder = saved.path.ends_with(Folder::RESULT).then(|| folder_of(&saved.path));
        let (answer, is_asked) = (Answer::open(saved)?, work.saving.out.is_some());
        own_folder.iter().for_each(|folder| work.default_to(folder));
        let Some(out) = work.saving.out.clone() else { return Ok(answer) };
        let in_place = own_folder.is_some_and(|own| own.canonicalize().ok() == out.canonicalize().ok());
        match answer.report().claim(work, in_place) {
            // A folder that is read-only, or in use by a run, can still be shown.
            Err(error) if error.kind() == ErrorKind::Io && !is_asked => {
                work.warn(format!("{} cannot be written now, so its report is only shown", out.display()));
            }
            claimed => claimed?,
        }
        Ok(answer)
    }
}

fn folder_of(file: &Path) -> PathBuf {
    Path::new(".").join(file).parent().into_iter().flat_map(Path::components).collect()
}
