//! One worker's running totals for one player, in plain arrays. They become a [`Tally`] when it stops.

use crate::{BATCHES, Sums, Tally};
use cutcard_game::Outcome;
use cutcard_strategy::Player;

/// One seat's outcome is coded in a byte as this plus its half bets, so that 0 is no round.
pub(crate) const EVEN: i8 = 20;
/// What a paid natural adds to the code.
pub(crate) const PAID_NATURAL: i8 = 24;
/// The code of a natural whose insurance was lost.
pub(crate) const FIRST_NATURAL: i8 = EVEN + PAID_NATURAL - 1;
const CODES: usize = 64;
/// The values of a count's byte.
const COUNTS: usize = 256;
/// Enough for the 128 naturals that 32 decks can hold, each at the largest bet.
const NATURAL_BITS: u32 = 28;

/// Each code's half bets and, in the bits below them, its naturals, so that one multiplication weighs both.
const WINNINGS: [i64; CODES] = {
    let (mut winnings, mut code) = ([0; CODES], 1);
    while code < CODES {
        let Outcome { halves, naturals } = outcome_of(code as i8);
        winnings[code] = ((halves as i64) << NATURAL_BITS) + naturals as i64;
        code += 1;
    }
    winnings
};

#[inline]
pub(crate) const fn outcome_of(code: i8) -> Outcome {
    let naturals = (code >= FIRST_NATURAL) as i8;
    Outcome { halves: code - EVEN - naturals * PAID_NATURAL, naturals: naturals as u8 }
}

pub(crate) struct Sheet {
    /// For each batch, the rounds, and the half bets and naturals times their weights.
    pub batches: [[i64; BATCHES]; 3],
    /// For each count that the player can reach, as a byte, the rounds of each code and the bet's weight.
    by_count: Vec<([u64; CODES], u32)>,
    /// The bet that a weight of 1 stands for.
    scale: i64,
    stretch: usize,
    /// What `batches` held when the stretch began.
    before_stretch: Sums,
    tally: Tally,
}

impl Sheet {
    pub fn new(player: &Player) -> Self {
        let ramp = &player.bet.ramp;
        let (counts, scale) = if player.counter.is_some() { (COUNTS, 1) } else { (1, ramp.at(0)) };
        Self {
            batches: [[0; BATCHES]; 3],
            by_count: (0..counts).map(|count| ([0; CODES], ramp.at(count as i8) / scale)).collect(),
            scale: scale.into(),
            stretch: 0,
            before_stretch: Sums::default(),
            tally: Tally::default(),
        }
    }

    /// Says which stretch of the run the rounds that follow belong to.
    #[inline]
    pub fn enter_stretch(&mut self, stretch: usize) {
        if stretch != self.stretch {
            self.close_stretch();
            self.stretch = stretch;
        }
    }

    #[inline]
    pub fn record(&mut self, batch: usize, count: i8, outcome: Outcome) {
        let (halves, naturals) = (outcome.halves, outcome.naturals);
        let weight = i64::from(self.by_count[usize::from(count as u8)].1);
        self.add_sums(batch, [1, weight * i64::from(halves), weight * i64::from(naturals)]);
        match (halves, naturals) {
            (-19..=19, 0) | (-1..=19, 1) => {
                self.count_outcome(count, EVEN + halves + naturals as i8 * PAID_NATURAL, 1)
            }
            _ => self.tally.count_outcome(count, outcome, 1),
        }
    }

    pub fn note_dry_shoe(&mut self) {
        self.tally.ran_dry += 1;
    }

    #[inline(always)]
    pub fn count_outcome(&mut self, count: i8, code: i8, rounds: u32) {
        self.by_count[usize::from(count as u8)].0[code as usize % CODES] += u64::from(rounds);
    }

    /// Adds one shoe's rounds, each a count and a code.
    #[inline(always)]
    pub fn record_shoe(&mut self, batch: usize, rounds: impl Iterator<Item = (i8, i8)>) {
        let (by_count, mut played, mut won) = (&mut self.by_count[..COUNTS], 0, 0);
        for (count, code) in rounds {
            let (outcomes, weight) = &mut by_count[usize::from(count as u8)];
            outcomes[code as usize % CODES] += 1;
            played += i64::from(code != 0);
            won += WINNINGS[code as usize % CODES] * i64::from(*weight);
        }
        self.add_sums(batch, [played, won >> NATURAL_BITS, won & ((1 << NATURAL_BITS) - 1)]);
    }

    #[inline(always)]
    fn add_sums(&mut self, batch: usize, sums: [i64; 3]) {
        for (batches, sum) in self.batches.iter_mut().zip(sums) {
            batches[batch] += sum;
        }
    }

    pub fn finish(mut self) -> Tally {
        self.close_stretch();
        self.tally.batches = (0..BATCHES).map(|batch| self.sums(batch)).collect();
        for (count, (outcomes, _)) in self.by_count.iter().enumerate() {
            for (code, &rounds) in (0..).zip(outcomes).skip(1) {
                self.tally.count_outcome(count as i8, outcome_of(code), rounds);
            }
        }
        self.tally
    }

    fn sums(&self, batch: usize) -> Sums {
        let [rounds, halves, naturals] = self.batches.each_ref().map(|batches| batches[batch]);
        Sums { rounds, halves: halves * self.scale, naturals: naturals * self.scale }
    }

    fn close_stretch(&mut self) {
        let so_far = (0..BATCHES).map(|batch| self.sums(batch)).sum();
        self.tally.add_stretch(self.stretch, so_far - self.before_stretch);
        self.before_stretch = so_far;
    }
}
