//! A ramp of few steps, which is easier to keep to at a table.

use super::levels::{Level, pooled};
use super::search::{self, Fit};
use super::{Priced, Sample, Terms, Verdict};

const MOST_STEPS: usize = 4;
const FEWEST_STEPS: usize = 3;

impl Sample {
    /// The best ramp of four steps, or of three if `best` has only four. It joins the two neighbouring steps that
    /// cost least to join, and fits the bets again, until few enough are left.
    pub fn simpler_than(&self, best: &Priced, terms: &Terms) -> Option<Priced> {
        let wanted = MOST_STEPS.min(best.steps.len() - 1);
        if wanted < FEWEST_STEPS {
            return None;
        }
        let first_level = |count: i8| self.levels.partition_point(|level| level.count < count);
        let mut starts: Vec<usize> = best.steps[1..].iter().map(|step| first_level(step.count)).collect();
        while starts.len() >= wanted {
            let without = |joined: usize| [&starts[..joined], &starts[joined + 1..]].concat();
            let merits = (0..starts.len()).map(without).map(|starts| {
                let steps = self.pooled_from(&starts);
                (merit(&steps, &search::best(&steps, terms, best.allowance), terms), starts)
            });
            starts = merits.reduce(|best, next| if next.0 > best.0 { next } else { best })?.1;
        }
        let fit = search::best(&self.pooled_from(&starts), terms, best.allowance);
        let bet = |level: usize| fit.bets[starts.partition_point(|&start| start <= level)];
        let bets = (0..self.levels.len()).map(bet).collect();
        Some(self.fitted(Fit { bets, ..fit }, terms, best.allowance))
    }

    /// The levels, pooled into steps. Each step but the first begins at one of `starts`.
    fn pooled_from(&self, starts: &[usize]) -> Vec<Level> {
        let ends = [&[0], starts, &[self.levels.len()]].concat();
        ends.windows(2).map(|ends| pooled(&self.levels[ends[0]..ends[1]])).collect()
    }
}

/// Whether a fit does what was asked, and then how well.
fn merit(levels: &[Level], fit: &Fit, terms: &Terms) -> (bool, f64) {
    let sum = |of: fn(&Level, f64) -> f64| -> f64 {
        levels.iter().zip(&fit.bets).map(|(level, &bet)| level.frequency * of(level, terms.units(bet))).sum()
    };
    let (ev, mean_square) =
        (sum(|level, bet| bet * level.edge), sum(|level, bet| bet * bet * level.mean_square));
    match fit.verdict {
        Verdict::MeetsRisk => (true, ev),
        Verdict::BestScore => (true, ev / mean_square.sqrt()),
        _ => (false, ev / mean_square),
    }
}
