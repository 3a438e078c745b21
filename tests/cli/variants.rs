//! `solve`, `hand` and `chart` on variants.

use serde_json::json;

use crate::sandbox::{Sandbox, number, results};
use crate::solve::assert_near;

const INFINITE: &str = "--set rules.decks=infinite";

#[test]
fn a_variants_chart_is_saved_read_back_and_printed() {
    let sandbox = Sandbox::new();
    let solved = sandbox.json(&format!("solve spanish-21 {INFINITE} --save-chart spanish.csv --out report"));
    let checked = sandbox.json(&format!("chart spanish.csv --config spanish-21 {INFINITE}"));
    assert_eq!((&checked["ev"], &checked["mistakes"]), (&results(&solved)[0]["ev"], &json!([])));
    assert_eq!(checked["config"]["chart"], sandbox.read("spanish.csv"));
    let markdown = sandbox.read("report/report.md");
    assert!(
        ["hard 17 (6+ cards)", "doubled 16", "takes the rescue"].iter().all(|text| markdown.contains(text))
    );
    assert!(sandbox.read("report/report.html").contains("The rescue, after a double"));
}

#[test]
fn a_mistake_in_an_added_row_is_named_and_priced() {
    let sandbox = Sandbox::new();
    let best = sandbox.json(&format!("solve free-bet {INFINITE} --save-chart best.csv"));
    // From a program written apart from Cutcard.
    assert_near(&results(&best)[0]["ev"], -0.009936989233);
    sandbox.write("mine.csv", sandbox.read("best.csv").replace("free hard 17,S,", "free hard 17,H,"));
    let checked = sandbox.json(&format!("chart mine.csv --config free-bet {INFINITE}"));
    let [mistake] = &checked["mistakes"].as_array().unwrap()[..] else { panic!("{checked}") };
    assert_eq!((&mistake["hand"], &mistake["up"]), (&json!("free hard 17"), &json!("2")));
    assert_near(&mistake["cost"], number(&checked["best_ev"]) - number(&checked["ev"]));
}

#[test]
fn a_hand_is_played_by_its_suits() {
    let sandbox = Sandbox::new();
    let hand = |cards| sandbox.json(&format!("hand spanish-21 --cards '{cards}' --up 4"));
    let [spades, hearts, mixed, untold] = ["7s 8s", "7♥,8♥", "7h 8s", "7 8"].map(hand);
    assert_eq!([&spades["best"], &hearts["best"]], ["hit", "stand"]);
    assert!(number(&hearts["actions"]["hit"]) > number(&mixed["actions"]["hit"]));
    assert_eq!(mixed["actions"], untold["actions"]);
    assert_eq!((mixed.get("suits_assumed"), &untold["suits_assumed"]), (None, &json!(true)));
    sandbox.refuses("hand spanish-21 --cards '10h 6h' --up 4", &["no ten-spots"]);
    sandbox.refuses("hand --set rules.decks=1 --cards '7s 8s' --up 7s", &["2 of 7s", "only 1"]);
}

#[test]
fn a_hand_names_its_free_bets_its_rescue_and_a_win_at_once() {
    let sandbox = Sandbox::new();
    let fives = sandbox.json("hand free-bet --cards '5 5' --up T");
    assert_eq!(fives["free"], json!(["double", "split"]));
    assert!((fives["dealer"].as_object().unwrap().values().map(number).sum::<f64>() - 1.0).abs() < 1e-12);
    let eleven = sandbox.json("hand spanish-21 --cards '6 5' --up 9");
    assert_eq!(eleven["rescue_after"], json!(["A", "2", "3", "4", "5"]));
    let charlie = sandbox.text("hand --set rules.charlie=5 --cards '2 2 3 3 4' --up T");
    assert!(charlie.contains("wins at once") && charlie.contains("+100.000000%"), "{charlie}");
}

#[test]
fn each_variant_rule_in_force_has_a_value() {
    let solved = Sandbox::new().json("solve gymnasium-natural --rule-values");
    let changes = solved["rule_values"][0]["changes"].as_array().unwrap();
    let dropped = changes.iter().find(|change| change["rule"] == "natural_pushes_21").unwrap();
    assert!(dropped["value"] == false && number(&dropped["change"]) > 0.0);
    assert!(
        changes.iter().all(|change| change["rule"] != "hole_card"),
        "it clashes with dealer_natural_is_21"
    );
}

#[test]
fn an_index_leaves_alone_the_hands_that_have_a_row_of_their_own() {
    let sandbox = Sandbox::new();
    let strategy = "policy = 'basic'\n[count]\nsystem = 'hi-lo'\ndeviations = ['16 v 2: stand >= -50']\n";
    let net = |deviates: bool| {
        sandbox.write(
            "mine.toml",
            if deviates { strategy } else { strategy.split("deviations").next().unwrap() },
        );
        let rules = "--set rules.charlie=5 --set rules.decks=2";
        sandbox.result(&format!("run --strategy mine.toml {rules} --rounds 50k"))["results"][0]["net"].clone()
    };
    // The chart stands there too, but for hands of four cards, which hit for the Charlie.
    assert_eq!(number(&net(true)), number(&net(false)));
}
