//! A few classes of cards, and every way to take some of them.

use std::ops::{Add, BitAnd, Sub};
use std::sync::LazyLock;

use cutcard_input::Result;

pub(super) const MAX_CLASSES: usize = 16;

/// So many cards of each class, a byte for each. No pile has more than 255 cards, so the bytes never carry.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Pile(u128);

/// Some classes, as a pile in which each has all its bits set.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct ClassSet(u128);

static BINOMIALS: LazyLock<Vec<[f64; 256]>> = LazyLock::new(|| {
    let first = std::array::from_fn(|taken| f64::from(taken == 0));
    let next = |row: &[f64; 256]| {
        Some(std::array::from_fn(|taken| if taken == 0 { 1.0 } else { row[taken - 1] + row[taken] }))
    };
    std::iter::successors(Some(first), next).take(256).collect()
});

#[inline]
pub(super) fn choose(cards: u8, taken: u8) -> f64 {
    BINOMIALS[usize::from(cards)][usize::from(taken)]
}

impl Pile {
    pub const EMPTY: Self = Self(0);

    #[inline]
    pub fn of_class(class: usize, cards: u8) -> Self {
        Self(u128::from(cards) << (8 * class))
    }

    #[inline]
    pub fn count(self, class: usize) -> u8 {
        (self.0 >> (8 * class)) as u8
    }

    #[inline]
    pub fn cards(self) -> u8 {
        const ONE_IN_EACH_BYTE: u64 = u64::MAX / 255;
        let (low, high) = self.words();
        ((low + high).wrapping_mul(ONE_IN_EACH_BYTE) >> 56) as u8
    }

    /// The classes of which it has cards.
    #[inline]
    pub fn classes(self) -> impl Iterator<Item = usize> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let class = (rest != 0).then(|| rest.trailing_zeros() as usize / 8)?;
            rest &= !(0xff << (8 * class));
            Some(class)
        })
    }

    /// With all the cards of one class counted as another's.
    pub fn joined(self, class: usize, into: usize) -> Self {
        self - Self::of_class(class, self.count(class)) + Self::of_class(into, self.count(class))
    }

    #[inline]
    pub fn words(self) -> (u64, u64) {
        (self.0 as u64, (self.0 >> 64) as u64)
    }

    /// Visits each pattern of so many of its cards, with the number of ways to take it.
    #[inline(always)]
    pub fn each_pattern(self, cards: u8, mut visit: impl FnMut(Self, f64) -> Result<()>) -> Result<()> {
        match cards {
            1 => {
                for class in self.classes() {
                    visit(Self::of_class(class, 1), self.count(class).into())?;
                }
                Ok(())
            }
            0 => visit(Self::EMPTY, 1.0),
            _ => self.extend_pattern(cards, Self::EMPTY, 1.0, &mut visit),
        }
    }

    /// Adds so many cards to those `taken`: some of one class, and the rest from the classes after it.
    fn extend_pattern(
        self,
        cards: u8,
        taken: Self,
        ways: f64,
        visit: &mut impl FnMut(Self, f64) -> Result<()>,
    ) -> Result<()> {
        let (mut later, mut later_cards) = (self, self.cards());
        for class in self.classes() {
            let held = self.count(class);
            (later, later_cards) = (later - Self::of_class(class, held), later_cards - held);
            for own in cards.saturating_sub(later_cards).max(1)..held.min(cards) + 1 {
                let (taken, ways) = (taken + Self::of_class(class, own), ways * choose(held, own));
                match cards - own {
                    0 => visit(taken, ways)?,
                    more => later.extend_pattern(more, taken, ways, visit)?,
                }
            }
        }
        Ok(())
    }
}

impl Add for Pile {
    type Output = Self;

    #[inline]
    fn add(self, more: Self) -> Self {
        Self(self.0 + more.0)
    }
}

impl Sub for Pile {
    type Output = Self;

    #[inline]
    fn sub(self, part: Self) -> Self {
        Self(self.0 - part.0)
    }
}

/// The cards of these classes.
impl BitAnd<ClassSet> for Pile {
    type Output = Self;

    #[inline]
    fn bitand(self, classes: ClassSet) -> Self {
        Self(self.0 & classes.0)
    }
}

impl FromIterator<(usize, u8)> for Pile {
    #[inline]
    fn from_iter<I: IntoIterator<Item = (usize, u8)>>(parts: I) -> Self {
        parts.into_iter().fold(Self::EMPTY, |pile, (class, cards)| pile + Self::of_class(class, cards))
    }
}

impl FromIterator<usize> for ClassSet {
    fn from_iter<I: IntoIterator<Item = usize>>(classes: I) -> Self {
        Self(classes.into_iter().fold(0, |set, class| set | 0xff << (8 * class)))
    }
}
