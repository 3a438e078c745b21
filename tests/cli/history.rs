//! `history` holds the very rounds that `run` plays.

use std::collections::{HashMap, HashSet};
use std::io::Read;
use std::process::Stdio;

use crate::sandbox::{Sandbox, number, results};

type Row = HashMap<String, String>;

fn rows(text: &str) -> Vec<Row> {
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

fn net<'a>(rows: impl IntoIterator<Item = &'a Row>) -> f64 {
    rows.into_iter().map(|row| row["net"].parse::<f64>().unwrap()).sum()
}

#[test]
fn the_rows_add_up_to_the_run() {
    let sandbox = Sandbox::new();
    for options in [
        "--rounds 3000 --strategy chart-s17 --strategy stand-on:12 --set rules.blackjack_pays=6:5",
        "--rounds 3000 --strategy hi-lo --set strategy.bet.spots=2 --set rules.other_players=2 --set rules.players_after=1",
        "--rounds 3000 --strategy back-counter --set rules.surrender=early",
        "--rounds 160k --strategy mimic-dealer --set rules.decks=1 --set rules.penetration=1",
        "--set precision=0.05 --strategy mimic-dealer --set rules.decks=1",
        "spanish-21 --rounds 3000",
        "gymnasium --rounds 777",
        "side-bet-counter --rounds 9000 --set bankroll.trips=1",
    ] {
        let (rows, run) =
            (rows(&sandbox.text(&format!("history {options}"))), sandbox.json(&format!("run {options}")));
        for result in results(&run) {
            let own: Vec<&Row> = rows.iter().filter(|row| row["strategy"] == result["strategy"]).collect();
            let rounds: HashSet<&str> = own.iter().map(|row| row["round"].as_str()).collect();
            assert_eq!(rounds.len() as f64, number(&result["rounds_played"]), "{options}");
            assert!((net(own) - number(&result["net"])).abs() < 1e-6, "{options}");
        }
    }
}

#[test]
fn each_rows_cards_make_its_total_and_fit_its_actions() {
    let total = |cards: &str| {
        let values: Vec<usize> = cards.split(' ').map(|card| " A23456789T".find(card).unwrap()).collect();
        let hard: usize = values.iter().sum();
        (if values.contains(&1) && hard <= 11 { hard + 10 } else { hard }).to_string()
    };
    let rows =
        rows(&Sandbox::new().text("history --rounds 20k --strategy chart-s17 --set rules.resplit_aces=true"));
    for row in &rows {
        assert_eq!(
            [total(&row["cards"]), total(&row["dealer"])],
            [&*row["total"], &*row["dealer_total"]],
            "{row:?}"
        );
        assert_eq!(
            row["cards"].split(' ').count(),
            2 + row["actions"].matches(['H', 'D']).count(),
            "{row:?}"
        );
    }
    for round in rows.chunk_by(|a, b| a["round"] == b["round"]) {
        let splits: usize = round.iter().map(|row| row["actions"].matches('P').count()).sum();
        assert_eq!(round.len(), splits + 1);
        assert!(round.iter().all(|row| row["cards"][..1] == round[0]["cards"][..1]), "{round:?}");
    }
    assert!(rows.iter().any(|row| row["hand"] == "4"));
}

#[test]
fn a_file_of_the_users_is_not_replaced() {
    let (sandbox, history) = (Sandbox::new(), "history --rounds 100 --strategy mimic-dealer");
    sandbox
        .write("hands.csv", "mine")
        .refuses(&format!("{history} --save hands.csv"), &["hands.csv", "--force"]);
    assert_eq!(sandbox.read("hands.csv"), "mine");
    sandbox.text(&format!("{history} --save hands.csv --force"));
    assert_eq!(sandbox.read("hands.csv"), sandbox.text(history));
}

#[test]
fn an_endless_history_starts_at_once_and_ends_with_its_reader() {
    let mut command = Sandbox::new().command("history --rounds 1e14 --strategy mimic-dealer");
    let mut child = command.current_dir(std::env::temp_dir()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100_000]).unwrap();
    assert!(child.wait().unwrap().success());
}
