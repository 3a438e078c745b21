//! Nothing of the user's is replaced.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::sandbox::Sandbox;

const OPTIMIZE: &str = "optimize ramp --strategy chart-s17 --set rules.decks=8";

/// Every file below `folder`, with its bytes.
pub fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths
        .flat_map(
            |path| {
                if path.is_dir() { files(&path) } else { [(path.clone(), fs::read(path).unwrap())].into() }
            },
        )
        .collect()
}

/// The command is refused with the file's name, and no file changes.
fn assert_protects(sandbox: &Sandbox, line: &str, file: &str) {
    let before = files(&sandbox.path(""));
    sandbox.refuses(line, &[file, "--force"]);
    assert!(files(&sandbox.path("")) == before, "cutcard {line} changed a file");
}

#[test]
fn a_users_file_stops_every_command_before_its_work() {
    let endless = [
        "run --rounds 1e15",
        "bench --rounds 1e15",
        "verify --rounds 1e10",
        "poker --sample 1e10",
        "patterns starters --sample 1e9",
        "optimize indices --rounds 1e15",
        "solve --over rules.decks=1:32:1 --over rules.blackjack_pays=1:2:0.01",
    ];
    let quick = ["hand --cards A7 --up 9", "replay --shoe 0", "chart chart-s17 --set rules.decks=infinite"];
    let names = ["report.md", "results.csv", "report.html", "result.json", "plots/01-ev.svg"];
    let each = endless.into_iter().chain(quick).zip(names.into_iter().cycle());
    let particular =
        [(endless[0], "checkpoint.json"), (endless[5], "strategy.toml"), (endless[6], "chart-1.csv")];
    for (line, name) in each.chain(particular) {
        let sandbox = Sandbox::new();
        assert_protects(
            sandbox.write(&format!("mine/{name}"), "# Mine\n"),
            &format!("{line} --out mine"),
            name,
        );
    }
}

#[test]
fn a_file_that_the_user_has_edited_is_theirs() {
    let (sandbox, run) = (Sandbox::new(), "run --rounds 100 --out mine");
    sandbox.text(run);
    sandbox.write("mine/notes.md", "mine").write("mine/plots/09-my-own.svg", "mine");
    for name in
        ["report.md", "results.csv", "report.html", "result.json", "plots/01-wins-draws-and-losses.svg"]
    {
        let path = format!("mine/{name}");
        let saved = sandbox.read(&path);
        assert_protects(sandbox.write(&path, format!("{saved} ")), run, name);
        sandbox.text(&format!("{run} --force"));
        assert_eq!(sandbox.read(&path), saved);
    }
    sandbox.text(run);
    assert_eq!([sandbox.read("mine/notes.md"), sandbox.read("mine/plots/09-my-own.svg")], ["mine", "mine"]);
}

#[test]
fn a_report_stays_its_experiments_without_its_result_or_its_hidden_files() {
    let (sandbox, hand) = (Sandbox::new(), "hand --cards A7 --out mine --up");
    sandbox.text(&format!("{hand} 9"));
    for gone in ["result.json", ".cutcard.json"] {
        fs::remove_file(sandbox.path("mine").join(gone)).unwrap();
        assert_protects(&sandbox, &format!("{hand} 8"), "mine/");
        sandbox.text(&format!("{hand} 9"));
    }
    sandbox.text("replay --shoe 0 --out told");
    assert_protects(&sandbox, "replay --shoe 1 --out told", "result.json");
}

#[test]
#[cfg(unix)]
fn a_link_is_not_written_through() {
    let sandbox = Sandbox::new();
    sandbox.write("thesis.md", "mine").write("out/other", "");
    for link in ["out/report.md", "out/.results.csv.part"] {
        std::os::unix::fs::symlink("../thesis.md", sandbox.path(link)).unwrap();
    }
    assert_protects(&sandbox, "run --rounds 100 --out out", "report.md");
    sandbox.text("run --rounds 100 --out out --force");
    assert_eq!(sandbox.read("thesis.md"), "mine");
}

#[test]
fn report_leaves_its_result_and_the_users_files_alone() {
    let sandbox = Sandbox::new();
    let printed = sandbox.text("run --rounds 100 --format json");
    assert_protects(
        sandbox.write("result.json", &printed).write("report.md", "# default\n\nMy notes.\n"),
        "report result.json",
        "report.md",
    );
    sandbox.text("report result.json --no-report");
    fs::remove_file(sandbox.path("report.md")).unwrap();
    for line in ["report result.json", "report . --force", "report result.json --out ."] {
        sandbox.text(line);
        assert!(
            sandbox.read("result.json") == printed && sandbox.read("report.md").contains("is worth"),
            "{line}"
        );
    }
    sandbox.write("stopped.json", printed.replace("\"complete\": true", "\"complete\": false"));
    assert_protects(&sandbox, "report stopped.json --out .", "finished result");
}

#[test]
fn a_chart_is_saved_only_over_itself() {
    let (sandbox, solve) = (Sandbox::new(), "solve --set rules.decks=infinite --save-chart");
    sandbox.write("notes.md", "mine").write("data.csv", "a,b\n1,2\n");
    assert_protects(&sandbox, &format!("{solve} notes.md"), "notes.md");
    assert_protects(&sandbox, "chart chart-s17 --set rules.decks=infinite --save data.csv", "data.csv");
    sandbox.text(&format!("{solve} chart.csv"));
    sandbox.text(&format!("{solve} chart.csv"));
    assert_protects(&sandbox, &format!("{solve} chart.csv --strategy mimic-dealer"), "chart.csv");
    assert_protects(&sandbox, &format!("{solve} chart.csv --strategy chart.csv"), "an input");
}

#[test]
fn a_strategy_is_saved_only_over_itself() {
    let sandbox = Sandbox::new();
    let [quick, endless] =
        ["1000", "1e15"].map(|rounds| format!("{OPTIMIZE} --rounds {rounds} --save best.toml"));
    assert_protects(sandbox.write("best-chart.csv", "mine"), &endless, "best-chart.csv");
    sandbox.text(&format!("{quick} --force"));
    sandbox.text(&quick);
    assert_protects(&sandbox, &endless, "best.toml");
    let saved = sandbox.read("best.toml");
    assert_protects(sandbox.write("best.toml", saved.replace("spots = 1", "spots = 2")), &quick, "best.toml");

    sandbox.write("strategy.toml", "policy = 'basic'");
    assert_protects(&sandbox, "optimize ramp --rounds 1e15 --strategy strategy.toml --out .", "an input");
}

#[test]
fn the_library_saves_through_the_same_guard() {
    let sandbox = Sandbox::new();
    let results = cutcard::Experiment::new().rounds(100).run().unwrap();
    let error = results.save(sandbox.write("mine/report.md", "mine").path("mine")).unwrap_err();
    assert_eq!(error.file(), Some(&*sandbox.path("mine/report.md")));
    sandbox.text("run --rounds 100 --out shared");
    results.save(sandbox.path("shared")).unwrap();
}
