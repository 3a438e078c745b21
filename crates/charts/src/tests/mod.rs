mod dialect;
mod exports;
mod forms;
mod properties;
mod refusals;
mod variants;
mod workbooks;

use super::{ReadChart, texts_in, understand};
use cutcard_input::{Location, Result};

const CLEAN: &str = include_str!("../../../../strategies/chart-h17.csv");

/// Reads files that are given by name and content.
fn read_files<B: AsRef<[u8]>>(files: &[(&str, B)]) -> Result<ReadChart> {
    let texts = files.iter().map(|(name, bytes)| texts_in(bytes.as_ref(), &Location::Disk(name.into())));
    let texts: Vec<_> = texts.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
    understand(&texts, files[0].0)
}

fn read_text(text: &str) -> Result<ReadChart> {
    read_files(&[("chart.csv", text)])
}

/// The clean chart with some text replaced, which must be there.
fn edited(edits: &[(&str, &str)]) -> String {
    edits.iter().fold(CLEAN.to_owned(), |text, (from, to)| {
        assert!(text.contains(from), "no {from:?} in {text}");
        text.replace(from, to)
    })
}

/// The clean chart without the rows that start so.
fn without(starts: &[&str]) -> String {
    let kept = CLEAN.lines().filter(|line| !starts.iter().any(|start| line.starts_with(start)));
    kept.map(|line| format!("{line}\n")).collect()
}
