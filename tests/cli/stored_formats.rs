//! What users quote or keep: seeds, and the files of format 1. A change to any figure here breaks them.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

/// A config, a strategy, a result, a shard and an unfinished checkpoint, in the folder `kept`.
pub fn with_kept_files() -> Sandbox {
    let sandbox = Sandbox::new();
    for file in
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/format-1")).unwrap().flatten()
    {
        sandbox.write(&format!("kept/{}", file.file_name().display()), std::fs::read(file.path()).unwrap());
    }
    sandbox
}

fn counts(document: &Value) -> Value {
    let fields = ["rounds", "rounds_played", "wins", "draws", "losses", "net", "ran_dry"];
    fields.iter().map(|&field| document["results"][0][field].clone()).collect()
}

#[test]
fn seed_1_deals_these_cards() {
    let rounds = Sandbox::new().text("replay --shoe 0 --format csv");
    let cards: Vec<&str> =
        rounds.lines().skip(1).take(5).map(|round| round.split(',').nth(1).unwrap()).collect();
    assert_eq!(cards, ["T T T 5 T", "6 T 4 8 9", "T 9 7 A", "T T T 8", "6 6 T 2 7 7"]);
}

#[test]
fn seed_1_gives_these_results() {
    let sandbox = Sandbox::new();
    for (game, pinned) in [
        ("200k", json!([200119, 200119, 86663, 17451, 96005, -1044.0, 0])),
        ("200k --strategy hi-lo", json!([200108, 200108, 86769, 17645, 95694, 3079.5, 0])),
        (
            "50k --set rules.decks=1 --set rules.penetration=1",
            json!([50003, 50003, 21656, 4208, 24139, -431.5, 4135]),
        ),
        ("50k --set rules.shuffle=every-round", json!([50000, 50000, 21880, 4240, 23880, 46.5, 0])),
    ] {
        let run = sandbox.json(&format!("run --rounds {game}"));
        assert_eq!((counts(&run), &run["deal"]), (pinned, &json!(1)), "{game}");
    }
    let run = sandbox.json("run --rounds 100 --set 'bankroll={start=10, goal=20, rounds=200, trips=500}'");
    let trips = &run["results"][0]["bankroll"];
    let figures = json!([trips["ruin"], trips["goal"], trips["final"]["mean"], trips["max_drawdown"]["p50"]]);
    assert_eq!(figures, json!([0.49, 0.468, 10.094, 10.0]));
    assert_eq!(sandbox.json("bench --rounds 100k")["signature"], "66e39c06bd01710a");
}

#[test]
fn every_kernel_and_thread_count_saves_the_same_bytes() {
    let sandbox = with_kept_files();
    let run = "run kept/config.toml --strategy kept/strategy.toml --strategy hi-lo --strategy basic --over rules.penetration=0.7,1";
    sandbox.text(&format!("{run} --kernel reference --threads 1 --out model"));
    let kernels = sandbox.json("bench --rounds 1")["kernels"].clone();
    for (kernel, threads) in kernels.as_array().unwrap().iter().zip([3, 1, 2, 7]) {
        let kernel = kernel["kernel"].as_str().unwrap();
        let timing =
            &sandbox.json(&format!("{run} --kernel {kernel} --threads {threads} --out {kernel}"))["timing"];
        assert_eq!((&timing["kernel"], &timing["threads"]), (&json!(kernel), &json!(threads)));
        sandbox.assert_same_report("model", kernel);
    }
}

#[test]
fn a_config_a_result_and_a_shard_of_format_1_still_give_their_figures() {
    let sandbox = with_kept_files();
    sandbox.text("run kept/config.toml --shard 2/2 --out second");
    for line in ["run kept/config.toml", "report kept/result.json", "merge second kept/shard-1-of-2.json"] {
        let document = sandbox.json(line);
        assert_eq!(counts(&document), json!([30009, 21225, 9071, 1912, 10242, 273.0, 0]), "{line}");
        assert_eq!(document["results"][0]["bankroll"]["final"]["mean"], 1902.5 / 60.0, "{line}");
    }
}

#[test]
fn a_checkpoint_of_format_1_still_resumes() {
    let run = with_kept_files().json("run kept/config.toml --rounds 6M --resume --out kept");
    assert_eq!(run["timing"]["resumed_rounds"], 1_212_560);
    assert_eq!(counts(&run), json!([5997806, 4250667, 1824976, 379194, 2046497, 169972.5, 0]));
}
