//! Decisions, and what a player can see when making one.

use std::cell::Cell;
use std::fmt;

use crate::{Card, Hand, Shoe};

/// A way of playing hands.
///
/// The answer must depend on the [`Turn`] alone. A policy that never calls [`Turn::cards`] or
/// [`Turn::unseen`] is asked about every turn once, before the run, and played on the vector kernels;
/// any other is played on the reference engine.
pub trait Policy: Send + Sync {
    /// Chooses one of the actions that [`Turn::can`] allows; any other stops the run with an error.
    fn decide(&self, turn: &Turn<'_>) -> Action;
}

impl<F: Fn(&Turn<'_>) -> Action + Send + Sync> Policy for F {
    fn decide(&self, turn: &Turn<'_>) -> Action {
        self(turn)
    }
}

/// What a player does with a hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Action {
    /// Take no more cards.
    Stand,
    /// Take a card.
    Hit,
    /// Double the bet and take exactly one card.
    Double,
    /// Play a pair as two hands.
    Split,
    /// Give up the hand for half the bet.
    Surrender,
}

impl Action {
    #[doc(hidden)]
    pub const ALL: [Self; 5] = [Self::Stand, Self::Hit, Self::Double, Self::Split, Self::Surrender];

    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        ["stand", "hit", "double", "split", "surrender"][self as usize]
    }

    #[doc(hidden)]
    pub fn letter(self) -> char {
        ['S', 'H', 'D', 'P', 'R'][self as usize]
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A set of actions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Actions(u8);

impl Actions {
    pub fn only(action: Action) -> Self {
        Self(1 << action as u8)
    }

    /// Adds `action` if it is `allowed`.
    #[must_use]
    pub fn and(self, action: Action, allowed: bool) -> Self {
        Self(self.0 | u8::from(allowed) << action as u8)
    }

    #[must_use]
    pub fn without(self, action: Action) -> Self {
        Self(self.0 & !Self::only(action).0)
    }

    pub fn contains(self, action: Action) -> bool {
        self.0 & Self::only(action).0 != 0
    }

    pub fn iter(self) -> impl Iterator<Item = Action> {
        Action::ALL.into_iter().filter(move |&action| self.contains(action))
    }
}

/// How far a hand has come, which decides what the rules allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    /// The two cards first dealt.
    Opening,
    /// Two cards, after a split.
    AfterSplit,
    /// Three cards or more.
    Drawn,
}

impl Stage {
    pub const ALL: [Self; 3] = [Self::Opening, Self::AfterSplit, Self::Drawn];

    pub fn of(hand: Hand, after_split: bool) -> Self {
        match (hand.len(), after_split) {
            (2, false) => Self::Opening,
            (2, true) => Self::AfterSplit,
            _ => Self::Drawn,
        }
    }
}

/// What the player sees when a hand below 21 needs a decision. The hole card is not in it.
#[derive(Debug)]
pub struct Turn<'a> {
    hand: Hand,
    up: Card,
    stage: Stage,
    legal: Actions,
    unseen: &'a Shoe,
    /// Set once the policy has read something that no table of totals can hold.
    looked_closer: Cell<bool>,
}

impl<'a> Turn<'a> {
    /// The hand's best total.
    pub fn total(&self) -> u8 {
        self.hand.total()
    }

    /// Whether an ace counts as 11 in the total.
    pub fn is_soft(&self) -> bool {
        self.hand.is_soft()
    }

    /// The value of the two cards, if they are a pair that may be split.
    pub fn pair(&self) -> Option<Card> {
        self.hand.pair().filter(|_| self.can(Action::Split))
    }

    /// The dealer's up card.
    pub fn up(&self) -> Card {
        self.up
    }

    /// Whether the rules allow `action` now. Standing always is; hitting is not on split aces
    /// that are only asked whether to resplit.
    pub fn can(&self, action: Action) -> bool {
        self.legal.contains(action)
    }

    /// The hand's cards, lowest first.
    pub fn cards(&self) -> impl Iterator<Item = Card> + use<> {
        self.hand().cards()
    }

    /// The cards not seen since the shuffle, among them the hole card and any burnt ones.
    pub fn unseen(&self) -> &'a Shoe {
        self.looked_closer.set(true);
        self.unseen
    }

    /// Against an ace or a ten, an early surrender is offered in a turn before the peek, in which any
    /// other answer only declines it. After the peek the turn comes again without it.
    #[doc(hidden)]
    pub fn new(hand: Hand, up: Card, stage: Stage, legal: Actions, unseen: &'a Shoe) -> Self {
        Self { hand, up, stage, legal, unseen, looked_closer: Cell::new(false) }
    }

    /// The same turn with one choice fewer.
    #[doc(hidden)]
    pub fn without(&self, action: Action) -> Self {
        Self::new(self.hand, self.up, self.stage, self.legal.without(action), self.unseen)
    }

    #[doc(hidden)]
    pub fn hand(&self) -> Hand {
        self.looked_closer.set(true);
        self.hand
    }

    /// The index of the hand's [`super::Row`], found without a branch, which would often be mispredicted.
    #[inline]
    #[doc(hidden)]
    pub fn row_index(&self) -> usize {
        use super::Row;
        use std::hint::select_unpredictable as select;
        let hard = usize::from(self.hand.hard_total());
        let by_total = select(self.is_soft(), hard + Row::Soft(12).index() - 2, hard.wrapping_sub(4));
        select(self.can(Action::Split), hard / 2 + Row::Pair(Card::ACE).index() - 1, by_total)
    }

    #[doc(hidden)]
    pub fn stage(&self) -> Stage {
        self.stage
    }

    #[doc(hidden)]
    pub fn legal(&self) -> Actions {
        self.legal
    }

    #[doc(hidden)]
    pub fn looked_closer(&self) -> bool {
        self.looked_closer.get()
    }

    /// The error for answering this turn with an action that it does not allow.
    #[doc(hidden)]
    pub fn refuse(&self, action: Action) -> cutcard_input::Error {
        let legal: Vec<&str> = self.legal.iter().map(Action::name).collect();
        let (row, up) = (super::Row::of(self), self.up);
        cutcard_input::Error::input(format!("the rules do not allow {action} on this {row} against {up}"))
            .remedy(format!("the choices here are {}", legal.join(", ")))
    }
}
