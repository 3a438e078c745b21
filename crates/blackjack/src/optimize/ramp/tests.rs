//! The verdicts, on games whose truth is known, and what is said of the user's own ramp.

use serde_json::{Value as Json, json};

use super::*;
use crate::Config;
use cutcard_input::Node;
use cutcard_report::Report;

fn request(config: Json, options: &Options) -> Request {
    Request::new(Subject::of(Config::from_json(&config, "test").plan().unwrap()).unwrap(), options).unwrap()
}

fn optimised(config: Json, options: &Options) -> BestRamp {
    request(config, options).run(Kernel::Auto).unwrap()
}

fn option(text: &str) -> Option<Node> {
    Some(Node::from_option("option", "option", text))
}

/// The verdicts of 30 short runs.
fn verdicts(strategy: &str, rules: Json) -> Vec<BestRamp> {
    let options = Options { bankroll: option("1000"), spread: option("12"), ..Options::default() };
    let config =
        |seed: u64| json!({ "seed": 2 * seed, "rounds": 5000, "strategies": [strategy], "rules": rules });
    (0..30).map(|seed| optimised(config(seed), &options)).collect()
}

#[test]
fn a_short_run_does_not_deny_an_edge_that_is_there() {
    for found in verdicts("hi-lo", json!({})) {
        assert_ne!(found.verdict, Verdict::NoEdge);
        if found.verdict == Verdict::Unsure {
            let answer = found.document().answer;
            assert!(answer.contains("cannot tell") && !answer.contains("Bet "), "{answer}");
            assert_eq!(found.larger_unit, None);
        }
    }
}

#[test]
fn a_short_run_seldom_claims_an_edge_that_is_not_there() {
    let found = verdicts("basic", json!({ "decks": 8, "penetration": 0.3 }));
    let claims = found.iter().filter(|found| ![Verdict::Unsure, Verdict::NoEdge].contains(&found.verdict));
    // At most one in 40 may, and more than 3 of 30 then do once in 150 runs.
    assert!(claims.count() <= 3);
}

#[test]
fn a_risk_is_met_or_missed_only_as_far_as_the_fresh_shoes_agree() {
    let terms = request(json!({}), &Options { bankroll: option("1000"), ..Options::default() }).terms;
    // With an SD of 4, a risk of 5% needs an EV of 0.024.
    let checked = |fitted: Verdict, ev: f64| {
        let prospects = terms.prospects(ev, 4.0);
        Figures { seed: 1, rounds: 1, ev, ev_se: Some(0.002), sd: 4.0, average_bet: 2.0, prospects }
            .check(fitted, &terms)
    };
    use Verdict::*;
    assert_eq!([0.03, 0.015, 0.003].map(|ev| checked(MeetsRisk, ev)), [MeetsRisk, RiskUnsure, Unsure]);
    assert_eq!([0.022, 0.015, 0.003].map(|ev| checked(TooRisky, ev)), [RiskUnsure, TooRisky, Unsure]);
    assert_eq!([0.01, -0.003, -0.01].map(|ev| checked(NoEdge, ev)), [Unsure, Unsure, NoEdge]);
}

#[test]
fn a_ramp_that_sits_out_may_go_on_doing_so_and_is_shown_beside_the_new_one() {
    let ramp = json!({ "-2": 0, "-1": 1, "2": 8 });
    let strategy = json!({ "policy": "basic", "count": { "system": "hi-lo" }, "bet": { "ramp": ramp } });
    let request = request(json!({ "rounds": 100_000, "strategies": [strategy] }), &Options::default());
    let found = request.run(Kernel::Auto).unwrap();
    assert_eq!(found.ramp[0].bet, 0.0);
    assert!(found.document().answer.contains("old ramp makes"));
    let played = &request.subject.simulate(&[&request.subject.strategy], 2, Kernel::Auto).unwrap().results[0];
    let old = found.old.unwrap().figures;
    assert_eq!((old.seed, old.ev, old.average_bet), (found.confirmed.seed, played.ev, played.average_bet));
}

#[test]
fn advice_to_raise_the_unit_keeps_the_bankroll() {
    let config = json!({ "rounds": 3_000_000, "strategies": ["back-counter"], "bankroll": { "start": 4000, "unit": 15 } });
    let page = optimised(config, &Options::default()).document();
    let text = cutcard_report::markdown::render(&page);
    assert!(text.contains(" --bankroll 60000 would win more"), "{text}");
}

#[test]
fn an_option_that_is_cut_or_rescales_another_is_warned_of() {
    let config =
        json!({ "strategies": ["martingale"], "bankroll": { "start": 100, "unit": 15, "max_bet": 4 } });
    let options = Options { spread: option("20"), unit: option("50"), ..Options::default() };
    let warnings = request(config, &options).warnings().join("\n");
    for words in ["spread is 4, not 20", "add --bankroll 1500.00", "without the progression"] {
        assert!(warnings.contains(words), "{warnings}");
    }
}
