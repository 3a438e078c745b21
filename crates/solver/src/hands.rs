//! Every hand that is not bust, numbered so that a draw always leads to a later hand.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use cutcard_game::{Card, Hand, PlayerHand, Suit};

/// A hand's place in [`HANDS`].
pub(crate) type Id = usize;

pub(crate) static HANDS: LazyLock<Hands> = LazyLock::new(Hands::new);

/// A hand that is not bust, with the place of its cards.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Node {
    pub id: Id,
    pub hand: PlayerHand,
}

impl Node {
    pub fn of(hand: PlayerHand) -> Self {
        Self { id: HANDS.id(hand.cards), hand }
    }

    /// A hand with the same bets, of other cards, whose suits earn nothing.
    #[inline]
    pub fn with_cards(self, id: Id) -> Self {
        Self { id, hand: PlayerHand { cards: HANDS.hand(id), suits: [None; 2], ..self.hand } }
    }

    #[inline]
    pub fn has_suits(&self) -> bool {
        self.hand.suits != [None; 2]
    }

    /// What tells it from other hands with the same bets.
    pub fn key(&self) -> Key {
        (self.id, self.hand.suits)
    }
}

pub(crate) type Key = (Id, [Option<Suit>; 2]);

/// Something about each of the hands that have the same bets. Few have suits that matter.
#[derive(Clone, Debug)]
pub(crate) struct PerHand<T> {
    plain: Vec<T>,
    suited: FxHashMap<Key, T>,
}

impl<T: Copy> PerHand<T> {
    pub fn filled(value: T) -> Self {
        Self { plain: vec![value; HANDS.count()], suited: FxHashMap::default() }
    }

    /// Suits that nothing was set for are ignored.
    #[inline]
    pub fn get(&self, node: Node) -> T {
        let suited = if node.has_suits() { self.suited.get(&node.key()) } else { None };
        *suited.unwrap_or(&self.plain[node.id])
    }

    #[inline]
    pub fn set(&mut self, node: Node, value: T) {
        if node.has_suits() {
            self.suited.insert(node.key(), value);
        } else {
            self.plain[node.id] = value;
        }
    }
}

/// The hands of one chart row lie together. The empty hand and single cards are among them.
pub(crate) struct Hands {
    hands: Vec<Hand>,
    draws: Vec<[u16; 10]>,
    ids: FxHashMap<u64, u16>,
}

impl Hands {
    fn new() -> Self {
        let mut hands = vec![Hand::default()];
        for card in Card::ALL {
            let mut next = 0;
            while let Some(hand) = hands.get(next).map(|hand| hand.with(card)) {
                hands.extend((!hand.is_bust()).then_some(hand));
                next += 1;
            }
        }
        // Low hard totals can turn soft, and soft totals can turn into high hard ones.
        hands.sort_unstable_by_key(|hand| (hand.hard_total() > 11, hand.is_soft(), hand.total(), hand.key()));
        let ids: FxHashMap<u64, u16> = hands.iter().map(|hand| hand.key()).zip(0..).collect();
        let draw = |hand: Hand| if hand.is_bust() { 0 } else { ids[&hand.key()] };
        let draws = hands.iter().map(|hand| Card::ALL.map(|card| draw(hand.with(card)))).collect();
        Self { hands, draws, ids }
    }

    pub fn count(&self) -> usize {
        self.hands.len()
    }

    #[inline]
    pub fn hand(&self, id: Id) -> Hand {
        self.hands[id]
    }

    #[inline]
    pub fn id(&self, hand: Hand) -> Id {
        self.ids[&hand.key()].into()
    }

    /// The hands that one more card makes, if it does not bust.
    #[inline]
    pub fn draws(&self, id: Id) -> impl Iterator<Item = Id> {
        let room = usize::from(21 - self.hands[id].hard_total()).min(10);
        self.draws[id][..room].iter().map(|&id| id.into())
    }

    /// Follows draws from `starts`, each a hand and its weight. `draws` is told of every hand that
    /// comes up, in order, with the summed weight of the ways to it, and says how much of that weight takes a card.
    #[inline]
    pub fn walk(&self, starts: &[(Id, f64)], mut draws: impl FnMut(Id, f64) -> f64) {
        let mut orders = vec![0.0; self.count()];
        starts.iter().for_each(|&(id, weight)| orders[id] += weight);
        for id in 0..self.count() {
            let drawing = if orders[id] > 0.0 { draws(id, orders[id]) } else { 0.0 };
            if drawing > 0.0 {
                self.draws(id).for_each(|next| orders[next] += drawing);
            }
        }
    }
}
