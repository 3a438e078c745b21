//! What each action on a hand is worth to a player who goes on by a policy of their own.

use super::column::Column;
use super::hands::Node;
use super::split::{Detail, Split};
use super::tree::Tree;
use cutcard_game::{Action, Card, Chances, Hand, Policy, Rules, Shoe, Turn};

/// The value of each of [`Action::ALL`] before any peek, legal or not, on an unsplit hand that `unseen` lacks.
/// A split is valued only if `splits`. The policy sees the unseen cards dwindle as its own hand draws.
pub fn values_followed_by(
    policy: &dyn Policy,
    rules: &Rules,
    unseen: &Shoe,
    (hand, up): (Hand, Card),
    splits: bool,
) -> [f64; 5] {
    let node = Node::of(hand.into());
    let column = Column::before(rules, unseen, node.hand.cards, up);
    let (mut tree, mut drawn) = (Tree::unsplit(&column), Vec::new());
    tree.draws(node, |next, share| drawn.push((next, share)));
    let unsplit = DealtFrom { shoe: column.shoe, policy };
    let visits = tree.follow(&drawn, &unsplit);
    tree.settle([node.id]);
    let payback = |action| match (action, node.hand.cards.pair().filter(|_| splits)) {
        (Action::Hit, _) => tree.payback(node, action, &unsplit) + tree.paybacks(&visits, &unsplit),
        (Action::Split, Some(card)) => {
            let policy = DealtFrom { shoe: column.shoe.without(card).unwrap_or(column.shoe), policy };
            Split::by(&policy, &column, node.hand, Detail::default()).payback(&policy, &tree, [None; 2])
        }
        _ => tree.payback(node, action, &unsplit),
    };
    let dealt = tree.showdown(node).dealt;
    Action::ALL.map(|action| payback(action) / dealt - tree.stake(node) / dealt)
}

/// A policy that is shown `shoe` less the cards of the hand that it is asked about.
struct DealtFrom<'a> {
    shoe: Shoe,
    policy: &'a dyn Policy,
}

impl DealtFrom<'_> {
    fn show<T>(&self, turn: &Turn<'_>, ask: impl FnOnce(&Turn<'_>) -> T) -> T {
        let mut unseen = self.shoe;
        turn.cards().for_each(|card| unseen.remove(card));
        ask(&Turn::of(turn.held(), turn.up(), turn.legal(), &unseen))
    }
}

impl Policy for DealtFrom<'_> {
    fn decide(&self, turn: &Turn<'_>) -> Action {
        self.show(turn, |turn| self.policy.decide(turn))
    }

    fn chances(&self, turn: &Turn<'_>) -> Chances {
        self.show(turn, |turn| self.policy.chances(turn))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{ByHand, hand_values};

    #[test]
    fn the_best_policy_gives_the_best_values() {
        let variant = "free_bets = true\ndouble_any_cards = true\ndouble_rescue = true\ncharlie = 5";
        ["", variant]
            .map(|variant| Rules::with(&format!("decks = 2\nsurrender = 'late'\n{variant}")))
            .into_iter()
            .for_each(check);
    }

    fn check(rules: Rules) {
        let best = ByHand::of(&rules);
        for cards in ["T 6 T", "A 7 A", "8 8 9", "2 3 4 6", "2 2 3"] {
            let mut cards = Card::parse_all(cards).unwrap();
            let unseen = rules.full_shoe().without_all(cards.iter().copied()).unwrap();
            let (up, hand) = (cards.pop().unwrap(), Hand::of(&cards));
            let values = values_followed_by(&*best, &rules, &unseen, (hand, up), true);
            for (action, ev) in hand_values(&rules, &unseen, hand, up).unwrap().before_peek {
                assert!((values[action as usize] - ev).abs() < 1e-12, "{action} on {cards:?}");
            }
        }
    }
}
