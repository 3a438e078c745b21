//! A report's plots as files of their own, for papers and slides.

use std::fs;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};

use super::ReportFile;
use crate::{Block, Document, svg};

pub(super) const FOLDER: &str = "plots";
const MAX_NAME_LETTERS: usize = 60;

pub(crate) fn plot_files(document: &Document) -> Vec<ReportFile> {
    let drawn = document.blocks.iter().chain(&document.appendix).filter_map(|block| match block {
        Block::Plot(plot) => Some((&plot.title, svg::standalone(plot)?)),
        _ => None,
    });
    let file = |((title, svg), number): ((&String, String), usize)| {
        let name = file_name(number, title);
        ReportFile::new(format!("{FOLDER}/{name}"), format!("{}\n{svg}", stamp(&name, &svg)))
    };
    drawn.zip(1..).map(file).collect()
}

/// The paths, within a report's folder, of the files that are named as plots are.
pub(super) fn named_like_plots(report_folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(report_folder.join(FOLDER)).into_iter().flatten().flatten();
    let names = entries.filter_map(|entry| entry.file_name().into_string().ok()).filter(|name| {
        let (number, title) = name.split_at(name.find(['-', '.']).unwrap_or(0));
        number.parse().is_ok_and(|number| {
            *name == file_name(number, title.trim_end_matches(".svg").trim_start_matches('-'))
        })
    });
    names.map(|name| format!("{FOLDER}/{name}")).collect()
}

/// Whether Cutcard drew the file, and nobody has renamed or edited it since.
pub(super) fn is_stamped(path_in_folder: &str, bytes: &[u8]) -> bool {
    let name = path_in_folder.rsplit('/').next().unwrap_or_default();
    let lines = str::from_utf8(bytes).ok().and_then(|text| text.split_once('\n'));
    lines.is_some_and(|(first, svg)| first == stamp(name, svg))
}

/// The number keeps names distinct, in the page's order, and clear of those that Windows reserves.
fn file_name(number: usize, title: &str) -> String {
    let title: String = title.chars().take(MAX_NAME_LETTERS).collect();
    let words = title.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let words: String = words.flat_map(|word| ["-", word]).collect();
    format!("{number:02}{}.svg", words.to_ascii_lowercase())
}

/// A file's first line.
fn stamp(name: &str, svg: &str) -> String {
    let digest = Sha256::new().chain_update(name).chain_update(svg).finalize();
    format!("<!-- Drawn by Cutcard {} -->", BASE64_STANDARD.encode(&digest[..12]))
}
