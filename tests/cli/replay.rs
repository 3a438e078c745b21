//! `cutcard replay`.

use crate::sandbox::{Sandbox, number};

#[test]
fn every_stacked_round_comes_to_its_known_result() {
    let sandbox = Sandbox::new();
    let rows = include_str!("../data/rounds.csv").lines().filter(|line| !line.starts_with('#')).skip(1);
    assert_eq!(rows.clone().count(), 20);
    for row in rows {
        let [case, rule, cards, actions, net] = row.split(',').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let rule = if rule.is_empty() { String::new() } else { format!("--set rules.{rule}") };
        let decider = if case.contains("by chart") {
            "--strategy chart-s17".into()
        } else {
            format!("--actions '{actions}'")
        };
        let rounds = &sandbox.json(&format!("replay --cards '{cards}' {rule} {decider}"))["rounds"];
        assert_eq!(rounds.as_array().unwrap().len(), 1, "{case}");
        assert!((number(&rounds[0]["net"]) - net.parse::<f64>().unwrap()).abs() < 1e-12, "{case}");
    }
}

#[test]
fn the_seeded_shoes_add_up_to_the_run() {
    let sandbox = Sandbox::new();
    for game in [
        "--strategy chart-s17",
        "--strategy hi-lo --set rules.decks=1 --set rules.penetration=1 --set rules.burn=2",
        "--strategy back-counter --set rules.other_players=2 --set strategy.bet.spots=2",
    ] {
        let run = &sandbox.json(&format!("run {game} --seed 5 --rounds 80"))["results"][0];
        let shoes = (0..run["shoes"].as_u64().unwrap())
            .map(|shoe| sandbox.json(&format!("replay {game} --seed 5 --shoe {shoe}")));
        let nets: Vec<f64> = shoes
            .flat_map(|shoe| shoe["rounds"].as_array().unwrap().clone())
            .map(|round| number(&round["net"]))
            .collect();
        assert_eq!(
            (nets.len() as f64, nets.iter().sum()),
            (number(&run["rounds"]), number(&run["net"])),
            "{game}"
        );
    }
}

#[test]
fn a_round_that_the_cards_cannot_finish_is_shown_but_not_counted() {
    let sandbox = Sandbox::new();
    for rest in ["5", "5 6 9 5"] {
        let replay = sandbox.json(&format!("replay --cards 'T 6 8 T 9 {rest}' --actions S"));
        assert_eq!((replay["rounds"].as_array().unwrap().len(), number(&replay["net"])), (1, 1.0));
        assert!(replay["unfinished"].is_array() && !replay["unfinished"].to_string().contains("stands"));
    }
}

#[test]
fn actions_that_do_not_fit_the_cards_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.refuses("replay --cards 'T 7 9 T' --actions ''", &["ran out", "19"]);
    sandbox.refuses("replay --cards 'T 7 9 T' --actions 'S S'", &["left over"]);
    sandbox.refuses("replay --cards 'T 7 9 T' --actions P", &["split", "--actions:1:1"]);
    sandbox.refuses("replay --cards 'T 7 9 T' --actions 'I S'", &["insurance"]);
    sandbox.refuses("replay --cards 'T 7 X T'", &["`X`"]);
    sandbox.refuses("replay --cards 'A A A A A' --set rules.decks=1", &["holds 4"]);
}
