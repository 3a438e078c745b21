//! Looking at what a path holds, and replacing it.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::hex_digest;
use cutcard_input::{Error, Inputs, Result};

/// Why a file may not be replaced.
#[derive(Clone, Copy)]
pub(super) enum Refusal {
    Input,
    NotPlain,
    NotOwn,
    Finished,
}

impl Refusal {
    pub fn of(self, path: &Path) -> Error {
        let why = match self {
            Self::Input => "it is an input of this command",
            Self::NotPlain => "it is a link, a folder or a file that cannot be read",
            Self::NotOwn => "Cutcard did not write it for this experiment, or it has been changed since",
            Self::Finished => "it holds a finished result, and this one is unfinished",
        };
        Error::input(format!("will not overwrite {}: {why}", path.display()))
            .about_file(path)
            .remedy("move it, save somewhere else, or overwrite it with --force")
    }
}

/// The bytes that writing to `path` would replace. An input, or anything but a plain file, is refused.
pub(super) fn replaced_bytes(path: &Path) -> Result<Option<Vec<u8>>> {
    if Inputs::include(path) { Err(Refusal::Input.of(path)) } else { held_bytes(path) }
}

/// As [`replaced_bytes`], for a file that a job both reads and rewrites.
pub(super) fn held_bytes(path: &Path) -> Result<Option<Vec<u8>>> {
    match path.symlink_metadata() {
        Err(_) => Ok(None),
        Ok(held) if held.is_file() => fs::read(path).map(Some).map_err(|_| Refusal::NotPlain.of(path)),
        Ok(_) => Err(Refusal::NotPlain.of(path)),
    }
}

/// Refuses if writing `text` would lose something other than the file whose digest is `own`.
pub(super) fn check(path: &Path, text: &str, own: Option<&str>) -> Result<()> {
    let is_lost = |held: Vec<u8>| !text.as_bytes().starts_with(&held) && own != Some(&hex_digest(&held));
    match replaced_bytes(path)?.is_some_and(is_lost) {
        true => Err(Refusal::NotOwn.of(path)),
        false => Ok(()),
    }
}

/// After a crash or a full disk the file is either as it was or whole.
pub(super) fn overwrite(path: &Path, text: &str) -> Result<()> {
    overwrite_with(path, |file| file.write_all(text.as_bytes()).map_err(|cause| not_written(path, cause)))
}

/// The same, for what is too long to hold in memory.
pub(super) fn overwrite_with(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    /// Removes a draft that is left, even when a cancelled job unwinds.
    struct Draft(PathBuf);

    impl Drop for Draft {
        fn drop(&mut self) {
            _ = fs::remove_file(&self.0);
        }
    }

    let draft = Draft(draft(path));
    let mut file = create_draft(path).map_err(|cause| not_written(path, cause))?;
    write(&mut file)?;
    let renamed = unless_unsupported(file.sync_data()).and_then(|()| fs::rename(&draft.0, path));
    renamed.map_err(|cause| not_written(path, cause))?;
    // The new name outlasts a power cut only once its folder is synced, which not every system allows.
    _ = File::open(folder_of(path)).and_then(|folder| folder.sync_all());
    Ok(())
}

fn not_written(path: &Path, cause: io::Error) -> Error {
    Error::io("write", path, cause).remedy("check the folder and the free space on its disk")
}

/// Proves that `path` can be written, and makes its folder.
pub(super) fn probe(path: &Path) -> Result<()> {
    let made = create_draft(path).and_then(|_| fs::remove_file(draft(path)));
    made.map_err(|cause| Error::io("write", path, cause).remedy("choose another place"))
}

fn create_draft(path: &Path) -> io::Result<File> {
    fs::create_dir_all(folder_of(path))?;
    let draft = draft(path);
    // Writing into a draft that is a link would change the file behind it.
    if draft.is_file() {
        fs::remove_file(&draft)?;
    }
    File::create(draft)
}

/// A fixed name, so that the next run replaces a draft that a kill left behind.
fn draft(path: &Path) -> PathBuf {
    let mut name = std::ffi::OsString::from(".");
    name.extend([path.file_name().unwrap_or_default(), ".part".as_ref()]);
    path.with_file_name(name)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Some file systems cannot sync, such as SMB on macOS, and each says so with another code.
/// So only the errors that mean lost data count.
pub(super) fn unless_unsupported(synced: io::Result<()>) -> io::Result<()> {
    const EIO: i32 = 5;
    let is_loss = |error: &io::Error| {
        matches!(
            error.kind(),
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::StaleNetworkFileHandle
        ) || error.raw_os_error() == Some(EIO)
    };
    synced.or_else(|error| if is_loss(&error) { Err(error) } else { Ok(()) })
}
