//! Several players on the same shoes, which are dealt once.

use std::ops::Range;

use cutcard_game::Rules;

use crate::block::{Block, LANES, blocks, each_lane};
use crate::entrant::{Engines, ShoeRoom};
use crate::kernel::{self, Kernel, Scratch, Sink};
use crate::totals::Totals;
use crate::{BATCHES, Entrant, Halt, PlayedShoe, Tally, TimeSlice, stretch_of};

/// About how many cards the mask kernel plays in a chunk of work: a fraction of a millisecond's worth.
const CHUNK_CARDS: u64 = 1 << 18;
/// How many times dearer a card is on the other engines, and with a policy that reads the shoe.
const TABLES_COST: u64 = 3;
const REFERENCE_COST: u64 = 12;
const READING_COST: u64 = 20_000;

pub struct Contest {
    pub seed: u64,
    pub rules: Rules,
    pub entrants: Vec<Entrant>,
    /// One that this processor has.
    pub kernel: Kernel,
}

/// Sums of a caller's own over shoes. They must come out the same whatever the order of the shoes.
pub trait ShoeTally: Send {
    /// Adds the shoe with this number.
    fn add(&mut self, shoe: u64, played: &PlayedShoe);

    fn merge(&mut self, other: Self);
}

impl Contest {
    /// Plays the first of `shoes`, as many as there is time for. Returns the number of the next shoe
    /// and each entrant's tally, unless it was stopped.
    pub fn play(&self, shoes: Range<u64>, time: TimeSlice<'_>) -> Result<Option<(u64, Vec<Tally>)>, Halt> {
        let join = |mut tallies: Vec<Tally>, more: Vec<Tally>| {
            tallies.iter_mut().zip(&more).for_each(|(tally, more)| tally.merge(more));
            tallies
        };
        time.share(shoes, self.chunk(), |chunks| self.work(chunks, time), join)
    }

    /// As [`Contest::play`], into tallies that `start` makes for each entrant.
    pub fn play_into<T: ShoeTally>(
        &self,
        shoes: Range<u64>,
        time: TimeSlice<'_>,
        start: impl Fn(&Entrant) -> T + Sync,
    ) -> Result<Option<(u64, Vec<T>)>, Halt> {
        let work = |chunks: &mut dyn Iterator<Item = Range<u64>>| {
            let (engines, mut block, mut room) =
                (self.engines(true)?, self.block(), ShoeRoom::new(&self.rules));
            let mut tallies: Vec<T> = self.entrants.iter().map(&start).collect();
            for (number, lanes) in chunks.flat_map(blocks) {
                block.shuffle(self.seed, number);
                for (engines, tally) in engines.iter().zip(&mut tallies).take_while(|_| !time.is_stopped()) {
                    room.play_block(engines, &mut block, lanes);
                    for lane in each_lane(lanes) {
                        tally.add(number * LANES as u64 + lane as u64, room.shoe(engines, &mut block, lane)?);
                    }
                }
            }
            Ok(tallies)
        };
        time.share(shoes, self.chunk(), work, |mut tallies, more| {
            tallies.iter_mut().zip(more).for_each(|(tally, more)| tally.merge(more));
            tallies
        })
    }

    /// The shoes in a chunk: whole blocks, unless a policy may be so slow that one shoe is enough.
    fn chunk(&self) -> u64 {
        let cost = |entrant: &Entrant| match entrant.masks(self.kernel) {
            Some(_) if !entrant.luck_adjusted => 1,
            _ if entrant.player.reads_shoe => READING_COST,
            _ if self.kernel == Kernel::Reference => REFERENCE_COST,
            _ => TABLES_COST,
        };
        let shoes =
            CHUNK_CARDS / (self.rules.cut() as u64 + 8) / self.entrants.iter().map(cost).sum::<u64>().max(1);
        match self.entrants.iter().any(|entrant| entrant.player.reads_shoe) {
            true => 1 << shoes.max(1).ilog2(),
            false => shoes.max(1).next_multiple_of(LANES as u64),
        }
    }

    /// A block of this game's shoes, dealt with the kernel's instructions.
    pub(crate) fn block(&self) -> Block {
        Block::at_level(self.rules.full_shoe(), self.kernel.level().unwrap_or_else(fearless_simd::Level::new))
    }

    fn engines(&self, by_shoe: bool) -> Result<Vec<Engines<'_>>, Halt> {
        self.entrants.iter().map(|entrant| entrant.engines(self.kernel, by_shoe)).collect()
    }

    fn work(
        &self,
        chunks: &mut dyn Iterator<Item = Range<u64>>,
        time: TimeSlice<'_>,
    ) -> Result<Vec<Tally>, Halt> {
        let (engines, mut block) = (self.engines(false)?, self.block());
        let (mut scratch, mut room) = (Scratch::default(), ShoeRoom::new(&self.rules));
        let mut all_totals: Vec<Totals> = self.entrants.iter().map(Totals::new).collect();
        for (number, lanes) in chunks.flat_map(blocks) {
            block.shuffle(self.seed, number);
            let (stretch, first_batch) = (stretch_of(number), number as usize * LANES % BATCHES);
            for (engines, totals) in engines.iter().zip(&mut all_totals).take_while(|_| !time.is_stopped()) {
                totals.enter_stretch(stretch);
                let left = engines.masks.map_or(lanes, |program| {
                    kernel::play_block(
                        program,
                        &mut block,
                        lanes,
                        &mut scratch,
                        Sink::Totals(totals, first_batch),
                    )
                });
                room.play_block(engines, &mut block, left);
                for lane in each_lane(left) {
                    totals.add_shoe(first_batch + lane, room.shoe(engines, &mut block, lane)?);
                }
            }
        }
        Ok(all_totals.into_iter().map(Totals::finish).collect())
    }
}
