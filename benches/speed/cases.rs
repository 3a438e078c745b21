//! What is measured, and the goal for each.

use self::Goal::{AtLeast, AtMost};
use crate::page;
use crate::timing::{baseline, command, has_kernel, history, run, run_unsaved, save, time};

const BASIC: &str = "run --strategy strategies/chart-s17.csv --rounds 100M";
const ARTICLE: &str = "run article --set strategy.threshold=0.4 --rounds 100M";
const COUNTER: &str = "run --strategy hi-lo --rounds 100M";
const TRIPS: &str = "run --rounds 1000 --set bankroll.start=1000 --set bankroll.trips=20000";
const SOLVE: &str = "solve --strategy expected-value:hand";
const SEVEN_CARDS: &str = "poker --cards 7";
const VIDEO_POKER: &str = "poker --pay-table jacks-or-better";
const WILD_VIDEO_POKER: &str = "poker --pay-table double-joker";
const STUDY: &str = "study benches/inputs/score.toml";
const PATTERNS: &str = "patterns benches/inputs/twelve-groups.toml";
const EFFECTS: &str = "patterns benches/inputs/three-effects.toml";

pub struct Case {
    pub name: String,
    /// Takes one sample.
    pub measure: Box<dyn Fn() -> f64>,
    pub goal: Goal,
}

#[derive(Clone, Copy)]
pub enum Goal {
    AtLeast(f64),
    AtMost(f64),
}

/// Memory comes first: a child's peak starts from this process's, which grows as it reads large results.
pub fn all() -> Vec<Case> {
    [
        memory(),
        kernels(),
        other_engines(),
        table_engine(),
        to_a_given_error(),
        scaling(),
        costs(),
        study(),
        page_waits(),
    ]
    .into_iter()
    .flatten()
    .collect()
}

fn kernels() -> Vec<Case> {
    let goals = [("avx512", [7.0, 4.5, 4.5]), ("avx2", [4.5, 2.5, 2.5]), ("portable", [2.0, 1.0, 1.0])];
    let games = [("basic chart", BASIC), ("article's game", ARTICLE), ("Hi-Lo, ramp, 18 indices", COUNTER)];
    let mut cases = Vec::new();
    for (kernel, goals) in goals.into_iter().filter(|(kernel, _)| has_kernel(kernel)) {
        for ((game, line), goal) in games.into_iter().zip(goals) {
            cases.push(speed(&format!("{game}, {kernel}"), &format!("{line} --kernel {kernel}"), goal));
        }
    }
    cases
}

fn other_engines() -> Vec<Case> {
    let side_bet = |setting: &str| format!("run --rounds 100M --set strategy.side_bets.{setting}");
    vec![
        speed("policy by hand", "run --strategy expected-value:hand --rounds 100M", 0.5),
        speed("policy by shoe", "run --strategy expected-value:shoe --rounds 20k", 1.0 / 4000.0),
        speed("reference engine", "run --strategy chart-s17 --rounds 10M --kernel reference", 0.5),
        speed("a side bet on three faces", &side_bet("21+3.bet=1"), 1.0),
        speed("a side bet on the dealer's hand", &side_bet("buster.bet=1"), 1.0),
        speed("a side bet with its own count", "run benches/inputs/counted-side-bet.toml --rounds 30M", 1.0),
        case("speed: a counter's history", AtLeast(0.1), || {
            5e6 / history("--strategy hi-lo --rounds 5M").seconds / baseline()
        }),
        speed("trips", TRIPS, 0.5),
        speed("a counter's trips", &format!("{TRIPS} --strategy hi-lo"), 0.5),
    ]
}

fn table_engine() -> Vec<Case> {
    let counter =
        |rounds: &str, setting: &str| format!("run --strategy hi-lo --rounds {rounds} --set {setting}");
    vec![
        speed("Hi-Lo with three other players", &counter("20M", "rules.other_players=3"), 0.7),
        speed("Hi-Lo on two spots", &counter("30M", "strategy.bet.spots=2"), 1.1),
        speed("Hi-Lo with a hidden hole card", &counter("40M", "rules.show_hole_card=false"), 1.5),
        speed("Spanish 21", "run spanish-21 --rounds 100M", 1.0),
        speed("Free Bet", "run free-bet --rounds 100M", 1.0),
    ]
}

/// Luck-adjusted runs, in the plain rounds that they equal, as a multiple of the baseline's.
fn to_a_given_error() -> Vec<Case> {
    let speed = |(name, line, least): (&str, &'static str, f64)| {
        let measure =
            move || run(&format!("{line} --luck-adjusted")).equivalent_rounds_per_second() / baseline();
        case(&format!("to a given error: {name}"), AtLeast(least), measure)
    };
    let speeds = [
        ("basic chart", "run --strategy strategies/chart-s17.csv --rounds 40M", 200.0),
        ("Hi-Lo, ramp, 18 indices", "run --strategy hi-lo --rounds 30M", 60.0),
        (
            "Hi-Lo with three other players",
            "run --strategy hi-lo --rounds 20M --set rules.other_players=3",
            20.0,
        ),
    ];
    speeds.map(speed).into()
}

fn scaling() -> Vec<Case> {
    let seconds = |line: &str| run(line).seconds;
    let one = "run --rounds 100M --strategy strategies/chart-s17.csv";
    let five = format!(
        "{one} --strategy chart-h17 --strategy mimic-dealer --strategy stand-on:15 --strategy threshold:0.3"
    );
    let thresholds = |values: &str| format!("sweep article --rounds 10M --over strategy.threshold={values}");
    let cells = |cells: u32| format!("sweep --rounds 100k --over seed=1:{cells}");
    let (long, short) = ("run --rounds 500M", "run counter --rounds 5M --set bankroll.trips=1000");
    vec![
        case("scaling: two threads over one", AtLeast(1.8), move || {
            seconds(one) / seconds(&format!("{one} --threads 2"))
        }),
        case("scaling: a further chart over the first", AtMost(0.5), move || {
            seconds(&format!("{one} --strategy chart-h17")) / seconds(one) - 1.0
        }),
        case("scaling: each of four mixed strategies over the first", AtMost(0.5), move || {
            (seconds(&five) / seconds(one) - 1.0) / 4.0
        }),
        // The finer sweep has the same few charts, and only its table is longer.
        case("scaling: 10,001 thresholds over 1,001", AtMost(2.0), move || {
            seconds(&thresholds("0:1:0.0001")) / seconds(&thresholds("0:1:0.001"))
        }),
        case("scaling: ten times the rounds", AtMost(11.0), move || {
            seconds(long) / seconds("run --rounds 50M")
        }),
        case("scaling: ten times the cells", AtMost(11.0), move || {
            seconds(&cells(1000)) / seconds(&cells(100))
        }),
        // Long runs with and without differ by less than their noise, so one saving is timed by itself.
        case(
            "scaling: a checkpoint and a report, in % of the 5 s between checkpoints",
            AtMost(2.0),
            move || 100.0 * (seconds(short) - run_unsaved(short).seconds) / 5.0,
        ),
    ]
}

/// In the time of millions of the baseline's rounds.
fn costs() -> Vec<Case> {
    let cost = |(name, line, most): (&str, &'static str, f64)| {
        case(&format!("cost: {name}"), AtMost(most), move || baseline() / 1e6 * run_unsaved(line).seconds)
    };
    let costs = [
        ("six decks solved by hand", SOLVE, 4.0),
        ("Spanish 21 solved", "solve spanish-21", 50.0),
        ("Free Bet solved", "solve free-bet", 50.0),
        ("a side bet on three faces", "side-bet lucky-lucky", 5.0),
        ("a side bet on the dealer's hand", "side-bet buster", 5.0),
        ("seven-card poker", SEVEN_CARDS, 1.0),
        ("Jacks or Better", VIDEO_POKER, 30.0),
        ("Double Joker", WILD_VIDEO_POKER, 30.0),
        ("patterns of 12 groups in 10 cards", PATTERNS, 20.0),
        ("three effects over three turns", EFFECTS, 20.0),
        ("three effects, none of them once a turn", "patterns benches/inputs/unlimited-effects.toml", 20.0),
        ("Hi-Lo's indices, two threads", "optimize indices --threads 2", 1000.0),
    ];
    costs.map(cost).into()
}

fn study() -> Vec<Case> {
    let what_if = "--set money.bankroll=1500 --set rules.penetration=5/6";
    vec![
        case("study: cost of one game", AtMost(100.0), || baseline() / 1e6 * run(STUDY).seconds),
        case("study: 95% margin of its SCORE, in %", AtMost(3.0), || {
            let study = run_unsaved(STUDY);
            196.0 * study.figure("score_se") / study.figure("score")
        }),
        case("study: cost of a what-if", AtMost(4.0), move || {
            let saved = save(STUDY);
            let mut line = command(&format!("study {what_if}"));
            baseline() / 1e6 * time(line.arg("--from").arg(saved.path())).seconds
        }),
        case("study: megabytes saved", AtMost(10.0), || {
            let (saved, files) = (save(STUDY), ["result.json", "checkpoint.json", "report.html"]);
            let bytes = files.map(|file| saved.path().join(file).metadata().expect("it was saved").len());
            bytes.iter().sum::<u64>() as f64 / 1e6
        }),
    ]
}

/// From a change to its answer on all cores, in the time of millions of the baseline's rounds.
fn page_waits() -> Vec<Case> {
    let wait = |name: &str, seconds: fn() -> f64, most| {
        case(&format!("page: {name}"), AtMost(most), move || baseline() / 1e6 * seconds())
    };
    vec![
        wait("a rule change", page::rule_change, 5.0),
        wait("a chart's cell", page::cell_change, 5.0),
        wait("the threshold's slider", page::threshold_slider, 5.0),
        wait("a counter's slider", page::counters_slider, 5.0),
        wait("a simulation's first estimate", page::first_estimate, 10.0),
    ]
}

/// The peak, in megabytes.
fn memory() -> Vec<Case> {
    let peak = |(name, line, most): (&str, &'static str, f64)| {
        case(&format!("memory: {name}"), AtMost(most), move || run(line).megabytes)
    };
    let peaks = [
        ("20 million rounds", "run --rounds 20M", 50.0),
        ("200 million rounds", "run --rounds 200M", 50.0),
        (
            "a luck-adjusted sweep of 1,000 cells",
            "sweep --rounds 10k --over seed=1:1000 --luck-adjusted",
            100.0,
        ),
        ("10,000 trips", "run --rounds 1000 --set bankroll.trips=10000", 50.0),
        ("100,000 trips", "run --rounds 1000 --set bankroll.trips=100000", 50.0),
        ("a study of four games", "study town", 200.0),
        ("six decks solved by hand", SOLVE, 200.0),
        ("Spanish 21 solved", "solve spanish-21", 500.0),
        ("Double Joker", WILD_VIDEO_POKER, 500.0),
        ("patterns of 12 groups in 10 cards", PATTERNS, 500.0),
        ("three effects over three turns", EFFECTS, 500.0),
    ];
    let long_history =
        case("memory: a history of 10 million rounds", AtMost(50.0), || history("--rounds 10M").megabytes);
    peaks.map(peak).into_iter().chain([long_history]).collect()
}

/// As a multiple of the baseline's.
fn speed(name: &str, line: &str, least: f64) -> Case {
    let line = line.to_owned();
    case(&format!("speed: {name}"), AtLeast(least), move || run(&line).rounds_per_second() / baseline())
}

fn case(name: &str, goal: Goal, measure: impl Fn() -> f64 + 'static) -> Case {
    Case { name: name.to_owned(), measure: Box::new(measure), goal }
}
