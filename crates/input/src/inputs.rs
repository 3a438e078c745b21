//! The files that a job reads: where they may lie, and which they were.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::{Error, Result};

thread_local! {
    static CURRENT: OnceCell<Arc<Inputs>> = const { OnceCell::new() };
}

/// Shared by the threads of one job. Every reader of users' files reports here first.
#[derive(Debug, Default)]
pub struct Inputs {
    only_within: Option<PathBuf>,
    /// With links resolved, so that a file has one name.
    read: Mutex<HashSet<PathBuf>>,
    /// Texts that stand in for files.
    given: Mutex<HashMap<PathBuf, Vec<u8>>>,
}

impl Inputs {
    /// Inputs that must be plain files in `folder`, whatever path or link leads to them.
    pub fn only_within(folder: &Path) -> Result<Self> {
        let folder = folder.canonicalize().map_err(|cause| Error::io("open", folder, cause))?;
        Ok(Self { only_within: Some(folder), ..Self::default() })
    }

    /// Makes this thread one of the job's, for the rest of its life.
    pub fn adopt_thread(self: &Arc<Self>) {
        CURRENT.with(|current| _ = current.set(Arc::clone(self)));
    }

    /// Whether this thread's job has read the file.
    pub fn include(path: &Path) -> bool {
        Self::current()
            .zip(path.canonicalize().ok())
            .is_some_and(|(own, file)| lock(&own.read).contains(&file))
    }

    /// From now on this thread's job finds `bytes` under the file name `name`, whatever is on disk.
    pub fn give(name: &str, bytes: impl Into<Vec<u8>>) {
        if let Some(own) = Self::current() {
            lock(&own.given).insert(name.into(), bytes.into());
        }
    }

    /// Whether a path, which need not exist, leaves the folder that this thread's job must keep to.
    pub fn leads_outside(path: &Path) -> bool {
        let Some(folder) = Self::current().and_then(|own| own.only_within.clone()) else { return false };
        let reached = Path::new(".").join(path).ancestors().find_map(|part| part.canonicalize().ok());
        !reached.is_some_and(|reached| reached.starts_with(folder))
    }

    pub(crate) fn given(path: &Path) -> Option<Vec<u8>> {
        lock(&Self::current()?.given).get(path.strip_prefix(".").unwrap_or(path)).cloned()
    }

    /// Whether the path counts as a file without a look at the disk. One that leads outside does, so that
    /// reading it is refused in the same words whether or not anything is there.
    pub(crate) fn passes_for_file(path: &Path) -> bool {
        Self::given(path).is_some() || Self::leads_outside(path)
    }

    /// Notes a file that is about to be read, or refuses it.
    pub(crate) fn admit(path: &Path) -> Result<()> {
        let Some(own) = Self::current() else { return Ok(()) };
        let file = path.canonicalize().ok();
        let is_in = |folder| file.as_ref().is_some_and(|file| file.starts_with(folder) && file.is_file());
        if !own.only_within.as_ref().is_none_or(is_in) {
            return Err(Error::input(format!("{} is not a file in the working folder", path.display()))
                .about_file(path)
                .remedy("copy it into the working folder"));
        }
        lock(&own.read).extend(file);
        Ok(())
    }

    fn current() -> Option<Arc<Self>> {
        CURRENT.with(|current| current.get().cloned())
    }
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
