//! The cards of a block, with each shoe laid out in a line.

use cutcard_game::{Card, Face, MAX_SEATS, Seating, Suit};
use fearless_simd::prelude::*;
use fearless_simd::{i8x16, u8x16};

use super::states::{Symbol, with_suit};
use crate::block::{Lanes, each_lane};
use crate::{Block, LANES, Player};

/// Room for 32 decks and for a round that reads on past their end. Depths wrap at it, which spares a bounds check.
pub(super) const ROOM: usize = 2048;
/// The most cards that open a round.
pub(super) const OPENING: usize = 2 * MAX_SEATS + 2;
/// The tens that follow a shoe's last card: more than one round can draw.
const PADDING: usize = 160;
/// The rows and lanes that are turned into lines at a time.
const TILE: usize = 16;

/// The extra length keeps the same depth of different shoes in different places of the cache.
pub(super) type Line = [Symbol; ROOM + 64];

pub(super) struct BlockCards {
    pub lines: Box<[Line; LANES]>,
    /// The cards that were read. What lies past them is of some other shoe.
    pub len: usize,
    /// Each card's [`Face::index`], once a player has needed them.
    faces: Option<Box<[Line; LANES]>>,
}

impl BlockCards {
    pub fn new() -> Self {
        Self { lines: lines_of(Card::TEN.value()), len: 0, faces: None }
    }

    /// Takes the first `depth` cards of the shoes in `lanes`, with as much of their faces as the player needs.
    #[inline(always)]
    pub fn read<S: Simd>(
        &mut self,
        simd: S,
        block: &mut Block,
        (lanes, depth): (u64, usize),
        player: &Player,
    ) {
        let (reads_suits, len) = (player.rules.reads_suits(), depth.min(block.depth()));
        let reads_faces = reads_suits || player.bets_on_faces();
        if reads_faces {
            block.keep_faces(&player.rules);
        }
        block.deal_to(len);
        self.len = len;
        lay_out(simd, &block.rows()[..len], lanes, &mut self.lines);
        if reads_faces || !player.side_bets.is_empty() {
            let faces = self.faces.get_or_insert_with(|| lines_of(0));
            if reads_faces {
                lay_out(simd, &block.face_rows()[..len], lanes, faces);
            }
            for lane in each_lane(lanes) {
                let cards = self.lines[lane][..len].iter_mut().zip(&mut faces[lane]);
                if reads_suits {
                    cards.for_each(|(card, face)| *card = with_suit(*card, Face::at(*face).suit()));
                } else if !reads_faces {
                    // Any face of the right value will do for a bet that reads none.
                    cards.for_each(|(card, face)| *face = Face::new(*card, Suit::Spades).index() as u8);
                }
            }
        }
        if len == block.depth() {
            each_lane(lanes).for_each(|lane| self.lines[lane][len..][..PADDING].fill(Card::TEN.value()));
        }
    }

    /// Each [`Face::index`] of one shoe, which was read for a player with side bets.
    pub fn faces(&self, lane: usize) -> &Line {
        &self.faces.as_ref().expect("faces are read for any side bet")[lane]
    }
}

fn lines_of(filling: u8) -> Box<[Line; LANES]> {
    vec![[filling; _]; LANES].try_into().expect("it was made with that length")
}

#[inline(always)]
fn lay_out<S: Simd>(simd: S, rows: &[Lanes], lanes: u64, lines: &mut [Line; LANES]) {
    for first_lane in (0..LANES).step_by(TILE).filter(|lane| (lanes >> lane) as u16 != 0) {
        for first_row in (0..rows.len()).step_by(TILE) {
            let tile = transpose(simd, &rows[first_row..], first_lane);
            for (line, cards) in lines[first_lane..].iter_mut().zip(tile) {
                cards.store_slice(&mut line[first_row..first_row + TILE]);
            }
        }
    }
}

/// ```text
/// tile[lane][row] = rows[row][first_lane + lane]      # the last row is repeated if they run out
/// ```
#[inline(always)]
fn transpose<S: Simd>(simd: S, rows: &[Lanes], first_lane: usize) -> [u8x16<S>; TILE] {
    let mut tile = [u8x16::splat(simd, 0); TILE];
    for (row, cards) in tile.iter_mut().enumerate() {
        let lanes = &rows[row.min(rows.len() - 1)].0[first_lane..first_lane + TILE];
        *cards = i8x16::from_slice(simd, lanes).bitcast();
    }
    for _ in 0..TILE.ilog2() {
        let before = tile;
        for row in 0..TILE / 2 {
            let (low, high) = (before[row], before[row + TILE / 2]);
            (tile[2 * row], tile[2 * row + 1]) = (low.zip_low(high), low.zip_high(high));
        }
    }
    tile
}

/// A round's opening cards, and who they are dealt to.
#[derive(Clone, Copy)]
pub(super) struct Opening<'a> {
    cards: &'a [Symbol; OPENING],
    pub seats: usize,
    /// The first of the player's seats, and how many they are.
    first_spot: usize,
    spots: usize,
}

impl<'a> Opening<'a> {
    #[inline(always)]
    pub fn new(cards: &'a [Symbol; OPENING], seating: Seating) -> Self {
        let (first_spot, spots) = (seating.before.into(), seating.spots.into());
        Self { cards, seats: seating.seats().min(MAX_SEATS), first_spot, spots }
    }

    #[inline(always)]
    pub fn is_players(self, seat: usize) -> bool {
        seat.wrapping_sub(self.first_spot) < self.spots
    }

    /// The place of the up card. A seat's first card is at its number.
    #[inline(always)]
    pub fn up(self) -> usize {
        self.seats
    }

    #[inline(always)]
    pub fn second(self, seat: usize) -> usize {
        self.seats + 1 + seat
    }

    /// In a game with no hole card, this is the first card drawn after the opening.
    #[inline(always)]
    pub fn hole(self) -> usize {
        self.second(self.seats)
    }

    #[inline(always)]
    pub fn symbol(self, place: usize) -> Symbol {
        self.cards[place]
    }

    #[inline(always)]
    pub fn value(self, place: usize) -> usize {
        usize::from(self.cards[place] % 16)
    }
}
