//! Play by the exact cards held. Nearly every cell has one action for all its hands, and stays in the
//! tables. On the rest, the policy is asked about one lane at a time.

use std::sync::Arc;

use cutcard_game::{Action, Card, Hand, Policy, Rules, Shoe, Stage, Turn};
use cutcard_solver::ByHand;

/// Stands in the tables for an action that has to be asked for.
pub(super) const ASK: i8 = Action::ALL.len() as i8;

pub(super) struct Asker {
    policy: Arc<ByHand>,
    rules: Rules,
    /// A turn shows the unseen cards, but this policy never looks at them.
    unseen: Shoe,
}

/// What a lane remembers of its hand.
pub(super) struct Question {
    pub first_two: [i8; 2],
    pub hard_total: i8,
    pub up: i8,
    pub just_split: bool,
    pub may_split: bool,
}

impl Asker {
    pub fn new(policy: Arc<ByHand>, rules: Rules) -> Self {
        Self { policy, rules, unseen: rules.full_shoe() }
    }

    /// `dealt` is the lane's cards, latest first, so it starts with any that the hand has drawn.
    #[inline(never)]
    pub fn answer(&self, question: Question, mut dealt: impl Iterator<Item = i8>) -> Action {
        let card = |value: i8| Card::of(value as u8);
        let (first_two, up) = (question.first_two.map(card), card(question.up));
        let mut hand = Hand::of(&first_two);
        while hand.hard_total() < question.hard_total as u8
            && let Some(drawn) = dealt.next()
        {
            hand = hand.with(card(drawn));
        }
        let split = question.just_split.then_some(first_two[0]);
        let legal =
            self.rules.legal(hand, up, split, if question.may_split { 1 } else { self.rules.max_hands });
        self.policy.decide(&Turn::new(hand, up, Stage::of(hand, question.just_split), legal, &self.unseen))
    }
}
