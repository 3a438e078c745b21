//! Whether a low shoe lasts the round. Values are exact only if it does, since discards are shuffled into a dry one.

use rustc_hash::FxHashSet;

use super::best_play::{BestPlay, Preferences};
use super::column::Column;
use super::tree::Tree;
use cutcard_game::{Action, Actions, Card, Hand, PlayerHand, Policy, Rules, Shoe, Turn};

/// A search that meets more positions than this gives up, and does not vouch for the shoe.
const MOST_POSITIONS: usize = 1 << 19;

/// Whether `unseen` is sure to hold enough for any play of the hand and for the dealer's draws.
/// `hands` is how many the seat may come to have: more than 1 if a split is to be valued.
pub fn can_finish(rules: &Rules, unseen: &Shoe, hand: Hand, up: Card, hands: u8) -> bool {
    let highest = Card::ALL.into_iter().rfind(|&card| unseen.count(card) > 0).map_or(0, Card::value);
    let last_draw = 20 + u8::from(rules.hit_21);
    // The last hand may draw at that total, which needs a card besides the hole card, and then the dealer must reach 17.
    let mut needed = u16::from(last_draw + (18 - up.value()).max(highest + 1) - hand.hard_total());
    if let Some(card) = hand.pair().filter(|_| hands > 1) {
        let hands = u16::from(hands).min(2 + unseen.count(card));
        let last_draw = if card == Card::ACE && !rules.hit_split_aces { 1 } else { last_draw };
        needed += (hands - 1) * u16::from(last_draw + highest);
    }
    unseen.is_infinite() || points(unseen) >= needed
}

/// Whether `unseen` lasts a split of `card` that is played at its best. Where it is too low for
/// [`can_finish`] to say so, every order of it is tried, unless suits would have to be tried too.
pub fn can_finish_split(rules: &Rules, unseen: &Shoe, card: Card, up: Card) -> bool {
    let pair = Hand::of(&[card, card]);
    if can_finish(rules, unseen, pair, up, rules.max_hands) {
        return true;
    }
    if rules.bonuses.iter().any(|bonus| bonus.suits.is_some()) {
        return false;
    }
    let tree = Tree::unsplit(&Column::before(rules, unseen, pair, up));
    let (policy, [hand, added]) =
        (BestPlay::of(tree, pair.into(), true).preferences, PlayerHand::of(pair).split(rules));
    let start = Position { unseen: *unseen, hand, hands: 2, waiting: 1, contested: false };
    Search { rules, added, up, policy, met: FxHashSet::default() }.lasts(start)
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Position {
    unseen: Shoe,
    hand: PlayerHand,
    hands: u8,
    /// The hands that have yet to get their second card.
    waiting: u8,
    /// Whether a finished hand is left for the dealer to beat.
    contested: bool,
}

struct Search<'a> {
    rules: &'a Rules,
    /// A hand that the split adds, before its second card.
    added: PlayerHand,
    up: Card,
    policy: Preferences,
    met: FxHashSet<Position>,
}

impl Search<'_> {
    fn lasts(&mut self, at: Position) -> bool {
        if !self.met.insert(at) {
            return true;
        }
        self.met.len() <= MOST_POSITIONS
            && match self.action(&at) {
                Action::Hit => self.lasts_any_draw(at),
                Action::Double => self.lasts_any_draw(Position { hand: at.hand.doubled(self.rules), ..at }),
                Action::Split => {
                    let [hand, _] = at.hand.split(self.rules);
                    self.lasts(Position { hand, hands: at.hands + 1, waiting: at.waiting + 1, ..at })
                }
                Action::Surrender => self.lasts_next_hand(Position { hand: at.hand.given_up(), ..at }),
                _ => self.lasts_next_hand(at),
            }
    }

    fn action(&self, &Position { ref unseen, hand, hands, .. }: &Position) -> Action {
        if hand.cards.len() == 1 {
            return Action::Hit;
        }
        match self.rules.choices(&hand, self.up, hands) {
            legal if legal == Actions::only(Action::Stand) => Action::Stand,
            legal => self.policy.decide(&Turn::of(hand, self.up, legal, unseen)),
        }
    }

    /// One of the unseen cards is always kept for the dealer.
    fn lasts_any_draw(&mut self, at: Position) -> bool {
        let rules = self.rules;
        let draw = |card| {
            Some(Position { unseen: at.unseen.without(card)?, hand: at.hand.with(rules, card, None), ..at })
        };
        at.unseen.cards() > 1 && Card::ALL.into_iter().filter_map(draw).all(|next| self.lasts(next))
    }

    fn lasts_next_hand(&mut self, at: Position) -> bool {
        let contested = at.contested || self.rules.is_live(&at.hand);
        match at.waiting.checked_sub(1) {
            Some(waiting) => self.lasts(Position { hand: self.added, waiting, contested, ..at }),
            None => !contested || points(&at.unseen) + u16::from(self.up.value()) >= 17,
        }
    }
}

/// The total of the cards, with aces as 1.
fn points(shoe: &Shoe) -> u16 {
    Card::ALL.into_iter().map(|card| shoe.count(card) * u16::from(card.value())).sum()
}
