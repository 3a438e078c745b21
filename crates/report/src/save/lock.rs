//! Keeping a folder to one writer.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use cutcard_input::{Error, Result};

/// A lock on a regular file, since NFS keeps one on a directory to the machine that took it.
/// The system drops it when its process dies, so the file that a kill leaves behind stops nobody.
pub(super) struct Lock {
    path: PathBuf,
    _file: File,
}

impl Lock {
    /// Makes the folder if need be, which also proves it writable.
    pub fn take(folder: &Path) -> Result<Self> {
        let unwritable = |cause: io::Error| {
            Error::io("write to the folder", folder, cause).remedy("choose another folder with --out")
        };
        let path = folder.join(".cutcard.lock");
        fs::create_dir_all(folder).map_err(unwritable)?;
        loop {
            let file = File::options().create(true).append(true).open(&path).map_err(unwritable)?;
            // A file system that has no locks gives another error, and is used without one.
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                return Err(Error::io("write to the folder", folder, "another run is using it")
                    .remedy("wait for that run, or choose another folder with --out"));
            }
            // The run before may have removed the file between our opening and locking it.
            if is_still_at(&file, &path) {
                return Ok(Self { path, _file: file });
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        if cfg!(unix) {
            _ = fs::remove_file(&self.path);
        }
    }
}

#[cfg(unix)]
fn is_still_at(file: &File, path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    file.metadata().map_or(true, |own| path.metadata().is_ok_and(|named| named.ino() == own.ino()))
}

#[cfg(not(unix))]
fn is_still_at(_: &File, _: &Path) -> bool {
    true
}
