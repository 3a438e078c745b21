//! The reports under `reports/` are what their commands make today. With `UPDATE` set, they are written anew.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::sandbox::Sandbox;

/// Every file under `folder` but the checkpoint, by its path from there.
fn files(folder: &Path) -> BTreeMap<PathBuf, String> {
    let entries = [folder.to_owned(), folder.join("plots")].into_iter().flat_map(fs::read_dir).flatten();
    let paths = entries.map(|entry| entry.unwrap().path());
    let kept = paths.filter(|path| path.is_file() && !path.ends_with("checkpoint.json"));
    kept.map(|path| (path.strip_prefix(folder).unwrap().to_owned(), fs::read_to_string(&path).unwrap()))
        .collect()
}

fn assert_current(name: &str, command: &str) {
    let (sandbox, folder) =
        (Sandbox::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("reports").join(name));
    sandbox.text(&format!("{command} --out report"));
    let fresh = files(&sandbox.path("report"));
    if std::env::var_os("UPDATE").is_some() {
        files(&folder).keys().for_each(|file| fs::remove_file(folder.join(file)).unwrap());
        fs::create_dir_all(folder.join("plots")).unwrap();
        fresh.iter().for_each(|(file, text)| fs::write(folder.join(file), text).unwrap());
    }
    let kept = files(&folder);
    let stale = fresh.keys().chain(kept.keys()).find(|file| fresh.get(*file) != kept.get(*file));
    assert_eq!(stale, None, "reports/{name} is out of date; run `UPDATE=1 cargo test`");

    sandbox.text("report report/result.json --out again");
    assert!(files(&sandbox.path("again")) == fresh, "reports/{name} is not made from its result alone");
}

#[test]
fn the_articles_report_is_current() {
    assert_current("article", "reproduce");
}

#[test]
fn the_counters_report_is_current() {
    assert_current("counter", "run counter --rounds 20M --set bankroll.trips=2000 --set bankroll.start=400");
}

#[test]
fn the_patterns_report_is_current() {
    assert_current("starters", "patterns starters");
}

#[test]
fn reproduce_prints_one_screen_and_saves_the_rest() {
    let sandbox = Sandbox::new();
    let screen = sandbox.text("reproduce --rounds 20k --out report");
    assert!(screen.lines().count() <= 24, "{screen}");
    assert!(
        screen.contains("417,409") && screen.contains("-57,135.5") && !screen.contains("chance"),
        "{screen}"
    );
    assert!(sandbox.read("report/report.md").contains("What each idea is worth"));
}
