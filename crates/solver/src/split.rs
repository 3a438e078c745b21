//! The exact value of a split, resplits included.
//!
//! Under a fixed policy the cards that other hands draw do not change a hand's expected value. All that
//! matters is which second cards were pair cards, for those decide how many hands there are. Write `p`
//! for "another hand's second card is a pair card", so that `1 - p` is "it is not". A split is then a
//! polynomial in `p`, whose term in `p^k` is one hand played from a shoe that lacks `k` more pair cards.

use super::chances::{Chances, Further};
use super::hands::{HANDS, Id};
use super::tree::{Column, Seat, Tree};
use cutcard_game::{Action, Card, Hand, Policy, Stage, Turn};

/// Coefficients of `1` to `p^4`, which is as far as four hands go. With the pair's other card, they
/// weigh 1 to 5 further cards.
type Polynomial = Further;

/// The hands that come of splitting one pair.
pub(crate) struct Split {
    pub trees: Vec<Tree>,
}

impl Split {
    /// The split as this policy plays it: again whenever it may, or just once.
    pub fn by(policy: &impl Policy, column: &Column, card: Card) -> Self {
        let pair = Hand::of(&[card, card]);
        let legal = column.rules.legal(pair, column.up, Some(card), 2);
        let turn = Turn::new(pair, column.up, Stage::AfterSplit, legal, &column.shoe);
        Self::new(column, card, turn.can(Action::Split) && policy.decide(&turn) == Action::Split)
    }

    fn new(column: &Column, card: Card, resplits: bool) -> Self {
        let hands = if resplits { column.rules.max_hands } else { 2 };
        let mut counts = Counts::default();
        counts.deal(hands, 0, 0);
        let tree = |polynomial: Polynomial, takes: &dyn Fn(Card) -> bool| {
            let seconds = Card::ALL.into_iter().filter(|&second| takes(second));
            let starts = seconds.map(|second| (HANDS.id(Hand::of(&[card, second])), 1.0)).collect();
            Tree::new(
                column,
                Seat { split: Some(card), hands },
                starts,
                Chances::with_further(&column.shoe, card, polynomial),
            )
        };
        let trees = if counts.unpaired == counts.paired {
            vec![tree(counts.paired, &|_| true)]
        } else {
            vec![
                tree(counts.unpaired, &|second| second != card),
                tree(counts.paired, &|second| second == card),
            ]
        };
        Self { trees }
    }

    /// The payback of the pair at `id` in the `unsplit` tree, less the further bets.
    pub fn payback(&mut self, policy: &impl Policy, unsplit: &Tree, id: Id) -> f64 {
        let net = |tree: &mut Tree| {
            let visits = tree.follow(policy);
            tree.paybacks(&visits)
                - tree.starts().iter().map(|&(start, _)| tree.second_bet(start)).sum::<f64>()
        };
        // Every hand has been charged as a second bet, but the first was staked already.
        self.trees.iter_mut().map(net).sum::<f64>() + unsplit.second_bet(id)
    }
}

/// How many hands are played with another card, and with a pair card, as their second.
#[derive(Default)]
struct Counts {
    unpaired: Polynomial,
    paired: Polynomial,
}

impl Counts {
    /// Adds every way for the second cards to go on, after so many resplits and unpaired hands.
    fn deal(&mut self, max_hands: u8, resplits: u8, unpaired: u8) {
        let waiting = 2 + resplits - unpaired;
        if waiting > 0 && 2 + resplits < max_hands {
            self.deal(max_hands, resplits + 1, unpaired);
            return self.deal(max_hands, resplits, unpaired + 1);
        }
        if unpaired > 0 {
            add_term(&mut self.unpaired, unpaired.into(), resplits, unpaired - 1);
        }
        // With no room to resplit, the hands still waiting keep whatever card they get.
        if waiting > 0 {
            add_term(&mut self.unpaired, waiting.into(), resplits, unpaired);
            add_term(&mut self.paired, waiting.into(), resplits, unpaired);
        }
    }
}

/// Adds `hands * p^pairs * (1 - p)^others`.
fn add_term(polynomial: &mut Polynomial, hands: f64, pairs: u8, others: u8) {
    if others == 0 {
        polynomial[usize::from(pairs)] += hands;
    } else {
        add_term(polynomial, hands, pairs, others - 1);
        add_term(polynomial, -hands, pairs + 1, others - 1);
    }
}
