//! `cutcard patterns`.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, number};

fn choose(cards: u128, taken: u128) -> u128 {
    (0..taken).fold(1, |ways, chosen| ways * (cards - chosen) / (chosen + 1))
}

/// A deck of 40 and a hand of 5.
fn deck(groups: &str, condition: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(
        "deck.toml",
        format!("deck = 40\nhand = 5\n[groups]\n{groups}\n[conditions]\ngood = \"{condition}\"\n"),
    );
    sandbox
}

fn good(result: &Value) -> &Value {
    &result["results"][0]["conditions"]["good"]
}

fn assert_near(value: &Value, expected: f64, tolerance: f64) {
    assert!((number(value) - expected).abs() <= tolerance, "{value} is not {expected}");
}

#[test]
fn the_odds_that_calculators_get_wrong_are_right() {
    let overlap = "A = 3\nB = 3\n'A+B' = 3";
    for (groups, condition, roles, percent) in [
        ("'初動札' = 8", "初動札 >= 1", "shared", 69.3961),
        (overlap, "A >= 1 and B >= 1", "shared", 41.2468),
        (overlap, "A >= 1 and B >= 1", "separate", 26.9012),
        ("A = 3\nB = 3\nC = 3", "(A >= 1 and B >= 1) or (A >= 1 and C >= 1)", "shared", 17.2895),
    ] {
        let result = deck(groups, condition).json(&format!("patterns deck.toml --set roles={roles}"));
        assert_near(&good(&result)["probability"], percent / 100.0, 5e-7);
    }
    let result = deck("A = 3\nB = 3", "A >= 1 and B >= 1").json("patterns deck.toml");
    assert_eq!((&good(&result)["count"], &result["results"][0]["total"]), (&json!(64_470), &json!(658_008)));
}

#[test]
fn a_brick_cannot_hide_behind_its_other_role() {
    let sandbox = deck("a = 3\nbrick = 0\n'a+brick' = 2", "a >= 1 and brick == 0");
    assert_eq!(
        good(&sandbox.json("patterns deck.toml --set roles=separate"))["count"],
        json!(choose(38, 5) - choose(35, 5))
    );
}

#[test]
fn a_condition_may_name_an_earlier_one() {
    let sandbox = deck("a = 8\nb = 2", "a >= 1 or b >= 1");
    let result = sandbox.json("patterns deck.toml --set 'conditions.late=good and a == 0'");
    assert_eq!(result["results"][0]["conditions"]["late"]["count"], json!(choose(32, 5) - choose(30, 5)));
    sandbox.refuses("patterns deck.toml --set 'conditions.good=not good'", &["unknown group `good`"]);
}

#[test]
fn a_later_draw_is_not_in_the_opening_hand() {
    let result = deck("a = 8", "opening.a == 0 and a == 1").json("patterns deck.toml --set draws=1");
    assert_eq!(result["results"][0]["total"], 658_008 * 35);
    assert_eq!(good(&result)["count"], json!(choose(32, 5) * 8));
}

#[test]
fn every_pattern_is_listed_with_its_count() {
    let sandbox = deck("a = 8\nb = 8\nc = 8\nd = 8", "a >= 1");
    let result = sandbox.json("patterns deck.toml --over draws=0,1 --over groups.a=8,2");
    assert!(
        result["results"].as_array().unwrap().iter().map(|cell| &cell["patterns"]).eq(&[126, 111, 210, 175])
    );
    let list = result["list"].as_array().unwrap();
    assert_eq!(list.iter().map(|pattern| number(&pattern["count"])).sum::<f64>(), 658_008.0);
    assert_eq!(
        (&list[0]["cards"], &list[0]["count"], &list[0]["meets"]),
        (&json!([1, 1, 1, 1, 1]), &json!(32_768), &json!(["good"]))
    );
    assert_eq!(sandbox.text("patterns deck.toml --list --format csv").lines().count(), 127);
}

#[test]
fn improvement_follows_the_last_axis() {
    let result = deck("a = 1", "a >= 1").json("patterns deck.toml --over hand=5,6 --over groups.a=7:8");
    let change = |cell: usize| &result["results"][cell]["conditions"]["good"]["improvement"];
    assert_eq!(result["results"][1]["parameters"], json!({"hand": 5, "groups.a": 8}));
    assert!(change(0).is_null() && change(2).is_null());
    assert_near(change(1), (choose(33, 5) - choose(32, 5)) as f64 / 658_008.0, 1e-15);
}

#[test]
fn swaps_and_splits_are_ranked_by_the_goal() {
    let sandbox = deck("a = 4\nb = 10\nbrick = 1", "a >= 1 and b >= 1");
    let result = sandbox.json("patterns deck.toml --swaps --split a=0:20 --split b=0:20 --split other=25:40");
    let chance = |a: u128, b: u128| {
        (658_008 + choose(40 - a - b, 5) - choose(40 - a, 5) - choose(40 - b, 5)) as f64 / 658_008.0
    };
    let swaps = result["swaps"].as_array().unwrap();
    assert_eq!((swaps.len(), &swaps[0]["add"]), (12, &json!("a")));
    assert_near(&swaps[0]["improvements"]["good"], chance(5, 10) - chance(4, 10), 1e-15);
    assert_near(&swaps[11]["probability"], chance(3, 10), 1e-15);
    assert_eq!(result["split"]["best"][0]["groups"], json!({"a": 7, "b": 7, "brick": 1, "other": 25}));
    assert_eq!(result["split"]["tried"], 120);
}

#[test]
fn mulligans_match_their_closed_forms() {
    let sandbox = deck("a = 4\nb = 6", "a >= 1");
    let chance =
        |options: &str| good(&sandbox.json(&format!("patterns deck.toml {options}")))["probability"].clone();
    let missing = |cards: u128| choose(40 - cards, 5) as f64 / 658_008.0;
    let london = "--set mulligan.rule=london --set mulligan.keep=a>0";
    assert_near(&chance(&format!("{london} --set mulligan.times=2")), 1.0 - missing(4).powi(3), 1e-15);
    assert_near(&chance(london), 1.0 - missing(4).powi(5), 1e-15);
    let redraw = "--set mulligan.rule=redraw --set mulligan.keep=b>0";
    assert_near(&chance(redraw), (1.0 - missing(4) - missing(6) + missing(10)) / (1.0 - missing(6)), 1e-15);
    sandbox.refuses(&format!("patterns deck.toml {redraw} --over groups.b=0:3"), &["never end"]);
}

#[test]
fn one_choice_of_cards_for_the_bottom_scores_every_condition() {
    let line = "patterns london --set 'conditions.short=land<=2' --set 'conditions.fine=land>=3'";
    let conditions = &Sandbox::new().json(line)["results"][0]["conditions"];
    assert_near(&conditions["short"]["probability"], 1.0 - number(&conditions["fine"]["probability"]), 1e-15);
}

#[test]
fn a_sweep_shows_all_the_cards_of_a_shared_role() {
    let sandbox = deck("starter = 5\nextender = 4\n'starter+extender' = 3", "starter >= 1");
    let line = "patterns deck.toml --over groups.starter=7:9";
    assert_eq!(sandbox.json(line)["results"][1]["role_totals"], json!({"starter": 11}));
    assert!(sandbox.text(line).contains("starter in all"));
}

#[test]
fn samples_agree_with_the_counts_whatever_the_threads() {
    let sandbox = Sandbox::new();
    for example in ["starters", "two-roles", "effects", "london", "pokemon"] {
        let line = format!("patterns {example} --sample 40000 --seed 7");
        let result = sandbox.json(&format!("{line} --threads 1"));
        assert_eq!(result, sandbox.json(&format!("{line} --threads 3")));
        assert!(number(&result["fit"]["p"]) > 1e-4);
        for met in result["results"]
            .as_array()
            .unwrap()
            .iter()
            .flat_map(|cell| cell["conditions"].as_object().unwrap().values())
        {
            let chance = number(&met["probability"]);
            assert_near(
                &met["sampled"],
                40_000.0 * chance,
                4.0 * (40_000.0 * chance * (1.0 - chance)).sqrt(),
            );
        }
    }
}

#[test]
fn a_sideboard_is_not_drawn_from_and_a_mistyped_card_is_named() {
    let sandbox = Sandbox::new();
    let file = "deck = 'list.txt'\ngroups.bolt = ['lightning bolt']\nconditions.good = 'bolt >= 1'";
    sandbox
        .write("in/list.txt", "4 Lightning Bolt\r\n56 Mountain\r\n\r\n15 Skullcrack\r\n")
        .write("in/deck.toml", file);
    assert_near(&good(&sandbox.json("patterns in/deck.toml"))["probability"], 0.3995, 5e-5);
    sandbox.refuses(
        "patterns in/deck.toml --set 'groups.bolt=Lightening Bolt'",
        &["did you mean `Lightning Bolt`"],
    );
    sandbox.refuses("patterns in/deck.toml --set groups.bolt=Skullcrack", &["not in its main deck"]);
}

#[test]
fn a_deck_of_an_unusual_size_draws_a_warning() {
    let sandbox = Sandbox::new();
    let stderr = |list: &str| {
        String::from_utf8(sandbox.write("list.txt", list).exits(0, "patterns list.txt").stderr).unwrap()
    };
    assert!(stderr("4 Spark\n32 Bear").contains("warning: the list's main deck has 36 cards"));
    assert_eq!(stderr("4 Spark\n32 Bear\n\n24 Forest"), "");
}

#[test]
fn a_card_in_two_groups_has_both_roles() {
    let sandbox = Sandbox::new();
    let main: String = [(11, 3), (22, 3), (33, 3), (44, 31)]
        .map(|(code, copies)| format!("{code}\n").repeat(copies))
        .concat();
    sandbox.write("deck.ydk", format!("#main\n{main}#extra\n55\n!side\n11\n"));
    let line =
        "patterns deck.ydk --set groups.a=[11,33] --set groups.b=[22,33] --set 'conditions.good=a>0 and b>0'";
    assert_eq!(sandbox.json(line)["config"]["groups"], json!({"a": 3, "b": 3, "a+b": 3}));
}

#[test]
fn the_resolved_config_repeats_the_result() {
    let sandbox = Sandbox::new();
    let first = sandbox
        .json("patterns london --swaps --split land=19:22 --over draws=0,1 --sample 100 --seed random");
    let config: toml::Value = serde_json::from_value(first["config"].clone()).unwrap();
    let second = sandbox.write("again.toml", toml::to_string(&config).unwrap()).json("patterns again.toml");
    for field in ["config", "results", "swaps", "split", "list"] {
        assert_eq!(first[field], second[field], "{field}");
    }
}

#[test]
fn counts_past_64_bits_are_written_in_full() {
    let text = deck("a = 4", "a == 0").text("patterns deck.toml --set deck=100 --set hand=40 --format json");
    assert!(text.contains(&format!("\"total\": {},", choose(100, 40))));
    assert!(text.contains(&format!("\"count\": {},", choose(96, 40))));
}

#[test]
fn twelve_groups_and_ten_cards_are_counted() {
    let names: Vec<String> = (0..12).map(|group| format!("g{group}")).collect();
    let groups: String = names.iter().map(|name| format!("{name} = 10\n")).collect();
    let condition = names.iter().map(|name| format!("{name} <= 1")).collect::<Vec<_>>().join(" and ");
    let result = deck(&groups, &condition).json("patterns deck.toml --set deck=120 --set hand=10");
    assert_eq!(result["results"][0]["patterns"], json!(choose(21, 10)));
    assert_eq!(good(&result)["count"], 66 * 10u64.pow(10));
}

#[test]
fn bad_input_is_refused_at_its_place() {
    for (groups, condition, words) in [
        ("a = 30\nb = 11", "a >= 1", ["deck.toml:5:5", "41 cards"]),
        ("starter = 3", "startr >= 1", ["deck.toml:6:9", "did you mean `starter`"]),
        ("a = 3", "a >= 1 and (a < 3", ["deck.toml:6:20", "never closed"]),
        ("a = 3", "a = 1", ["deck.toml:6:11", "`==`"]),
        ("a = 3", "a >= 1 and", ["deck.toml:6:19", "ends"]),
        ("a = 3\n'a+c' = 1", "a >= 1", ["deck.toml:5:1", "unknown group `c`"]),
    ] {
        deck(groups, condition).refuses("patterns deck.toml", &words);
    }
    let sandbox = deck("a = 3\nb = 3\nc = 3\nd = 3\ne = 3\nf = 3", "a >= 1");
    for (options, word) in [
        ("--over groups.a=20:30", "with groups.a = 26"),
        ("--over groups.z=1:3", "unknown group"),
        ("--set groups.z=1", "unknown group"),
        ("--set draws=36", "41 cards"),
        ("--split a=30:35", "bounds"),
        ("--sample 1e15", "limit"),
        ("--set deck=10000 --set hand=900", "10^300"),
        ("--set deck=9000 --split a=0:900 --split b=0:900 --split c=0:900 --split d=0:900", "limit"),
    ] {
        sandbox.refuses(&format!("patterns deck.toml {options}"), &[word]);
    }
}
