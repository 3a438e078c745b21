//! Which line of a side bet's pay table a round's cards reach.

use std::hash::{Hash, Hasher};

use crate::{Card, Face, Hand, Rules, Suit};

/// More than a dealer's total or number of cards can be.
const DEALER_SIZES: usize = 32;

/// A spot's first card, its second, and the up card.
pub type Opening = [Face; 3];

/// Some lines of a pay table: a bit for each, the top line lowest.
pub type Lines = u32;

/// How much of the dealer's hand a side bet needs, beyond the up card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum DealerPart {
    Nothing,
    TwoCards,
    WholeHand,
}

/// All that a side bet can tell of the dealer's hand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DealerEnd {
    pub total: u8,
    pub cards: u8,
}

impl From<Hand> for DealerEnd {
    #[inline]
    fn from(hand: Hand) -> Self {
        Self { total: hand.total(), cards: hand.len() as u8 }
    }
}

/// A line is reached if the opening cards fit it and the dealer's hand does too. The top one that is reached pays.
#[derive(Debug, PartialEq, Eq)]
pub struct LineTable {
    /// Which of the [`Opening`] cards the bet sees.
    pub sees: [bool; 3],
    pub dealer_part: DealerPart,
    /// Whether it tells any two cards of one value apart.
    pub reads_faces: bool,
    /// The paying lines. This number stands for a loss.
    pub lines: usize,
    steps: [usize; 3],
    by_opening: Vec<Lines>,
    /// The top line that each opening fits. It is a quarter the size, and so stays in the cache.
    top_by_opening: Vec<u8>,
    by_dealer: Box<[[Lines; DEALER_SIZES]; DEALER_SIZES]>,
}

/// The first of those `reached` among so many `lines`, or `lines` itself if there is none.
#[inline(always)]
fn top_of(reached: Lines, lines: usize) -> usize {
    (reached | 1 << lines).trailing_zeros() as usize
}

impl LineTable {
    pub const MAX_LINES: usize = 30;

    /// `fit_cards` is given the cards that the bet `sees`, in the order of an [`Opening`].
    pub fn new(
        lines: usize,
        sees: [bool; 3],
        fit_cards: impl Fn(&[Face]) -> Lines,
        dealer_part: DealerPart,
        fit_dealer: impl Fn(DealerEnd) -> Lines,
    ) -> Self {
        let seen_before = |place: usize| sees[..place].iter().filter(|&&is_seen| is_seen).count();
        let (seen, faces) = (seen_before(3), Face::all().collect::<Vec<_>>());
        let step = |nth: usize| Face::COUNT.pow(nth as u32);
        let steps_of_seen: [usize; 3] = std::array::from_fn(step);
        let cards_at = |index: usize| steps_of_seen.map(|step| faces[index / step % Face::COUNT]);
        let by_opening: Vec<Lines> =
            (0..step(seen)).map(|index| fit_cards(&cards_at(index)[..seen])).collect();
        let reads_faces = by_opening.iter().enumerate().any(|(index, &fitting)| {
            let alike = cards_at(index).map(|face| Self::any_face(face.card()));
            fitting != by_opening[(0..seen).map(|nth| alike[nth].index() * steps_of_seen[nth]).sum::<usize>()]
        });
        let end = |total: usize, cards: usize| DealerEnd { total: total as u8, cards: cards as u8 };
        Self {
            sees,
            dealer_part,
            reads_faces,
            lines,
            steps: std::array::from_fn(|place| if sees[place] { step(seen_before(place)) } else { 0 }),
            top_by_opening: by_opening.iter().map(|&fitting| top_of(fitting, lines) as u8).collect(),
            by_opening,
            by_dealer: Box::new(std::array::from_fn(|total| {
                std::array::from_fn(|cards| fit_dealer(end(total, cards)))
            })),
        }
    }

    /// A face of this value, which will do for a bet that reads no faces.
    #[inline(always)]
    pub const fn any_face(card: Card) -> Face {
        Face::new(card.value(), Suit::Spades)
    }

    /// The line that a spot reaches.
    #[inline(always)]
    pub fn line(&self, opening: Opening, dealer: DealerEnd) -> usize {
        match self.dealer_part {
            DealerPart::Nothing => self.top_by_opening[self.index(opening)].into(),
            _ => self.top(self.fitting_cards(opening) & self.fitting_dealer(dealer)),
        }
    }

    #[inline(always)]
    pub fn fitting_cards(&self, opening: Opening) -> Lines {
        self.by_opening[self.index(opening)]
    }

    #[inline(always)]
    fn index(&self, [first, second, up]: Opening) -> usize {
        first.index() * self.steps[0] + second.index() * self.steps[1] + up.index() * self.steps[2]
    }

    /// Whether the bet must see the dealer's next card too.
    #[inline(always)]
    pub fn needs_dealer_card(&self, dealer: Hand, rules: &Rules) -> bool {
        match self.dealer_part {
            DealerPart::Nothing => false,
            DealerPart::TwoCards => dealer.len() < 2,
            DealerPart::WholeHand => rules.dealer_draws(dealer.total(), dealer.is_soft()),
        }
    }

    /// `dealer` must hold all the cards that the bet needs.
    #[inline(always)]
    pub fn fitting_dealer(&self, DealerEnd { total, cards }: DealerEnd) -> Lines {
        self.by_dealer[usize::from(total) % DEALER_SIZES][usize::from(cards) % DEALER_SIZES]
    }

    /// The top one of the lines that are `reached`.
    #[inline(always)]
    pub fn top(&self, reached: Lines) -> usize {
        top_of(reached, self.lines)
    }

    /// What each set of opening cards fits.
    pub fn all_fitting_cards(&self) -> &[Lines] {
        &self.by_opening
    }
}

/// The tables are too large to hash, and equal ones agree in the rest.
impl Hash for LineTable {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.sees, self.dealer_part, self.lines).hash(state);
    }
}
