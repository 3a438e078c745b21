//! Cutcard's speed and memory, against the baseline in `benches/yardstick`.
//!
//! `cargo bench -- [WORD]... [--pairs N]` measures the cases whose names hold any of the words.
//! Each figure is the median over pairs of runs made back to back, so that a machine's moods cancel.

mod cases;
#[rustfmt::skip]
#[allow(dead_code, clippy::all)]
#[path = "../yardstick/game.rs"]
mod game;
mod page;
#[rustfmt::skip]
#[allow(clippy::all)]
#[path = "../yardstick/plain.rs"]
mod plain;
#[allow(dead_code)]
#[path = "../../tests/cli/served.rs"]
mod served;
mod timing;

use clap::Parser;

use self::cases::Goal;

#[derive(Parser)]
struct Args {
    /// Measure only the cases whose names hold one of these
    words: Vec<String>,
    /// How many times to measure each
    #[arg(long, default_value_t = 9, value_parser = clap::value_parser!(u16).range(1..))]
    pairs: u16,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() {
    let Args { words, pairs, bench } = Args::parse();
    if !bench {
        // `cargo test --all-targets` starts a debug build, whose times mean nothing.
        return;
    }
    let quartiles = |measure: &dyn Fn() -> f64| {
        let mut figures: Vec<f64> = (0..pairs).map(|_| measure()).collect();
        figures.sort_by(f64::total_cmp);
        [1, 2, 3].map(|quarter| figures[figures.len() * quarter / 4])
    };
    println!("The baseline plays {:.1} million rounds a second.\n", quartiles(&timing::baseline)[1] / 1e6);
    println!("| case | median | middle half | goal |\n|---|---|---|---|");
    let is_wanted = |name: &str| words.is_empty() || words.iter().any(|word| name.contains(word));
    for case in cases::all().iter().filter(|case| is_wanted(&case.name)) {
        let [low, median, high] = quartiles(&case.measure);
        let goal = match case.goal {
            Goal::AtLeast(least) => format!("at least {least}{}", missed(median < least)),
            Goal::AtMost(most) => format!("at most {most}{}", missed(median > most)),
        };
        let decimals = (2.0 - median.abs().log10().floor()).clamp(0.0, 6.0) as usize;
        println!("| {} | {median:.decimals$} | {low:.decimals$} to {high:.decimals$} | {goal} |", case.name);
    }
}

fn missed(is_missed: bool) -> &'static str {
    if is_missed { ", MISSED" } else { "" }
}
