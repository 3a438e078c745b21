//! The simulator's results beside the solver's, and whether its error bars are honest.

use std::ops::Range;

use super::check::{Check, Finding, Group, checks};
use super::engine::solve;
use cutcard_input::Result;
use cutcard_solver::Outcomes;
use cutcard_stats::{ChiSquare, Stream, chi_square_tail};

/// Independent runs of each size. It stays fixed, since far more would tell 94.9% coverage from 95%.
const RUNS: u64 = 200;
/// The sizes of the runs, as multiples of the smallest.
const GROWTH: [u64; 3] = [1, 4, 16];

/// Plays so many rounds from each of the seeds. The tests put crooked ones here.
pub(super) type Simulator<'a> = &'a (dyn Fn(Scenario, Range<u64>, u64) -> Result<Vec<Played>> + Sync);

/// A strategy and its rules, as a config writes them.
#[derive(Clone, Copy)]
pub(super) struct Scenario {
    pub name: &'static str,
    pub strategy: &'static str,
    pub rules: &'static str,
    pub luck_adjusted: bool,
}

/// What the simulator reports of one run.
#[derive(Clone, Copy)]
pub(super) struct Played {
    pub ev: f64,
    pub se: f64,
    /// Half of the 95% interval.
    pub margin: f64,
    /// Wins, draws and losses.
    pub results: [u64; 3],
}

/// The game must be shuffled every round, so that the solver's value is its own.
pub(super) fn policy(simulator: Simulator, game: Scenario, seed: u64, rounds: u64) -> Result<Vec<Check>> {
    let (exact, played) = (solve(game)?, simulator(game, seed..seed + 1, rounds)?[0]);
    let ev = ("EV", Finding::mean(played.ev, exact.ev, played.se));
    let results = exact.outcomes.map(|Outcomes { win, draw, loss, .. }| {
        ("win, draw, loss", ChiSquare::of(&played.results, &[win, draw, loss]).into())
    });
    Ok(checks(Group::Policy, game.name, played.results.iter().sum(), [ev].into_iter().chain(results)))
}

/// The same EV with the luck taken out, which shows a far smaller bias.
pub(super) fn adjusted_policy(
    simulator: Simulator,
    game: Scenario,
    seed: u64,
    rounds: u64,
) -> Result<Vec<Check>> {
    let played = simulator(Scenario { luck_adjusted: true, ..game }, seed..seed + 1, rounds)?[0];
    let finding = Finding::mean(played.ev, solve(game)?.ev, played.se);
    Ok(checks(Group::Policy, game.name, rounds, [("EV, luck-adjusted", finding)]))
}

/// Many runs of growing sizes, from neighbouring seeds. The game must also have an exact spread: no splits.
pub(super) fn error_bars(
    simulator: Simulator,
    game: Scenario,
    seed: u64,
    smallest: u64,
) -> Result<Vec<Check>> {
    let exact = solve(game)?;
    let sd = exact.outcomes.map_or(f64::NAN, |outcomes| outcomes.sd);
    let (mut found, mut errors, mut covered) = (Vec::new(), Vec::new(), 0);
    for rounds in GROWTH.map(|growth| growth * smallest) {
        let runs = runs(simulator, game, seed, rounds)?;
        covered += runs.iter().filter(|run| (run.ev - exact.ev).abs() <= run.margin).count() as u64;
        let error = root_mean_square(runs.iter().map(|run| run.ev - exact.ev));
        let finding = spread(error, sd / (rounds as f64).sqrt(), RUNS);
        found.extend(checks(
            Group::ErrorBars,
            game.name,
            RUNS,
            [(&*format!("error in {rounds} rounds"), finding)],
        ));
        errors.push(error);
    }
    // The log of a root mean square of k normal errors has a variance of 1 / (2k - 2).
    let span = libm::log(GROWTH[2] as f64);
    let power = Finding::mean(
        libm::log(errors[2] / errors[0]) / span,
        -0.5,
        (RUNS as f64 - 1.0).sqrt().recip() / span,
    );
    let all = RUNS * GROWTH.len() as u64;
    let overall = [("power of n", power), ("95% coverage", Finding::share(covered, all, 0.95))];
    found.extend(checks(Group::ErrorBars, game.name, all, overall));
    Ok(found)
}

/// With a cut card no value is exact, but runs must still scatter as widely as their standard errors say.
pub(super) fn cut_card_errors(
    simulator: Simulator,
    game: Scenario,
    seed: u64,
    smallest: u64,
) -> Result<Vec<Check>> {
    let runs = runs(simulator, game, seed, GROWTH[2] * smallest)?;
    let mean = runs.iter().map(|run| run.ev).sum::<f64>() / RUNS as f64;
    let scatter =
        root_mean_square(runs.iter().map(|run| run.ev - mean)) * (RUNS as f64 / (RUNS - 1) as f64).sqrt();
    let finding = spread(scatter, root_mean_square(runs.iter().map(|run| run.se)), RUNS - 1);
    Ok(checks(
        Group::ErrorBars,
        game.name,
        RUNS,
        [(if game.luck_adjusted { "scatter, luck-adjusted" } else { "scatter" }, finding)],
    ))
}

fn runs(simulator: Simulator, game: Scenario, seed: u64, rounds: u64) -> Result<Vec<Played>> {
    // Hashed, so that runs of other sizes, and of the next `--seed`, share no shoes with these.
    let first = Stream::new(seed, game.name, rounds).bits() >> 2;
    simulator(game, first..first + RUNS, rounds)
}

fn root_mean_square(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    (values.map(|value| value * value).sum::<f64>() / count).sqrt()
}

/// Whether normal errors of this size are either larger or smaller than they should be.
fn spread(error: f64, expected: f64, degrees: u64) -> Finding {
    let statistic = degrees as f64 * (error / expected).powi(2);
    let above = chi_square_tail(statistic, degrees);
    Finding::from(ChiSquare { statistic, degrees, p: 2.0 * above.min(1.0 - above) }).of(error, expected)
}
