//! The chance of dealing given cards from a shoe, in one given order.

use crate::cards::{Card, Hand, Shoe};

/// Room for the longest hand (21 aces) and the dealer's longest draw (12 cards).
const MOST_CARDS: usize = 34;

/// Every order of the same cards is as likely as any other, so one figure serves them all.
pub(super) struct Chances {
    counts: [f64; 10],
    /// What dealing a card takes from its count: nothing, in an infinite shoe.
    pub step: f64,
    /// The ways to deal so many cards of each value.
    ways: [[f64; 22]; 10],
    /// The chance of one way to deal so many cards; zero if the shoe has fewer.
    pub one_way: [f64; MOST_CARDS],
}

impl Chances {
    pub fn new(shoe: &Shoe) -> Self {
        let (counts, step) = (shoe.counts().map(f64::from), if shoe.is_infinite() { 0.0 } else { 1.0 });
        let one_way =
            falling(shoe.cards().into(), step).map(|ways| if ways > 0.0 { 1.0 / ways } else { 0.0 });
        Self { counts, step, ways: counts.map(|count| falling(count, step)), one_way }
    }

    /// The ways to deal the hand in one order of values.
    #[inline(always)]
    pub fn ways(&self, hand: Hand) -> f64 {
        let mut ways = 1.0;
        for card in Card::ALL {
            ways *= self.ways[card.index()][usize::from(hand.count(card))];
        }
        ways
    }

    /// The cards of this value that are left once the hand is dealt.
    #[inline(always)]
    pub fn left(&self, card: Card, hand: Hand) -> f64 {
        self.counts[card.index()] - self.step * f64::from(hand.count(card))
    }
}

/// 1, `count`, `count * (count - step)` and so on.
fn falling<const N: usize>(count: f64, step: f64) -> [f64; N] {
    let (mut ways, mut left) = ([1.0; N], count);
    for dealt in 1..N {
        ways[dealt] = ways[dealt - 1] * left.max(0.0);
        left -= step;
    }
    ways
}
