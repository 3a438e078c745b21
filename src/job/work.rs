//! What a request can do while it is answered: warn, claim its destinations, and save.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use serde::de::DeserializeOwned;

use super::{Answer, Control, Finished, Job, Notice, Request, Saving, interrupted};
use cutcard_blackjack::stored::is_same_config;
use cutcard_blackjack::study::KeptPasses;
use cutcard_input::{Error, Node, Result, Value, inert};
use cutcard_report::{Claim, Folder, Identity, OutFile, Report};

/// A job, as its request sees it.
pub struct Work {
    /// Its `out` is taken when the folder is claimed.
    pub(super) saving: Saving,
    pub(super) snapshots_every: Option<Duration>,
    pub(super) kept_passes: Option<Arc<KeptPasses>>,
    pub(super) folder: Option<Folder>,
    send: Box<dyn Fn(Notice) + Send + Sync>,
    saved: Vec<PathBuf>,
    status: Result<()>,
}

impl Work {
    pub(super) fn new(job: &Job, send: impl Fn(Notice) + Send + Sync + 'static) -> Self {
        Self {
            saving: job.saving.clone(),
            snapshots_every: job.snapshots_every,
            kept_passes: job.kept_passes.clone(),
            folder: None,
            send: Box::new(send),
            saved: Vec::new(),
            status: Ok(()),
        }
    }

    /// Answers `request`, and saves the result unless the request has.
    pub fn finish(&mut self, request: impl Request) -> Result<Finished> {
        let answer: Answer = request.answer(self)?.into();
        Control::current().keep_result();
        answer.report().save(self)?;
        let (saved, status) = (std::mem::take(&mut self.saved), self.status.clone());
        Ok(Finished { answer, saved, status })
    }

    /// Tells the user something that does not stop the work.
    pub fn warn(&self, warning: impl Display) {
        (self.send)(Notice::Warning(inert(&warning.to_string())));
    }

    pub(crate) fn warn_all(&self, warnings: impl IntoIterator<Item = impl Display>) {
        warnings.into_iter().for_each(|warning| self.warn(warning));
    }

    pub(crate) fn snapshot(&self, answer: impl Into<Answer>) {
        (self.send)(Notice::Snapshot(answer.into()));
    }

    /// The seed as it was given, or a fresh one for `random`, which the caller is told.
    pub(super) fn seed(&self, given: Node) -> Node {
        let Some(seed) = given.drawn_seed() else { return given };
        (self.send)(Notice::Seed(seed));
        given.with_value(Value::Integer(seed.into()))
    }

    /// Ends the job with this error, after its result has been saved and shown. The first one stands.
    pub(super) fn fail_afterwards(&mut self, error: Error) {
        self.status = self.status.clone().and(Err(error));
    }

    /// The command's default folder, for a job that may save unasked.
    pub(super) fn default_to(&mut self, folder: &Path) {
        if self.saving.unasked {
            self.saving.out.get_or_insert_with(|| folder.to_owned());
        }
    }

    /// The usual claim of this job for an experiment.
    pub(super) fn claim_for(&self, experiment: Identity) -> Claim<'static> {
        Claim { force: self.saving.force, ..Claim::new(experiment, &is_same_config) }
    }

    /// Takes the report's folder, if the job has one, or refuses it.
    pub fn claim<R: Report + DeserializeOwned>(&mut self, claim: &Claim<'_>) -> Result<()> {
        if let Some(path) = self.saving.out.take() {
            self.folder = Some(Folder::claim::<R>(&path, claim)?);
        }
        Ok(())
    }

    /// As [`Work::claim`], for a result with this config and no attachments.
    pub(super) fn claim_config<R: Report + DeserializeOwned>(
        &mut self,
        config: impl FnOnce() -> Result<serde_json::Value>,
    ) -> Result<()> {
        if self.saving.out.is_none() {
            return Ok(());
        }
        self.claim::<R>(&self.claim_for(Identity::new::<R>(config()?)))
    }

    /// As [`Work::claim`], for a result that is already there.
    pub(super) fn claim_result<R: Report + DeserializeOwned>(
        &mut self,
        report: &R,
        in_place: bool,
    ) -> Result<()> {
        if self.saving.out.is_none() {
            return Ok(());
        }
        self.claim::<R>(&Claim { in_place, force: self.saving.force, ..Claim::of(report, &is_same_config)? })
    }

    /// Saves the report, if the job has a folder. Only a refusal to claim that is an error at once.
    pub(super) fn save<R: Report + DeserializeOwned>(&mut self, report: &R) -> Result<()> {
        self.claim_result(report, false)?;
        if let Some(folder) = self.folder.take() {
            let path = folder.path().to_owned();
            self.note_saved(path, folder.save(report));
        }
        Ok(())
    }

    /// Saves the result of long work even if that was stopped, unless it would replace a finished one.
    pub(super) fn save_so_far<R: Report + DeserializeOwned>(
        &mut self,
        report: &R,
        is_complete: bool,
    ) -> Result<()> {
        let can_resume = self.folder.is_some();
        if let Some(folder) = self.folder.take_if(|folder| folder.holds_finished() && !is_complete) {
            self.warn(format!(
                "{} holds a finished result, which this unfinished one does not replace",
                folder.path().display()
            ));
        }
        self.save(report)?;
        if !is_complete {
            self.fail_afterwards(interrupted().remedy(match can_resume {
                true => "add --resume to the same command to go on",
                false => "nothing was saved; with --out a run can be resumed",
            }));
        }
        Ok(())
    }

    /// Writes a file that was claimed before the work.
    pub(super) fn save_file(&mut self, file: &OutFile, text: &str) {
        Control::current().keep_result();
        self.note_saved(file.path().to_owned(), file.write(text));
    }

    fn note_saved(&mut self, path: PathBuf, written: Result<()>) {
        match written {
            Ok(()) => self.saved.push(path),
            Err(error) => self.fail_afterwards(error),
        }
    }
}
