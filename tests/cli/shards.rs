//! `--shard` and `cutcard merge`.

use crate::sandbox::Sandbox;

fn assert_merges_to_the_single_run(run: &str, shards: u32) {
    let sandbox = Sandbox::new();
    sandbox.text(&format!("{run} --out single"));
    let parts = (1..=shards).rev().map(|index| {
        sandbox.text(&format!("{run} --shard {index}/{shards} --out part-{index}"));
        format!("part-{index}")
    });
    sandbox.text(&format!("merge {} --out merged", parts.collect::<Vec<_>>().join(" ")));
    sandbox.assert_same_report("single", "merged");
    sandbox.text(&format!("{run} --resume --out merged"));
    sandbox.assert_same_report("single", "merged");
}

#[test]
fn shards_of_shoes_merge_to_the_single_run() {
    assert_merges_to_the_single_run("run --rounds 1", 3);
    assert_merges_to_the_single_run("run --rounds 2 --set rules.decks=infinite", 3);
    assert_merges_to_the_single_run("compare --strategy hi-lo --strategy chart-s17 --rounds 200k", 3);
    assert_merges_to_the_single_run(
        "sweep article --rounds 999 --over rules.decks=infinite,1 --over seed=1,2",
        2,
    );
    assert_merges_to_the_single_run("reproduce --rounds 500", 2);
}

#[test]
fn shards_of_trips_merge_to_the_single_run() {
    assert_merges_to_the_single_run("run martingale --rounds 500 --set bankroll.trips=101", 2);
    assert_merges_to_the_single_run("run counter --rounds 500 --set bankroll.trips=2", 3);
}

#[test]
fn shards_of_kelly_bets_merge_to_the_single_run() {
    assert_merges_to_the_single_run(
        "run counter --rounds 500 --set bankroll.trips=9 --set strategy.bet.progression=kelly",
        2,
    );
}

#[test]
fn merge_refuses_what_is_not_one_whole_run() {
    let sandbox = Sandbox::new();
    for (folder, options) in [
        ("a", "--shard 1/4"),
        ("b", "--shard 3/4"),
        ("fifth", "--shard 2/5"),
        ("reseeded", "--shard 2/4 --seed 2"),
        ("whole", ""),
    ] {
        sandbox.text(&format!("run --rounds 2000 {options} --out {folder}"));
    }
    let shard = sandbox.read("b/result.json");
    sandbox.write("unfinished.json", shard.replace("\"complete\": true", "\"complete\": false"));
    sandbox.write("edited.json", shard.replace("\"ran_dry\": 0", "\"ran_dry\": 1"));
    for (other, cause) in [
        ("b", "missing shards: 2/4, 4/4"),
        ("a/result.json", "duplicate"),
        ("fifth", "different experiments"),
        ("reseeded", "`seed` differs"),
        ("whole", "not a shard"),
        ("unfinished.json", "not complete"),
        ("edited.json", "checksum"),
        ("gone", "cannot read gone"),
    ] {
        sandbox.refuses(&format!("merge a {other}"), &[cause]);
    }
}
