//! What each action on a hand is worth to a player who goes on by a policy of their own.

use super::actions::column_before;
use super::chances::Chances;
use super::hands::HANDS;
use super::split::Split;
use super::tree::{Seat, Tree};
use cutcard_game::{Action, Card, Hand, Policy, Rules, Shoe, Turn};

/// The value of each of [`Action::ALL`] before any peek, legal or not, on a hand below 21 that `unseen` lacks.
/// A split is valued only if `splits`. The policy sees the unseen cards dwindle as its own hand draws.
pub fn values_followed_by(
    policy: &impl Policy,
    rules: &Rules,
    unseen: &Shoe,
    (hand, up): (Hand, Card),
    splits: bool,
) -> [f64; 5] {
    let (column, id) = (column_before(rules, unseen, hand, up), HANDS.id(hand));
    let drawn = HANDS.draws(id).map(|next| (next, 1.0)).collect();
    let mut tree = Tree::new(&column, Seat { split: None, hands: 1 }, drawn, Chances::new(&column.shoe));
    let visits = tree.follow(&dealt_from(column.shoe, policy));
    tree.settle([id]);
    let payback = |action| match (action, hand.pair().filter(|_| splits)) {
        (Action::Hit, _) => tree.paybacks(&visits),
        (Action::Split, Some(card)) => {
            let policy = dealt_from(column.shoe.without(card).unwrap_or(column.shoe), policy);
            Split::by(&policy, &column, card).payback(&policy, &tree, id)
        }
        _ => tree.payback(id, action),
    };
    Action::ALL.map(|action| payback(action) / tree.showdown(id).dealt - 1.0)
}

/// The policy, shown `shoe` less the cards of the hand that it is asked about.
fn dealt_from(shoe: Shoe, policy: &impl Policy) -> impl Policy {
    move |turn: &Turn<'_>| {
        let mut unseen = shoe;
        turn.cards().for_each(|card| unseen.remove(card));
        policy.decide(&Turn::new(turn.hand(), turn.up(), turn.stage(), turn.legal(), &unseen))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{ByHand, hand_values};

    #[test]
    fn the_best_policy_gives_the_best_values() {
        let rules = Rules::with("decks = 2\nsurrender = 'late'");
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
