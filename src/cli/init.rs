//! `cutcard init`.

use std::path::PathBuf;

use super::output::print;
use cutcard_input::{ErrorKind, Location, Result, inert_lines};
use cutcard_report::OutFile;
use cutcard_report::number::counted;

const SCHEMAS: [(&str, &str); 4] = [
    ("config.schema.json", include_str!("../../schemas/config.schema.json")),
    ("patterns.schema.json", include_str!("../../schemas/patterns.schema.json")),
    ("result.schema.json", include_str!("../../schemas/result.schema.json")),
    ("strategy.schema.json", include_str!("../../schemas/strategy.schema.json")),
];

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
    let examples = Location::shipped().map(|file| Ok((dir.join(file.path()), file.read()?)));
    let schemas = SCHEMAS.map(|(name, text)| Ok((dir.join("schemas").join(name), text.into())));
    for file in examples.chain(schemas) {
        let (path, bytes): (PathBuf, Vec<u8>) = file?;
        let (text, is_new) = (String::from_utf8_lossy(&bytes), path.symlink_metadata().is_err());
        match OutFile::claim_for(&path, force, &text) {
            Err(refusal) if refusal.kind() == ErrorKind::BadInput => {
                kept += &format!("Kept your {}; --force overwrites it.\n", path.display());
            }
            file if is_new || force => {
                file?.write(&text)?;
                written += 1;
            }
            _ => {}
        }
    }
    let example = dir.join("configs/casino.toml");
    print(&inert_lines(&format!(
        "{kept}Wrote {} in {}. Try: cutcard run {}\n",
        counted(written, "file"),
        dir.display(),
        example.display()
    )))
}
