//! Adding up a round's luck. For each card that bears on a hand of the player's:
//!
//! ```text
//! luck += (worth[card] * cards left - sum(worth[value] * left[value] for each value)) / cards left
//! left[card] -= 1
//! ```
//!
//! `left` is what the shoe really holds, so each term averages exactly zero. The vectors are of a fixed width and
//! nothing is fused, so every processor gives the same bits.

use std::hint::select_unpredictable;

use cutcard_game::{Card, Shoe};
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i16x16, i32x8, u16x16};

use super::cards::{OPENING, Opening, ROOM};
use super::dealer::{DEALER_STATES, DealerState};
use super::shoes::Endings;
use super::worth::{OpeningWorths, PARTS, Worth, Worths};

/// By the up card's value, the hole card that makes a natural; 0, which no card has, if none does.
const MAKES_NATURAL: [u8; 16] = [0, 10, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0];
/// What an insurance bet gains when the dealer has a natural, over what it loses otherwise.
const INSURANCE: i16 = (1.5 * PARTS) as i16;

/// One shoe's cards left, by value, and the terms that add up to its round's luck so far.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct ShoeLuck {
    left: [u16; 16],
    terms: [f32; 8],
}

/// A card that leaves a shoe.
#[derive(Clone, Copy)]
pub(super) struct Drawn {
    pub value: usize,
    pub depth: usize,
}

/// What rides on a round's opening cards.
#[derive(Clone, Copy)]
pub(super) struct Stakes {
    pub by_stand_in: bool,
    /// The insurance bets.
    pub insured: u8,
}

/// The engine reports every card here, in the order of the deal.
pub(super) trait Luck: Copy {
    /// If not, the engine skips the loops that do nothing but report.
    const IS_MEASURED: bool = true;

    #[inline(always)]
    fn shuffle(self, _: &mut ShoeLuck) {}

    /// A card that bears on none of the player's hands.
    #[inline(always)]
    fn other_card(self, _: &mut ShoeLuck, _value: usize) {}

    /// Starts a round with every seat's two cards and the up card. If the dealer `peeks`, the hole card follows,
    /// of which the peek tells only whether it makes a natural.
    #[inline(always)]
    fn opening(self, _: &mut ShoeLuck, _: Opening<'_>, _depth: usize, _peeks: bool, _: Stakes) {}

    /// With no hole card, this one decides so many insurance bets. It is still to be reported as the dealer's.
    #[inline(always)]
    fn insurance(self, _: &mut ShoeLuck, _bets: u8, _: Drawn) {}

    /// A card for the player's hand in the state with this number.
    #[inline(always)]
    fn hand_card(self, _: &mut ShoeLuck, _state: usize, _: Drawn) {}

    /// The hole card is turned up. Its depth is given as the next card's.
    #[inline(always)]
    fn hole_card(self, _: &mut ShoeLuck, _: Endings<'_>, _up: usize, _hole: Drawn) {}

    #[inline(always)]
    fn dealer_card(self, _: &mut ShoeLuck, _: Endings<'_>, _: DealerState, _: Drawn) {}

    /// The round's luck, in bets.
    #[inline(always)]
    fn sum(self, _: &ShoeLuck) -> f32 {
        0.0
    }
}

#[derive(Clone, Copy)]
pub(super) struct NoLuck;

impl Luck for NoLuck {
    const IS_MEASURED: bool = false;
}

/// What the sums need to know of a game's shoe, ready to be loaded as vectors.
#[repr(C, align(32))]
pub(super) struct ShoeSizes {
    /// For each value, all ones in its own place.
    only: [[i16; 16]; 16],
    /// For each value, what drawing it takes out of the shoe. An infinite shoe loses nothing.
    removed: [[u16; 16]; 16],
    full: [u16; 16],
    by_depth: [Size; ROOM + OPENING],
    /// By the cards left that the hole card could have been, apart from itself.
    by_others: [Size; ROOM],
}

#[derive(Clone, Copy)]
struct Size {
    /// A number of cards, in both halves of a word.
    cards: i32,
    /// The chance of each, over [`PARTS`].
    share: f32,
}

impl ShoeSizes {
    pub fn new(shoe: &Shoe) -> Box<Self> {
        let (lost, mut full) = (usize::from(!shoe.is_infinite()), [0; 16]);
        full[1..=10].copy_from_slice(&shoe.counts());
        let size = |cards: usize, among: usize| Size {
            cards: cards as i32 * 0x1_0001,
            share: if cards == 0 { 0.0 } else { 1.0 / (PARTS * among as f32) },
        };
        let left = |depth: usize| usize::from(shoe.cards()).saturating_sub(depth * lost);
        let only = std::array::from_fn(|value| std::array::from_fn(|place| -i16::from(place == value)));
        Box::new(Self {
            only,
            removed: only.map(|row| row.map(|place| u16::from(place != 0) * lost as u16)),
            full,
            by_depth: std::array::from_fn(|depth| size(left(depth), left(depth))),
            by_others: std::array::from_fn(|others| size(others, others + lost)),
        })
    }
}

#[derive(Clone, Copy)]
pub(super) struct VectorLuck<'a, S: Simd> {
    simd: S,
    sizes: &'a ShoeSizes,
    openings: [&'a OpeningWorths; 2],
    hand: &'a [Worths],
    dealer: &'a [[Worths; DEALER_STATES]],
}

impl<'a, S: Simd> VectorLuck<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, worth: &'a Worth, sizes: &'a ShoeSizes) -> Self {
        let openings = [&*worth.openings[0], &*worth.openings[1]];
        Self { simd, sizes, openings, hand: &worth.hand, dealer: &worth.dealer }
    }

    #[inline(always)]
    fn load(self, worths: &Worths) -> i16x16<S> {
        i16x16::from_slice(self.simd, &worths.0)
    }

    #[inline(always)]
    fn only(self, value: usize) -> i16x16<S> {
        i16x16::from_slice(self.simd, &self.sizes.only[value % 16])
    }

    /// Adds the luck of drawing `value`, and leaves it in the shoe.
    #[inline(always)]
    fn weigh(self, luck: &mut ShoeLuck, worths: i16x16<S>, value: usize, size: &Size) {
        let left: i16x16<S> = u16x16::from_slice(self.simd, &luck.left).bitcast();
        let cards: i16x16<S> = i32x8::splat(self.simd, size.cards).bitcast();
        let terms: f32x8<S> = worths.pairwise_dot_product((self.only(value) & cards) - left).to_float();
        (f32x8::from_slice(self.simd, &luck.terms) + terms * size.share).store_slice(&mut luck.terms);
    }

    #[inline(always)]
    fn card(self, luck: &mut ShoeLuck, worths: i16x16<S>, card: Drawn) {
        self.weigh(luck, worths, card.value, &self.sizes.by_depth[card.depth % ROOM]);
        self.other_card(luck, card.value);
    }

    /// What the dealer's next card is worth to all the player's hands. Any worths are fair, so the sum may saturate.
    #[inline(always)]
    fn dealer_worths(self, endings: Endings<'_>, state: DealerState) -> i16x16<S> {
        endings.sum(
            #[inline(always)]
            |ending| self.load(&self.dealer[ending][state.number()]),
            #[inline(always)]
            |sum, worths| sum.saturating_add(worths),
        )
    }
}

impl<S: Simd> Luck for VectorLuck<'_, S> {
    #[inline(always)]
    fn shuffle(self, luck: &mut ShoeLuck) {
        luck.left = self.sizes.full;
    }

    /// Past the shoe's end nothing is left, so the cards that are read there bring no luck.
    #[inline(always)]
    fn other_card(self, luck: &mut ShoeLuck, value: usize) {
        let removed = u16x16::from_slice(self.simd, &self.sizes.removed[value % 16]);
        u16x16::from_slice(self.simd, &luck.left).saturating_sub(removed).store_slice(&mut luck.left);
    }

    #[inline(always)]
    fn opening(self, kept: &mut ShoeLuck, at: Opening<'_>, depth: usize, peeks: bool, stakes: Stakes) {
        let luck = &mut ShoeLuck { left: kept.left, terms: [0.0; 8] };
        let worth = select_unpredictable(stakes.by_stand_in, self.openings[1], self.openings[0]);
        let (sizes, up) = (&self.sizes.by_depth[depth % ROOM..][..OPENING], at.value(at.up()));
        let (mut up_worths, mut if_natural) =
            (i16x16::splat(self.simd, 0), INSURANCE * i16::from(stakes.insured));
        for (seat, size) in sizes[..at.seats].iter().enumerate() {
            let first = at.value(seat);
            if at.is_players(seat) {
                self.weigh(luck, self.load(&worth.first), first, size);
                up_worths = up_worths.saturating_add(self.load(&worth.up[first]));
            }
            self.other_card(luck, first);
        }
        self.weigh(luck, up_worths, up, &sizes[at.up()]);
        self.other_card(luck, up);
        for seat in 0..at.seats {
            let (first, second) = (at.value(seat), at.value(at.second(seat)));
            if at.is_players(seat) {
                self.weigh(luck, self.load(&worth.second[first][up]), second, &sizes[at.second(seat)]);
                if_natural = if_natural.wrapping_add(worth.natural[first][up].0[second]);
            }
            self.other_card(luck, second);
        }
        if peeks {
            let hole = at.value(at.hole());
            self.weigh(luck, self.only(MAKES_NATURAL[up].into()) & if_natural, hole, &sizes[at.hole()]);
            self.other_card(luck, hole);
        }
        *kept = *luck;
    }

    #[inline(always)]
    fn insurance(self, luck: &mut ShoeLuck, bets: u8, card: Drawn) {
        let worths = self.only(Card::TEN.value().into()) & (INSURANCE * i16::from(bets));
        self.weigh(luck, worths, card.value, &self.sizes.by_depth[card.depth % ROOM]);
    }

    #[inline(always)]
    fn hand_card(self, luck: &mut ShoeLuck, state: usize, card: Drawn) {
        self.card(luck, self.load(&self.hand[state]), card);
    }

    /// No decision has seen it. So of itself and the cards left now, it could equally have been any that the
    /// peek did not rule out. If it made a natural, the peek had all its luck.
    #[inline(always)]
    fn hole_card(self, luck: &mut ShoeLuck, endings: Endings<'_>, up: usize, hole: Drawn) {
        let ruled_out = usize::from(MAKES_NATURAL[up % 16] % 16);
        let others = (self.sizes.by_depth[hole.depth % ROOM].cards as u16).wrapping_sub(luck.left[ruled_out]);
        let others = select_unpredictable(hole.value == ruled_out, 0, usize::from(others));
        let worths = self.dealer_worths(endings, DealerState::showing(up));
        self.weigh(luck, worths, hole.value, &self.sizes.by_others[others % ROOM]);
    }

    #[inline(always)]
    fn dealer_card(self, luck: &mut ShoeLuck, endings: Endings<'_>, state: DealerState, card: Drawn) {
        self.card(luck, self.dealer_worths(endings, state), card);
    }

    #[inline(always)]
    fn sum(self, luck: &ShoeLuck) -> f32 {
        f32x8::from_slice(self.simd, &luck.terms).reduce_sum()
    }
}
