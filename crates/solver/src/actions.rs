//! The exact value of each action on a hand, from any shoe.

use super::best_play::BestPlay;
use super::column::Column;
use super::hands::Node;
use super::tree::Tree;
use cutcard_game::{Action, Actions, Card, Face, PlayerHand, Rules, Shoe};

/// The value of each legal action for a bet of 1, with later play at its best for the exact cards.
#[derive(Clone, Debug, PartialEq)]
pub struct ActionValues {
    /// In the order of [`Action::ALL`]; after a peek, given no natural.
    pub evs: Vec<(Action, f64)>,
    /// An early surrender is weighed before the peek, so this need not have the highest of `evs`.
    pub best: Action,
    /// The same actions before the dealer's second card is known, with what a natural takes.
    pub before_peek: Vec<(Action, f64)>,
    /// The chance that the dealer has, or will draw, a natural.
    pub natural: f64,
    /// Whether an early surrender is among the actions.
    pub surrenders_early: bool,
    /// The cards after which a double is best given up.
    pub rescued_after: Vec<Card>,
}

/// The actions on a `hand` that is not bust. `unseen` lacks the hand and the up card, and must be able to
/// finish the round (see [`super::can_finish`]). `None` if the peek is sure to end the round.
pub fn hand_values(
    rules: &Rules,
    unseen: &Shoe,
    hand: impl Into<PlayerHand>,
    up: Card,
) -> Option<ActionValues> {
    hand_values_given_suits(rules, unseen, hand.into(), up, &[])
}

/// As [`hand_values`], where the suits of some `others` among the cards seen are known.
pub fn hand_values_given_suits(
    rules: &Rules,
    unseen: &Shoe,
    hand: PlayerHand,
    up: Card,
    others: &[Face],
) -> Option<ActionValues> {
    let mut tree = Tree::unsplit(&Column::before(rules, unseen, hand.cards, up));
    tree.suits = others.iter().fold(tree.suits, |odds, face| odds.without(1, face.card(), Some(face.suit())));
    let legal = rules.choices(&hand, up, 1 + u8::from(hand.from_split));
    BestPlay::of(tree, hand, legal.contains(Action::Split)).values(hand, legal)
}

impl BestPlay {
    /// The values of a solved hand's `legal` actions, unless it is never played.
    pub fn values(&self, hand: PlayerHand, legal: Actions) -> Option<ActionValues> {
        let (tree, column) = (&self.tree, &self.tree.column);
        let node = Node::of(column.traits.stand_in(hand));
        let showdown = *tree.showdown(node);
        let (dealt, live, peeks) = (showdown.dealt, showdown.live, column.peeks());
        if dealt <= 0.0 || (peeks && live <= 1e-12 * dealt) {
            return None;
        }
        let paybacks: Vec<(Action, f64)> =
            legal.iter().map(|action| (action, self.payback(hand, action))).collect();
        let surrenders_early =
            column.rules.surrenders_early() && legal.contains(Action::Surrender) && hand.double.is_none();
        let before_peek = |payback: f64| payback / dealt - tree.stake(node) / dealt;
        let ev = |action, payback: f64| match action {
            Action::Surrender if surrenders_early || (peeks && hand.double.is_none()) => -0.5,
            _ if peeks => {
                (payback - column.at_peek(&node.hand, || showdown)) / live - f64::from(hand.bets_at_risk())
            }
            _ => before_peek(payback),
        };
        let draws = Card::ALL.into_iter().zip(tree.doubles(node)).filter(|_| legal.contains(Action::Double));
        Some(ActionValues {
            evs: paybacks.iter().map(|&(action, payback)| (action, ev(action, payback))).collect(),
            best: paybacks.iter().copied().reduce(|best, next| if next.1 > best.1 { next } else { best })?.0,
            before_peek: paybacks.iter().map(|&(action, payback)| (action, before_peek(payback))).collect(),
            natural: 1.0 - live / dealt,
            surrenders_early,
            rescued_after: draws
                .filter(|&(_, doubled)| tree.should_rescue(doubled))
                .map(|(card, _)| card)
                .collect(),
        })
    }
}
