//! Ranking results, and testing which leads are real.
//!
//! The bets differ from one result to another, so their EVs cannot be compared. SCORE and the win per hour can.

use super::{Difference, Lead, Ranking};
use crate::ramps::{Priced, Terms, Verdict};
use cutcard_stats::{Estimate, Uncertainty, holm};

/// The chance, over all the pairs together, of calling a difference real when it is not.
const LEVEL: f64 = 0.05;
/// With more results than this, each is compared only with the best and with the next.
const MAX_FOR_ALL_PAIRS: usize = 10;
/// Figures that agree to within this share of themselves differ only by rounding.
const ROUNDING: f64 = 1e-9;

pub(super) struct Contender {
    pub priced: Priced,
    pub terms: Terms,
}

impl Contender {
    /// Those that keep to the risk come first, by their win. The rest with an edge follow, the safest first.
    fn standing(&self) -> (u8, f64) {
        let Priced { ev, sd, fitted, .. } = self.priced;
        match fitted {
            Verdict::MeetsRisk => (2, self.priced.win.mean),
            _ if ev > 0.0 => (1, ev / (sd * sd) / self.terms.least_ev_per_variance().unwrap_or(1.0)),
            _ => (0, self.priced.win.mean),
        }
    }

    fn per_hour(&self) -> f64 {
        self.terms.rounds_per_hour * self.terms.unit
    }
}

/// What the contenders are ranked by, and their places from the best down.
pub(super) fn rank(contenders: &[Contender]) -> (Ranking, Vec<usize>) {
    let by_win = contenders.iter().all(|own| own.terms.bankroll.is_some());
    let standing = |own: &Contender| if by_win { own.standing() } else { (0, own.priced.merit.mean) };
    let mut order: Vec<usize> = (0..contenders.len()).collect();
    order.sort_by(|&a, &b| {
        let [a, b] = [a, b].map(|place| standing(&contenders[place]));
        b.0.cmp(&a.0).then(b.1.total_cmp(&a.1))
    });
    (if by_win { Ranking::WinPerHour } else { Ranking::Score }, order)
}

/// `ranked` are the contenders from the best down, each with its place in the results. The order was found by
/// looking at all, so every pair counts as a test, even if it is not listed.
pub(super) fn compare(ranked: &[(usize, &Contender)]) -> Vec<Lead> {
    let all = ranked.len();
    let pairs = (0..all).flat_map(|a| (a + 1..all).map(move |b| (a, b)));
    let listed = pairs.filter(|&(a, b)| all <= MAX_FOR_ALL_PAIRS || a == 0 || b == a + 1);
    let lead = |(a, b): (usize, usize)| {
        let ((a, first), (b, second)) = (ranked[a], ranked[b]);
        Lead { a, b, score: score_difference(first, second), win_per_hour: win_difference(first, second) }
    };
    let mut leads: Vec<Lead> = listed.map(lead).collect();
    let tests = (all * all.saturating_sub(1) / 2) as f64;
    adjust(leads.iter_mut().map(|lead| &mut lead.score).collect(), tests);
    adjust(leads.iter_mut().map(|lead| &mut lead.win_per_hour).collect(), tests);
    leads
}

fn adjust(differences: Vec<&mut Difference>, tests: f64) {
    let adjusted = holm(&differences.iter().map(|difference| difference.p).collect::<Vec<_>>(), tests);
    for (difference, p) in differences.into_iter().zip(adjusted) {
        (difference.p_adjusted, difference.real) = (p, p < LEVEL);
    }
}

/// One figure of a ramp, which is `scale` times its EV.
struct Figure<'a> {
    priced: &'a Priced,
    estimate: &'a Estimate,
    scale: f64,
}

/// The error of a difference. Pairing cancels the cards' luck, but neither the doubt about what a fit's allowance
/// should be nor that about large bets which have hardly been placed.
fn paired(a: &Figure<'_>, b: &Figure<'_>) -> Option<Uncertainty> {
    let unseen = |own: &Figure<'_>| own.priced.error.map(|_| own.priced.unseen_se * own.scale);
    let allowances = a.priced.allowance * a.scale - b.priced.allowance * b.scale;
    let by_batches = a.estimate.paired_with(b.estimate)?;
    let se = libm::hypot(libm::hypot(by_batches.se, allowances), unseen(a)?.max(unseen(b)?));
    Some(by_batches.at_least(se).at_least(ROUNDING * a.estimate.mean.abs()))
}

fn test(difference: f64, error: Option<Uncertainty>) -> Difference {
    let p = error.map_or(1.0, |error| error.p_value(difference));
    let (se, margin) = error.map(|error| (error.se, error.margin())).unzip();
    Difference { difference, se, margin, p, p_adjusted: p, real: false }
}

fn win_difference(a: &Contender, b: &Contender) -> Difference {
    let [a, b] =
        [a, b].map(|own| Figure { priced: &own.priced, estimate: &own.priced.win, scale: own.per_hour() });
    test(a.estimate.mean - b.estimate.mean, paired(&a, &b))
}

/// The test is of the EV over the SD, which is near normal where its square, the SCORE, is not.
fn score_difference(a: &Contender, b: &Contender) -> Difference {
    let [a, b] = [&a.priced, &b.priced].map(|priced| Figure {
        priced,
        estimate: &priced.merit,
        scale: 1.0 / priced.sd,
    });
    let of_merit = test(a.estimate.mean - b.estimate.mean, paired(&a, &b));
    let [a, b] = [a, b].map(|own| own.estimate.mean.max(0.0));
    let in_score = |error: Option<f64>| error.filter(|_| a + b > 0.0).map(|error| 1e6 * (a + b) * error);
    let p = if a + b > 0.0 { of_merit.p } else { 1.0 };
    Difference {
        difference: 1e6 * (a * a - b * b),
        se: in_score(of_merit.se),
        margin: in_score(of_merit.margin),
        p,
        ..of_merit
    }
}

/// How much less `other` wins in an hour than `priced`, both as they stand, and the 95% margin of that.
pub(super) fn cost(priced: &Priced, other: &Priced, terms: &Terms) -> (f64, Option<f64>) {
    let per_hour = terms.rounds_per_hour * terms.unit;
    let [a, b] = [priced, other].map(|priced| Figure { priced, estimate: &priced.ev_by_batches, scale: 1.0 });
    (per_hour * (priced.ev - other.ev), paired(&a, &b).map(|error| per_hour * error.margin()))
}
