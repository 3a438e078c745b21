//! Side bets in a run, against exact values and another program's simulation.

use serde_json::{Value as Json, json};

use crate::Config;
use crate::simulation::{CellResult, Simulation};
use cutcard_sim::Kernel;

fn run(config: Json) -> Vec<CellResult> {
    Simulation::run(Config::from_json(&config, "test").plan().unwrap(), Kernel::Auto).unwrap().results
}

fn staking(side_bets: Json) -> Json {
    json!([{ "policy": "expected-value", "side_bets": side_bets }])
}

/// The table is from a million shoes of a program that shares no code with Cutcard, by an unrounded true count.
/// A count that is truncated passes a limit just when the unrounded one does.
#[test]
fn counting_them_wins_what_another_simulator_found() {
    let rows = include_str!("../../../../../tests/data/side-bet-counting.csv").lines().skip(1);
    let rows: Vec<Vec<&str>> = rows.map(|row| row.split(',').collect()).collect();
    let entry = |(number, row): (usize, &Vec<&str>)| {
        let limit = if row[5].starts_with('>') { "from_count" } else { "to_count" };
        let tags: Vec<&str> = row[4].split(' ').collect();
        (format!("bet-{number}"), json!({ "file": row[0], "pays": row[1], "tags": tags, limit: row[5][2..] }))
    };
    let mut strategies = staking(rows.iter().enumerate().map(entry).collect());
    strategies[0]["count"] = json!({ "system": "hi-lo", "rounding": "truncate" });
    let result =
        run(json!({ "rounds": "3M", "rules": { "penetration": "260 cards" }, "strategies": strategies }))
            .remove(0);
    assert_eq!(result.side_bets.len(), rows.len());
    for (bet, row) in result.side_bets.iter().zip(&rows) {
        let (frequency, edge): (f64, f64) = (row[6].parse().unwrap(), row[7].parse().unwrap());
        assert!(
            (bet.rounds as f64 / result.rounds as f64 - frequency).abs() < 0.0025,
            "{row:?}: {}",
            bet.rounds
        );
        assert!((bet.ev.unwrap() - edge).abs() < 3.0 * bet.ev_se.unwrap(), "{row:?}: {:?}", bet.ev);
    }
    let [over, under] = [4, 5].map(|index| result.side_bets[index].turns_good.unwrap());
    assert!(over.to_count.is_none() && (over.interval[0]..=over.interval[1]).contains(&3), "{over:?}");
    assert!(under.from_count.is_none() && (under.interval[0]..=under.interval[1]).contains(&-5), "{under:?}");
}

#[test]
fn off_a_fresh_shoe_the_whole_result_has_an_exact_value() {
    let bets =
        json!({ "21+3": 1, "buster": 2, "lucky-lucky": 1, "perfect-pairs": 0.5, "match-the-dealer": 1 });
    let config = json!({ "rounds": "400k", "rules": { "shuffle": "every-round" } });
    let with = |key: &str, value: Json, config: &Json| {
        let mut changed = config.clone();
        changed[key] = value;
        changed
    };
    let (plain, config) = (run(config.clone()).remove(0), with("strategies", staking(bets), &config));
    let result = run(config.clone()).remove(0);
    // From tests/data/side-bets.csv.
    let exact = [-0.032385724430, -0.082462317608, -0.026556453608, -0.061093247588, -0.040618193133];
    let side: f64 = exact.iter().zip([1.0, 2.0, 1.0, 0.5, 1.0]).map(|(ev, stake)| ev * stake).sum();
    assert!((result.exact_ev.unwrap() - plain.exact_ev.unwrap() - side).abs() < 1e-9);
    assert!(result.z.unwrap().abs() < 3.0);
    for (bet, exact) in result.side_bets.iter().zip(exact) {
        assert!((bet.ev.unwrap() - exact).abs() < 3.0 * bet.ev_se.unwrap(), "{bet:?}");
    }
    let side_net: f64 = result.side_bets.iter().map(|bet| bet.net).sum();
    assert_eq!(result.net, plain.net + side_net);

    let adjusted = run(with("luck_adjusted", true.into(), &config)).remove(0);
    assert_eq!(
        json!([adjusted.net, adjusted.sd, adjusted.side_bets]),
        json!([result.net, result.sd, result.side_bets])
    );
    let main_ev = adjusted.ev - side_net / adjusted.rounds as f64;
    assert!((main_ev - plain.exact_ev.unwrap()).abs() < 5e-4, "{main_ev}");
}

#[test]
fn a_short_runs_interval_allows_for_a_large_pay_that_it_has_not_seen() {
    // A pair of queens of hearts comes once in 3,234 rounds, and here makes the bet worth its stake.
    let strategies = staking(json!({ "lucky-ladies": { "pays": [4000, 4000, 19, 9, 4] } }));
    let results = run(json!({
        "rounds": 2000, "rules": { "shuffle": "every-round" }, "strategies": strategies, "sweep": { "seed": Vec::from_iter(1..=100) },
    }));
    let exact =
        4001.0 * 0.000309176355 + 20.0 * 0.004637645313 + 10.0 * 0.020776651002 + 5.0 * 0.080138511007 - 1.0;
    let covers = |result: &&CellResult| {
        let bet = &result.side_bets[0];
        (bet.ev.unwrap() - exact).abs() <= bet.ev_margin.unwrap()
            && (result.ev - result.exact_ev.unwrap()).abs() <= result.ev_margin.unwrap()
    };
    assert!(results.iter().filter(|result| result.side_bets[0].ev < Some(0.0)).count() > 30, "many see none");
    assert!(results.iter().filter(covers).count() >= 92);
}

#[test]
fn a_bet_that_no_count_follows_is_not_called_good() {
    let strategies = staking(json!({ "perfect-pairs": { "tags": { "2": 1, "3": -1 } } }));
    let results = run(
        json!({ "rounds": "20k", "strategies": strategies, "sweep": { "seed": Vec::from_iter(1..=40) } }),
    );
    assert!(results.iter().all(|result| result.side_bets[0].turns_good.is_none()));
}

#[test]
fn a_table_limit_cuts_the_main_bet_and_leaves_the_side_bets() {
    let bettor = |top: u32| {
        json!({ "policy": "expected-value", "count": { "system": "hi-lo" }, "bet": { "ramp": { "0": 1, "2": top } },
                "side_bets": { "21+3": 3 } })
    };
    let bankroll = json!({ "trips": 2, "rounds": 10, "max_bet": 2 });
    let results = run(json!({ "rounds": "20k", "bankroll": bankroll, "strategies": [bettor(8), bettor(2)] }));
    let limited = results[0].bankroll.as_ref().unwrap().under_limit.unwrap();
    assert!((limited.ev - results[1].ev).abs() < 1e-12 && (limited.sd - results[1].sd).abs() < 1e-12);
}
