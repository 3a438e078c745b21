//! `cutcard optimize`: what it finds, and that `run` plays what it saves.

use serde_json::Value;

use crate::sandbox::{Sandbox, number, results};

fn items<'a>(document: &'a Value, field: &str) -> &'a [Value] {
    document[field].as_array().unwrap()
}

/// Checks the published plays of one set against those found.
fn assert_near_published(found: &Value, set: &str) {
    let published = include_str!("../data/hi-lo-indices.csv").as_bytes();
    let mut reader = csv::ReaderBuilder::new().comment(Some(b'#')).from_reader(published);
    let rows: Vec<_> = reader.records().flatten().filter(|row| &row[0] == set).collect();
    assert!(!rows.is_empty());
    for row in rows {
        let is_same = |own: &&Value| own["hand"] == row[1] && own["up"] == row[2] && own["action"] == row[3];
        let own = items(found, "indices").iter().find(is_same).unwrap_or_else(|| panic!("no {row:?}"));
        assert!((number(&own["index"]) - row[4].parse::<f64>().unwrap()).abs() <= 1.0, "{row:?}: {own}");
    }
}

#[test]
fn hi_los_indices_are_the_illustrious_18_and_worth_what_is_said() {
    let sandbox = Sandbox::new();
    let found = sandbox.json("optimize indices --strategy hi-lo --rounds 3M --save plays.toml");
    assert_near_published(&found, "Illustrious 18");
    assert!(items(&found, "indices").is_sorted_by(|a, b| number(&a["worth"]) >= number(&b["worth"])));
    assert_eq!(found["indices"][0]["hand"], "insurance");

    let played = sandbox.json(
        "compare --strategy plays.toml --rounds 30M --seed 9 --strategy \
         '{ policy = \"basic\", count.system = \"hi-lo\", bet.ramp = { 0 = 1, 1 = 2, 2 = 4, 3 = 8, 4 = 12 } }'",
    );
    let gain = &played["comparisons"][0];
    let error = number(&gain["se"]).hypot(number(&found["worth_se"]));
    assert!((number(&gain["difference"]) - number(&found["worth"])).abs() < 3.0 * error, "{gain}");
}

#[test]
fn the_error_bars_on_what_indices_are_worth_are_of_the_right_size() {
    let (sandbox, game) = (Sandbox::new(), "--set rules.decks=1 --set rules.max_hands=2");
    sandbox.write("none.toml", "policy = 'basic'\ncount.system = 'hi-lo'\nbet.ramp = { 0 = 1, 2 = 4 }");
    let misses = [2, 4, 6, 8, 10, 12, 14, 16].map(|seed| {
        let found = sandbox.json(&format!(
            "optimize indices {game} --strategy none.toml --top 3 --rounds 100k --seed {seed} --save {seed}.toml"
        ));
        let played = sandbox.json(&format!(
            "compare {game} --strategy {seed}.toml --strategy none.toml --luck-adjusted --rounds 1M --seed 99"
        ));
        let gain = &played["comparisons"][0];
        [&found, &found["confirmed"]].map(|said| {
            let error = number(&gain["se"]).hypot(number(&said["worth_se"]));
            (number(&said["worth"]) - number(&gain["difference"])) / error
        })
    });
    for estimate in 0..2 {
        // With honest errors this is chi-squared with 8 degrees of freedom, and within these 99 times in 100.
        let squares: f64 = misses.iter().map(|miss| miss[estimate].powi(2)).sum();
        assert!((1.34..21.95).contains(&squares), "{misses:?}");
    }
}

#[test]
fn late_surrender_brings_the_fab_4() {
    let found = Sandbox::new().json("optimize indices --set rules.surrender=late --rounds 2M");
    assert_near_published(&found, "Fab 4");
    let stands = |hand: &str, up: &str| {
        items(&found, "indices")
            .iter()
            .find(|play| play["hand"] == hand && play["up"] == up && play["action"] == "stand")
    };
    assert_eq!(stands("16", "T").unwrap()["surrender_first"], true);
    assert_eq!(stands("12", "3").unwrap()["surrender_first"], Value::Null);
}

#[test]
fn a_ramp_keeps_to_its_terms_and_run_plays_it() {
    let sandbox = Sandbox::new();
    let found = sandbox.json(
        "optimize ramp --strategy hi-lo --spread 10 --unit $10 --chip 5 --bankroll $15,000 --risk 10% \
         --rounds 2M --save mine.toml",
    );
    let bets: Vec<f64> = items(&found, "ramp").iter().map(|step| number(&step["bet"])).collect();
    assert!(bets.is_sorted() && bets.iter().all(|bet| bet % 5.0 == 0.0), "{bets:?}");
    assert_eq!([bets[0], bets[bets.len() - 1]], [10.0, 100.0]);
    assert!(number(&found["predicted"]["lifetime_ruin"]) <= 0.1);

    let [predicted, confirmed] = [&found["predicted"], &found["confirmed"]];
    let error = number(&predicted["ev_se"]).hypot(number(&confirmed["ev_se"]));
    assert!((number(&predicted["ev"]) - number(&confirmed["ev"])).abs() < 3.0 * error);
    assert_ne!(predicted["seed"], confirmed["seed"]);
    let run = sandbox
        .json(&format!("run --strategy mine.toml --rounds 2M --luck-adjusted --seed {}", confirmed["seed"]));
    assert_eq!(results(&run)[0]["ev"], confirmed["ev"]);
}

#[test]
fn a_game_with_no_edge_is_said_to_have_none() {
    let found = Sandbox::new().json("optimize ramp --spread 2 --set rules.blackjack_pays=1:1 --rounds 1M");
    assert_eq!(found["verdict"], "no-edge");
}

#[test]
fn what_cannot_be_optimised_or_saved_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("game.toml", "rounds = 5");
    for (line, cause) in [
        ("optimize indices --set rules.decks=infinite", "infinite"),
        ("optimize indices --strategy expected-value:shoe", "every card seen"),
        ("optimize indices --save game.toml", "--force"),
        ("optimize ramp --spread 0", "--spread"),
        ("optimize ramp --risk 5", "5%"),
        ("optimize ramp --unit 25 --bankroll 10", "smallest bet"),
    ] {
        sandbox.refuses(line, &[cause]);
    }
    assert_eq!(sandbox.read("game.toml"), "rounds = 5");
}
