//! `cutcard init`.

use std::path::PathBuf;

use super::output::print;
use crate::error::{Error, Result};
use crate::input::Location;
use crate::report::number::counted;

/// Write out the example configs, strategies and schemas
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cutcard init my-studies")]
pub(super) struct Args {
    /// The folder to write them in
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// Overwrite examples that have been changed
    #[arg(long)]
    force: bool,
}

pub(super) fn run(Args { dir, force }: Args) -> Result<()> {
    let (mut written, mut kept) = (0, String::new());
    for file in Location::shipped() {
        let (path, bytes) = (dir.join(file.path()), file.read()?);
        if !force && path.symlink_metadata().is_ok() {
            if std::fs::read(&path).ok() != Some(bytes) {
                kept += &format!("Kept your {}; --force overwrites it.\n", path.display());
            }
            continue;
        }
        let folder = path.parent().unwrap_or(&dir);
        std::fs::create_dir_all(folder)
            .map_err(|cause| Error::io("create", folder, cause).remedy("choose another folder"))?;
        crate::report::write_atomically(&path, &String::from_utf8_lossy(&bytes))?;
        written += 1;
    }
    let example = dir.join("configs/casino.toml");
    print(&format!(
        "{kept}Wrote {} in {}. Try: cutcard run {}\n",
        counted(written, "file"),
        dir.display(),
        example.display()
    ))
}
