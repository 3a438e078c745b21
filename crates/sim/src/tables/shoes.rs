//! How far each shoe of a block has been played: what the player has seen of it, and the round in progress.

use std::hint::cold_path;

use cutcard_game::MAX_SEATS;

use super::cards::OPENING;
use super::count::Running;
use super::dealer::DealerState;
use super::luck::ShoeLuck;
use super::states::{State, Symbol};
use crate::LANES;
use crate::block::Lanes;

/// The most that one seat can split to.
pub(super) const MAX_HANDS: usize = 4;

/// Each field has an entry for each shoe.
pub(super) struct Shoes {
    pub luck: [ShoeLuck; LANES],
    /// That of the next card, and that of the round's first.
    pub depth: Lanes<u16>,
    pub start: [u16; LANES],
    pub opening: [[Symbol; OPENING]; LANES],
    pub running: [Running; LANES],
    /// The drawn cards that the player has not seen, apart from this round's hole card.
    pub hidden: [u16; LANES],
    /// The count that the round was bet on, and whether the player had entered the shoe by then.
    pub count: [i8; LANES],
    pub entered: [bool; LANES],
    /// Whether the round has a bet on it. A stand-in plays the others.
    pub bets: [bool; LANES],
    pub spots: [u8; LANES],
    /// The player's insurance bets.
    pub insured: [u8; LANES],
    /// A bit for each seat whose first two cards are face down.
    pub face_down: [u8; LANES],
    pub dealer: Lanes<DealerState>,
    /// The values of the dealer's first two cards.
    pub up: [u8; LANES],
    pub hole: [u8; LANES],
    pub hands: Hands,
}

pub(super) struct Hands {
    /// For each seat, its hand, or its last one if it split.
    pub last: [Lanes<State>; MAX_SEATS],
    /// The flags of the hands that ended before those, and once the dealer starts, of all.
    pub flags: [State; LANES],
    /// The endings of the player's among them, and how many they are.
    pub earlier_endings: [[u16; MAX_HANDS * MAX_SEATS]; LANES],
    pub splits: [u8; LANES],
}

impl Shoes {
    pub fn new() -> Self {
        Self {
            luck: [ShoeLuck::default(); _],
            depth: Lanes([0; _]),
            start: [0; _],
            opening: [[0; _]; _],
            running: [Running::default(); _],
            hidden: [0; _],
            count: [0; _],
            entered: [false; _],
            spots: [0; _],
            insured: [0; _],
            face_down: [0; _],
            dealer: Lanes([DealerState::default(); _]),
            up: [0; _],
            hole: [0; _],
            bets: [false; _],
            hands: Hands {
                last: [Lanes([State::default(); _]); _],
                flags: [State::default(); _],
                earlier_endings: [[0; _]; _],
                splits: [0; _],
            },
        }
    }

    /// Forgets the last round of every shoe, which had at most so many `seats`.
    #[inline(always)]
    pub fn clear_round(&mut self, seats: usize) {
        (self.insured, self.hands.splits, self.hands.flags) = ([0; _], [0; _], [State::default(); _]);
        self.hands.last[1..seats].fill(Lanes([State::default(); _]));
        self.start = self.depth.0;
    }
}

/// How the player's hands ended in one shoe.
#[derive(Clone, Copy)]
pub(super) struct Endings<'a> {
    /// The last hand of each spot, in one lane.
    spots: &'a [Lanes<State>],
    lane: usize,
    /// The hands before those, where a spot split.
    split: &'a [u16; MAX_HANDS * MAX_SEATS],
    splits: u8,
}

impl<'a> Endings<'a> {
    #[inline(always)]
    pub fn new(hands: &'a Hands, lane: usize, first_spot: usize, spots: usize) -> Self {
        let spots = &hands.last[first_spot..first_spot + spots];
        Self { spots, lane, split: &hands.earlier_endings[lane], splits: hands.splits[lane] }
    }

    /// Adds up something `of` each ending. Both functions must be inlined.
    #[inline(always)]
    pub fn sum<T>(self, of: impl Fn(usize) -> T, add: impl Fn(T, T) -> T) -> T {
        let mut sum = of(self.spots[0].0[self.lane].ending().into());
        for hands in &self.spots[1..] {
            sum = add(sum, of(hands.0[self.lane].ending().into()));
        }
        if self.splits > 0 {
            cold_path();
            for &ending in &self.split[..self.splits.into()] {
                sum = add(sum, of(ending.into()));
            }
        }
        sum
    }
}
