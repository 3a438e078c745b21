//! Cards that draw, look or search, solved exactly with the best play for a goal.
//!
//! The `model` says what each move does to a state, which is what the player knows, and `sets` keeps the states.
//! The `solver` finds each one's best chance of the goal, and the `scorer` follows that play to find the chance
//! of any other condition.

mod classes;
mod model;
mod pile;
mod scorer;
mod searches;
mod sets;
mod size;
mod solver;
#[cfg(test)]
mod tests;

pub(crate) use classes::goal_classes;
pub(crate) use size::check_size;
pub(crate) use solver::Solver;

/// Sets of effects are the bits of a `u16`.
pub(crate) const MAX_EFFECTS: usize = 16;

#[derive(Clone, Debug)]
pub(crate) struct Effect {
    /// The groups whose cards have it.
    pub groups: Vec<usize>,
    pub action: Action,
    /// It may be played once a turn.
    pub once: bool,
    /// Its price: so many cards from the top of the deck leave the game unseen.
    pub banish: usize,
    /// After it, no effect may draw in the same turn.
    pub no_more_draws: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Action {
    Draw(usize),
    /// The cards that are not taken go to the bottom.
    Look {
        cards: usize,
        take: usize,
    },
    /// Take a card of one of these groups from anywhere in the deck, and shuffle.
    Search(Vec<usize>),
}

impl Action {
    /// The most cards that it puts in the hand.
    pub fn cards_gained(&self) -> usize {
        match *self {
            Self::Draw(cards) | Self::Look { take: cards, .. } => cards,
            Self::Search(_) => 1,
        }
    }
}

/// What the player knows, by group.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    /// The hand at the end of each stage that is over, and last the hand as it is now.
    pub hands: Vec<Vec<usize>>,
    /// The cards not yet seen. So many of them are `banished`, and the rest are the top of the deck.
    pub unseen: Vec<usize>,
    pub banished: usize,
    /// The cards put on the bottom. Only a search reaches them.
    pub bottom: Vec<usize>,
    /// The effects that may not be played for the rest of this turn, a bit for each.
    pub barred: u16,
}

impl Position {
    /// Before the first turn, with the cards `held` of those `dealt` from a deck.
    pub fn opening(sizes: &[usize], dealt: &[usize], held: &[usize]) -> Self {
        let less =
            |all: &[usize], some: &[usize]| all.iter().zip(some).map(|(all, some)| all - some).collect();
        Self {
            hands: vec![held.to_vec()],
            unseen: less(sizes, dealt),
            banished: 0,
            bottom: less(dealt, held),
            barred: 0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Move {
    EndTurn,
    /// `card` is a group, or in the solver a class of groups.
    Play {
        effect: usize,
        card: usize,
    },
}

/// Whether one chance beats another by more than rounding.
pub(crate) fn is_better(chance: &f64, other: &f64) -> bool {
    *chance > other * (1.0 + 1e-12)
}
