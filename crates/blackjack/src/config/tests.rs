//! What is asked for is what is played, or else the user is told.

use std::path::Path;

use serde_json::{Value as Json, json};

use super::{Config, Plan, PlanCell};
use cutcard_input::{Axis, Node, Result, ShippedFolder};
use cutcard_stats::Stream;

/// Plans a shipped config with options written as on the command line.
fn plan(config: &str, options: &[String]) -> Result<Plan> {
    let (mut config, mut strategies) = (Config::open(Path::new(config))?, Vec::new());
    for option in options {
        match option.split_once(' ').unwrap() {
            ("--set", text) => {
                let (key, value) = Node::from_assignment("--set", text)?;
                config.set(&key, value)?;
            }
            ("--over", text) => config.sweep(Axis::from_option("--over", text)?)?,
            (_, text) => strategies.push(Node::from_option("--strategy", "strategies", text)),
        }
    }
    if !strategies.is_empty() {
        config.set_strategies(strategies)?;
    }
    config.plan()
}

fn planned(config: &str, options: &[&str]) -> Plan {
    plan(config, &options.iter().map(ToString::to_string).collect::<Vec<_>>()).unwrap()
}

/// The value of a dotted key that a cell plays by.
fn played(cell: &PlanCell, key: &str) -> Json {
    let mut settings = json!(cell.game);
    settings["strategy"] = json!(cell.strategy);
    key.split('.').fold(&settings, |table, name| &table[name]).clone()
}

/// Keys, and values for them as a resolved config writes them.
fn keys() -> Json {
    json!({
        "seed": [5, 6],
        "rounds": [700, 900],
        "precision": [0.25, 0.5],
        "rules.decks": [2, "infinite"],
        "rules.shuffle": ["cut-card", "every-round"],
        "rules.penetration": [0.62, 0.83],
        "rules.surrender": ["late", "early"],
        "bankroll.start": [70.5, 90.5],
        "bankroll.max_bet": [3.5, 7.5],
        "strategy.threshold": [0.255, 0.555],
        "strategy.dealer_odds": ["exact", "article"],
        "strategy.total": [13, 14],
        "strategy.count.system": ["ko", "zen"],
        "strategy.count.insurance": [1, 2],
        "strategy.bet.spots": [2, 3],
    })
}

/// A random option, with the key and the values that it asks for.
fn random_option(stream: &mut Stream, keys: &[(&String, &Json)]) -> (String, String, Vec<Json>) {
    let (key, values) = keys[stream.below(keys.len() as u64) as usize];
    let value = values[stream.below(2) as usize].clone();
    let (table, name) = key.rsplit_once('.').unwrap_or(("strategy", ""));
    let (option, asked) = match (stream.below(4), key.as_str()) {
        (0, _) => (format!("--over {key}={values}"), values.as_array().unwrap().clone()),
        (1, "strategy.threshold") => (format!("--strategy threshold:{value}"), vec![value]),
        (1, "strategy.total") => (format!("--strategy stand-on:{value}"), vec![value]),
        (1, _) if table != "strategy" => (format!("--set {table}={{ {name} = {value} }}"), vec![value]),
        _ => (format!("--set {key}={value}"), vec![value]),
    };
    (option, key.clone(), asked)
}

#[test]
fn every_option_is_played_or_warned_of_or_refused() {
    let (configs, keys): (Vec<String>, _) =
        (ShippedFolder("configs").files().map(|file| file.stem()).collect(), keys());
    let configs: Vec<&String> = configs.iter().filter(|config| plan(config, &[]).is_ok()).collect();
    let (mut silent, mut warned) = (0, 0);
    for case in 0..1500 {
        let mut stream = Stream::new(1, "options", case);
        let config = configs[stream.below(configs.len() as u64) as usize];
        // Options conflict when they are about the same few keys.
        let mut keys: Vec<_> = keys.as_object().unwrap().iter().collect();
        let keys = stream.deal(&mut keys, 3).to_vec();
        let asked: Vec<_> = (0..=stream.below(3)).map(|_| random_option(&mut stream, &keys)).collect();
        let options: Vec<String> = asked.iter().map(|(option, ..)| option.clone()).collect();
        let Ok(plan) = plan(config, &options) else { continue };
        for (option, key, values) in asked {
            let is_played = |value: &Json| plan.cells.iter().any(|cell| played(cell, &key) == *value);
            let names_key = |warning: &String| {
                let named = warning.split('`').nth(1).unwrap_or("?");
                key == named || key.starts_with(&format!("{named}."))
            };
            let is_warned_of = plan.warnings.iter().any(names_key);
            assert!(values.iter().all(is_played) || is_warned_of, "{config} {options:?} drops {option}");
            *(if is_warned_of { &mut warned } else { &mut silent }) += 1;
        }
    }
    assert!(silent > 1000 && warned > 100, "{silent} options were played in silence, and {warned} warned of");
}

#[test]
fn a_shipped_config_draws_no_warning_and_nor_does_its_resolved_one() {
    for plan in ShippedFolder("configs").files().filter_map(|file| Config::read(&file).ok()?.plan().ok()) {
        let again = Config::from_json(&plan.resolved, "resolved").plan().unwrap();
        assert_eq!([plan.warnings, again.warnings].concat(), [""; 0], "{}", plan.name);
    }
}

#[test]
fn a_short_name_plays_its_own_setting_as_set_would() {
    let [named, set] = ["--strategy threshold:0.5", "--set strategy.threshold=0.5"]
        .map(|option| planned("article", &[option]));
    assert_eq!((named.cells.len(), named.warnings.len()), (1, 0));
    assert_eq!(json!(named.cells[0].strategy.policy), json!(set.cells[0].strategy.policy));
    assert_eq!(played(&named.cells[0], "strategy.dealer_odds"), "article");
    assert_eq!(planned("article", &["--strategy threshold"]).cells.len(), 2, "with no setting, it is swept");
}

#[test]
fn what_cannot_be_played_is_named() {
    for (config, options, warning) in [
        ("threshold-sweep", &["--strategy threshold:0.5"][..], "add --set strategy.min_total=12"),
        ("martingale", &["--set strategy.bet.spots=2"], "only 1 of the 2 strategies"),
        ("article", &["--over rules.penetration=0.5,0.6"], "`rules.penetration` changes nothing"),
        ("article", &["--set rules={decks=2}"], "loses shuffle, double, max_hands"),
        ("article", &["--strategy hi-lo"], "never changes its bet"),
        ("casino", &["--strategy hi-lo", "--over strategies=basic"], "[\"hi-lo\"] is not played"),
        ("counter", &["--set strategy.count.tags={A=-1,5=1}", "--over strategy.count.system=ko"], "tags`"),
        ("counter", &["--set strategy.bet.ramp.3=5", "--over strategy.bet.ramp=[{0=2}]"], "ramp.3` = 5"),
    ] {
        let warnings = planned(config, options).warnings.join("\n");
        assert!(warnings.contains(warning), "{config} {options:?}: {warnings}");
    }
}
