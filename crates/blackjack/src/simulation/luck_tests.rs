//! Luck-adjusted results: what they share with a plain run, and whether their intervals are honest.

use serde_json::{Value as Json, json};

use super::{CellResult, Results, Simulation};
use crate::Config;
use cutcard_sim::Kernel;
use cutcard_stats::Z_95;

fn run(mut config: Json, luck_adjusted: bool) -> Results {
    config["luck_adjusted"] = luck_adjusted.into();
    Simulation::run(Config::from_json(&config, "test").plan().unwrap(), Kernel::Auto).unwrap()
}

#[test]
fn only_the_estimates_differ_from_a_plain_run() {
    let config =
        json!({ "rounds": "300k", "strategies": ["hi-lo"], "bankroll": { "trips": 64, "rounds": 100 } });
    let [plain, adjusted] =
        [false, true].map(|luck_adjusted| run(config.clone(), luck_adjusted).results.remove(0));
    let dealt = |result: &CellResult| {
        let trips = result.bankroll.as_ref().unwrap();
        json!([
            result.rounds,
            result.wins,
            result.draws,
            result.losses,
            result.net,
            result.sd,
            trips.end,
            trips.ruin
        ])
    };
    assert_eq!(dealt(&plain), dealt(&adjusted));
    assert_eq!((adjusted.dealt_ev, adjusted.dealt_ev_se), (Some(plain.ev), plain.ev_se));
    assert!(adjusted.equivalent_rounds.unwrap() > 50.0 * adjusted.rounds as f64);
    // From 10^9 rounds of an independent simulator.
    assert!(
        (adjusted.ev - 0.016_875).abs() < 3.0 * adjusted.ev_se.unwrap().hypot(0.000_12),
        "{}",
        adjusted.ev
    );
}

/// Of 200 honest intervals, fewer hold the truth about once in 1,000 runs.
const LEAST_COVERING: usize = 180;

fn many_runs(mut config: Json, rounds: u64) -> Vec<CellResult> {
    (config["rounds"], config["sweep"]) = (rounds.into(), json!({ "seed": { "from": 1, "to": 200 } }));
    run(config, true).results
}

fn covering(runs: &[CellResult], truth: impl Fn(&CellResult) -> f64) -> usize {
    runs.iter().filter(|run| (run.ev - truth(run)).abs() <= run.ev_margin.unwrap()).count()
}

#[test]
fn intervals_cover_exact_values_however_short_the_run() {
    for (decks, rounds) in [
        (json!(1), 20),
        (json!(1), 300),
        (json!(6), 3000),
        (json!("infinite"), 100),
        (json!("infinite"), 3000),
    ] {
        let runs = many_runs(json!({ "rules": { "decks": decks, "shuffle": "every-round" } }), rounds);
        let covering = covering(&runs, |run| run.exact_ev.unwrap());
        assert!(covering >= LEAST_COVERING, "{decks} decks, {rounds} rounds: {covering}");
    }
}

#[test]
fn a_counters_intervals_cover_too() {
    for rounds in [500, 2000, 20_000] {
        let covering = covering(&many_runs(json!({ "strategies": ["hi-lo"] }), rounds), |_| 0.016_875);
        assert!(covering >= LEAST_COVERING, "{rounds} rounds: {covering}");
    }
}

#[test]
fn edges_by_count_scatter_as_their_errors_say() {
    let runs = many_runs(json!({ "strategies": ["hi-lo"] }), 20_000);
    for count in [-2, 0, 3] {
        let rows = runs.iter().flat_map(|run| run.by_count.iter().flatten()).filter(|row| row.count == count);
        let mean = rows.clone().map(|row| row.edge).sum::<f64>() / runs.len() as f64;
        let covering = rows.filter(|row| (row.edge - mean).abs() <= Z_95 * row.edge_se).count();
        assert!((LEAST_COVERING..200).contains(&covering), "count {count}: {covering}");
    }
}

#[test]
fn a_player_who_enters_and_leaves_is_charged_for_watching_and_walking() {
    let walker = |walk: u64| json!({ "policy": "basic", "count": { "system": "hi-lo" }, "bet": { "enter": 2, "leave": -1, "walk": walk } });
    let results = run(json!({ "rounds": "100k", "strategies": [walker(0), walker(10)] }), true).results;
    let (quick, slow) = (&results[0], &results[1]);
    assert_eq!((quick.net, quick.rounds_played), (slow.net, slow.rounds_played));
    assert!(quick.rounds_played < quick.rounds / 2 && (slow.rounds - quick.rounds).is_multiple_of(10));
    assert!(
        (quick.ev * quick.rounds as f64 - slow.ev * slow.rounds as f64).abs() < 1e-9 && slow.ev < quick.ev
    );
    assert!(quick.by_count.iter().flatten().all(|row| row.count > -1));
}
