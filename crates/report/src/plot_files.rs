//! A report's plots as files of their own, for papers and slides.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};

use super::{Block, Document, svg, write_atomically};
use cutcard_input::{Error, Result};

const MAX_NAME_LETTERS: usize = 60;
/// Larger than any plot.
const MAX_BYTES: u64 = 16 << 20;

/// Writes the plots in `folder`, and removes those of an earlier save.
pub(crate) fn save(document: &Document, folder: &Path) -> Result<()> {
    let drawn = document.blocks.iter().chain(&document.appendix).filter_map(|block| match block {
        Block::Plot(plot) => Some((&plot.title, svg::standalone(plot)?)),
        _ => None,
    });
    let mut names = Vec::new();
    for (title, svg) in drawn {
        fs::create_dir_all(folder).map_err(|cause| {
            Error::io("make the folder", folder, cause).remedy("choose another folder with --out")
        })?;
        let name = file_name(names.len() + 1, title);
        write_atomically(&folder.join(&name), &format!("{}\n{svg}", stamp(&name, &svg)))?;
        names.push(name);
    }
    remove_stale(folder, &names)
}

/// The number keeps names distinct, in the page's order, and clear of those that Windows reserves.
fn file_name(number: usize, title: &str) -> String {
    let title: String = title.chars().take(MAX_NAME_LETTERS).collect();
    let words = title.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let words: String = words.flat_map(|word| ["-", word]).collect();
    format!("{number:02}{}.svg", words.to_ascii_lowercase())
}

/// A file's first line. It no longer matches once the user has renamed, copied or edited the file.
fn stamp(name: &str, svg: &str) -> String {
    let digest = Sha256::new().chain_update(name).chain_update(svg).finalize();
    format!("<!-- Drawn by Cutcard {} -->", BASE64_STANDARD.encode(&digest[..12]))
}

fn remove_stale(folder: &Path, current: &[String]) -> Result<()> {
    let mut has_removed = false;
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let (name, path) = (entry.file_name().to_string_lossy().into_owned(), entry.path());
        let is_file = entry.file_type().is_ok_and(|kind| kind.is_file());
        if is_file && name.ends_with(".svg") && !current.contains(&name) && is_ours(&name, &path) {
            fs::remove_file(&path).map_err(|cause| Error::io("remove the old plot", &path, cause))?;
            has_removed = true;
        }
    }
    if has_removed && current.is_empty() {
        // This fails, as it should, if the user keeps anything there.
        _ = fs::remove_dir(folder);
    }
    Ok(())
}

fn is_ours(name: &str, path: &Path) -> bool {
    let mut text = String::new();
    File::open(path).and_then(|file| file.take(MAX_BYTES).read_to_string(&mut text)).is_ok()
        && text.split_once('\n').is_some_and(|(first, svg)| first == stamp(name, svg))
}
