//! Saving a report in a folder.

use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};

use serde_json::Value as Json;

use super::{Format, Report, html, markdown, plot_files};
use cutcard_input::{Error, Result};

/// A report folder that has proved writable, and that no other run may write while this value lives.
pub struct Folder {
    path: PathBuf,
    _lock: File,
}

impl Folder {
    pub const RESULT: &str = "result.json";

    /// Call this before the work, so that a bad folder costs nothing.
    pub fn open(path: &Path) -> Result<Self> {
        let unwritable = |cause: std::io::Error| {
            Error::io("write to the folder", path, cause).remedy("choose another folder with --out")
        };
        fs::create_dir_all(path).and_then(|()| tempfile::tempfile_in(path)).map_err(unwritable)?;
        // The system drops the lock when its process dies, so a kill leaves nothing stale.
        let lock = if cfg!(unix) { File::open(path) } else { File::create(path.join(".lock")) }
            .map_err(unwritable)?;
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(Error::io("write to the folder", path, "another run is using it")
                .remedy("wait for that run, or choose another folder with --out"));
        }
        Ok(Self { path: path.to_owned(), _lock: lock })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Refuses a folder that holds the result of another experiment than `report`'s.
    pub fn refuse_other<R: Report>(&self, report: &R) -> Result<()> {
        let own = report.json()?;
        self.refuse_other_than(R::KIND, &own["config"], &own["shard"]["part"])
    }

    /// An experiment is known by its command, its resolved config and which shard it is.
    pub fn refuse_other_than(&self, kind: &str, config: &Json, part: &Json) -> Result<()> {
        let is_same =
            |held: &Json| held["kind"] == kind && held["config"] == *config && held["shard"]["part"] == *part;
        let path = self.path.join(Self::RESULT);
        let held = fs::read(&path).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
        if !path.exists() || held.as_ref().is_some_and(is_same) {
            return Ok(());
        }
        Err(Error::input(format!("{} holds a different experiment's result", self.path.display()))
            .remedy("choose another folder with --out, or overwrite it with --force"))
    }

    pub fn save(&self, report: &impl Report) -> Result<()> {
        let document = report.document();
        self.write(Self::RESULT, &report.render(Format::Json)?)?;
        self.write("results.csv", &report.render(Format::Csv)?)?;
        self.write("report.md", &markdown::render(&document))?;
        self.write("report.html", &html::render(&document))?;
        plot_files::save(&document, &self.path.join("plots"))
    }

    pub fn write(&self, name: &str, text: &str) -> Result<()> {
        write_atomically(&self.path.join(name), text)
    }
}

/// After a crash or a full disk the file is either as it was or whole.
pub fn write_atomically(path: &Path, text: &str) -> Result<()> {
    // A fixed name, so that the next run replaces a draft that a kill left behind.
    let mut name = std::ffi::OsString::from(".");
    name.extend([path.file_name().unwrap_or_default(), ".part".as_ref()]);
    let draft = path.with_file_name(name);
    let written = File::create(&draft)
        .and_then(|mut file| file.write_all(text.as_bytes()).and_then(|()| file.sync_data()))
        .and_then(|()| fs::rename(&draft, path));
    written.map_err(|cause| {
        _ = fs::remove_file(&draft);
        Error::io("write", path, cause).remedy("check the folder and the free space on its disk")
    })
}
