//! The chance of dealing given cards from a shoe, in one given order.

use cutcard_game::{Card, Hand, Shoe};

/// Room for the longest hand (21 aces) and the dealer's longest draw (12 cards).
const MOST_CARDS: usize = 34;
/// The most that a hand of 21 and the dealer's draws to a 22 come to.
const MOST_POINTS: usize = 42;

/// Weights for 1 to 5 further cards of one value.
pub(crate) type Further = [f64; 5];

/// Every order of the same cards is as likely as any other, so one figure serves them all.
pub(crate) struct DealOdds {
    counts: [f64; 10],
    /// What dealing a card takes from its count: nothing, in an infinite shoe.
    pub step: f64,
    /// The value of which further cards are dealt, if any are.
    pub further: Option<Card>,
    /// The ways to deal so many cards of each value.
    ways: [[f64; 22]; 10],
    /// The chance of one way, by how many of its cards have the value `further`, and by its length.
    one_way: Vec<[f64; MOST_CARDS]>,
}

impl DealOdds {
    pub fn new(shoe: &Shoe) -> Self {
        let (counts, step) = (shoe.counts().map(f64::from), if shoe.is_infinite() { 0.0 } else { 1.0 });
        let ways = counts.map(|count| falling(count, step));
        Self { counts, step, further: None, ways, one_way: vec![one_way(shoe, step)] }
    }

    /// Every chance becomes a weighted sum: of the chance that one further `card` is dealt as well, that
    /// two are, and so on. The dealer's draws are then summed once for all the terms of a split.
    pub fn with_further(shoe: &Shoe, card: Card, weights: Further) -> Self {
        let plain = Self::new(shoe);
        let one_way: [f64; MOST_CARDS + 5] = one_way(shoe, plain.step);
        let after = |alike: usize| {
            let ways: [f64; 6] = falling(plain.counts[card.index()] - plain.step * alike as f64, plain.step);
            let mut row = [0.0; MOST_CARDS];
            for (further, weight) in (1..).zip(weights) {
                for (chance, one_way) in row.iter_mut().zip(&one_way[further..]) {
                    *chance += weight * ways[further] * one_way;
                }
            }
            row
        };
        let one_way = (0..=MOST_POINTS / usize::from(card.value())).map(after).collect();
        Self { further: Some(card), one_way, ..plain }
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

    /// All that [`Self::one_way`] needs to know of some cards, as one number: how many they are, and how many
    /// have the value `further`. The shapes of two sets add up to that of both.
    #[inline(always)]
    pub fn shape(further: Option<Card>, cards: Hand) -> usize {
        further.map_or(0, |card| MOST_CARDS * usize::from(cards.count(card))) + cards.len()
    }

    /// The chance of one way to deal cards of this shape; zero if the shoe has too few.
    #[inline(always)]
    pub fn one_way(&self, shape: usize) -> f64 {
        self.one_way.as_flattened()[shape]
    }
}

fn one_way<const N: usize>(shoe: &Shoe, step: f64) -> [f64; N] {
    falling(shoe.cards().into(), step).map(|ways| if ways > 0.0 { 1.0 / ways } else { 0.0 })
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
