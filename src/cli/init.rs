//! `cutcard init`.

use std::path::PathBuf;

use super::output::print;
use crate::job::Examples;
use cutcard_input::{Result, inert_lines};
use cutcard_report::number::counted;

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
    let Examples { written, kept } = Examples::write(&dir, force)?;
    let kept: String =
        kept.iter().map(|path| format!("Kept your {}; --force overwrites it.\n", path.display())).collect();
    let example = dir.join("configs/casino.toml");
    print(&inert_lines(&format!(
        "{kept}Wrote {} in {}. Try: cutcard run {}\n",
        counted(written.len() as u64, "file"),
        dir.display(),
        example.display()
    )))
}
