//! A report's folder.

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde_json::Value as Json;

use super::lock::Lock;
use super::manifest::Manifest;
use super::plots::{self, plot_files};
use super::released::Released;
use super::write::{Refusal, check, held_bytes, overwrite, replaced_bytes};
use super::{Claim, Identity, ReportFile, hex_digest};
use crate::{Document, Format, Report, html, markdown};
use cutcard_input::{Error, ErrorKind, Result, decode};

pub(super) const CSV: &str = "results.csv";
pub(super) const MARKDOWN: &str = "report.md";
pub(super) const HTML: &str = "report.html";

/// A folder that may be written, and that no other run may write while this value lives.
pub struct Folder {
    path: PathBuf,
    experiment: Identity,
    /// The digest of each file that may be replaced, by its path in the folder.
    own: BTreeMap<String, String>,
    holds_finished: bool,
    in_place: bool,
    force: bool,
    _lock: Lock,
}

impl Folder {
    pub const RESULT: &str = "result.json";

    pub fn claim<R: Report + DeserializeOwned>(path: &Path, claim: &Claim<'_>) -> Result<Self> {
        let mut folder = Self {
            _lock: Lock::take(path)?,
            path: path.to_owned(),
            experiment: claim.experiment.clone(),
            own: BTreeMap::new(),
            holds_finished: false,
            in_place: claim.in_place,
            force: claim.force,
        };
        match claim.force {
            true if path.join(Self::RESULT).exists() => _ = folder.own_stamped_plots(),
            true => {}
            false => folder.examine::<R>(claim)?,
        }
        Ok(folder)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether an unfinished result would be refused.
    pub fn holds_finished(&self) -> bool {
        self.holds_finished
    }

    /// Saves all that it may. A file that somebody has changed since the claim stays, and is the error.
    pub fn save(self, report: &impl Report) -> Result<()> {
        let (json, document) = (report.json()?, report.document());
        if self.holds_finished && json["complete"] == false {
            return Err(Refusal::Finished.of(&self.path.join(Self::RESULT)));
        }
        let result = (!self.in_place).then_some(ReportFile::new(Self::RESULT, report.render(Format::Json)?));
        let files: Vec<ReportFile> = result.into_iter().chain(renderings(report, &document)?).collect();
        let plots = plot_files(&document);
        self.manifest(&files, &self.own).write(&self.path)?;
        let mut refused = Ok(());
        for file in files.iter().chain(&plots) {
            match self.write(file) {
                Err(error) if error.kind() == ErrorKind::Io => return Err(error),
                written => refused = refused.and(written),
            }
        }
        if !self.own.is_empty() {
            self.manifest(&files, &BTreeMap::new()).write(&self.path)?;
        }
        self.remove_stale_plots(&plots).and(refused)
    }

    /// Claims a file that is rewritten while the work goes on, if `is_own` accepts the bytes that it holds.
    pub fn claim_working_file(&self, name: &str, is_own: impl FnOnce(&[u8]) -> bool) -> Result<()> {
        let path = self.path.join(name);
        match self.force || held_bytes(&path)?.is_none_or(|held| is_own(&held)) {
            true => Ok(()),
            false => Err(Refusal::NotOwn.of(&path)),
        }
    }

    pub fn write_working_file(&self, name: &str, text: &str) -> Result<()> {
        overwrite(&self.path.join(name), text)
    }

    /// Finds the files that may be replaced, and refuses the folder if a save would replace any other.
    fn examine<R: Report + DeserializeOwned>(&mut self, claim: &Claim<'_>) -> Result<()> {
        let mut names = vec![CSV, MARKDOWN, HTML];
        names.extend(
            claim.attachments.iter().map(String::as_str).chain((!self.in_place).then_some(Self::RESULT)),
        );
        let mut held = Vec::new();
        for name in names {
            held.extend(replaced_bytes(&self.path.join(name))?.map(|bytes| (name, bytes)));
        }
        let result = self.held_result::<R>(claim)?;
        self.holds_finished = result.as_ref().is_some_and(|result| result["complete"] == true);
        if self.holds_finished && claim.is_unfinished {
            return Err(Refusal::Finished.of(&self.path.join(Self::RESULT)));
        }
        let manifest = Manifest::read(&self.path);
        let is_recorded = manifest.as_ref().is_some_and(|own| claim.is_of(&own.experiment));
        let has_result = result.is_some();
        let report = LazyCell::new(|| serde_json::from_value::<R>(result?).ok());
        let released = LazyCell::new(|| {
            let report = report.as_ref()?;
            let page =
                held.iter().find(|(name, _)| *name == HTML).map(|(_, page)| String::from_utf8_lossy(page));
            Some(Released {
                fresh: renderings(report, &report.document()).ok()?,
                page: page.unwrap_or_default().into(),
            })
        });
        for (name, bytes) in &held {
            let digest = hex_digest(bytes);
            let is_own = match manifest.as_ref().and_then(|manifest| manifest.files.get(*name)) {
                Some(digests) => is_recorded && digests.contains(&digest),
                None if *name == Self::RESULT => true,
                None => released
                    .as_ref()
                    .zip(str::from_utf8(bytes).ok())
                    .is_some_and(|(own, text)| own.wrote(name, text)),
            };
            if !is_own {
                return Err(Refusal::NotOwn.of(&self.path.join(name)));
            }
            self.own.insert((*name).to_owned(), digest);
        }
        // Plots are named by their titles, which only a result can tell.
        let others = if has_result || is_recorded {
            self.own_stamped_plots()
        } else {
            plots::named_like_plots(&self.path)
        };
        let drawn = LazyCell::new(|| report.as_ref().map(|report| plot_files(&report.document())));
        let is_at_risk =
            |name: &&String| drawn.as_ref().is_none_or(|drawn| drawn.iter().any(|plot| plot.name == **name));
        let in_the_way = others.iter().find(is_at_risk).map(|name| self.path.join(name));
        let plots = self.path.join(plots::FOLDER);
        let in_the_way =
            in_the_way.or((plots.symlink_metadata().is_ok() && !plots.is_dir()).then_some(plots));
        in_the_way.map_or(Ok(()), |path| Err(Refusal::NotOwn.of(&path)))
    }

    /// The folder's `result.json`, which must be of the claim's experiment.
    fn held_result<R: Report>(&self, claim: &Claim<'_>) -> Result<Option<Json>> {
        let path = self.path.join(Self::RESULT);
        let Ok(bytes) = fs::read(&path) else { return Ok(None) };
        let json = decode(&bytes, "").ok().and_then(|text| serde_json::from_str::<Json>(&text).ok());
        match json.filter(|json| json["format"].is_u64() && json["kind"].is_string()) {
            None => Err(Refusal::NotOwn.of(&path)),
            Some(json) if claim.is_of(&Identity::of::<R>(&json)) => Ok(Some(json)),
            Some(_) => Err(Error::input(format!("{} holds a different experiment's result", path.display()))
                .about_file(&path)
                .remedy("choose another folder with --out, or overwrite it with --force")),
        }
    }

    /// Returns the other files that are named as plots are.
    fn own_stamped_plots(&mut self) -> Vec<String> {
        let mut others = Vec::new();
        for name in plots::named_like_plots(&self.path) {
            match replaced_bytes(&self.path.join(&name)) {
                Ok(Some(bytes)) if plots::is_stamped(&name, &bytes) => {
                    _ = self.own.insert(name, hex_digest(&bytes))
                }
                _ => others.push(name),
            }
        }
        others
    }

    fn write(&self, file: &ReportFile) -> Result<()> {
        let path = self.path.join(&file.name);
        if !self.force {
            check(&path, &file.text, self.own.get(&file.name).map(String::as_str))?;
        }
        overwrite(&path, &file.text)
    }

    fn manifest(&self, files: &[ReportFile], earlier: &BTreeMap<String, String>) -> Manifest {
        let entry = |file: &ReportFile| {
            let digests =
                [hex_digest(file.text.as_bytes())].into_iter().chain(earlier.get(&file.name).cloned());
            (file.name.clone(), digests.collect())
        };
        Manifest { experiment: self.experiment.clone(), files: files.iter().map(entry).collect() }
    }

    fn remove_stale_plots(&self, current: &[ReportFile]) -> Result<()> {
        let is_stale = |name: &str| {
            Path::new(name).starts_with(plots::FOLDER) && current.iter().all(|plot| plot.name != name)
        };
        for (name, digest) in self.own.iter().filter(|(name, _)| is_stale(name)) {
            let path = self.path.join(name);
            if replaced_bytes(&path).ok().flatten().is_some_and(|bytes| hex_digest(&bytes) == *digest) {
                fs::remove_file(&path).map_err(|cause| Error::io("remove the old plot", &path, cause))?;
                // This fails, as it should, while anything is left there.
                _ = fs::remove_dir(self.path.join(plots::FOLDER));
            }
        }
        Ok(())
    }
}

/// The files that are made from a result, but for its plots.
fn renderings(report: &impl Report, document: &Document) -> Result<Vec<ReportFile>> {
    let mut files = vec![
        ReportFile::new(CSV, report.records().render()),
        ReportFile::new(MARKDOWN, markdown::render(document)),
        ReportFile::new(HTML, html::render(document)),
    ];
    files.extend(report.attachments()?);
    Ok(files)
}
