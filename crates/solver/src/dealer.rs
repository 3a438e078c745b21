//! The dealer's final totals, for many removed hands at once.
//!
//! The dealer's draws to an up card are listed once, as sets of cards with the number of orders in which
//! each can come. A shoe then only has to say how likely one order of each set is. For one hand:
//!
//! ```text
//! for each set of cards that the dealer can end with:
//!     ways = the ways to deal the hand, and then the set, in one order of values
//!     totals[the set's total] += the set's orders * ways * the chance of one way
//! ```
//!
//! The vector code does that for eight hands side by side.

use std::cmp::Reverse;
use std::sync::OnceLock;

use fearless_simd::{Level, dispatch, f64x8, prelude::*};
use rustc_hash::FxHashMap;

use super::deal_odds::DealOdds;
use super::hands::HANDS;
use cutcard_game::{Card, Hand, Rules};

/// Each hand has a lane to itself and there is no fused multiply, so every CPU gives the same bits.
const LANES: usize = 8;

/// Chances that a hand is dealt, in one given order, and that the dealer then ends in each way.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Finals {
    /// However the dealer ends.
    pub dealt: f64,
    pub natural: f64,
    /// 17 to 22. Totals below the hand's own may be left at zero, and so is a 22 that is a bust like any other.
    pub totals: [f64; 6],
}

/// The ways to draw to one up card without a natural or a losing bust.
pub(crate) struct Dealer {
    /// The card that would make a natural.
    natural: Option<Card>,
    parts: Vec<Part>,
    /// Each with the cards drawn and the total that they make.
    draws: Vec<(Draw, Hand, u8)>,
    /// The draws grouped for each value of [`DealOdds::further`], and last for none.
    groups: [OnceLock<Vec<Group>>; 11],
}

/// A set of cards: an earlier part and one more card. Part 0, which is not stored, is the empty set.
struct Part {
    rest: u16,
    card: Card,
    /// How many cards of that value the rest holds.
    alike: f64,
}

/// The draws of one shape that end on one total.
struct Group {
    total: u8,
    shape: usize,
    draws: Vec<Draw>,
}

/// Many draws share their low cards or their high ones, so each half is priced once.
#[derive(Clone, Copy)]
struct Draw {
    low: u16,
    high: u16,
    orders: f64,
}

impl Dealer {
    pub fn of(rules: &Rules, up: Card) -> &'static Self {
        static DEALERS: [[OnceLock<Dealer>; 10]; 4] = [const { [const { OnceLock::new() }; 10] }; 4];
        let Rules { dealer_hits_soft_17, dealer_22_pushes, .. } = *rules;
        // Only the rules in the key are handed on, so that nothing else can find its way into the cache.
        let new = || Self::new(&Rules { dealer_hits_soft_17, dealer_22_pushes, ..Rules::default() }, up);
        DEALERS[2 * usize::from(dealer_22_pushes) + usize::from(dealer_hits_soft_17)][up.index()]
            .get_or_init(new)
    }

    fn new(rules: &Rules, up: Card) -> Self {
        let natural = up.can_make_natural().then(|| Card::of(11 - up.value()));
        let mut dealer = Self { natural, parts: Vec::new(), draws: Vec::new(), groups: Default::default() };
        let mut places = FxHashMap::default();
        HANDS.walk(&[(HANDS.id(Hand::default()), 1.0)], |id, orders| {
            let (drawn, whole) = (HANDS.hand(id), HANDS.hand(id).with(up));
            let draws = rules.dealer_draws(whole.total(), whole.is_soft());
            if !draws && whole.total() <= 21 + u8::from(rules.dealer_22_pushes) && !whole.is_two_card_21() {
                let low = dealer.part(drawn.cards().filter(|card| card.value() <= 2), &mut places);
                let high = dealer.part(drawn.cards().filter(|card| card.value() > 2), &mut places);
                dealer.draws.push((Draw { low, high, orders }, drawn, whole.total()));
            }
            if draws { orders } else { 0.0 }
        });
        dealer
    }

    fn part(&mut self, cards: impl Iterator<Item = Card>, places: &mut FxHashMap<u64, u16>) -> u16 {
        let (mut held, mut rest) = (Hand::default(), 0);
        for card in cards {
            rest = *places.entry(held.with(card).key()).or_insert_with(|| {
                self.parts.push(Part { rest, card, alike: held.count(card).into() });
                self.parts.len() as u16
            });
            held = held.with(card);
        }
        rest
    }

    /// Highest total first.
    fn groups(&self, further: Option<Card>) -> &[Group] {
        self.groups[further.map_or(10, Card::index)].get_or_init(|| {
            let mut groups = FxHashMap::<_, Vec<Draw>>::default();
            for &(draw, drawn, total) in &self.draws {
                groups.entry((total, DealOdds::shape(further, drawn))).or_default().push(draw);
            }
            let mut groups: Vec<Group> =
                groups.into_iter().map(|((total, shape), draws)| Group { total, shape, draws }).collect();
            groups.sort_unstable_by_key(|group| (Reverse(group.total), group.shape));
            groups
        })
    }

    /// How the dealer ends after each of `hands`. Hands of like totals are quickest side by side.
    pub fn finals(&self, odds: &DealOdds, hands: &[Hand]) -> Vec<Finals> {
        dispatch!(Level::new(), simd => self.finals_on(simd, odds, hands))
    }

    #[inline(always)]
    fn finals_on<S: Simd>(&self, simd: S, odds: &DealOdds, hands: &[Hand]) -> Vec<Finals> {
        let mut parts = vec![f64x8::splat(simd, 1.0); self.parts.len() + 1];
        let mut finals = Vec::with_capacity(hands.len());
        for batch in hands.chunks(LANES) {
            let mut lanes = [batch[0]; LANES];
            lanes[..batch.len()].copy_from_slice(batch);
            self.price_parts(simd, odds, &lanes, &mut parts);
            let totals = self.sum_draws(simd, odds, &lanes, &parts);
            for (lane, &hand) in batch.iter().enumerate() {
                let (ways, shape) = (odds.ways(hand), DealOdds::shape(odds.further, hand));
                let natural = |card| {
                    let hole = DealOdds::shape(odds.further, Hand::default().with(card));
                    ways * odds.left(card, hand) * odds.one_way(shape + hole)
                };
                finals.push(Finals {
                    dealt: ways * odds.one_way(shape),
                    natural: self.natural.map_or(0.0, natural),
                    totals: std::array::from_fn(|total| ways * totals[total].as_array()[lane]),
                });
            }
        }
        finals
    }

    /// The ways to deal each part from what each hand leaves.
    #[inline(always)]
    fn price_parts<S: Simd>(&self, simd: S, odds: &DealOdds, hands: &[Hand; LANES], parts: &mut [f64x8<S>]) {
        let mut left = [parts[0]; 10];
        for card in Card::ALL {
            left[card.index()] = f64x8::from_fn(simd, |lane| odds.left(card, hands[lane]));
        }
        for (place, part) in self.parts.iter().enumerate() {
            parts[place + 1] =
                parts[usize::from(part.rest)] * (left[part.card.index()] - part.alike * odds.step);
        }
    }

    /// The chance of each total together with one way of dealing each hand.
    #[inline(always)]
    fn sum_draws<S: Simd>(
        &self,
        simd: S,
        odds: &DealOdds,
        hands: &[Hand; LANES],
        parts: &[f64x8<S>],
    ) -> [f64x8<S>; 6] {
        let zero = f64x8::splat(simd, 0.0);
        let lowest = hands.iter().fold(21, |lowest, hand| hand.total().min(lowest));
        let shapes = hands.map(|hand| DealOdds::shape(odds.further, hand));
        let mut totals = [zero; 6];
        for group in self.groups(odds.further).iter().take_while(|group| group.total >= lowest) {
            let mut ways = zero;
            for draw in &group.draws {
                ways += parts[usize::from(draw.low)] * parts[usize::from(draw.high)] * draw.orders;
            }
            let one_way = f64x8::from_fn(simd, |lane| odds.one_way(shapes[lane] + group.shape));
            totals[usize::from(group.total - 17)] += ways * one_way;
        }
        totals
    }
}
