use std::fs;
use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::write::unless_unsupported;
use super::*;
use crate::tests::samples;
use crate::{Block, Document, Records, Report};
use cutcard_input::Result;

/// One experiment, whose result is a plot for each title.
#[derive(Serialize, Deserialize)]
struct Plotted {
    config: u8,
    titles: Vec<String>,
}

impl Report for Plotted {
    const KIND: &str = "plotted";

    fn document(&self) -> Document {
        let mut document = Document::new("Plots", self.titles.join(" "));
        document
            .blocks
            .extend(self.titles.iter().map(|title| Block::Plot(samples::figures(title, &[1.0]).remove(0))));
        document
    }

    fn records(&self) -> Records {
        Records::new(&self.titles)
    }
}

fn claim(folder: &Path) -> Result<Folder> {
    Folder::claim::<Plotted>(
        folder,
        &Claim::new(Identity::new::<Plotted>(json!(1)), &|stored, own| stored == own),
    )
}

fn plotted(titles: &[&str]) -> Plotted {
    Plotted { config: 1, titles: titles.iter().map(|&title| title.to_owned()).collect() }
}

fn file_names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<String> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn saving_removes_stale_plots_and_nothing_of_the_users() {
    let root = tempfile::tempdir().unwrap();
    let plots = root.path().join("plots");
    let save = |titles: &[&str]| claim(root.path()).unwrap().save(&plotted(titles)).unwrap();
    save(&["Gone"]);
    save(&[]);
    assert!(!plots.exists());

    save(&["../EV: by count", "../EV: by count", "戦略", "Edited"]);
    assert_eq!(file_names(&plots), ["01-ev-by-count.svg", "02-ev-by-count.svg", "03.svg", "04-edited.svg"]);
    fs::copy(plots.join("03.svg"), plots.join("05-copy.svg")).unwrap();
    fs::write(plots.join("notes.txt"), "mine").unwrap();
    let claimed = claim(root.path()).unwrap();
    fs::write(plots.join("04-edited.svg"), "mine").unwrap();
    claimed.save(&plotted(&["New"])).unwrap();
    assert_eq!(file_names(&plots), ["01-new.svg", "04-edited.svg", "05-copy.svg", "notes.txt"]);
}

#[test]
fn a_file_that_is_changed_during_the_work_stays_and_the_rest_is_saved() {
    let root = tempfile::tempdir().unwrap();
    claim(root.path()).unwrap().save(&plotted(&["First"])).unwrap();
    let claimed = claim(root.path()).unwrap();
    fs::write(root.path().join("report.md"), "mine").unwrap();
    let error = claimed.save(&plotted(&["Second"])).unwrap_err();
    assert_eq!(error.file(), Some(&*root.path().join("report.md")));
    assert_eq!(fs::read_to_string(root.path().join("report.md")).unwrap(), "mine");
    assert!(fs::read_to_string(root.path().join("report.html")).unwrap().contains("Second"));
}

#[test]
fn a_save_that_failed_half_way_can_be_made_again() {
    let root = tempfile::tempdir().unwrap();
    let obstacle = root.path().join(".report.html.part");
    claim(root.path()).unwrap().save(&plotted(&["First"])).unwrap();
    fs::create_dir(&obstacle).unwrap();
    for title in ["Second", "Third"] {
        claim(root.path()).unwrap().save(&plotted(&[title])).unwrap_err();
    }
    fs::remove_dir(&obstacle).unwrap();
    claim(root.path()).unwrap().save(&plotted(&["Fourth"])).unwrap();
}

#[test]
fn the_lock_is_a_regular_file_that_goes_with_its_claim() {
    let root = tempfile::tempdir().unwrap();
    let first = claim(root.path()).unwrap();
    let lock = fs::File::open(root.path().join(".cutcard.lock")).unwrap();
    assert!(lock.metadata().unwrap().is_file() && lock.try_lock().is_err());
    assert!(claim(root.path()).is_err_and(|error| error.reason().contains("another run")));
    drop(first);
    claim(root.path()).unwrap();
}

#[test]
#[cfg(unix)]
fn a_sync_fails_only_if_data_was_lost() {
    let synced = |code| unless_unsupported(Err(io::Error::from_raw_os_error(code))).is_ok();
    // EINVAL, ENOTTY, and ENOTSUP on macOS and on Linux; then EIO and ENOSPC.
    assert_eq!([22, 25, 45, 95, 5, 28].map(synced), [true, true, true, true, false, false]);
}
