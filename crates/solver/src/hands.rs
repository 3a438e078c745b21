//! Every hand that is not bust, numbered so that a draw always leads to a later hand.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use cutcard_game::{Card, Hand};

/// A hand's place in [`HANDS`].
pub(crate) type Id = usize;

pub(crate) static HANDS: LazyLock<Hands> = LazyLock::new(Hands::new);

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

    /// Every hand of two cards, with the number of orders in which it can be dealt.
    pub fn openings(&self) -> impl Iterator<Item = (Id, f64)> {
        let two = move |low, high| (self.id(Hand::of(&[low, high])), if low == high { 1.0 } else { 2.0 });
        Card::ALL
            .into_iter()
            .flat_map(move |high| (1..=high.value()).map(move |low| two(Card::of(low), high)))
    }

    /// The hands that one more card makes, if it does not bust.
    #[inline]
    pub fn draws(&self, id: Id) -> impl Iterator<Item = Id> {
        let room = usize::from(21 - self.hands[id].hard_total()).min(10);
        self.draws[id][..room].iter().map(|&id| id.into())
    }

    /// Follows draws from `starts`, each a hand and its weight. `draws` is told of every hand that
    /// comes up, in order, with the summed weight of the ways to it, and says whether it takes a card.
    #[inline]
    pub fn walk(&self, starts: &[(Id, f64)], mut draws: impl FnMut(Id, f64) -> bool) {
        let mut orders = vec![0.0; self.count()];
        starts.iter().for_each(|&(id, weight)| orders[id] += weight);
        for id in 0..self.count() {
            let ways = orders[id];
            if ways > 0.0 && draws(id, ways) {
                self.draws(id).for_each(|next| orders[next] += ways);
            }
        }
    }
}
