//! The statistics of whole runs, against exact values and published figures.

use super::*;
use crate::Config;
use cutcard_input::{Node, Source};

fn run(config: &str) -> Results {
    let config = Config::from_node(Node::from_toml(Source::typed("config", config)).unwrap(), "test");
    Simulation::run(config.plan().unwrap(), Kernel::Auto).unwrap()
}

/// How many of `results` hold `truth` in their intervals.
fn covering(results: &[CellResult], truth: f64) -> usize {
    results.iter().filter(|result| (result.ev - truth).abs() <= result.ev_margin.unwrap()).count()
}

/// Of 600 honest intervals, this many hold the truth, but for three runs in 1,000.
const COVERED: std::ops::RangeInclusive<usize> = 554..=586;

#[test]
fn intervals_cover_the_exact_value() {
    let results =
        run("rounds = 3000\nrules.shuffle = 'every-round'\nsweep.seed = { from = 1, to = 600 }").results;
    assert!(COVERED.contains(&covering(&results, results[0].exact_ev.unwrap())));
}

#[test]
fn intervals_cover_the_truth_in_shoe_games() {
    // The truths are from 10^9 rounds of a separate simulator.
    let counter = "{ policy = 'chart', file = 'chart', count.system = 'hi-lo', bet.ramp = { 0 = 1, 1 = 2, 2 = 4, 3 = 8, 4 = 12 } }";
    let chart = include_str!("../../../../strategies/chart-s17.csv");
    for (strategy, rounds, truth) in
        [("'chart-s17'", 500, -0.004281), ("'chart-s17'", 15_000, -0.004281), (counter, 15_000, 0.012084)]
    {
        let config = format!(
            "rounds = {rounds}\nstrategies = [{strategy}]\nsweep.seed = {{ from = 1, to = 600 }}\ncharts.chart = '''{chart}'''"
        );
        let covered = covering(&run(&config).results, truth);
        assert!(COVERED.contains(&covered), "{strategy}, {rounds} rounds: {covered}");
    }
}

#[test]
fn paired_intervals_cover_the_exact_difference() {
    let covers = |seed: &u64| {
        let Results { results, comparisons, .. } = run(&format!(
            "seed = {seed}\nrounds = 2000\nstrategies = ['stand-on:15', 'stand-on:16']\nrules.decks = 'infinite'"
        ));
        let truth = results[0].exact_ev.unwrap() - results[1].exact_ev.unwrap();
        assert!(comparisons[0].se < results[0].ev_se.unwrap() / 1.5, "pairing narrows the interval");
        (comparisons[0].difference - truth).abs() <= comparisons[0].margin
    };
    assert!(COVERED.contains(&(1..=600).filter(covers).count()));
}

#[test]
fn a_cut_card_run_comes_within_a_percent_or_a_shoe_of_its_rounds() {
    let results = run(
        "[sweep]\nrounds = [1, 100, 9999, 400000]\n'rules.decks' = [1, 8]\n'rules.penetration' = [0.1, 0.75]\n\
         'rules.other_players' = [0, 3]",
    );
    for result in results.results {
        let asked = result.parameters["rounds"].as_f64().unwrap();
        let allowed = (asked / 100.0).max(1.2 * result.rounds as f64 / result.shoes as f64);
        assert!(
            (result.rounds as f64 - asked).abs() <= allowed,
            "{:?}: {}",
            result.parameters,
            result.rounds
        );
    }
}

#[test]
fn cells_that_play_alike_are_played_once() {
    let config =
        "strategies = ['threshold']\nsweep.'strategy.threshold' = { from = 0, to = 1, step = 0.001 }";
    let plan =
        Config::from_node(Node::from_toml(Source::typed("config", config)).unwrap(), "test").plan().unwrap();
    let simulation = Simulation::new(plan, Kernel::Auto, None).unwrap();
    assert_eq!(simulation.places.len(), 1001);
    // Ten up cards have five steps each.
    assert!(simulation.groups[0].contest.entrants.len() <= 51);
}

#[test]
fn trips_agree_with_an_exact_random_walk() {
    let results = run(
        "rounds = 1000\nstrategies = ['mimic-dealer']\nrules = { decks = 'infinite', blackjack_pays = 1 }\n\
         bankroll = { start = 4, goal = 9, rounds = 30, trips = 40000 }",
    );
    let rules = cutcard_game::Rules::with("decks = 'infinite'\nblackjack_pays = 1");
    let table =
        cutcard_game::Table::of(&*cutcard_strategy::PolicyKind::MimicDealer.for_rules(&rules), &rules);
    let round = cutcard_solver::table_value(&rules, &table.unwrap().unwrap()).outcomes.unwrap();
    let mut chances = [0.0; 10];
    chances[4] = 1.0;
    for _ in 0..30 {
        let before = chances;
        chances[1..9].fill(0.0);
        for money in 1..9 {
            chances[money - 1] += before[money] * round.loss;
            chances[money] += before[money] * round.draw;
            chances[money + 1] += before[money] * round.win;
        }
    }
    let mean: f64 = chances.iter().zip(0..).map(|(chance, money)| chance * f64::from(money)).sum();
    let trips = results.results[0].bankroll.as_ref().unwrap();
    assert!((trips.ruin - chances[0]).abs() < 4.0 * trips.ruin_se, "{} against {}", trips.ruin, chances[0]);
    assert!((trips.goal - chances[9]).abs() < 4.0 * cutcard_stats::share_se(chances[9], 40_000));
    assert!((trips.end.mean - mean).abs() < 4.0 * trips.end.mean_se);
    assert_eq!((trips.end.p5, trips.end.p95), (0.0, 9.0));
}

#[test]
fn a_short_bankroll_never_goes_below_nothing() {
    // Were a double or split ever left uncovered, the mean could not be that of amounts from 0 up.
    let results = run(
        "rounds = 1000\nbankroll = { start = 1, rounds = 1, trips = 20000 }\n[[strategies]]\npolicy = 'basic'\n\
         count = { system = 'hi-lo', insurance = -9 }\nbet = { ramp = { 0 = 5 }, spots = 2 }",
    );
    let trips = results.results[0].bankroll.as_ref().unwrap();
    assert_eq!((trips.end.p5, trips.end.p95.min(2.0), trips.max_drawdown.p95), (0.0, 2.0, 1.0));
    assert!((trips.max_drawdown.mean - trips.ruin).abs() < 1e-9, "a ruined trip loses just its one unit");
}

#[test]
fn counting_agrees_with_a_separate_simulator() {
    let results = run(
        "rounds = '12M'\n[[strategies]]\npolicy = 'basic'\ncount = { system = 'hi-lo', deviations = 'illustrious-18' }\n\
         bet.ramp = { 0 = 1, 1 = 2, 2 = 4, 3 = 8, 4 = 12 }",
    );
    let result = &results.results[0];
    assert!((result.ev - 0.016875).abs() < 4.0 * result.ev_se.unwrap());
    assert!((result.average_bet - 2.0842).abs() < 0.012 && (result.sd - 3.907).abs() < 0.03, "{result:?}");
    let published = include_str!("../../../../tests/data/hi-lo-by-count.csv").lines();
    let rows = published.filter_map(|line| {
        line.strip_prefix("Illustrious 18,")?.split(',').map(|field| field.parse().ok()).collect()
    });
    let rows: Vec<Vec<f64>> = rows.collect();
    assert_eq!(rows.len(), 15);
    for row in rows {
        let ours =
            result.by_count.as_ref().unwrap().iter().find(|ours| f64::from(ours.count) == row[0]).unwrap();
        assert!((ours.frequency - row[1]).abs() < 0.0015, "{ours:?}");
        assert!((ours.edge - row[2]).abs() < 4.0 * ours.edge_se, "{ours:?}");
    }
}

#[test]
fn correlations_agree_with_the_published_ones() {
    let systems = "['hi-lo', 'ko', 'red-7', 'hi-opt-i', 'hi-opt-ii', 'omega-ii', 'zen', 'halves']";
    let results = run(&format!("rounds = 1\nsweep.'strategy.count.system' = {systems}")).results;
    // From blackjackapprenticeship.com, which counts Red 7's sevens by colour.
    let published = [
        (0.97, 0.76),
        (0.98, 0.78),
        (0.98, 0.78),
        (0.88, 0.85),
        (0.91, 0.91),
        (0.92, 0.85),
        (0.96, 0.85),
        (0.99, 0.72),
    ];
    for (result, (betting, insurance)) in results.iter().zip(published) {
        let ours = result.count.as_ref().unwrap();
        assert!((ours.betting_correlation.unwrap() - betting).abs() < 0.02, "{ours:?}");
        assert!((ours.insurance_correlation - insurance).abs() < 0.02, "{ours:?}");
    }
}

#[test]
fn two_spots_have_the_published_variance_and_covariance() {
    // The Wizard of Odds gives about 1.30 for each spot, and 0.48 between them.
    let result = run("rounds = 500000\nstrategies = [{ policy = 'basic', bet.spots = 2 }]").results.remove(0);
    assert!((result.sd.powi(2) - 2.0 * (1.30 + 0.48)).abs() < 0.15, "{}", result.sd);
    assert_eq!(result.average_bet, 2.0);
}
