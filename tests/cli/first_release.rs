//! What commit 0a82dae saved still opens, resumes and merges, and is found in its default folder.

use std::path::Path;

use serde_json::Value;

use crate::guard::files;
use crate::sandbox::{Sandbox, number, results};

const RUNS: [&str; 3] = ["plain", "counter", "sweep"];

/// A config, its two shards, the CSV of its whole run, and a stopped run in its default folder.
fn saved(run: &str) -> Sandbox {
    let (sandbox, folder) =
        (Sandbox::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/first-release").join(run));
    for (path, bytes) in files(&folder) {
        sandbox.write(path.strip_prefix(&folder).unwrap().to_str().unwrap(), bytes);
    }
    sandbox
}

/// The one folder under `reports`.
fn default_folder(sandbox: &Sandbox) -> String {
    let folders: Vec<_> = sandbox.path("reports").read_dir().unwrap().flatten().collect();
    assert_eq!(folders.len(), 1);
    format!("reports/{}", folders[0].file_name().display())
}

fn assert_is_the_whole_run(sandbox: &Sandbox, document: &Value) {
    let mut whole = csv::Reader::from_path(sandbox.path("whole.csv")).unwrap();
    let rows: Vec<std::collections::HashMap<String, String>> =
        whole.deserialize().map(Result::unwrap).collect();
    assert_eq!(rows.len(), results(document).len());
    for (row, result) in rows.iter().zip(results(document)) {
        for field in ["rounds", "wins", "draws", "losses", "net"] {
            assert_eq!(number(&result[field]), row[field].parse::<f64>().unwrap(), "{field}");
        }
    }
}

#[test]
fn a_stopped_run_opens_and_is_resumed_in_its_default_folder() {
    for run in RUNS {
        let sandbox = saved(run);
        let stopped = sandbox.json(&format!("report {}", default_folder(&sandbox)));
        let resumed = sandbox.json("run config.toml --resume");
        assert_eq!(resumed["timing"]["resumed_rounds"], stopped["results"][0]["rounds"], "{run}");
        assert_is_the_whole_run(&sandbox, &resumed);
        assert_is_the_whole_run(
            &sandbox,
            &sandbox.read_json(&format!("{}/result.json", default_folder(&sandbox))),
        );
    }
}

#[test]
fn shards_merge() {
    for run in RUNS {
        let sandbox = saved(run);
        assert_is_the_whole_run(&sandbox, &sandbox.json("merge shard-2.json shard-1.json"));
    }
}

#[test]
fn a_counter_goes_on_with_the_index_plays_that_it_began_with() {
    let sandbox = saved("counter");
    let resumed = sandbox.exits(0, "run config.toml --resume --rounds 100k");
    assert!(String::from_utf8_lossy(&resumed.stderr).contains("the play that it began with"));
    sandbox.text("run config.toml --shard 2/2 --out new");
    sandbox.refuses("merge shard-1.json new", &["different experiments", "index sets"]);
}

#[test]
fn so_does_one_whose_stored_config_gives_the_set_by_name() {
    // In the second, the set is also what brings the insurance.
    for folder in ["named-set", "insurance-from-set"] {
        let (sandbox, run) = (saved(folder), "run config.toml --rounds 200k --resume --out");
        let resumed = sandbox.json(&format!("{run} ."));
        assert_ne!(resumed["timing"]["resumed_rounds"], 0);
        assert_is_the_whole_run(&sandbox, &resumed);
        sandbox.text("run config.toml --out new");
        assert!(sandbox.result(&format!("{run} new")) == sandbox.result("run config.toml --rounds 200k"));
    }
}

#[test]
fn an_old_shard_merges_with_a_new_one_where_the_corrected_indices_play_alike() {
    let (sandbox, run) = (saved("counter"), "run config.toml --set rules.surrender=none");
    sandbox.text(&format!("{run} --shard 2/2 --out new"));
    let whole = sandbox.result(run);
    for shards in ["shard-1-no-surrender.json new", "new shard-1-no-surrender.json"] {
        assert!(sandbox.result(&format!("merge {shards}")) == whole, "{shards}");
    }
}

#[test]
fn its_folder_counts_as_cutcards_until_it_is_edited() {
    let sandbox = saved("plain");
    let folder = default_folder(&sandbox);
    for name in ["report.md", "results.csv", "report.html"] {
        let path = format!("{folder}/{name}");
        let saved = sandbox.read(&path);
        sandbox.write(&path, format!("{saved}Checked on Tuesday\n")).refuses("run config.toml", &[&path]);
        sandbox.write(&path, saved);
    }
    assert!(sandbox.text("run config.toml").contains(&format!("Saved in {folder}")));
}
