//! Decisions, and what a player can see when making one.

use std::cell::Cell;
use std::fmt;

use crate::{Card, Chances, Hand, Money, PlayerHand, Row, Shoe};

/// A way of playing hands.
///
/// The answer must depend on the [`Turn`] alone. A policy that never calls [`Turn::unseen`] is asked about
/// every turn before the run, and played from tables; one that does is asked as each turn comes up.
pub trait Policy: Send + Sync {
    /// Chooses one of the actions that [`Turn::can`] allows; any other stops the run with an error.
    fn decide(&self, turn: &Turn<'_>) -> Action;

    /// A policy that chooses by chance gives its chances here, and its likeliest action in [`Policy::decide`].
    /// The simulator makes the choice, from a seeded stream of its own.
    fn chances(&self, turn: &Turn<'_>) -> Chances {
        self.decide(turn).into()
    }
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
    #[inline]
    pub fn only(action: Action) -> Self {
        Self(1 << action as u8)
    }

    /// Adds `action` if it is `allowed`.
    #[must_use]
    #[inline]
    pub fn and(self, action: Action, allowed: bool) -> Self {
        Self(self.0 | u8::from(allowed) << action as u8)
    }

    #[must_use]
    #[inline]
    pub fn without(self, action: Action) -> Self {
        Self(self.0 & !Self::only(action).0)
    }

    #[inline]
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
    /// Doubled and dealt its card. It is asked only where the rescue is offered, which is a surrender.
    Doubled,
}

impl Stage {
    /// The stages of a game with no rescue.
    pub const ALL: [Self; 3] = [Self::Opening, Self::AfterSplit, Self::Drawn];

    #[inline]
    pub fn of(hand: Hand, after_split: bool) -> Self {
        match (hand.len(), after_split) {
            (2, false) => Self::Opening,
            (2, true) => Self::AfterSplit,
            _ => Self::Drawn,
        }
    }
}

/// What the player sees when a hand below 21 needs a decision. The hole card is not in it.
#[derive(Clone, Debug)]
pub struct Turn<'a> {
    hand: PlayerHand,
    up: Card,
    legal: Actions,
    count: i8,
    unseen: &'a Shoe,
    /// Whether the policy has read more than a table of totals can hold: of its hand, the count or the shoe.
    read_hand: Cell<bool>,
    read_count: Cell<bool>,
    read_shoe: Cell<bool>,
}

impl<'a> Turn<'a> {
    /// The hand's best total.
    #[inline]
    pub fn total(&self) -> u8 {
        self.hand.cards.total()
    }

    /// Whether an ace counts as 11 in the total.
    #[inline]
    pub fn is_soft(&self) -> bool {
        self.hand.cards.is_soft()
    }

    /// The value of the two cards, if they are a pair that may be split.
    #[inline]
    pub fn pair(&self) -> Option<Card> {
        self.hand.cards.pair().filter(|_| self.can(Action::Split))
    }

    /// The dealer's up card.
    #[inline]
    pub fn up(&self) -> Card {
        self.up
    }

    /// Whether the rules allow `action` now. Standing always is; hitting is not on split aces
    /// that are only asked whether to resplit.
    #[inline]
    pub fn can(&self, action: Action) -> bool {
        self.legal.contains(action)
    }

    /// The hand's cards, lowest first.
    pub fn cards(&self) -> impl Iterator<Item = Card> + use<> {
        self.hand().cards()
    }

    /// The count that the strategy plays by, rounded as it says; 0 if it keeps none.
    pub fn count(&self) -> i8 {
        self.read_count.set(true);
        self.count
    }

    /// The cards not seen since the shuffle, among them the hole card and any burnt ones.
    pub fn unseen(&self) -> &'a Shoe {
        self.read_shoe.set(true);
        self.unseen
    }

    /// Against an ace or a ten, an early surrender is offered in a turn before the peek, in which any
    /// other answer only declines it. After the peek the turn comes again without it.
    #[doc(hidden)]
    pub fn new(hand: Hand, up: Card, stage: Stage, legal: Actions, unseen: &'a Shoe) -> Self {
        let mut hand = PlayerHand::of(hand);
        hand.from_split = stage == Stage::AfterSplit;
        hand.double = (stage == Stage::Doubled).then_some(Money::Added);
        Self::of(hand, up, legal, unseen)
    }

    #[doc(hidden)]
    #[inline]
    pub fn of(hand: PlayerHand, up: Card, legal: Actions, unseen: &'a Shoe) -> Self {
        let [read_hand, read_count, read_shoe] = [const { Cell::new(false) }; 3];
        Self { hand, up, legal, count: 0, unseen, read_hand, read_count, read_shoe }
    }

    /// The same turn, at this count.
    #[inline]
    #[must_use]
    pub fn at_count(self, count: i8) -> Self {
        Self { count, ..self }
    }

    /// The hand with all that the rules know of it.
    #[doc(hidden)]
    pub fn held(&self) -> PlayerHand {
        self.read_hand.set(true);
        self.hand
    }

    /// The same turn with one choice fewer. What is read of the copy is not noted on this one.
    #[doc(hidden)]
    pub fn without(&self, action: Action) -> Self {
        Self { legal: self.legal.without(action), ..self.clone() }
    }

    #[doc(hidden)]
    pub fn hand(&self) -> Hand {
        self.held().cards
    }

    /// The index of the hand's [`Row`], found without a branch, which would often be mispredicted.
    #[inline]
    #[doc(hidden)]
    pub fn row_index(&self) -> usize {
        use std::hint::select_unpredictable as select;
        let hard = usize::from(self.hand.cards.hard_total());
        let by_total = select(self.is_soft(), hard + Row::Soft(12).index() - 2, hard.wrapping_sub(4));
        select(self.can(Action::Split), hard / 2 + Row::Pair(Card::ACE).index() - 1, by_total)
    }

    #[doc(hidden)]
    pub fn stage(&self) -> Stage {
        self.hand.stage()
    }

    #[doc(hidden)]
    pub fn legal(&self) -> Actions {
        self.legal
    }

    #[doc(hidden)]
    pub fn looked_closer(&self) -> bool {
        self.read_hand.get() || self.read_count.get() || self.read_shoe.get()
    }

    #[doc(hidden)]
    pub fn read_hand(&self) -> bool {
        self.read_hand.get()
    }

    #[doc(hidden)]
    pub fn read_count(&self) -> bool {
        self.read_count.get()
    }

    #[doc(hidden)]
    pub fn read_shoe(&self) -> bool {
        self.read_shoe.get()
    }

    /// `action`, if this turn allows it.
    #[doc(hidden)]
    #[inline(always)]
    pub fn check(&self, action: Action) -> Result<Action, Forbidden> {
        match self.can(action) {
            true => Ok(action),
            // With a copy here, the usual case need not write the turn to memory.
            false => Err(Forbidden { action, row: Row::of(&self.clone()), up: self.up, choices: self.legal }),
        }
    }
}

/// An action that a policy chose where the rules do not allow it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Forbidden {
    pub action: Action,
    pub row: Row,
    pub up: Card,
    pub choices: Actions,
}
