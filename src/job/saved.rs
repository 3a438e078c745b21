//! `merge` and `report`, which start from saved results.

use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

use super::checkpoints::Checkpoints;
use super::{Answer, Request, Work};
use cutcard_blackjack::simulation::merge;
use cutcard_blackjack::study::Study;
use cutcard_input::{ErrorKind, Result};
use cutcard_report::{Folder, Report as _, Saved};

/// A result that an earlier job gave.
pub enum SavedResult {
    /// A `result.json`, or its folder.
    Path(PathBuf),
    /// The text of one.
    Json(String),
}

/// The shards of a run or a study, joined into the result of the whole.
pub struct Merge(pub Vec<SavedResult>);

/// A saved result, rendered again. By default it is saved beside its `result.json`.
pub struct Report(pub SavedResult);

impl SavedResult {
    pub(super) fn read(&self) -> Result<Saved> {
        match self {
            Self::Path(path) => Saved::read(path),
            Self::Json(text) => Saved::from_text(text),
        }
    }
}

impl Request for Merge {
    type Answer = Answer;

    fn answer(self, work: &mut Work) -> Result<Answer> {
        let mut shards = self.0.iter().map(SavedResult::read).peekable();
        if matches!(shards.peek(), Some(Ok(first)) if first.kind() == Study::KIND) {
            return super::study::merge(shards.map(named), work).map(Answer::from);
        }
        let merged = merge(shards.map(named))?;
        work.warn_all(&merged.warnings);
        work.claim_result(&merged.results, false)?;
        Checkpoints::claim(work, &merged.results.config, None)?;
        if let Err(error) = Checkpoints::write(work, &merged.checkpoint) {
            work.fail_afterwards(error);
        }
        Ok(merged.results.into())
    }
}

/// A saved result of a known kind, with its path for messages.
fn named<R: cutcard_report::Report + DeserializeOwned>(saved: Result<Saved>) -> Result<(String, R)> {
    let saved = saved?;
    Ok((saved.path.display().to_string(), saved.parse()?))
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
