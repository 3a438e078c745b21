//! The vector kernel: one shoe to a byte lane, written once for every instruction set.
//!
//! `program` turns a player into look-up tables. `play` deals one card a step to every lane and logs
//! the hands and rounds that end. `settle` reads that log backwards, where the dealer's total comes
//! before the hands that it decides, and `tally` adds the rounds up.

mod count;
mod play;
mod program;
mod settle;
mod tally;
mod vector;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

pub(super) use program::Program;

use super::block::{Block, LANES, Lanes};
use super::sheet::Sheet;
use crate::error::{Error, Result};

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
    pub(crate) fn available() -> impl Iterator<Item = Self> {
        [Self::Reference, Self::Portable, Self::Avx2, Self::Avx512]
            .into_iter()
            .filter(|kernel| kernel.level().is_some())
    }

    /// The kernel that will run for this choice.
    pub(crate) fn resolve(self) -> Result<Self> {
        let chosen = Self::available().filter(|&kernel| self == Self::Auto || kernel == self).last();
        chosen.ok_or_else(|| {
            let names: Vec<&str> = Self::available().map(Self::name).collect();
            Error::input(format!("this processor cannot run the {} kernel", self.name()))
                .remedy(format!("use `--kernel auto`, or one of {}", names.join(", ")))
        })
    }

    pub(crate) fn name(self) -> &'static str {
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

/// Plays the `wanted` lanes of a block, one bit each, into the batches from `first_batch` on.
/// Returns those that are left for the reference engine, such as shoes that ran dry.
pub(super) fn play_block(
    level: Level,
    program: &Program,
    block: &mut Block,
    wanted: u64,
    scratch: &mut Scratch,
    batches: (&mut Sheet, usize),
) -> u64 {
    let play = match (program.counting.is_some(), program.peeks) {
        (false, true) => play_at::<false, true>,
        (false, false) => play_at::<false, false>,
        (true, true) => play_at::<true, true>,
        (true, false) => play_at::<true, false>,
    };
    play(level, program, block, wanted, scratch, batches)
}

/// Compiled for each kind of game and instruction set, so that a step has no branches.
fn play_at<const COUNTS: bool, const PEEKS: bool>(
    level: Level,
    program: &Program,
    block: &mut Block,
    wanted: u64,
    scratch: &mut Scratch,
    batches: (&mut Sheet, usize),
) -> u64 {
    dispatch!(level, simd => play_lanes::<_, COUNTS, PEEKS>(simd, program, block, wanted, scratch, batches))
}

#[inline(always)]
fn play_lanes<S: Simd, const COUNTS: bool, const PEEKS: bool>(
    simd: S,
    program: &Program,
    block: &mut Block,
    wanted: u64,
    scratch: &mut Scratch,
    (sheet, first_batch): (&mut Sheet, usize),
) -> u64 {
    let mut left = 0;
    for at in (0..LANES).step_by(S::i8s::LEN) {
        let (steps, unfinished) =
            play::play::<S, COUNTS, PEEKS>(simd, program, block, at, &mut scratch.steps);
        let kept = S::mask8s::from_bitmask(simd, wanted >> at) & !unfinished;
        let settled = settle::settle::<S, COUNTS, PEEKS>(
            simd,
            program,
            &scratch.steps[..steps],
            kept,
            &mut scratch.settled,
        );
        if COUNTS {
            tally::tally_by_count(S::i8s::LEN, settled, sheet, first_batch + at);
        } else {
            tally::tally_flat(simd, settled, sheet, first_batch + at);
        }
        left |= unfinished.to_bitmask() << at;
    }
    left & wanted
}
