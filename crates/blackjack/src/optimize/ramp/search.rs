//! The best ramp for some edges by count.
//!
//! The ramp that wins most for its variance bets some multiple of each count's edge over its mean square,
//! rounded to the nearest allowed bet. So the search is over that one multiple.

use super::{Terms, Verdict};
use crate::optimize::regression::{dot, fit};
use crate::simulation::CountRow;

/// How far a count's true edge is taken to stray from a smooth curve through them all.
const ROUGHNESS: f64 = 0.001;
/// The rarest counts at each end, up to this share of the rounds, are bet as one.
const TAIL: f64 = 0.0005;
/// The multiples that are tried: 1 to a billion, each about a quarter of a percent above the last.
const MULTIPLES: u16 = 8000;

/// The rounds at one count, with their noise smoothed. Results are for a unit on each spot.
#[derive(Clone, Copy)]
pub(super) struct Level {
    pub count: i8,
    pub frequency: f64,
    pub edge: f64,
    edge_se: f64,
    mean_square: f64,
    /// The share of a bankroll to bet: the edge over the mean square, made to rise with the count.
    kelly_share: f64,
}

#[derive(Clone)]
pub(super) struct Candidate {
    /// For each level, in money.
    pub bets: Vec<f64>,
    pub ev: f64,
    pub ev_se: f64,
    pub sd: f64,
}

/// Draws each count's figures towards a parabola through them all, the further the less sure they are.
pub(super) fn smooth(rows: &[CountRow], spots: f64) -> Vec<Level> {
    let end = |rows: &mut dyn Iterator<Item = &CountRow>| {
        let mut share = 0.0;
        let mut past_tail = rows.skip_while(|row| {
            share += row.frequency;
            share < TAIL
        });
        past_tail.next().map_or(0, |row| row.count)
    };
    let (lowest, highest) = (end(&mut rows.iter()), end(&mut rows.iter().rev()));
    let powers = |row: &CountRow| {
        let above = f64::from(row.count.max(lowest).min(highest)) - f64::from(lowest);
        [1.0, above, above * above]
    };
    let figures = |row: &CountRow| [row.edge, row.variance + row.edge * row.edge];
    let curves = fit(rows.iter().map(|row| (row.frequency, powers(row), figures(row))));
    let level = |row: &CountRow| {
        let is_rare = !(lowest..=highest).contains(&row.count);
        let trust = if is_rare { 0.0 } else { 1.0 / (1.0 + (row.edge_se / ROUGHNESS).powi(2)) };
        let [edge, mean_square] =
            [0, 1].map(|at| trust * figures(row)[at] + (1.0 - trust) * dot(&curves[at], &powers(row)));
        let (edge, mean_square) = (spots * edge, spots * spots * mean_square.max(0.1));
        let (count, frequency, edge_se) = (row.count, row.frequency, spots * row.edge_se);
        Level { count, frequency, edge, edge_se, mean_square, kelly_share: edge / mean_square }
    };
    rising(rows.iter().map(level).collect())
}

/// The counts as they were sampled, so that their errors hold.
pub(super) fn unsmoothed(rows: &[CountRow], spots: f64) -> Vec<Level> {
    let level = |&CountRow { count, frequency, edge, edge_se, variance, .. }: &CountRow| {
        let (edge, mean_square) = (spots * edge, spots * spots * (variance + edge * edge));
        Level {
            count,
            frequency,
            edge,
            edge_se: spots * edge_se,
            mean_square,
            kelly_share: edge / mean_square,
        }
    };
    rows.iter().map(level).collect()
}

/// Pools neighbours whose Kelly share falls as the count rises, which is the best monotone fit.
fn rising(mut levels: Vec<Level>) -> Vec<Level> {
    let kelly_share = |pool: &[Level]| {
        let sum = |of: fn(&Level) -> f64| pool.iter().map(|level| level.frequency * of(level)).sum::<f64>();
        sum(|level| level.edge) / sum(|level| level.mean_square)
    };
    for last in 1..levels.len() {
        let mut first = last;
        while first > 0 && levels[first - 1].kelly_share > kelly_share(&levels[first..=last]) {
            first -= 1;
        }
        let pooled = kelly_share(&levels[first..=last]);
        levels[first..=last].iter_mut().for_each(|level| level.kelly_share = pooled);
    }
    levels
}

/// Every ramp worth a look, from the most timid to the boldest. There is always one.
pub(super) fn candidates(levels: &[Level], terms: &Terms) -> Vec<Candidate> {
    let multiples = (0..=MULTIPLES).map(|step| libm::pow(1e9, f64::from(step) / f64::from(MULTIPLES)));
    let bets =
        |multiple: f64| levels.iter().map(|level| terms.nearest_bet(multiple * level.kelly_share)).collect();
    let mut ramps: Vec<Vec<f64>> = multiples.map(bets).collect();
    ramps.dedup();
    ramps.retain(|bets| bets.iter().any(|&bet| bet > 0.0));
    if ramps.is_empty() {
        ramps.push(vec![terms.unit; levels.len()]);
    }
    ramps.into_iter().map(|bets| Candidate::new(levels, bets, terms.unit)).collect()
}

pub(super) fn choose<'a>(candidates: &'a [Candidate], terms: &Terms) -> (&'a Candidate, Verdict) {
    let ruin = |ramp: &Candidate| terms.prospects(ramp.ev, ramp.sd).lifetime_ruin;
    let (richest, safe) =
        (best_by(candidates, |ramp| ramp.ev), |ramp: &Candidate| ruin(ramp) <= Some(terms.risk));
    match terms.bankroll {
        _ if richest.ev <= 0.0 => (richest, Verdict::NoEdge),
        None => (best_score(candidates), Verdict::BestScore),
        Some(_) if candidates.iter().any(safe) => {
            (best_by(candidates, |ramp| if safe(ramp) { ramp.ev } else { f64::MIN }), Verdict::MeetsRisk)
        }
        Some(_) => (best_by(candidates, |ramp| ramp.ev / ramp.sd.powi(2)), Verdict::TooRisky),
    }
}

pub(super) fn best_score(candidates: &[Candidate]) -> &Candidate {
    best_by(candidates, |ramp| ramp.ev / ramp.sd)
}

fn best_by(candidates: &[Candidate], merit: impl Fn(&Candidate) -> f64) -> &Candidate {
    candidates.iter().fold(&candidates[0], |best, next| if merit(next) > merit(best) { next } else { best })
}

impl Candidate {
    pub fn new(levels: &[Level], bets: Vec<f64>, unit: f64) -> Self {
        let sum = |of: fn(&Level, f64) -> f64| -> f64 {
            levels.iter().zip(&bets).map(|(level, bet)| level.frequency * of(level, bet / unit)).sum()
        };
        let ev = sum(|level, bet| bet * level.edge);
        let ev_se = sum(|level, bet| level.frequency * (bet * level.edge_se).powi(2)).sqrt();
        let sd = (sum(|level, bet| bet * bet * level.mean_square) - ev * ev).max(1e-18).sqrt();
        Self { bets, ev, ev_se, sd }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TERMS: Terms = Terms {
        spread: 6.0,
        unit: 1.0,
        chip: 1.0,
        bankroll: None,
        risk: 0.05,
        sit_out: false,
        rounds_per_hour: 1.0,
    };

    fn row(count: i8, frequency: f64, edge: f64) -> CountRow {
        let rounds = 1e8 * frequency;
        let edge_se = (1.3 / rounds).sqrt();
        CountRow { count, rounds: rounds as u64, frequency, bet: 1.0, edge, edge_se, variance: 1.3 }
    }

    fn rows() -> Vec<CountRow> {
        let frequencies = (0..).zip([0.7, 0.14, 0.08, 0.05, 0.03]);
        frequencies
            .map(|(count, frequency)| row(count, frequency, 0.007 * f64::from(count) - 0.004))
            .collect()
    }

    #[test]
    fn no_ramp_of_whole_units_has_a_better_score() {
        let levels = smooth(&rows(), 1.0);
        let ramp = |number: u32| (0..5).map(|level| f64::from(1 + number / 6_u32.pow(level) % 6)).collect();
        let all: Vec<Candidate> =
            (0..6_u32.pow(5)).map(|number| Candidate::new(&levels, ramp(number), 1.0)).collect();
        assert_eq!(choose(&candidates(&levels, &TERMS), &TERMS).0.bets, best_score(&all).bets);
    }

    #[test]
    fn luck_at_rare_counts_moves_no_bet() {
        let bets = |rows: &[CountRow]| choose(&candidates(&smooth(rows, 1.0), &TERMS), &TERMS).0.bets.clone();
        let lucky = bets(&[vec![row(-9, 1e-6, 0.3)], rows(), vec![row(9, 1e-6, -0.3)]].concat());
        assert_eq!(lucky, [vec![1.0], bets(&rows()), vec![6.0]].concat());
    }
}
