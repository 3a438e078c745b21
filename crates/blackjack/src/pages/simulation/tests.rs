use serde_json::{Value as Json, json};

use crate::Config;
use crate::simulation::{Results, Simulation};
use cutcard_report::{Format, Report};
use cutcard_sim::Kernel;

fn run(config: Json) -> Results {
    Simulation::run(Config::from_json(&config, "test").plan().unwrap(), Kernel::Auto).unwrap()
}

fn assert_says(results: &Results, words: &[&str]) {
    let answer = results.answer();
    assert!(words.iter().all(|word| answer.contains(word)), "wanted {words:?} in: {answer}");
}

#[test]
fn the_answer_says_whether_a_lead_is_real() {
    let against = |rival: &str| run(json!({ "rounds": 20_000, "strategies": ["basic", rival] }));
    assert_says(&against("stand-on:20"), &["is basic", "lead is real", "over stand-on:20"]);
    assert_says(&against("chart-h17"), &["could be chance", "rounds would settle it"]);
    assert_says(&against("expected-value"), &["play alike"]);
}

#[test]
fn exact_values_settle_a_lead_even_against_the_sample() {
    let rules = json!({ "decks": "infinite" });
    let with_seed = |seed| {
        run(
            json!({ "seed": seed, "rounds": 200, "rules": rules, "strategies": ["stand-on:16", "stand-on:15"] }),
        )
    };
    let runs: Vec<Results> = (1..=12).map(with_seed).collect();
    assert!(runs.iter().any(|run| run.best == 0) && runs.iter().any(|run| run.best == 1));
    for run in &runs {
        assert_says(run, &["The best of 2 is stand-on:16", "lead is real: exactly +"]);
        assert!(!cutcard_report::markdown::render(&run.document()).contains("could be chance"));
    }
}

#[test]
fn the_answer_says_what_the_rounds_could_not_do() {
    assert_says(&run(json!({ "rounds": 100, "precision": 1e-300 })), &["more than the limit of 10^15"]);
    let waits = json!({ "policy": "basic", "count": { "system": "hi-lo" }, "bet": { "ramp": { "0": 0, "22": 100 } } });
    assert_says(&run(json!({ "rounds": 1000, "strategies": [waits] })), &["± ?", "placed 0 bets, too few"]);
}

#[test]
fn the_answer_gives_the_figure_under_a_table_limit() {
    let bankroll = json!({ "max_bet": 4, "trips": 10, "rounds": 10 });
    let results = run(json!({ "rounds": 1000, "strategies": ["hi-lo"], "bankroll": bankroll }));
    assert_says(&results, &["without the table limit", "cut to 4 units", "an hour"]);
}

#[test]
fn the_answer_gives_each_risk_of_ruin() {
    let bankroll = json!({ "start": 50, "rounds": 50, "trips": 200 });
    let results = run(json!({ "rounds": 1000, "strategies": ["basic", "martingale"], "bankroll": bankroll }));
    assert_says(
        &results,
        &["without any progression", "ruin is 0% (0% to 1.88%) for basic and", "for Martingale."],
    );
}

#[test]
fn a_long_sweep_fits_a_terminal() {
    let results = run(json!({
        "rounds": 1000,
        "strategies": ["threshold:0", "mimic-dealer"],
        "rules": { "decks": "infinite" },
        "sweep": { "strategy.threshold": { "from": 0, "to": 1, "step": 0.02 } },
    }));
    let text = results.render(Format::Text).unwrap();
    assert!(text.contains("0.0 to 0."), "{text}");
    assert!(text.lines().all(|line| line.chars().count() <= 100), "{text}");
}

/// The pointers to everything in `json`, with the first item standing for each list's.
fn places(json: &Json, at: &str) -> Vec<String> {
    let inner: Vec<_> = match json {
        Json::Object(fields) => {
            fields.iter().map(|(key, field)| places(field, &format!("{at}/{key}"))).collect()
        }
        Json::Array(items) => items.iter().take(1).map(|item| places(item, &format!("{at}/0"))).collect(),
        _ => Vec::new(),
    };
    [vec![at.to_owned()], inner.concat()].concat()
}

#[test]
fn a_result_edited_by_hand_still_renders() {
    let saved = json!(run(json!({
        "rounds": 300,
        "strategies": ["back-counter"],
        "bankroll": { "start": 2, "rounds": 3, "trips": 50, "goal": 4 },
        "sweep": { "rules.burn": [0, 1] },
    })));
    let mut rendered = 0;
    for place in places(&saved, "").iter().filter(|place| !place.starts_with("/config/")) {
        for odd in [json!(0), json!(u64::MAX), json!(-1e308), json!(null), json!([])] {
            let mut edited = saved.clone();
            *edited.pointer_mut(place).unwrap() = odd;
            if let Ok(results) = serde_json::from_value::<Results>(edited) {
                rendered += usize::from(!results.html().is_empty());
            }
        }
    }
    assert!(rendered > 200, "{rendered}");
}
