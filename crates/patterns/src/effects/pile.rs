//! A few classes of cards, and every way to take some of them.

use std::sync::LazyLock;

pub(super) const MAX_CLASSES: usize = 16;

/// So many cards of each class.
pub(super) type Pile = [u8; MAX_CLASSES];

static BINOMIALS: LazyLock<Vec<[f64; 256]>> = LazyLock::new(|| {
    let first = std::array::from_fn(|taken| f64::from(taken == 0));
    let next = |row: &[f64; 256]| {
        Some(std::array::from_fn(|taken| if taken == 0 { 1.0 } else { row[taken - 1] + row[taken] }))
    };
    std::iter::successors(Some(first), next).take(256).collect()
});

pub(super) fn choose(cards: u8, taken: u8) -> f64 {
    BINOMIALS[usize::from(cards)][usize::from(taken)]
}

// No pile has more than 255 cards, so a pile is one number whose bytes never carry.

#[inline]
pub(super) fn plus(pile: &Pile, more: &Pile) -> Pile {
    (u128::from_le_bytes(*pile) + u128::from_le_bytes(*more)).to_le_bytes()
}

#[inline]
pub(super) fn minus(pile: &Pile, part: &Pile) -> Pile {
    (u128::from_le_bytes(*pile) - u128::from_le_bytes(*part)).to_le_bytes()
}

#[inline]
pub(super) fn cards_in(pile: &Pile) -> u8 {
    const ONE_IN_EACH_BYTE: u128 = u128::MAX / 255;
    (u128::from_le_bytes(*pile).wrapping_mul(ONE_IN_EACH_BYTE) >> 120) as u8
}

/// The classes of which a pile has cards.
#[inline]
pub(super) fn classes_in(pile: &Pile) -> impl Iterator<Item = usize> + use<> {
    let mut rest = u128::from_le_bytes(*pile);
    std::iter::from_fn(move || {
        let class = (rest != 0).then(|| rest.trailing_zeros() as usize / 8)?;
        rest &= !(0xff << (8 * class));
        Some(class)
    })
}

/// Each pattern of so many cards from a pile, with the number of ways to take it.
pub(super) struct Patterns {
    pile: Pile,
    taken: Pile,
    /// The cards to place in the first pattern, until it is given.
    unplaced: Option<u8>,
}

impl Patterns {
    pub fn new(pile: &Pile, cards: u8) -> Self {
        Self { pile: *pile, taken: Pile::default(), unplaced: Some(cards) }
    }

    /// Moves one card up to the first class with room, and picks up the cards below it.
    #[inline]
    fn carry(&mut self) -> Option<u8> {
        let mut loose = 0;
        for class in classes_in(&self.pile) {
            if loose > 0 && self.taken[class] < self.pile[class] {
                self.taken[class] += 1;
                return Some(loose - 1);
            }
            loose += std::mem::take(&mut self.taken[class]);
        }
        None
    }
}

impl Iterator for Patterns {
    type Item = (Pile, f64);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let mut loose = self.unplaced.take().or_else(|| self.carry())?;
        let mut classes = classes_in(&self.pile);
        while loose > 0 {
            let class = classes.next()?;
            self.taken[class] = self.pile[class].min(loose);
            loose -= self.taken[class];
        }
        let ways = classes_in(&self.taken).map(|class| choose(self.pile[class], self.taken[class]));
        Some((self.taken, ways.product()))
    }
}
