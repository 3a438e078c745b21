//! `cutcard poker`.

use std::collections::HashMap;

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, number};

fn reference(text: &str) -> Vec<HashMap<String, String>> {
    let mut reader = csv::ReaderBuilder::new().comment(Some(b'#')).from_reader(text.as_bytes());
    reader.deserialize().map(Result::unwrap).collect()
}

fn named<'a>(items: &'a Value, name: &str) -> &'a Value {
    items.as_array().unwrap().iter().find(|item| item["name"] == name).unwrap()
}

/// Text output with its wrapping and padding taken out.
fn prose(line: &str) -> String {
    Sandbox::new().text(line).split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn counts_match_the_reference() {
    for row in reference(include_str!("../data/poker-counts.csv")) {
        let mut line =
            format!("poker --cards {} --decks {} --jokers {}", row["cards"], row["decks"], row["jokers"]);
        line += if row["short_deck"] == "true" { " --short-deck" } else { "" };
        if !row["wild"].is_empty() {
            line += &format!(" --wild {}", row["wild"]);
        }
        let result = Sandbox::new().json(&line);
        assert_eq!(result["total"].to_string(), row["total"], "{line}");
        assert_eq!(result["categories"].as_array().unwrap().len(), 11);
        for category in result["categories"].as_array().unwrap() {
            assert_eq!(category["count"].to_string(), row[category["name"].as_str().unwrap()], "{line}");
            assert_eq!(
                number(&category["probability"]),
                number(&category["count"]) / number(&result["total"])
            );
        }
    }
}

#[test]
fn hands_with_the_joker_are_counted_apart() {
    let categories = &Sandbox::new().json("poker --jokers 1")["categories"];
    let with_joker: f64 = categories.as_array().unwrap().iter().map(|row| number(&row["with_wild"])).sum();
    assert_eq!(with_joker, 270_725.0);
    assert_eq!(named(categories, "flush")["with_wild"], 2696);
    assert_eq!(named(categories, "two-pair")["with_wild"], 0);
}

#[test]
fn the_text_shows_where_counts_come_from_and_where_the_order_breaks() {
    let plain = prose("poker --explain");
    for words in
        ["2,598,960 hands: 311,875,200 ordered deals", "/ 120 orders", "156 x 24 3,744", "1,277 x 1,020"]
    {
        assert!(plain.contains(words), "{words} in {plain}");
    }
    assert!(!plain.contains("commoner"));
    assert!(prose("poker --jokers 1").contains("three of a kind is commoner than two pair"));
    assert!(prose("poker --jokers 2").contains("four of a kind is exactly as common as full house"));
}

#[test]
fn high_card_hands_are_counted_by_their_top_ranks() {
    for (ranks, count) in [("J", 127_500), ("A,K", 167_280), ("ka", 167_280), ("6", 0), ("7,5,4,3,2", 1020)] {
        assert_eq!(Sandbox::new().json(&format!("poker --high {ranks}"))["count"], count);
    }
}

#[test]
fn shipped_pay_tables_return_what_the_reference_says() {
    let names = ["jacks-or-better", "deuces-wild", "joker-poker", "deuces-and-joker", "double-joker"];
    for (name, row) in names.into_iter().zip(reference(include_str!("../data/video-poker.csv"))) {
        let result = Sandbox::new().json(&format!("poker --pay-table {name}"));
        assert_eq!(result["config"]["pay_table"]["name"], row["game"]);
        assert_eq!(format!("{:.12}", number(&result["return"])), row["return"]);
    }
}

#[test]
fn a_table_of_ones_own_may_pay_by_rank_and_kicker() {
    let sandbox = Sandbox::new();
    let pays = "royal_flush = 800\n'Four aces with 2 to 4' = 400\nfour-2-to-4-with-A-to-4 = 160\nfour-aces = 160\n\
                four-2s-to-4s = 80\nstraight-flush = 50\nfour-of-a-kind = 50\nfull-house = 9\nflush = 6\n\
                straight = 4\nthree-of-a-kind = 3\ntwo-pair = 1\none-pair = 1";
    sandbox.write("bonus.toml", format!("lowest_pair = 'jacks'\n[pays]\n{pays}"));
    // The commonly quoted return of 9/6 Double Double Bonus.
    assert!(sandbox.text("poker --pay-table bonus.toml").contains("98.9808%"));
}

#[test]
fn a_table_typed_for_five_coins_is_questioned() {
    let sandbox = Sandbox::new();
    let pays = "royal-flush = 4000\nstraight-flush = 250\nfour-of-a-kind = 125\nfull-house = 45\nflush = 30\n\
                straight = 20\nthree-of-a-kind = 15\ntwo-pair = 10\none-pair = 5";
    sandbox.write("five.toml", format!("lowest_pair = 'J'\n[pays]\n{pays}"));
    let text = sandbox.text("poker --pay-table five.toml").replace('\n', " ");
    assert!(text.contains("five coins?") && text.contains("99.543904%"), "{text}");
}

#[test]
fn a_hand_with_no_pay_table_is_named() {
    let result = Sandbox::new().json("poker --hand '7s Kd 7h Kh 2c joker 9d'");
    assert_eq!((&result["config"]["cards"], &result["config"]["jokers"]), (&json!(7), &json!(1)));
    assert_eq!(result["best"]["name"], "full house, kings over sevens");
    assert_eq!(result["best"]["cards"], json!(["Kd", "Kh", "Joker", "7s", "7h"]));
}

#[test]
fn a_pay_table_is_changed_and_swept() {
    let result =
        Sandbox::new().json("poker --pay-table jacks-or-better --set flush=5 --over pays.full_house=8");
    assert_eq!(result["results"][0]["parameters"], json!({"pays.full-house": 8}));
    // The commonly quoted returns of 9/5 and 8/5 Jacks or Better.
    let percents =
        [&result, &result["results"][0]].map(|table| format!("{:.2}", 100.0 * number(&table["return"])));
    assert_eq!(percents, ["98.45", "97.30"]);
}

#[test]
fn a_flush_is_broken_for_four_to_a_royal() {
    let holds = &Sandbox::new().json("poker --pay-table jacks-or-better --hand 'As 3s Ks Qs Js'")["holds"];
    assert_eq!(holds[0]["hold"], json!(["As", "Ks", "Qs", "Js"]));
    // One royal, seven flushes, three straights and twelve high pairs.
    assert_eq!(number(&holds[0]["return"]), (800.0 + 7.0 * 6.0 + 3.0 * 4.0 + 12.0) / 47.0);
    assert_eq!((number(&holds[1]["return"]), holds.as_array().unwrap().len()), (6.0, 32));
}

#[test]
fn samples_fit_and_depend_on_the_seed_alone() {
    let sandbox = Sandbox::new();
    for game in ["--cards 7 --decks 3 --jokers 2 --wild 9 --high A,Q", "--pay-table double-joker"] {
        let sample =
            |options| sandbox.json(&format!("poker {game} --sample 100k {options}"))["sample"].clone();
        let first = sample("--seed 5 --threads 1");
        assert_eq!(first, sample("--seed 5 --threads 3"));
        assert_ne!(first, sample("--seed 6"));
        let counts = first["counts"].as_array().unwrap();
        assert_eq!(counts.iter().map(|cell| number(&cell["count"])).sum::<f64>(), 100_000.0);
        assert!(counts.iter().chain(first.get("high")).all(|cell| number(&cell["p"]) > 0.001), "{first}");
        assert!(number(&first["chi_square"]["p"]) > 0.001);
    }
}

#[test]
fn bad_options_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.refuses("poker --cards 8", &["--cards", "5 to 7"]);
    sandbox.refuses("poker --decks 0", &["1 to 8"]);
    sandbox.refuses("poker --jokers -1", &["0 to 2"]);
    sandbox.refuses("poker --wild 2 --short-deck", &["no deuces"]);
    sandbox.refuses("poker --wild 2,3", &["one rank"]);
    sandbox.refuses("poker --high A,A", &["different ranks"]);
    sandbox.refuses("poker --sample 1e12", &["10^10"]);
    sandbox.refuses("poker --hand 'As Ks Qs Js'", &["five to seven cards, not 4"]);
    sandbox.refuses("poker --hand 'As Ks Qs Js Ts' --cards 7", &["--cards is 7"]);
    sandbox.refuses("poker --set pays.flush=5", &["--pay-table"]);
    sandbox.refuses("poker --pay-table jacks-or-better --set pays.flsh=5", &["`flush`"]);
    sandbox.refuses("poker --pay-table jacks-or-better --over flush=5,6 --over pays.flush=7", &["twice"]);
    sandbox.refuses("poker --pay-table jacks-or-beter", &["jacks-or-better"]);
    sandbox.refuses("poker --pay-table deuces-wild --jokers 1", &["pay table"]);
    for (hand, cause) in [
        ("As As Qs Js Ts", "no other As"),
        ("As joker Qs Js Ts", "no Joker"),
        ("As Ks", "five cards, not 2"),
        ("As Ks Qs Js 1x", "unknown card `1x`"),
    ] {
        sandbox.refuses(&format!("poker --pay-table deuces-wild --hand '{hand}'"), &[cause]);
    }
}

#[test]
fn a_bad_pay_table_is_refused_at_its_place() {
    for (table, words) in [
        ("[pays]\nflsh = 6", ["table.toml:2:1", "`flush`"]),
        ("[pays]\nflush = -6", ["table.toml:2:9", "from 0"]),
        ("[pays]\none-pair = 1", ["lowest_pair", "missing"]),
        ("[pays]\nfive-of-a-kind = 15", ["table.toml:2:1", "jokers = 1"]),
        ("[pays]\ntwo-pair = 1\ntwo_pair = 2", ["table.toml:3:1", "repeats"]),
        ("joker = 1\n[pays]\nflush = 6", ["table.toml:1:1", "`jokers`"]),
        ("", ["table.toml", "`pays` is missing"]),
    ] {
        Sandbox::new().write("table.toml", table).refuses("poker --pay-table table.toml", &words);
    }
}
