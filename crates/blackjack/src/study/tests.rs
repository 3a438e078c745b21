//! A study's figures against those of playing its ramps, and its intervals against the truth.

use serde_json::{Value as Json, json};

use super::*;
use crate::Config;
use crate::ramps::Verdict;
use crate::simulation::{CellResult, Shard, Simulation};
use cutcard_sim::Kernel;

fn plan(config: &Json) -> StudyPlan {
    StudyPlan::new(&Config::from_json(config, "test")).unwrap()
}

fn played(config: &Json, shard: Option<Shard>) -> StudyRun {
    let mut run = StudyRun::new(plan(config), Kernel::Auto, shard).unwrap();
    run.play_on(|_| Ok(())).unwrap();
    run
}

fn study(config: &Json) -> Study {
    played(config, None).result().unwrap()
}

/// What `run` gives for a result's saved strategy. It stops at the first shoe that reaches `rounds`.
fn run(result: &StudyResult, rules: &Json, rounds: u64) -> CellResult {
    let config = json!({ "rounds": rounds, "luck_adjusted": true, "rules": rules, "strategies": [result.strategy_file] });
    Simulation::run(Config::from_json(&config, "test").plan().unwrap(), Kernel::Auto)
        .unwrap()
        .results
        .remove(0)
}

fn counter(bet: Json, deviations: Json) -> Json {
    json!({ "policy": "basic", "count": { "system": "hi-lo", "deviations": deviations }, "bet": bet })
}

#[test]
fn a_what_if_is_the_very_play_of_its_ramp_at_its_penetration() {
    let wonger = json!({ "spots": { "0": 1, "2": 2 }, "enter": 1, "leave": -2, "walk": 7 });
    for (mut rules, strategy, sit_out) in [
        (json!({ "blackjack_pays": "6:5", "burn": 1 }), counter(json!({}), json!(["i18"])), false),
        (json!({ "other_players": 2 }), counter(wonger, json!(["i18"])), false),
        (
            json!({ "decks": 1, "rounds_per_shoe": 5 }),
            counter(json!({ "leave": -3, "walk": 2 }), json!([])),
            false,
        ),
        // With no index plays, the stand-in plays just as the counter would.
        (json!({ "decks": 2 }), counter(json!({}), json!([])), true),
    ] {
        let saved = study(
            &json!({ "rounds": 60_000, "rules": rules, "strategies": [strategy], "money": { "minimum": 15, "chip": 5 } }),
        );
        let changes = WhatIf { penetration: Some(0.62), sit_out: Some(sit_out), ..WhatIf::default() };
        let asked = saved.what_if(&changes).unwrap().results.remove(0);
        rules["penetration"] = 0.62.into();
        let (figures, truly) = (&asked.figures, run(&asked, &rules, asked.rounds));
        assert_eq!(figures.ramp[0].bet == 0.0, sit_out);
        assert_eq!((asked.rounds, saved.passes[0].shoes), (truly.rounds, truly.shoes), "{rules}");
        // A run's own EV also has the second luck taken out, unless the player comes and goes. Its edges by count never do.
        let by_count = truly.by_count.iter().flatten().map(|row| row.frequency * row.bet * row.edge).sum();
        let ev = if strategy["bet"] == json!({}) { by_count } else { truly.ev };
        assert!((figures.ev + figures.fit_allowance - ev).abs() < 1e-6, "{rules}");
        // The two SDs are taken about different estimates of the mean, so their mean squares are compared.
        let variance = truly.sd.powi(2) * (1.0 - 1.0 / truly.rounds as f64);
        let mean_square = variance + truly.dealt_ev.unwrap().powi(2);
        assert!((figures.sd.powi(2) + truly.ev.powi(2) - mean_square).abs() < 1e-6, "{rules}");
        assert!((figures.average_bet - truly.average_bet).abs() < 1e-9, "{rules}");
    }
}

#[test]
fn sitting_out_with_index_plays_agrees_with_a_stand_in_who_has_none() {
    let asked = study(&json!({ "rounds": "2M", "money": { "sit_out": true } })).results.remove(0);
    let truly = run(&asked, &json!({}), 2_000_000);
    assert!(
        (asked.figures.ev - truly.ev).abs()
            < libm::hypot(asked.figures.ev_margin.unwrap(), truly.ev_margin.unwrap())
    );
}

#[test]
fn a_what_if_equals_the_study_that_asked_for_it_at_first() {
    let saved = study(&json!({ "rounds": 100_000, "money": { "bankroll": 900, "maximum": 8 } }));
    let fresh = study(
        &json!({ "rounds": 100_000, "rules": { "penetration": 0.85 }, "money": { "bankroll": 2000, "spread": 16 } }),
    );
    let changes =
        WhatIf { penetration: Some(0.85), bankroll: Some(2000.0), spread: Some(16.0), ..WhatIf::default() };
    assert!(json!(saved.what_if(&changes).unwrap()) == json!(fresh));
    let error = saved.what_if(&WhatIf { penetration: Some(0.95), ..changes }).unwrap_err();
    assert!(error.reason().contains("`rules.penetration` needs new play"), "{error}");
}

#[test]
fn shards_merge_into_the_whole_study_and_a_short_one_extends_to_a_long_one() {
    let config = |rounds: u64| json!({ "rounds": rounds, "strategies": ["hi-lo", "ko"] });
    let whole = json!(study(&config(90_000)));
    let shard =
        |index: u32| Ok((index.to_string(), played(&config(90_000), Some(Shard { index, of: 3 })).result()?));
    assert!(json!(StudyRun::merge([3, 1, 2].map(shard)).unwrap().result().unwrap()) == whole);
    assert!(StudyRun::merge([3, 1].map(shard)).err().unwrap().reason().contains("2/3"));

    let mut longer = StudyRun::new(plan(&config(90_000)), Kernel::Auto, None).unwrap();
    longer.resume(played(&config(20_000), None).checkpoint(), "it").unwrap();
    assert!(!longer.result().unwrap().complete);
    longer.play_on(|_| Ok(())).unwrap();
    assert!(json!(longer.result().unwrap()) == whole);
}

#[test]
fn a_precision_stops_a_study_early() {
    let found = study(&json!({ "precision": 0.002 })).results.remove(0);
    assert!(found.figures.ev_margin.unwrap() <= 0.002 && found.rounds < 1_000_000, "{}", found.rounds);
}

#[test]
fn the_best_ramp_keeps_to_the_money_and_a_simpler_one_does_too() {
    let money = json!({ "bankroll": "$25,000", "minimum": "$15", "maximum": 300, "chip": 5 });
    let found = study(&json!({ "rounds": "1M", "rules": { "penetration": "5/6" }, "money": money }))
        .results
        .remove(0);
    let simpler = found.simpler.unwrap();
    for figures in [&found.figures, &simpler.figures] {
        let bets: Vec<f64> = figures.ramp.iter().map(|step| step.bet).collect();
        assert!(
            bets.is_sorted() && bets[0] == 15.0 && bets.iter().all(|bet| bet % 5.0 == 0.0 && *bet <= 300.0),
            "{bets:?}"
        );
        assert_eq!(figures.verdict, Verdict::MeetsRisk);
        assert!((0.04..=0.05).contains(&figures.prospects.lifetime_ruin.unwrap()));
    }
    assert!(simpler.figures.ramp.len() <= 4 && found.figures.ramp.len() > 4);
    assert!((0.0..0.1 * found.figures.prospects.win_per_hour).contains(&simpler.cost_per_hour));
}

/// The truth of each short study's ramp is its figure on a sample fifty times as long.
#[test]
fn a_fitted_ramps_figures_are_unbiased_and_their_intervals_cover() {
    const STUDIES: u32 = 120;
    let config = |seed: u32, rounds: u64| json!({ "seed": seed, "rounds": rounds, "rules": { "decks": 2 }, "money": { "bankroll": 500 } });
    let truth = study(&config(0, 4_000_000));
    let (mut ev_misses, mut score_misses, mut bias) = (0, 0, 0.0);
    for seed in 1..=STUDIES {
        let own = study(&config(seed, 30_000)).results.remove(0).figures;
        let ramp = Some(own.ramp.iter().map(|step| (step.count, step.units)).collect());
        let truly = truth.what_if(&WhatIf { ramp, ..WhatIf::default() }).unwrap().results.remove(0).figures;
        ev_misses += u32::from((own.ev - truly.ev).abs() > own.ev_margin.unwrap());
        let score_gap = (own.prospects.score.unwrap() - truly.prospects.score.unwrap()).abs();
        score_misses += u32::from(score_gap > 2.0 * own.score_se.unwrap());
        bias += (own.ev - truly.ev) / own.ev_se.unwrap() / f64::from(STUDIES);
    }
    // Six misses are expected. More than 13 come once in 300 tries, as does a mean this far from 0.
    assert!(ev_misses <= 13 && score_misses <= 13, "{ev_misses} and {score_misses} misses");
    assert!(bias.abs() < 0.36, "{bias}");
}

#[test]
fn equal_games_seldom_have_a_real_lead_and_a_better_game_has() {
    let money = json!({ "bankroll": 600 });
    let seeds = |first: u32| json!({ "rounds": 30_000, "rules": { "decks": 2 }, "money": money, "sweep": { "seed": [first, first + 1, first + 2] } });
    let leads: Vec<Vec<Lead>> =
        (0..40).map(|study_number| study(&seeds(3 * study_number)).comparisons).collect();
    let claims = |is_real: fn(&Lead) -> bool| leads.iter().filter(|leads| leads.iter().any(is_real)).count();
    // At most two of the 40 are expected to, and more than six do once in 300 tries.
    assert!(claims(|lead| lead.score.real) <= 6 && claims(|lead| lead.win_per_hour.real) <= 6);

    let games = json!([{ "name": "shallow", "rules": { "penetration": 0.7 } }, { "name": "twin", "rules": { "penetration": 0.7 } }, { "name": "deep" }]);
    let found = study(&json!({ "rounds": 400_000, "rules": { "decks": 2 }, "money": money, "games": games }));
    assert_eq!((found.results[0].game.as_str(), found.passes.len()), ("deep", 1));
    assert_eq!(found.comparisons.iter().map(|lead| lead.score.real).collect::<Vec<_>>(), [true, true, false]);
}

#[test]
fn an_option_changes_every_game_and_a_game_changes_the_config() {
    let games =
        json!([{ "name": "a", "money": { "maximum": 100 }, "rules": { "decks": 2 } }, { "name": "b" }]);
    let mut config =
        Config::from_json(&json!({ "money": { "minimum": 10, "spread": 20 }, "games": games }), "test");
    let rows = |config: &Config| -> Vec<(f64, usize)> {
        StudyPlan::new(config)
            .unwrap()
            .rows
            .iter()
            .map(|row| (row.money.terms().spread, row.rules.cut()))
            .collect()
    };
    assert_eq!(rows(&config), [(10.0, 78), (20.0, 234)]);
    for (key, value) in [("money.spread", "4"), ("rules.decks", "1")] {
        config.set(key, cutcard_input::Node::from_option("--set", key, value)).unwrap();
    }
    assert_eq!(rows(&config), [(4.0, 39), (4.0, 39)]);
    let resolved = StudyPlan::new(&config).unwrap().resolved;
    assert_eq!(plan(&resolved).resolved.to_string(), resolved.to_string());
}
