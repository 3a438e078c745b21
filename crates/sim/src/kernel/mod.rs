//! The mask kernel: the classic game at one seat, a shoe to each byte lane, written once for every instruction set.
//!
//! `program` turns a player into look-up tables. `play` deals one card a step to every lane and logs
//! the hands and rounds that end. `settle` reads that log backwards, where the dealer's total comes
//! before the hands that it decides, and `tally` adds the rounds up. `count` and `ask` decide for
//! players who go by more than the total.

mod ask;
mod count;
mod play;
mod program;
mod settle;
mod tally;
mod vector;

pub(crate) use self::vector::Lookup;

use fearless_simd::Level;
use fearless_simd::prelude::*;

pub(super) use program::Program;

use super::block::{Block, LANES, Lanes};
use super::totals::Totals;

/// What plays the shoes. Every choice gives the same result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Kernel {
    /// The fastest that this processor has
    #[default]
    Auto,
    /// The plain engine, one shoe at a time
    Reference,
    /// 128-bit vectors (NEON or SSE4.2), or plain code where there are none
    Portable,
    /// 256-bit x86 vectors
    Avx2,
    /// 512-bit x86 vectors
    Avx512,
}

impl Kernel {
    /// Those that this processor can run, slowest first.
    #[doc(hidden)]
    pub fn available() -> impl Iterator<Item = Self> {
        [Self::Reference, Self::Portable, Self::Avx2, Self::Avx512]
            .into_iter()
            .filter(|kernel| kernel.level().is_some())
    }

    /// The kernel that will run for this choice, if this processor has it.
    #[doc(hidden)]
    pub fn on_this_processor(self) -> Option<Self> {
        Self::available().filter(|&kernel| self == Self::Auto || kernel == self).last()
    }

    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        ["auto", "reference", "portable", "avx2", "avx512"][self as usize]
    }

    /// The instructions that deal and play, if this processor has them.
    pub(super) fn level(self) -> Option<Level> {
        let best = Level::new();
        match self {
            Self::Auto | Self::Reference => Some(best),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Portable => Some(best.as_sse4_2().map_or(best, Level::Sse4_2)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx2 => best.as_avx2().map(Level::Avx2),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx512 => best.as_avx512().map(Level::Avx512),
            #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
            _ => (self == Self::Portable).then_some(best),
        }
    }
}

/// What the lanes did on one step. A lane's byte is 0 where nothing ended.
#[derive(Clone, Copy)]
struct Step {
    /// The score of the hand that ended, with its flags.
    hand: Lanes,
    /// The dealer's score in the round that ended, with its flag.
    end: Lanes,
    /// The count that the round was bet on.
    count: Lanes,
}

/// Scores are totals, but for these, which make the higher score win.
const PLAYER_BUST: i8 = 1;
const DEALER_BUST: i8 = 2;
const NATURAL: i8 = 22;
const SCORE: i8 = 31;
const DOUBLED: i8 = i8::MIN;
const SURRENDERED: i8 = 64;
const INSURED: i8 = i8::MIN;

/// The fewest cards in a round.
const fn shortest_round(peeks: bool) -> usize {
    if peeks { 4 } else { 3 }
}

/// Finished rounds, at most one to a lane.
#[derive(Clone, Copy)]
struct Settled {
    /// The outcome as `totals` codes it, or 0 for none.
    code: Lanes,
    count: Lanes,
}

/// Room to work in, kept from block to block.
#[derive(Default)]
pub(super) struct Scratch {
    steps: Vec<Step>,
    settled: Vec<Settled>,
}

/// Where the rounds of a block go.
pub(super) enum Sink<'a> {
    /// Totals, and the batch of the block's first lane.
    Totals(&'a mut Totals, usize),
    /// For each lane, its rounds in the order played.
    Rounds(&'a mut [Vec<CodedRound>; LANES]),
}

/// A round's outcome as `totals` codes it, and the count that it was bet on.
#[derive(Clone, Copy, Default)]
pub(super) struct CodedRound {
    pub code: i8,
    pub count: i8,
}

struct BlockPlay<'a> {
    program: &'a Program,
    block: &'a mut Block,
    wanted: u64,
    scratch: &'a mut Scratch,
    sink: Sink<'a>,
}

/// Plays the `wanted` lanes of a block, one bit each. Returns those that are left for the reference
/// engine: shoes that ran dry or whose count outgrew a byte, and all of them where there are no vectors.
pub(super) fn play_block<'a>(
    program: &'a Program,
    block: &'a mut Block,
    wanted: u64,
    scratch: &'a mut Scratch,
    sink: Sink<'a>,
) -> u64 {
    let (level, work) = (block.level, BlockPlay { program, block, wanted, scratch, sink });
    match level {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Level::Avx512(simd) => play_with(simd, work),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Level::Avx2(simd) => play_with(simd, work),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Level::Sse4_2(simd) => play_with(simd, work),
        #[cfg(target_arch = "aarch64")]
        Level::Neon(simd) => play_with(simd, work),
        _ => work.wanted,
    }
}

/// How a player decides. One who only hits or stands has a step that is a quarter shorter.
const BY_TABLE: u8 = 0;
const HITS_OR_STANDS: u8 = 1;
const ASKS: u8 = 2;

/// Each kind of game is compiled apart, so that a step has no branches.
fn play_with<S: Simd>(simd: S, work: BlockPlay<'_>) -> u64 {
    match work.program {
        Program { counting: Some(_), peeks: true, .. } => play_as::<S, true, true, BY_TABLE>(simd, work),
        Program { counting: Some(_), peeks: false, .. } => play_as::<S, true, false, BY_TABLE>(simd, work),
        Program { asker: Some(_), peeks: true, .. } => play_as::<S, false, true, ASKS>(simd, work),
        Program { asker: Some(_), peeks: false, .. } => play_as::<S, false, false, ASKS>(simd, work),
        Program { only_hits_or_stands: true, peeks: true, .. } => {
            play_as::<S, false, true, HITS_OR_STANDS>(simd, work)
        }
        Program { peeks: true, .. } => play_as::<S, false, true, BY_TABLE>(simd, work),
        Program { peeks: false, .. } => play_as::<S, false, false, BY_TABLE>(simd, work),
    }
}

fn play_as<S: Simd, const COUNTS: bool, const PEEKS: bool, const STYLE: u8>(
    simd: S,
    work: BlockPlay<'_>,
) -> u64 {
    simd.vectorize(
        #[inline(always)]
        || play_lanes::<S, COUNTS, PEEKS, STYLE>(simd, work),
    )
}

#[inline(always)]
fn play_lanes<S: Simd, const COUNTS: bool, const PEEKS: bool, const STYLE: u8>(
    simd: S,
    work: BlockPlay<'_>,
) -> u64 {
    let BlockPlay { program, block, wanted, scratch, mut sink } = work;
    let (width, mut left) = (S::i8s::LEN, 0);
    for at in (0..LANES).step_by(width).filter(|at| wanted >> at << (LANES - width) != 0) {
        let (steps, unfinished) =
            play::play::<S, COUNTS, PEEKS, STYLE>(simd, program, block, at, &mut scratch.steps);
        let (steps, kept) =
            (&scratch.steps[..steps], S::mask8s::from_bitmask(simd, wanted >> at) & !unfinished);
        let settled = settle::settle::<S, COUNTS, PEEKS>(simd, program, steps, kept, &mut scratch.settled);
        match &mut sink {
            Sink::Totals(totals, batch) if COUNTS => {
                tally::tally_by_count(width, settled, totals, *batch + at)
            }
            Sink::Totals(totals, batch) => tally::tally_flat(simd, settled, totals, *batch + at),
            Sink::Rounds(lanes) => tally::list_rounds(settled, &mut lanes[at..at + width]),
        }
        left |= unfinished.to_bitmask() << at;
    }
    left & wanted
}
