//! The seeded deal: 64 shoes side by side, dealt a row at a time and only as deep as they are read.
//!
//! Users quote seeds, so this is a stored format, which `docs/method.md` defines. For one shoe, each card is:
//!
//! ```text
//! place = a random number below the cards left
//! value = 10
//! for v in ace..=nine:                  # up_to[v] is the cards left of value v or lower
//!     if place < up_to[v]: value -= 1; up_to[v] -= 1
//! ```

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use cutcard_game::{Card, Face, Rules, Shoe};
use cutcard_stats::Stream;

use crate::faces::Faces;

/// The version of the deal.
pub const DEAL: u32 = 1;
/// The shoes in a block.
pub const LANES: usize = 64;
/// The rows that are dealt in one pass, few enough to stay in the first cache.
pub(crate) const PASS: usize = 32;

/// A value for each shoe of a block.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(crate) struct Lanes<T = i8>(pub [T; LANES]);

pub struct Block {
    pub(crate) level: Level,
    shoe: Shoe,
    /// For each depth, the cards left to draw from, and the products that a draw must reject.
    ranges: Vec<Range>,
    /// The seed and the number of the block that was last shuffled.
    key: Option<(u64, u64)>,
    bits: Stream,
    redraws: Stream,
    /// The cards' values, in `rows[..dealt]`.
    rows: Vec<Lanes>,
    dealt: usize,
    up_to: UpTo,
    random: Box<[Lanes<u16>; PASS]>,
    /// Dealt only once something has asked for them.
    faces: Option<Box<Faces>>,
}

#[derive(Clone, Copy)]
struct Range {
    cards: u16,
    reject_below: u16,
}

/// For each value from ace to nine, how many cards of that value or lower each shoe still holds.
enum UpTo {
    /// Less 128, so that signed bytes compare them. Seven decks fit.
    Bytes(Box<[Lanes; 9]>),
    Words(Box<[Lanes<i16>; 9]>),
}

impl Block {
    /// A block that is dealt with the processor's widest vectors.
    pub fn new(shoe: Shoe) -> Self {
        Self::at_level(shoe, Level::new())
    }

    pub(crate) fn at_level(shoe: Shoe, level: Level) -> Self {
        let range = |cards: u16| Range { cards, reject_below: cards.wrapping_neg() % cards };
        let fewest = if shoe.is_infinite() { shoe.cards() } else { 1 };
        let up_to = match shoe.cards() - shoe.count(Card::TEN) {
            ..255 => UpTo::Bytes(Box::new([Lanes([0; LANES]); 9])),
            _ => UpTo::Words(Box::new([Lanes([0; LANES]); 9])),
        };
        let unused = Stream::new(0, "", 0);
        Self {
            level,
            shoe,
            ranges: (fewest..=shoe.cards()).rev().map(range).collect(),
            key: None,
            bits: unused.clone(),
            redraws: unused,
            rows: Vec::new(),
            dealt: 0,
            up_to,
            random: Box::new([Lanes([0; LANES]); PASS]),
            faces: None,
        }
    }

    /// Shuffles the shoes numbered `64 * number` and up. If it holds them already, what has been dealt is kept.
    pub fn shuffle(&mut self, seed: u64, number: u64) {
        if self.key == Some((seed, number)) {
            return;
        }
        (self.bits, self.redraws) = (Stream::new(seed, "deal", number), Stream::new(seed, "redraw", number));
        (self.key, self.dealt) = (Some((seed, number)), 0);
        self.faces.iter_mut().for_each(|faces| faces.shuffle());
        let mut below = 0;
        for (value, count) in self.shoe.counts().into_iter().take(9).enumerate() {
            below += count as i16;
            match &mut self.up_to {
                UpTo::Bytes(up_to) => up_to[value] = Lanes([(below - 128) as i8; LANES]),
                UpTo::Words(up_to) => up_to[value] = Lanes([below; LANES]),
            }
        }
    }

    /// From now on each card has its face too. `rules` are those whose full shoe the block was made with.
    pub fn keep_faces(&mut self, rules: &Rules) {
        if self.faces.is_none() {
            self.faces = Some(Box::new(Faces::new(rules)));
            if let Some((seed, number)) = self.key.take() {
                self.shuffle(seed, number);
            }
        }
    }

    /// The stream that serves one shoe for some `purpose`.
    pub(crate) fn stream(&self, purpose: &str, lane: usize) -> Stream {
        let (seed, number) = self.key.expect("a block is shuffled before it is read");
        Stream::new(seed, purpose, number * LANES as u64 + lane as u64)
    }

    /// The stream from which a policy's choices by chance are made in one shoe.
    pub(crate) fn choices(&self, lane: usize) -> Stream {
        self.stream("choices", lane)
    }

    /// What each shoe holds before it is dealt.
    pub(crate) fn shoe(&self) -> Shoe {
        self.shoe
    }

    /// How many cards each shoe holds.
    #[inline]
    pub fn depth(&self) -> usize {
        if self.shoe.is_infinite() { usize::MAX } else { self.ranges.len() }
    }

    /// The card at a `depth` below [`Block::depth`] in one shoe.
    #[inline]
    pub fn card(&mut self, depth: usize, lane: usize) -> Card {
        if depth >= self.dealt {
            std::hint::cold_path();
            self.deal_to(depth + 1);
        }
        Card::of(self.rows[depth].0[lane % LANES] as u8)
    }

    /// The face of a [`Block::card`] that has been dealt, if the block [keeps faces](Block::keep_faces).
    #[inline]
    pub fn face(&self, depth: usize, lane: usize) -> Option<Face> {
        self.faces.as_ref().map(|faces| Face::at(faces.rows[depth].0[lane % LANES] as u8))
    }

    /// Each [`Face::index`] of the rows dealt so far, or no rows if it keeps no faces.
    #[inline(always)]
    pub(crate) fn face_rows(&self) -> &[Lanes] {
        self.faces.as_ref().map_or(&[], |faces| &faces.rows)
    }

    /// The rows dealt so far.
    #[inline(always)]
    pub(crate) fn rows(&self) -> &[Lanes] {
        &self.rows[..self.dealt]
    }

    /// Deals until every shoe has shown `depth` cards, or all that it holds.
    #[inline(never)]
    pub(crate) fn deal_to(&mut self, depth: usize) {
        let depth = depth.min(self.depth());
        if self.rows.len() < depth {
            self.rows.resize(depth, Lanes([0; LANES]));
        }
        while self.dealt < depth {
            let rows = (depth - self.dealt).min(PASS);
            self.draw_bits(rows);
            dispatch!(self.level, simd => self.deal_pass(simd, rows));
            self.faces.iter_mut().for_each(|faces| faces.deal(self.level, &self.random[..rows]));
            self.dealt += rows;
        }
    }

    #[inline(never)]
    fn draw_bits(&mut self, rows: usize) {
        let mut bits = self.bits.clone();
        for row in &mut self.random[..rows] {
            for four in row.0.as_chunks_mut::<4>().0 {
                let word = bits.bits();
                *four = [word as u16, (word >> 16) as u16, (word >> 32) as u16, (word >> 48) as u16];
            }
        }
        self.bits = bits;
    }

    #[inline(always)]
    fn deal_pass<S: Simd>(&mut self, simd: S, rows: usize) {
        for (depth, random) in (self.dealt..).zip(&mut self.random[..rows]) {
            let range = self.ranges[depth.min(self.ranges.len() - 1)];
            draw_places(simd, random, range, &mut self.redraws);
        }
        let (places, cards) = (&self.random[..rows], &mut self.rows[self.dealt..self.dealt + rows]);
        let removes = !self.shoe.is_infinite();
        for at in (0..LANES).step_by(S::i8s::LEN) {
            match &mut self.up_to {
                UpTo::Bytes(up_to) => find_by_bytes(simd, up_to, places, cards, at, removes),
                UpTo::Words(up_to) => find_by_words(simd, up_to, places, cards, at, removes),
            }
        }
    }
}

/// The blocks that hold the numbered `shoes`, each with a bit for every lane among them.
pub(crate) fn blocks(shoes: std::ops::Range<u64>) -> impl Iterator<Item = (u64, u64)> {
    let lanes = LANES as u64;
    (shoes.start / lanes..shoes.end.div_ceil(lanes)).map(move |number| {
        let skipped = shoes.start.saturating_sub(number * lanes);
        let unused = ((number + 1) * lanes).saturating_sub(shoes.end);
        (number, u64::MAX << skipped & u64::MAX >> unused)
    })
}

/// The lanes whose bits are set, lowest first.
#[inline(always)]
pub(crate) fn each_lane(mut lanes: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = std::num::NonZero::new(lanes)?.trailing_zeros() as usize;
        lanes &= lanes - 1;
        Some(lane)
    })
}

/// Turns each lane's 16 random bits into a place among the cards left, exactly uniform, by Lemire's
/// multiply and reject.
#[inline(always)]
fn draw_places<S: Simd>(simd: S, random: &mut Lanes<u16>, range: Range, redraws: &mut Stream) {
    let mut rejected = 0;
    for at in (0..LANES).step_by(S::u16s::LEN) {
        let low = load::<S, S::u16s>(simd, random, at) * range.cards;
        rejected |= low.simd_lt(range.reject_below).to_bitmask() << at;
    }
    for bits in &mut random.0 {
        *bits = ((u32::from(*bits) * u32::from(range.cards)) >> 16) as u16;
    }
    for lane in each_lane(rejected) {
        random.0[lane] = redraws.below(range.cards.into()) as u16;
    }
}

#[inline(always)]
fn find_by_bytes<S: Simd>(
    simd: S,
    up_to: &mut [Lanes; 9],
    places: &[Lanes<u16>],
    cards: &mut [Lanes],
    at: usize,
    removes: bool,
) {
    let (ten, mut counts) = (S::i8s::splat(simd, 10), load_counts::<S, S::i8s, 9>(simd, up_to, at));
    for (places, cards) in places.iter().zip(cards) {
        let (low, high) = load_places(simd, places, at);
        store(
            take_card::<S, _, 9>(ten, &mut counts, (low - 128).saturating_narrow(high - 128), removes),
            cards,
            at,
        );
    }
    store_counts::<S, _, 9>(counts, up_to, at);
}

#[inline(always)]
fn find_by_words<S: Simd>(
    simd: S,
    up_to: &mut [Lanes<i16>; 9],
    places: &[Lanes<u16>],
    cards: &mut [Lanes],
    at: usize,
    removes: bool,
) {
    let (ten, next) = (S::i16s::splat(simd, 10), at + S::i16s::LEN);
    let mut low_counts = load_counts::<S, S::i16s, 9>(simd, up_to, at);
    let mut high_counts = load_counts::<S, S::i16s, 9>(simd, up_to, next);
    for (places, cards) in places.iter().zip(cards) {
        let (low, high) = load_places(simd, places, at);
        let low = take_card::<S, _, 9>(ten, &mut low_counts, low, removes);
        store(low.saturating_narrow(take_card::<S, _, 9>(ten, &mut high_counts, high, removes)), cards, at);
    }
    store_counts::<S, _, 9>(low_counts, up_to, at);
    store_counts::<S, _, 9>(high_counts, up_to, next);
}

/// `value`, less one for each of the `counts` that the card at `place` is among. It leaves those if the shoe `removes`.
#[inline(always)]
pub(crate) fn take_card<S: Simd, V, const N: usize>(
    mut value: V,
    counts: &mut [V; N],
    place: V,
    removes: bool,
) -> V
where
    V: SimdInt<S, Mask: SimdMask<S, Ints = V>>,
{
    for count in counts {
        // All ones, which is -1, where the card is this low.
        let within = place.simd_lt(*count).to_vector();
        value += within;
        if removes {
            *count += within;
        }
    }
    value
}

#[inline(always)]
fn load_places<S: Simd>(simd: S, places: &Lanes<u16>, at: usize) -> (S::i16s, S::i16s) {
    let (low, high) =
        (load::<S, S::u16s>(simd, places, at), load::<S, S::u16s>(simd, places, at + S::u16s::LEN));
    (low.bitcast(), high.bitcast())
}

#[inline(always)]
pub(crate) fn load_counts<S: Simd, V: SimdBase<S>, const N: usize>(
    simd: S,
    up_to: &[Lanes<V::Element>; N],
    at: usize,
) -> [V; N] {
    let mut counts = [load(simd, &up_to[0], at); N];
    for (count, lanes) in counts.iter_mut().zip(up_to) {
        *count = load(simd, lanes, at);
    }
    counts
}

#[inline(always)]
pub(crate) fn store_counts<S: Simd, V: SimdBase<S>, const N: usize>(
    counts: [V; N],
    up_to: &mut [Lanes<V::Element>; N],
    at: usize,
) {
    for (count, lanes) in counts.into_iter().zip(up_to) {
        store(count, lanes, at);
    }
}

/// The lanes from `at` on that fill one vector.
#[inline(always)]
pub(crate) fn load<S: Simd, V: SimdBase<S>>(simd: S, lanes: &Lanes<V::Element>, at: usize) -> V {
    V::from_slice(simd, &lanes.0[at..at + V::LEN])
}

#[inline(always)]
pub(crate) fn store<S: Simd, V: SimdBase<S>>(vector: V, lanes: &mut Lanes<V::Element>, at: usize) {
    vector.store_slice(&mut lanes.0[at..at + V::LEN]);
}

#[cfg(test)]
mod tests {
    use cutcard_game::Decks;

    use super::*;
    use crate::Kernel;

    /// The deal as `docs/method.md` defines it: `rows[depth][lane]`.
    fn deal_by_definition(rules: &Rules, seed: u64, number: u64, depth: usize) -> Vec<Vec<Face>> {
        let (mut bits, mut redraws) =
            (Stream::new(seed, "deal", number), Stream::new(seed, "redraw", number));
        let shoe = rules.full_shoe();
        let sorted: Vec<Face> =
            rules.faces().flat_map(|face| vec![face; usize::from(shoe.count(Card::ACE) / 4)]).collect();
        let mut shoes = vec![sorted; LANES];
        let mut deal_row = || {
            let words: Vec<u64> = (0..LANES / 4).map(|_| bits.bits()).collect();
            let deal = |(lane, cards): (usize, &mut Vec<Face>)| {
                let left = cards.len() as u64;
                let product = (words[lane / 4] >> (lane % 4 * 16) & 0xffff) * left;
                let place =
                    if product % 65536 < 65536 % left { redraws.below(left) } else { product / 65536 };
                if shoe.is_infinite() { cards[place as usize] } else { cards.remove(place as usize) }
            };
            shoes.iter_mut().enumerate().map(deal).collect()
        };
        (0..depth).map(|_| deal_row()).collect()
    }

    #[test]
    fn every_kernel_deals_what_the_definition_says() {
        let decks = [1, 6, 7, 8, 32].map(Decks::Finite).into_iter().chain([Decks::Infinite]);
        for (decks, spanish_deck) in decks.flat_map(|decks| [(decks, false), (decks, true)]) {
            let rules = Rules { decks, spanish_deck, ..Rules::default() };
            let shoe = rules.full_shoe();
            let depth = if shoe.is_infinite() { 200 } else { shoe.cards().into() };
            let expected = deal_by_definition(&rules, 7, 3, depth).concat();
            let places = || (0..depth).flat_map(|depth| (0..LANES).map(move |lane| (depth, lane)));
            for kernel in Kernel::available() {
                let mut block = Block::at_level(shoe, kernel.level().unwrap());
                block.shuffle(1, 1);
                block.deal_to(9);
                block.shuffle(7, 3);
                block.deal_to(45);
                let cards = places().map(|(depth, lane)| block.card(depth, lane));
                assert!(cards.eq(expected.iter().map(|face| face.card())), "{kernel:?} on {shoe:?}");
                block.keep_faces(&rules);
                let both = places().map(|(depth, lane)| (block.card(depth, lane), block.face(depth, lane)));
                assert!(
                    both.eq(expected.iter().map(|&face| (face.card(), Some(face)))),
                    "{kernel:?} on {shoe:?}"
                );
            }
        }
    }
}
