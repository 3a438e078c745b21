//! One shoe laid out in a line, with what the engine needs to know at each depth.

use cutcard_game::{Card, Rules};
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16};

use super::Engine;
use super::count::Count;
use super::states::{Symbol, symbol};
use super::worth::ByValue;
use crate::{Block, Faces, LANES};

/// Room for 32 decks and for a round that reads on past their end. Depths wrap at it, which spares a bounds check.
const ROOM: usize = 2048;
/// The tens that follow a shoe's last card: more than one round can draw.
const PADDING: usize = 160;

/// For each value, 1 in its own place.
static ONLY: [ByValue; 16] = {
    let (mut only, mut value) = ([ByValue([0.0; 16]); 16], 0);
    while value < 16 {
        only[value].0[value] = 1.0;
        value += 1;
    }
    only
};

/// Room to work in, kept from shoe to shoe of one game.
pub(crate) struct ShoeCards {
    symbols: [Symbol; ROOM],
    len: usize,
    /// The running counts for decisions and for bets, had every card before each depth been seen.
    running: [[i32; ROOM]; 2],
    /// The chance of each value at each depth, given the cards before it.
    chances: [ByValue; ROOM],
    /// One over the cards left at each depth; 0 in an infinite shoe, which one card does not change.
    shares: [f32; ROOM],
    faces: Option<Faces>,
}

impl ShoeCards {
    pub fn new(rules: &Rules) -> Box<Self> {
        let shoe = rules.full_shoe();
        let share = |depth: usize| match usize::from(shoe.cards()).checked_sub(depth) {
            Some(left @ 1..) if !shoe.is_infinite() => 1.0 / left as f32,
            _ => 0.0,
        };
        Box::new(Self {
            symbols: [Card::TEN.value(); ROOM],
            len: 0,
            running: [[0; ROOM]; 2],
            chances: [ByValue::default(); ROOM],
            shares: std::array::from_fn(share),
            faces: rules.reads_suits().then(|| Faces::new(rules)),
        })
    }

    /// Takes the first `depth` cards of the shoe in one lane.
    pub(super) fn read(&mut self, block: &mut Block, lane: usize, depth: usize, engine: &Engine<'_>) {
        self.len = depth.min(block.depth());
        if block.rows().len() < self.len {
            block.deal_to(self.len);
        }
        let symbols = &mut self.symbols[..self.len];
        symbols.iter_mut().zip(block.rows()).for_each(|(symbol, row)| *symbol = row.0[lane % LANES] as u8);
        if let Some(faces) = &mut self.faces {
            let (seed, shoe) = block.shoe_key(lane);
            faces.shuffle(seed, shoe);
            for place in symbols {
                *place = symbol(Card::of(*place), Some(faces.draw(Card::of(*place)).suit()));
            }
        }
        if let Some(counts) = &engine.counts {
            let burn = engine.player.rules.burn.into();
            self.keep_count(0, &counts.play, burn);
            counts.bet.iter().for_each(|count| self.keep_count(1, count, burn));
        }
        if engine.program.worth.is_some() {
            dispatch!(block.level, simd => self.find_chances(simd, block));
        }
        if self.len == block.depth() {
            // A card that was certain brings no luck.
            self.symbols[self.len..][..PADDING].fill(Card::TEN.value());
            self.chances[self.len..][..PADDING].fill(ONLY[usize::from(Card::TEN.value())]);
        }
    }

    fn keep_count(&mut self, which: usize, count: &Count, burn: usize) {
        let mut running = count.start;
        for (place, symbol) in self.running[which][burn..].iter_mut().zip(&self.symbols[burn..=self.len]) {
            *place = running;
            running += count.tags[usize::from(symbol % 16)];
        }
    }

    /// ```text
    /// for each depth: chances[depth] = left / cards left; left[card at depth] -= 1
    /// ```
    #[inline(always)]
    fn find_chances<S: Simd>(&mut self, simd: S, block: &Block) {
        let (shoe, mut counts) = (block.shoe(), [0.0; 16]);
        counts[1..=10].copy_from_slice(&shoe.counts().map(f32::from));
        let mut left = f32x16::from_slice(simd, &counts);
        if shoe.is_infinite() {
            (left / f32::from(shoe.cards())).store_slice(&mut counts);
            return self.chances[..self.len].fill(ByValue(counts));
        }
        for ((chances, &share), symbol) in
            self.chances[..self.len].iter_mut().zip(&self.shares).zip(&self.symbols)
        {
            (left * share).store_slice(&mut chances.0);
            left -= f32x16::from_slice(simd, &ONLY[usize::from(symbol % 16)].0);
        }
    }

    /// The cards that were read. What lies past them is of some other shoe.
    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub(super) fn symbols(&self) -> &[Symbol] {
        &self.symbols[..self.len]
    }

    #[inline(always)]
    pub(super) fn symbol(&self, depth: usize) -> Symbol {
        self.symbols[depth % ROOM]
    }

    #[inline(always)]
    pub(super) fn value(&self, depth: usize) -> u8 {
        self.symbol(depth) % 16
    }

    /// The running count for decisions, or for `bets` if they have their own.
    #[inline(always)]
    pub(super) fn running(&self, bets: bool, depth: usize) -> i32 {
        self.running[usize::from(bets)][depth % ROOM]
    }

    #[inline(always)]
    pub(super) fn chances(&self, depth: usize) -> &ByValue {
        &self.chances[depth % ROOM]
    }

    #[inline(always)]
    pub(super) fn share(&self, depth: usize) -> f32 {
        self.shares[depth % ROOM]
    }
}
