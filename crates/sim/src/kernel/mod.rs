//! The vector kernel: one shoe to a byte lane, written once for every instruction set.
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

use fearless_simd::Level;
use fearless_simd::prelude::*;

pub(super) use program::Program;

use super::block::{Block, LANES, Lanes};
use super::sheet::Sheet;
use cutcard_input::{Error, Result};

/// What plays the shoes. Every choice gives the same result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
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

    /// The kernel that will run for this choice.
    #[doc(hidden)]
    pub fn resolve(self) -> Result<Self> {
        let chosen = Self::available().filter(|&kernel| self == Self::Auto || kernel == self).last();
        chosen.ok_or_else(|| {
            let names: Vec<&str> = Self::available().map(Self::name).collect();
            Error::input(format!("this processor cannot run the {} kernel", self.name()))
                .remedy(format!("use `--kernel auto`, or one of {}", names.join(", ")))
        })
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
    /// The outcome as a sheet codes it, or 0 for none.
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
    /// A sheet, and the batch of the block's first lane.
    Sheet(&'a mut Sheet, usize),
    /// For each lane, its rounds in the order played.
    Rounds(&'a mut [Vec<Round>; LANES]),
}

/// A round's outcome as a sheet codes it, and the count that it was bet on.
#[derive(Clone, Copy, Default)]
pub(super) struct Round {
    pub code: i8,
    pub count: i8,
}

struct Job<'a> {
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
    let (level, job) = (block.level, Job { program, block, wanted, scratch, sink });
    match level {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Level::Avx512(simd) => play_with(simd, job),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Level::Avx2(simd) => play_with(simd, job),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Level::Sse4_2(simd) => play_with(simd, job),
        #[cfg(target_arch = "aarch64")]
        Level::Neon(simd) => play_with(simd, job),
        _ => job.wanted,
    }
}

/// How a player decides. One who only hits or stands has a step that is a quarter shorter.
const BY_TABLE: u8 = 0;
const HITS_OR_STANDS: u8 = 1;
const ASKS: u8 = 2;

/// Each kind of game is compiled apart, so that a step has no branches.
fn play_with<S: Simd>(simd: S, job: Job<'_>) -> u64 {
    match job.program {
        Program { counting: Some(_), peeks: true, .. } => play_as::<S, true, true, BY_TABLE>(simd, job),
        Program { counting: Some(_), peeks: false, .. } => play_as::<S, true, false, BY_TABLE>(simd, job),
        Program { asker: Some(_), peeks: true, .. } => play_as::<S, false, true, ASKS>(simd, job),
        Program { asker: Some(_), peeks: false, .. } => play_as::<S, false, false, ASKS>(simd, job),
        Program { only_hits_or_stands: true, peeks: true, .. } => {
            play_as::<S, false, true, HITS_OR_STANDS>(simd, job)
        }
        Program { peeks: true, .. } => play_as::<S, false, true, BY_TABLE>(simd, job),
        Program { peeks: false, .. } => play_as::<S, false, false, BY_TABLE>(simd, job),
    }
}

fn play_as<S: Simd, const COUNTS: bool, const PEEKS: bool, const STYLE: u8>(simd: S, job: Job<'_>) -> u64 {
    simd.vectorize(
        #[inline(always)]
        || play_lanes::<S, COUNTS, PEEKS, STYLE>(simd, job),
    )
}

#[inline(always)]
fn play_lanes<S: Simd, const COUNTS: bool, const PEEKS: bool, const STYLE: u8>(simd: S, job: Job<'_>) -> u64 {
    let Job { program, block, wanted, scratch, mut sink } = job;
    let (width, mut left) = (S::i8s::LEN, 0);
    for at in (0..LANES).step_by(width).filter(|at| wanted >> at << (LANES - width) != 0) {
        let (steps, unfinished) =
            play::play::<S, COUNTS, PEEKS, STYLE>(simd, program, block, at, &mut scratch.steps);
        let (steps, kept) =
            (&scratch.steps[..steps], S::mask8s::from_bitmask(simd, wanted >> at) & !unfinished);
        let settled = settle::settle::<S, COUNTS, PEEKS>(simd, program, steps, kept, &mut scratch.settled);
        match &mut sink {
            Sink::Sheet(sheet, batch) if COUNTS => tally::tally_by_count(width, settled, sheet, *batch + at),
            Sink::Sheet(sheet, batch) => tally::tally_flat(simd, settled, sheet, *batch + at),
            Sink::Rounds(lanes) => tally::list_rounds(settled, &mut lanes[at..at + width]),
        }
        left |= unfinished.to_bitmask() << at;
    }
    left & wanted
}
