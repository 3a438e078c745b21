//! One seat's hands in a round.
//!
//! What is rare takes and gives a whole seat by value. Nothing then points into a round, and it can stay in registers.

use crate::{Hand, Outcome, PlayerHand, Rules};

const MAX_HANDS: usize = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Seat {
    /// The hand in turn, those that wait for theirs, and then those that have ended.
    hands: [PlayerHand; MAX_HANDS],
    /// One fewer than the hands in play.
    splits: u8,
    ended: u8,
    pub insured: bool,
    /// The cards that the player cannot see yet.
    pub face_down: Hand,
}

impl Seat {
    #[inline(always)]
    pub fn held(&self) -> &PlayerHand {
        &self.hands[0]
    }

    #[inline(always)]
    pub fn held_mut(&mut self) -> &mut PlayerHand {
        &mut self.hands[0]
    }

    #[inline(always)]
    pub fn hands(&self) -> &[PlayerHand] {
        &self.hands[..=usize::from(self.splits) % MAX_HANDS]
    }

    /// The new hand comes directly after the one that it was split from.
    #[cold]
    pub fn split(mut self, rules: &Rules) -> Self {
        self.hands[1..].rotate_right(1);
        [self.hands[0], self.hands[1]] = self.hands[0].split(rules);
        Self { splits: self.splits + 1, ..self }
    }

    /// Ends the hand in turn, and gives whether another follows.
    #[inline(always)]
    pub fn move_to_next_hand(&mut self) -> bool {
        if self.splits == 0 {
            return false;
        }
        *self = self.with_held_last();
        self.ended <= self.splits
    }

    /// What its hands and its insurance won.
    #[inline(always)]
    pub fn outcome(&self, rules: &Rules, dealer: Hand) -> Outcome {
        let mut won = rules.pay(self.held(), dealer);
        if self.splits > 0 {
            won = won + self.won_by_later_hands(rules, dealer);
        }
        if self.insured {
            won = won + Outcome::of_insurance(dealer.is_two_card_21());
        }
        won
    }

    /// Whether a dealer's natural would change what it wins, where none of its hands is live.
    #[inline(never)]
    pub fn awaits_natural(self, rules: &Rules) -> bool {
        self.insured || self.hands().iter().any(|hand| rules.awaits_natural(hand))
    }

    #[cold]
    fn with_held_last(mut self) -> Self {
        self.hands[..=self.splits.into()].rotate_left(1);
        Self { ended: self.ended + 1, ..self }
    }

    #[cold]
    fn won_by_later_hands(self, rules: &Rules, dealer: Hand) -> Outcome {
        self.hands()[1..].iter().map(|hand| rules.pay(hand, dealer)).sum()
    }
}
