//! An exact chance.

use std::cmp::Ordering;

use cutcard_stats::combinatorics::{BigUint, ratio};

/// Solved chances that differ by less are equal but for rounding.
const ROUNDING: f64 = 1e-13;

#[derive(Clone, Debug)]
pub enum Odds {
    /// Good cases out of equally likely ones.
    Counted { count: BigUint, total: BigUint },
    /// With effects, games see different numbers of cards, so their chances are added up as floats.
    Solved(f64),
}

impl Odds {
    pub fn probability(&self) -> f64 {
        match self {
            Self::Counted { count, total } => ratio(count, total),
            Self::Solved(chance) => *chance,
        }
    }

    /// The good cases and all the cases, if they were counted.
    pub fn counts(&self) -> Option<[&BigUint; 2]> {
        if let Self::Counted { count, total } = self { Some([count, total]) } else { None }
    }

    /// A deck that is redrawn for ever has no chances at all.
    pub fn is_defined(&self) -> bool {
        self.counts().map_or_else(|| !self.probability().is_nan(), |[_, total]| *total != BigUint::ZERO)
    }

    pub fn compare(&self, other: &Self) -> Ordering {
        let rounded = |odds: &Self| (odds.probability() / ROUNDING).round();
        match self.counts().zip(other.counts()) {
            Some(([own, total], [others, other_total])) if total == other_total => own.cmp(others),
            Some(([own, total], [others, other_total])) => (own * other_total).cmp(&(others * total)),
            None => rounded(self).total_cmp(&rounded(other)),
        }
    }

    /// How much likelier this is than `before`. Equal chances give exactly zero.
    pub fn gain_over(&self, before: &Self) -> f64 {
        let Some(([count, total], [count_before, total_before])) = self.counts().zip(before.counts()) else {
            let gain = self.probability() - before.probability();
            return if gain.abs() < ROUNDING { 0.0 } else { gain };
        };
        let (now, then, total) = (count * total_before, count_before * total, total * total_before);
        if now < then { -ratio(&(then - now), &total) } else { ratio(&(now - then), &total) }
    }
}
