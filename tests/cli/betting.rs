//! Counting, company at the table, and trips.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, number, results};

/// One field of each round of a stacked shoe, played by Hi-Lo with one deck.
fn replayed(options: &str, cards: &str, field: &str) -> Value {
    let replay = Sandbox::new()
        .json(&format!("replay --strategy hi-lo --set rules.decks=1 {options} --cards '{cards}'"));
    replay["rounds"].as_array().unwrap().iter().map(|round| round[field].clone()).collect()
}

#[test]
fn a_hole_card_that_is_never_shown_is_not_counted() {
    // The player busts, and the cards seen come to -1, or 0 with the 5 in the hole.
    let cards = "T 9 3 5 T  T 7 T T";
    assert_eq!(replayed("", cards, "count"), json!([0, 0]));
    assert_eq!(replayed("--set rules.show_hole_card=false", cards, "count"), json!([0, -2]));
}

#[test]
fn a_bet_goes_by_the_count_before_the_deal() {
    // Five low cards and a ten are +4 with 46 cards left.
    let cards = "5 6 6 5 4 T  T 7 T T";
    assert_eq!(replayed("", cards, "count"), json!([0, 4]));
    assert_eq!(replayed("", cards, "net"), json!([-2.0, 12.0]));
}

#[test]
fn other_players_take_cards_and_spots_win_together() {
    let cards = "T T 9 8 T T";
    assert_eq!(replayed("--set rules.other_players=1", cards, "net"), json!([1.0]));
    assert_eq!(replayed("--set strategy.bet.spots=2", cards, "net"), json!([0.0]));
    Sandbox::new().refuses("run --set rules.other_players=6 --set strategy.bet.spots=2", &["seats"]);
}

#[test]
fn a_run_says_when_it_leaves_the_vector_kernels() {
    let timing = |options: &str| Sandbox::new().json(&format!("run --rounds 50 {options}"))["timing"].take();
    let by_shoe = timing("--strategy expected-value:shoe");
    assert_eq!(by_shoe["kernel"], "reference");
    assert!(by_shoe["notes"][0].as_str().unwrap().contains("unseen cards"));
    assert_eq!(timing("--set rules.other_players=2")["notes"], json!([]));
    assert_eq!(timing("--strategy expected-value:hand --strategy hi-lo")["notes"], json!([]));
}

#[test]
fn rounds_that_are_sat_out_are_watched_but_not_played() {
    let run = Sandbox::new().json("run --strategy back-counter --rounds 20k");
    let (own, field) = (&run["results"][0], |name: &str| number(&run["results"][0][name]));
    let bet_on = own["by_count"].as_array().unwrap().iter().filter(|row| number(&row["count"]) >= 1.0);
    let (rounds, wagered) = bet_on.fold((0.0, 0.0), |(rounds, wagered), row| {
        (rounds + number(&row["rounds"]), wagered + number(&row["rounds"]) * number(&row["count"]).min(4.0))
    });
    assert!(rounds < field("rounds") / 2.0);
    assert_eq!([field("rounds_played"), field("wins") + field("draws") + field("losses")], [rounds; 2]);
    assert_eq!(field("ev"), field("net") / field("rounds"));
    assert_eq!([field("edge"), field("average_bet")], [field("net") / wagered, wagered / rounds]);
}

#[test]
fn a_deviation_that_changes_nothing_is_warned_of() {
    let line = "run --rounds 50 --no-report --strategy hi-lo --set 'strategy.count.deviations=[\"12 v 4: stand >= 0\"]'";
    let warnings = String::from_utf8(Sandbox::new().exits(0, line).stderr).unwrap();
    assert!(warnings.contains("\"12 v 4: stand >= 0\" changes nothing"), "{warnings}");
}

#[test]
fn progressions_swing_harder_than_flat_bets_unless_the_table_limit_flattens_them() {
    let sweep = Sandbox::new().json(
        "sweep --rounds 50 --set 'bankroll={start=500, rounds=100, trips=300}' --over bankroll.max_bet=1,100 \
         --over strategy.bet.progression=flat,martingale,paroli,dalembert,fibonacci",
    );
    let drawdowns: Vec<f64> =
        results(&sweep).iter().map(|own| number(&own["bankroll"]["max_drawdown"]["mean"])).collect();
    assert_eq!(drawdowns[1..6], [drawdowns[0]; 5]);
    assert!(drawdowns[6..].iter().all(|&drawdown| drawdown > 1.3 * drawdowns[0]), "{drawdowns:?}");
}
