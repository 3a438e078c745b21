//! The chances of opening hands in trading-card games.
//!
//! A deck is groups of cards, given as a slice of sizes, and each group fills one or more roles. A
//! hand's pattern is its count from each group. A [`Condition`] is compiled into a [`Matcher`] of hands,
//! and that into a [`Counter`], which then counts the good deals of any deck with those groups.

mod condition;
mod diagram;
mod layer;
mod list;
mod matcher;
mod mulligan;
mod role_search;
mod split;
mod step_limit;
mod tally;
#[cfg(test)]
mod tests;

use std::cmp::Ordering;

pub use condition::{Condition, Relation, Sum, Term};
use diagram::Diagram;
pub use list::{count_patterns, likeliest_patterns};
pub use matcher::{Matcher, Reading};
pub use mulligan::{Keeping, Mulligans};
pub use split::{Bounds, best_splits};
pub use step_limit::StepLimit;

use cutcard_input::Result;
use cutcard_stats::combinatorics::{BigUint, combinations, ratio};

/// An opening hand and the cards drawn after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Deal {
    pub hand: usize,
    pub draws: usize,
}

impl Deal {
    pub fn seen(self) -> usize {
        self.hand + self.draws
    }

    /// How many different deals a deck of this size has.
    pub fn total(self, deck: usize) -> BigUint {
        choose(deck, self.hand) * choose(deck.saturating_sub(self.hand), self.draws)
    }

    /// The ways to part the cards seen into a hand and later draws.
    fn orders(self) -> BigUint {
        choose(self.seen(), self.hand)
    }
}

/// A chance, as good cases out of equally likely ones.
#[derive(Clone, Debug)]
pub struct Odds {
    pub count: BigUint,
    pub total: BigUint,
}

impl Odds {
    pub fn probability(&self) -> f64 {
        ratio(&self.count, &self.total)
    }

    /// A deck that is redrawn for ever has no cases at all.
    pub fn is_defined(&self) -> bool {
        self.total != BigUint::ZERO
    }

    pub fn compare(&self, other: &Self) -> Ordering {
        if self.total == other.total {
            return self.count.cmp(&other.count);
        }
        (&self.count * &other.total).cmp(&(&other.count * &self.total))
    }

    /// How much likelier this is than `before`. Subtracting exactly keeps equal chances at zero.
    pub fn gain_over(&self, before: &Self) -> f64 {
        let (now, then) = (&self.count * &before.total, &before.count * &self.total);
        let total = &self.total * &before.total;
        if now < then { -ratio(&(then - now), &total) } else { ratio(&(now - then), &total) }
    }
}

/// One condition, ready to be counted in many decks.
pub enum Counter {
    Dealt(Diagram),
    Mulliganed(Mulligans, Matcher),
}

impl Counter {
    /// Serves every deck of at most `deck` cards whose groups are no larger than `most`.
    pub fn dealt(
        matcher: &Matcher,
        deal: Deal,
        most: &[usize],
        deck: usize,
        limit: &mut StepLimit,
    ) -> Result<Self> {
        Diagram::new(matcher, deal, most, deck, limit).map(Self::Dealt)
    }

    /// The steps that one call of `odds` takes.
    pub fn cost(&self, sizes: &[usize]) -> u64 {
        match self {
            Self::Dealt(diagram) => diagram.cost(),
            Self::Mulliganed(mulligans, matcher) => mulligans.cost(matcher, sizes),
        }
    }

    pub fn odds(&self, sizes: &[usize]) -> Result<Odds> {
        match self {
            Self::Dealt(diagram) => Ok(diagram.odds(sizes)),
            Self::Mulliganed(mulligans, matcher) => mulligans.odds(matcher, sizes),
        }
    }
}

fn choose(cards: usize, taken: usize) -> BigUint {
    combinations(cards as u64, taken as u64)
}
