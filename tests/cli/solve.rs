//! `cutcard solve`.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, number};

/// From Eric Farmer's analyzer, for six decks: by exact hand, and by the usual chart.
const BY_HAND: f64 = -0.004_028_702_361_15;
const BY_CHART: f64 = -0.004_059_224_176_99;

#[track_caller]
pub fn assert_near(found: &Value, wanted: f64) {
    assert!((number(found) - wanted).abs() < 1e-9, "found {found}, wanted {wanted}");
}

#[test]
fn the_articles_game_has_the_values_of_a_full_enumeration() {
    let sandbox = Sandbox::new();
    let cases = [
        ("--set strategy.threshold=0.3", [0.421535314, 0.077752810, 0.500711876, -0.055930341]),
        ("--set strategy.threshold=0.4", [0.417271346, 0.079058388, 0.503670266, -0.063152698]),
        ("--strategy mimic-dealer", [0.412518300, 0.094871620, 0.492610080, -0.056845559]),
        (
            "--set strategy.threshold=0.3 --set strategy.min_total=12",
            [0.432232350, 0.082854413, 0.484913237, -0.029434666],
        ),
        ("--strategy expected-value:hand", [0.436670121, 0.084129997, 0.479199882, -0.019283539]),
        ("--strategy expected-value:shoe", [0.436670121, 0.084129997, 0.479199882, -0.019283539]),
    ];
    for (options, figures) in cases {
        let solved = sandbox.json(&format!("solve article {options}"));
        for (key, wanted) in ["win", "draw", "loss", "ev"].into_iter().zip(figures) {
            assert_near(&solved["results"][0][key], wanted);
        }
    }
}

#[test]
fn results_come_by_strategy_and_then_by_cell_on_any_number_of_threads() {
    let line = "solve --strategy expected-value:hand --strategy chart-s17 --over rules.decks=1,6";
    let solved = Sandbox::new().json(line);
    let wanted = [(1, 0.001_819_343_061_48), (6, BY_HAND), (1, 0.001_119_223_921_78), (6, BY_CHART)];
    for (index, (decks, ev)) in wanted.into_iter().enumerate() {
        let result = &solved["results"][index];
        assert_near(&result["ev"], ev);
        assert_eq!((&result["parameters"], &result["win"]), (&json!({ "rules.decks": decks }), &Value::Null));
    }
    assert_eq!(Sandbox::new().json(&format!("{line} --threads 1")), solved);
}

#[test]
fn a_saved_chart_reads_back_with_the_same_value() {
    let sandbox = Sandbox::new();
    let game = "solve --set rules.decks=1 --set rules.surrender=early --set rules.hole_card=none";
    for strategy in ["basic", "threshold:0.45"] {
        let solved =
            sandbox.json(&format!("{game} --strategy {strategy} --save-chart saved.csv --out out --force"));
        let read_back = sandbox.json(&format!("{game} --strategy saved.csv"));
        assert_eq!(read_back["results"][0]["ev"], solved["results"][0]["ev"]);
        assert_eq!(sandbox.read("out/chart-1.csv"), sandbox.read("saved.csv"));
    }
}

#[test]
fn only_one_true_chart_is_saved() {
    let sandbox = Sandbox::new();
    sandbox.refuses("solve article --save-chart saved.csv", &["2 different charts", "--out"]);
    sandbox.refuses("solve --strategy expected-value:hand --save-chart saved.csv", &["no chart can hold"]);
    sandbox.refuses("solve --save-chart saved.toml", &["CSV"]);
    assert!(!sandbox.path("saved.csv").exists());
}

#[test]
fn no_threshold_beats_the_best_and_its_range_is_tight() {
    let sandbox = Sandbox::new();
    let swept = sandbox.json("solve article --over strategy.threshold=0:1:0.01");
    let best = &swept["best_thresholds"][0];
    assert_eq!(swept["best_thresholds"].as_array().unwrap().len(), 1);
    for result in swept["results"].as_array().unwrap() {
        assert!(number(&result["ev"]) <= number(&best["ev"]) + 1e-14);
    }
    let [above, up_to, threshold] = ["above", "up_to", "threshold"].map(|key| number(&best[key]));
    let tried = format!("{above},{},{threshold},{up_to},{}", above + 1e-9, up_to + 1e-9);
    let ends = sandbox.json(&format!("solve article --over strategy.threshold={tried}"));
    let is_best = |result: &Value| (number(&result["ev"]) - number(&best["ev"])).abs() < 1e-14;
    assert!(ends["results"].as_array().unwrap().iter().map(is_best).eq([false, true, true, true, false]));
}

#[test]
fn cards_and_rules_have_the_analyzers_values() {
    let solved = Sandbox::new().json("solve --set rules.decks=1 --effects --rule-values");
    assert_near(&solved["effects"][0]["removed"]["5"], 0.007_626_766_528_92);
    let changes = solved["rule_values"][0]["changes"].as_array().unwrap();
    let change = |rule, value| {
        &changes.iter().find(|item| item["rule"] == rule && item["value"] == value).unwrap()["change"]
    };
    assert_near(change("decks", json!(6)), BY_HAND - 0.001_819_343_061_48);
    assert_near(change("surrender", json!("late")), 0.002_039_823_130_24 - 0.001_819_343_061_48);
}

#[test]
fn what_cannot_be_solved_is_not_called_exact() {
    let sandbox = Sandbox::new();
    sandbox.write("counter.toml", "policy = 'expected-value'\n[count]\nsystem = 'hi-lo'\ninsurance = 3");
    for strategy in ["expected-value:shoe", "counter.toml"] {
        let line = format!("solve --strategy {strategy}");
        assert_eq!(sandbox.json(&line)["results"][0]["exact"], false);
        let text = sandbox.text(&line);
        assert!(text.contains("has no exact value") && !text.contains("exactly"), "{text}");
    }
}
