//! Several players on the same shoes, which are dealt once.

use std::ops::Range;

use super::block::{Block, LANES, blocks};
use super::kernel::{self, Kernel, Program, Scratch, Sink};
use super::sheet::Sheet;
use super::{Shift, reference};
use crate::{BATCHES, Tally, stretch_of};
use cutcard_game::Rules;
use cutcard_input::Result;
use cutcard_strategy::Player;

/// About how many cards the kernel plays in a chunk of work: a fraction of a millisecond's worth.
const CHUNK_CARDS: u64 = 1 << 18;
/// How many times dearer a card is on the reference engine, and with a slow policy.
const REFERENCE_COST: u64 = 12;
const SLOW_COST: u64 = 20_000;

pub struct Entrant {
    pub player: Player,
    program: Result<Box<Program>, &'static str>,
}

impl Entrant {
    pub fn new(player: Player) -> Self {
        Self { program: Program::new(&player).map(Box::new), player }
    }

    /// Why no vector kernel can play it, if none can.
    pub fn needs_reference(&self) -> Option<&'static str> {
        self.program.as_ref().err().copied()
    }
}

pub struct Contest {
    pub seed: u64,
    pub rules: Rules,
    pub entrants: Vec<Entrant>,
    /// One that this processor has.
    pub kernel: Kernel,
}

impl Contest {
    /// Plays the first of `shoes`, as many as the shift allows. Returns the number of the next shoe
    /// and each entrant's tally, unless it was stopped.
    pub fn play(&self, shoes: Range<u64>, shift: Shift<'_>) -> Result<Option<(u64, Vec<Tally>)>> {
        let join = |mut tallies: Vec<Tally>, more: Vec<Tally>| {
            tallies.iter_mut().zip(&more).for_each(|(tally, more)| tally.merge(more));
            tallies
        };
        shift.share(shoes, self.chunk(), |chunks| self.work(chunks, shift), join)
    }

    /// The shoes in a chunk: whole blocks, unless a policy is so slow that one shoe is enough.
    fn chunk(&self) -> u64 {
        let cost = |entrant: &Entrant| match self.program(entrant) {
            Some(_) => 1,
            None if entrant.player.is_slow => SLOW_COST,
            None => REFERENCE_COST,
        };
        let shoes =
            CHUNK_CARDS / (self.rules.cut() as u64 + 8) / self.entrants.iter().map(cost).sum::<u64>().max(1);
        match self.entrants.iter().any(|entrant| entrant.player.is_slow) {
            true => 1 << shoes.max(1).ilog2(),
            false => shoes.max(1).next_multiple_of(LANES as u64),
        }
    }

    /// A block of this game's shoes, dealt with the kernel's instructions.
    pub(crate) fn block(&self) -> Block {
        Block::at_level(self.rules.full_shoe(), self.kernel.level().unwrap_or_else(fearless_simd::Level::new))
    }

    pub(crate) fn program<'a>(&self, entrant: &'a Entrant) -> Option<&'a Program> {
        entrant.program.as_deref().ok().filter(|_| self.kernel != Kernel::Reference)
    }

    fn work(&self, chunks: &mut dyn Iterator<Item = Range<u64>>, shift: Shift<'_>) -> Result<Vec<Tally>> {
        let (mut block, mut scratch) = (self.block(), Scratch::default());
        let mut sheets: Vec<Sheet> =
            self.entrants.iter().map(|entrant| Sheet::new(&entrant.player)).collect();
        for (number, lanes) in chunks.flat_map(blocks) {
            block.shuffle(self.seed, number);
            let (stretch, first_batch) = (stretch_of(number), number as usize * LANES % BATCHES);
            for (entrant, sheet) in self.entrants.iter().zip(&mut sheets).take_while(|_| !shift.is_stopped())
            {
                sheet.enter_stretch(stretch);
                let left = self.program(entrant).map_or(lanes, |program| {
                    kernel::play_block(
                        program,
                        &mut block,
                        lanes,
                        &mut scratch,
                        Sink::Sheet(sheet, first_batch),
                    )
                });
                if left != 0 {
                    reference::play_lanes(&entrant.player, &mut block, left, sheet, first_batch)?;
                }
            }
        }
        Ok(sheets.into_iter().map(Sheet::finish).collect())
    }
}
