//! `cutcard study`: its what-ifs, its files, and what it refuses.

use serde_json::Value;

use crate::sandbox::{Sandbox, number, results};

const STUDY: &str = r#"
rounds = "300k"
strategies = ["hi-lo", "zen"]
[money]
bankroll = "$20,000"
minimum = "$15"
spread = 12
chip = 5
[[games]]
name = "River<b>side"
rules = { decks = 6, penetration = "5/6", surrender = "late" }
[[games]]
name = "Pitch"
rules = { decks = 2 }
money = { minimum = "25 €", maximum = 200 }
"#;

fn saved() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", STUDY).text("study mine.toml --out saved");
    sandbox
}

#[test]
fn the_score_of_a_well_known_game_is_the_published_one() {
    let sandbox = Sandbox::new();
    sandbox.write("score.toml", include_str!("../../benches/inputs/score.toml"));
    let found = &sandbox.json("study score.toml --rounds 8M")["results"][0];
    // Don Schlesinger's figure, as commonly quoted.
    assert!((number(&found["score"]) - 12.64).abs() < 3.0 * number(&found["score_se"]), "{}", found["score"]);
}

#[test]
fn a_study_ranks_its_pairs_and_run_plays_what_it_saves() {
    let sandbox = saved();
    let study = sandbox.read_json("saved/result.json");
    assert_eq!(
        results(&study).iter().map(|own| number(&own["rank"])).collect::<Vec<_>>(),
        [1.0, 2.0, 3.0, 4.0]
    );
    let best = &study["results"][0];
    assert_eq!([&best["game"], &best["strategy"]], ["Pitch", "Hi-Lo 1-12"]);
    assert_eq!(best["ramp"][0]["bet"], 25.0);
    assert!((number(&best["win_per_hour"]) - 2500.0 * number(&best["ev"])).abs() < 1e-9);

    let run = sandbox.json("run --strategy saved/strategies/pitch-hi-lo-1-12.toml --set rules.decks=2 --luck-adjusted --rounds 1M --seed 5");
    let error = number(&run["results"][0]["ev_se"]).hypot(number(&best["ev_se"]));
    assert!((number(&run["results"][0]["ev"]) - number(&best["ev"])).abs() < 3.5 * error);

    let page = sandbox.read("saved/report.html");
    assert!(page.contains("one-page") && page.contains("S≥0") && !page.contains("River<b>"));
    sandbox.text("report saved --out again");
    sandbox.assert_same_report("saved", "again");
    sandbox.text("study mine.toml --out saved");
}

#[test]
fn a_saved_study_answers_as_a_fresh_one_does() {
    let sandbox = saved();
    for change in [
        "--set money.bankroll=50k --over rules.penetration=0.6,0.9",
        "--set money.sit_out=true --set money.maximum=500",
        "--set 'strategy.bet.ramp={ 0 = 1, 3 = 6 }' --set money.hours=80 --set money.result=-$4,000",
    ] {
        let [from, fresh] =
            ["--from saved", "mine.toml"].map(|base| sandbox.json(&format!("study {base} {change}")));
        assert!(from == fresh, "{change}");
    }
    let typed = sandbox.json("study --from saved --set 'strategy.bet.ramp={ 0 = 1, 3 = 6 }'");
    let units = |own: &Value| {
        own["ramp"].as_array().unwrap().iter().map(|step| number(&step["units"])).collect::<Vec<_>>()
    };
    assert!(results(&typed).iter().all(|own| units(own) == [1.0, 6.0]));
    let text = sandbox.text("study --from saved --set money.hours=80 --set money.result=-4000");
    assert!(
        text.split_whitespace().collect::<Vec<_>>().join(" ").contains("Down 4,000 after 80 hours: 1 in "),
        "{text}"
    );

    for (change, key) in [
        ("--set rules.decks=8", "`rules.decks`"),
        ("--rounds 1M", "`rounds`"),
        ("--over strategy.bet.spots=1,2", "`strategy.bet.spots`"),
        ("--set rules.penetration=0.95", "`rules.penetration`"),
        ("--set indices=18", "`indices`"),
    ] {
        sandbox.refuses(&format!("study --from saved {change}"), &[key, "needs new play", "without --from"]);
    }
    let damaged = sandbox.read("saved/result.json").replacen("\"tally\": \"", "\"tally\": \"0", 1);
    sandbox.write("damaged.json", damaged).refuses("study --from damaged.json", &["damaged", "checksum"]);
}

#[test]
fn shards_merge_into_the_same_report() {
    let sandbox = saved();
    for part in 1..=2 {
        sandbox.text(&format!("study mine.toml --shard {part}/2 --out part-{part} --threads {part}"));
    }
    sandbox.text("merge part-2 part-1 --out whole");
    sandbox.assert_same_report("saved", "whole");
    sandbox.refuses("study mine.toml --seed 2 --resume --out whole", &["`seed` differs"]);
}

#[cfg(unix)]
#[test]
fn an_interrupted_study_prints_what_it_has_and_resumes() {
    let sandbox = Sandbox::new();
    let mut running = sandbox.start("study --rounds 1T --format json --out long");
    crate::sandbox::wait_until("there is a checkpoint", || sandbox.path("long/checkpoint.json").exists());
    running.signal("INT");
    assert_eq!(running.exit_code(), Some(130));
    let stopped = sandbox.read_json("stdout");
    assert!(stopped["complete"] == false && number(&stopped["results"][0]["ev_se"]) > 0.0);
    let rounds = 1.3 * number(&stopped["results"][0]["rounds"]);
    let resumed = sandbox.json(&format!("study --rounds {rounds:.0} --resume --out long"));
    assert!(resumed["complete"] == true && number(&resumed["results"][0]["rounds"]) > rounds / 1.3);
}

#[test]
fn generated_indices_have_both_sides_and_raise_the_score() {
    let sandbox = Sandbox::new();
    let [plain, indexed] = [0, 8].map(|plays| {
        sandbox.json(&format!("study --strategy zen --set rules.decks=2 --rounds 400k --set indices={plays}"))
    });
    let (plain, indexed) = (&plain["results"][0], &indexed["results"][0]);
    assert_eq!([&plain["index_plays"], &indexed["index_plays"]], [0, 8]);
    assert!(number(&indexed["score"]) > 1.15 * number(&plain["score"]));
    let plays = indexed["strategy_file"]["count"]["deviations"].as_array().unwrap();
    assert!(
        plays
            .iter()
            .filter_map(Value::as_str)
            .any(|play| play.starts_with("16 v T: stand >= ") && play.ends_with("else hit"))
    );
}

#[test]
fn what_cannot_work_gets_its_cause_and_a_remedy() {
    let sandbox = Sandbox::new();
    for (options, words) in [
        ("--set money.minimum=50 --set money.maximum=25", ["above the `maximum`", "lower `minimum`"]),
        ("--set money.minimum=50 --set money.bankroll=20", ["too small for any ramp", "in money"]),
        ("--set money.spread=4 --set money.maximum=25", ["both", "keep one"]),
        ("--set rules.decks=1 --set rules.burn=45", ["no round is dealt", "burn fewer"]),
        ("--set rules.decks=infinite --set indices=18", ["infinite", "`rules.decks`"]),
        ("--set minimum=15", ["out of place", "[money]"]),
        ("--set money.result=-500", ["hours", "add them"]),
    ] {
        sandbox.refuses(&format!("study {options}"), &words);
    }
    sandbox.write("mine.toml", STUDY).refuses("run mine.toml", &["cutcard study"]);
    for (options, verdict, remedy) in [
        ("--set money.bankroll=100", "too-risky", "Raise `money.bankroll`"),
        ("--set money.spread=2 --set rules.blackjack_pays=1:1", "no-edge", "Widen `money.spread`"),
    ] {
        let output = sandbox.exits(0, &format!("study --rounds 300k --format json {options}"));
        assert_eq!(
            serde_json::from_slice::<Value>(&output.stdout).unwrap()["results"][0]["verdict"],
            verdict
        );
        assert!(String::from_utf8_lossy(&output.stderr).contains(remedy), "{options}");
    }
}
