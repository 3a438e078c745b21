//! A tally by depth and count in a few bytes a cell, which is how it is kept and stored.
//!
//! This is a stored format. For each depth, and within it each batch, come the unbet rounds and the number of
//! counts; then for each count its step from the last, its rounds, its net and its squares. Numbers are LEB128,
//! zigzagged where they have a sign.

use std::ops::Range;

use super::{AtDepth, DEPTH_BATCHES, DepthTally, RoundSums};
use crate::{Contest, Halt, TimeSlice};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PackedTally(pub Vec<u8>);

/// The rounds in front of one cut card, for each batch.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CountTally {
    /// Those that no ramp bets on.
    pub unbet: [u64; DEPTH_BATCHES],
    /// The counts that came up, lowest first.
    pub counts: Vec<(i8, [RoundSums; DEPTH_BATCHES])>,
}

impl PackedTally {
    /// Plays the first of `shoes` for the contest's one entrant, as many as there is time for. Returns the number
    /// of the next shoe and this tally with theirs added, unless it was stopped.
    pub fn with_shoes(
        &self,
        contest: &Contest,
        shoes: Range<u64>,
        time: TimeSlice<'_>,
    ) -> Result<Option<(u64, Self)>, Halt> {
        let played = contest.play_into(shoes, time, |entrant| DepthTally::new(&entrant.player))?;
        Ok(played.and_then(|(next, mut tallies)| Some((next, self.added_to(tallies.pop()?.batches)))))
    }

    #[must_use]
    pub fn merged(&self, other: &Self) -> Self {
        let mut batches = Default::default();
        other.unpack_into(&mut batches);
        self.added_to(batches)
    }

    /// The sums in front of each of `cuts`, which must rise.
    pub fn at_cuts(&self, cuts: &[usize]) -> Vec<CountTally> {
        let (mut reader, mut depth) = (Reader(self.0.iter()), 0);
        let (mut unbet, mut by_count) =
            ([0u64; DEPTH_BATCHES], vec![[RoundSums::default(); DEPTH_BATCHES]; 256]);
        let at_cut = |&cut: &usize| {
            while depth < cut && !reader.is_at_end() {
                for (batch, unbet) in unbet.iter_mut().enumerate() {
                    let add = |count: i8, sums| by_count[usize::from(count as u8)][batch] += sums;
                    *unbet = unbet.wrapping_add(reader.depth_of_batch(add));
                }
                depth += 1;
            }
            let counts = (i8::MIN..=i8::MAX).map(|count| (count, &by_count[usize::from(count as u8)]));
            let seen = counts.filter(|(_, batches)| batches.iter().any(|sums| sums.rounds > 0));
            CountTally { unbet, counts: seen.map(|(count, &batches)| (count, batches)).collect() }
        };
        cuts.iter().map(at_cut).collect()
    }

    fn unpack_into(&self, batches: &mut [Vec<AtDepth>; DEPTH_BATCHES]) {
        let (mut reader, mut depth) = (Reader(self.0.iter()), 0);
        while !reader.is_at_end() {
            for depths in batches.iter_mut() {
                depths.resize_with(depths.len().max(depth + 1), AtDepth::default);
                let own = &mut depths[depth];
                let unbet = reader.depth_of_batch(|count, sums| *own.at(count.into()) += sums);
                own.unbet = own.unbet.wrapping_add(unbet);
            }
            depth += 1;
        }
    }

    fn added_to(&self, mut batches: [Vec<AtDepth>; DEPTH_BATCHES]) -> Self {
        self.unpack_into(&mut batches);
        let mut packed = Self(Vec::with_capacity(self.0.len()));
        for at_depth in (0..batches[0].len()).flat_map(|depth| batches.iter().map(move |all| &all[depth])) {
            packed.push(at_depth.unbet);
            packed.push(at_depth.counts().count() as u64);
            let mut last = 0;
            for (count, RoundSums { rounds, net, squares }) in at_depth.counts() {
                let step = i64::from(count - std::mem::replace(&mut last, count));
                [zigzag(step), rounds, zigzag(net), squares]
                    .into_iter()
                    .for_each(|number| packed.push(number));
            }
        }
        packed.0.shrink_to_fit();
        packed
    }

    #[inline]
    fn push(&mut self, mut number: u64) {
        while number >= 0x80 {
            self.0.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.0.push(number as u8);
    }
}

fn zigzag(number: i64) -> u64 {
    ((number << 1) ^ (number >> 63)) as u64
}

/// Past the end of the bytes it reads zeros.
struct Reader<'a>(std::slice::Iter<'a, u8>);

impl Reader<'_> {
    fn is_at_end(&self) -> bool {
        self.0.len() == 0
    }

    /// Passes on the sums of each count, and returns the unbet rounds.
    #[inline(always)]
    fn depth_of_batch(&mut self, mut add: impl FnMut(i8, RoundSums)) -> u64 {
        let (unbet, counts, mut count) = (self.number(), self.number(), 0i8);
        for _ in 0..counts.min(256) {
            count = count.wrapping_add(self.signed() as i8);
            add(count, RoundSums { rounds: self.number(), net: self.signed(), squares: self.number() });
        }
        unbet
    }

    #[inline(always)]
    fn number(&mut self) -> u64 {
        let (mut number, mut shift) = (0, 0u32);
        for &byte in self.0.by_ref() {
            number |= u64::from(byte & 0x7f).wrapping_shl(shift);
            if byte < 0x80 {
                break;
            }
            shift = shift.wrapping_add(7);
        }
        number
    }

    #[inline(always)]
    fn signed(&mut self) -> i64 {
        let number = self.number();
        (number >> 1) as i64 ^ -((number & 1) as i64)
    }
}
