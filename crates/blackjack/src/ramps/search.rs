//! The best ramp for some edges by count.
//!
//! The ramp that wins most for its variance bets some multiple of each count's edge over its mean square,
//! rounded to the nearest allowed bet. So the search is over that one multiple.

use std::sync::LazyLock;

use super::levels::Level;
use super::{Terms, Verdict};

/// The multiples that are tried: 1 to a billion, each about a quarter of a percent above the last.
static MULTIPLES: LazyLock<Vec<f64>> =
    LazyLock::new(|| (0..=8000).map(|step| libm::pow(1e9, f64::from(step) / 8000.0)).collect());
/// Where the risk can barely be met, the win moves with the edge without bound. This is as far as it is followed.
const MOST_LEVERAGE: f64 = 10.0;

/// The ramp that a search chose.
pub(super) struct Fit {
    /// For each level, in money.
    pub bets: Vec<f64>,
    /// What the sample says, taken as the truth.
    pub verdict: Verdict,
    /// How much more the win within the risk moves with the edge than a fixed ramp's does, since a larger edge
    /// also bears larger bets.
    pub leverage: f64,
}

/// What the ramp of one multiple makes, in units per round watched.
#[derive(Clone, Copy)]
struct Tried {
    multiple: f64,
    ev: f64,
    variance: f64,
}

/// The best ramp, if each one's EV is truly `allowance` less than these levels show.
pub(super) fn best(levels: &[Level], terms: &Terms, allowance: f64) -> Fit {
    let tried = try_multiples(levels, terms);
    let best_by = |merit: &dyn Fn(f64, f64) -> f64| {
        let merit = |ramp: &Tried| merit(ramp.ev - allowance, ramp.variance);
        tried.iter().copied().reduce(|best, next| if merit(&next) > merit(&best) { next } else { best })
    };
    let Some(richest) = best_by(&|ev, _| ev) else {
        return Fit { bets: vec![terms.unit; levels.len()], verdict: Verdict::NoEdge, leverage: 1.0 };
    };
    let (chosen, verdict) = match terms.least_ev_per_variance() {
        _ if richest.ev <= allowance => (None, Verdict::NoEdge),
        None => (best_by(&|ev, variance| ev / variance.sqrt()), Verdict::BestScore),
        Some(least) if tried.iter().any(|ramp| ramp.ev - allowance > least * ramp.variance) => {
            (best_by(&|ev, variance| if ev > least * variance { ev } else { f64::MIN }), Verdict::MeetsRisk)
        }
        Some(_) => (best_by(&|ev, variance| ev / variance), Verdict::TooRisky),
    };
    let Tried { multiple, ev, .. } = chosen.unwrap_or(richest);
    // The Lagrange multiplier of the risk gives this. It is 2 for a ramp that no limit cuts.
    let leverage =
        match terms.least_ev_per_variance().filter(|_| verdict == Verdict::MeetsRisk && ev < richest.ev) {
            Some(least) => 1.0 / (1.0 - 0.5 / (least * multiple)).max(1.0 / MOST_LEVERAGE),
            None => 1.0,
        };
    let bets = levels.iter().map(|level| terms.nearest_bet(multiple * level.kelly_share)).collect();
    Fit { bets, verdict, leverage }
}

/// What one level's next bet adds to a ramp.
struct Raise {
    /// The place among the multiples at which it comes.
    step: usize,
    ev: f64,
    mean_square: f64,
}

/// Every different ramp that bets at all, from the most timid to the boldest.
fn try_multiples(levels: &[Level], terms: &Terms) -> Vec<Tried> {
    let (multiples, mut raises) = (&**MULTIPLES, Vec::new());
    for level in levels {
        let (mut step, mut before) = (0, 0.0);
        while let Some(multiple) = multiples.get(step) {
            let bet = terms.nearest_bet(multiple * level.kelly_share);
            let units = terms.units(bet);
            if units > before {
                let ev = level.frequency * level.edge * (units - before);
                let mean_square = level.frequency * level.mean_square * (units * units - before * before);
                raises.push(Raise { step, ev, mean_square });
            }
            let Some(next) = terms.raised_from(bet).filter(|_| level.kelly_share > 0.0) else { break };
            let least_multiple = next / level.kelly_share;
            step += 1 + multiples[step + 1..].partition_point(|&multiple| multiple < least_multiple);
            before = units;
        }
    }
    raises.sort_by_key(|raise| raise.step);
    let (mut ev, mut mean_square) = (0.0, 0.0);
    let tried = raises.chunk_by(|a, b| a.step == b.step).map(|together| {
        for raise in together {
            (ev, mean_square) = (ev + raise.ev, mean_square + raise.mean_square);
        }
        Tried { multiple: multiples[together[0].step], ev, variance: f64::max(mean_square - ev * ev, 1e-18) }
    });
    tried.collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ramps::levels::smooth;

    const TERMS: Terms = Terms {
        spread: 6.0,
        unit: 1.0,
        chip: 1.0,
        bankroll: None,
        risk: 0.05,
        sit_out: false,
        rounds_per_hour: 1.0,
    };

    fn level(count: i8, frequency: f64, edge: f64) -> Level {
        let edge_se = (1.3 / (1e8 * frequency)).sqrt();
        Level { count, frequency, edge, edge_se, mean_square: 1.3, ..Level::EMPTY }
    }

    fn levels() -> Vec<Level> {
        let frequencies = (0..).zip([0.7, 0.14, 0.08, 0.05, 0.03]);
        frequencies
            .map(|(count, frequency)| level(count, frequency, 0.007 * f64::from(count) - 0.004))
            .collect()
    }

    fn fitted(mut levels: Vec<Level>, terms: &Terms) -> Fit {
        smooth(&mut levels);
        best(&levels, terms, 0.0)
    }

    /// The EV and the variance.
    fn moments(bets: &[f64]) -> (f64, f64) {
        let sum = |of: fn(&Level, f64) -> f64| -> f64 {
            levels().iter().zip(bets).map(|(level, &bet)| level.frequency * of(level, bet)).sum()
        };
        let ev = sum(|level, bet| bet * level.edge);
        (ev, sum(|level, bet| bet * bet * level.mean_square) - ev * ev)
    }

    fn best_of_all_ramps(merit: impl Fn((f64, f64)) -> f64) -> Vec<f64> {
        let ramp = |number: u32| (0..5).map(|level| f64::from(1 + number / 6_u32.pow(level) % 6)).collect();
        let all = (0..6_u32.pow(5)).map(ramp);
        all.max_by(|a: &Vec<f64>, b| merit(moments(a)).total_cmp(&merit(moments(b)))).unwrap()
    }

    #[test]
    fn no_ramp_of_whole_units_has_a_better_score() {
        assert_eq!(fitted(levels(), &TERMS).bets, best_of_all_ramps(|(ev, variance)| ev / variance.sqrt()));
    }

    #[test]
    fn no_ramp_of_whole_units_is_safer_than_that_for_too_small_a_bankroll() {
        let fit = fitted(levels(), &Terms { bankroll: Some(100.0), ..TERMS });
        assert_eq!(fit.verdict, Verdict::TooRisky);
        assert_eq!(fit.bets, best_of_all_ramps(|(ev, variance)| ev / variance));
    }

    #[test]
    fn with_no_limit_in_the_way_the_win_goes_by_the_square_of_the_edge() {
        let free = Terms { spread: 1000.0, sit_out: true, bankroll: Some(30_000.0), ..TERMS };
        let fit = fitted(levels(), &free);
        let (ev, variance) = moments(&fit.bets);
        assert!((0.049..=0.05).contains(&libm::exp(-2.0 * ev * 30_000.0 / variance)));
        assert!((fit.leverage - 2.0).abs() < 0.05, "{}", fit.leverage);
    }

    #[test]
    fn luck_at_rare_counts_moves_no_bet() {
        let lucky = [vec![level(-9, 1e-6, 0.3)], levels(), vec![level(9, 1e-6, -0.3)]].concat();
        assert_eq!(
            fitted(lucky, &TERMS).bets,
            [vec![1.0], fitted(levels(), &TERMS).bets, vec![6.0]].concat()
        );
    }
}
