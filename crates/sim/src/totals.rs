//! One worker's running totals for one player, in plain arrays. They become a [`Tally`] when it stops.

use std::hint::cold_path;

use cutcard_game::Outcome;

use crate::luck_tally::LuckTotals;
use crate::side_tally::SideTotals;
use crate::{BATCHES, Entrant, PlayedRound, PlayedShoe, Sums, Tally};

/// A round's outcome is coded in a byte as this plus its half bets, so that 0 is no round.
pub(crate) const EVEN: i8 = 20;
/// What a paid natural adds to the code.
pub(crate) const PAID_NATURAL: i8 = 31;
/// The lowest code with a natural: one beside which other spots lost four bets.
pub(crate) const FIRST_NATURAL: i8 = EVEN + PAID_NATURAL - 8;
const CODES: usize = 64;
/// The values of a count's byte.
const COUNTS: usize = 256;
/// Enough for the 128 naturals that 32 decks can hold, each at the largest bet.
const NATURAL_BITS: u32 = 28;

/// Each code's half bets and, in the bits below them, its naturals, so that one multiplication weighs both.
const WINNINGS: [i64; CODES] = {
    let (mut winnings, mut code) = ([0; CODES], 1);
    while code < CODES {
        let Outcome { halves, naturals, .. } = outcome_of(code as i8);
        winnings[code] = ((halves as i64) << NATURAL_BITS) + naturals as i64;
        code += 1;
    }
    winnings
};

#[inline]
pub(crate) const fn outcome_of(code: i8) -> Outcome {
    let naturals = (code >= FIRST_NATURAL) as i8;
    Outcome { halves: code - EVEN - naturals * PAID_NATURAL, naturals: naturals as u8, bonus: 0 }
}

/// The code of each outcome with no bonus, by its naturals and its half bets; 0 for the rare ones that have none.
static CODES_OF: [[u8; 256]; 8] = {
    let (mut codes, mut code) = ([[0; 256]; 8], 1);
    while code < CODES {
        let Outcome { halves, naturals, .. } = outcome_of(code as i8);
        codes[naturals as usize][halves as u8 as usize] = code as u8;
        code += 1;
    }
    codes
};

pub(crate) struct Totals {
    /// For each batch, the rounds, and the half bets and naturals times their weights.
    pub batches: [[i64; BATCHES]; 3],
    /// For each batch, the bonuses times their weights.
    bonuses: [i64; BATCHES],
    /// For each count that the player can reach, as a byte, the rounds of each code and the bet's weight.
    /// Where the player waits to enter, as many again follow for the rounds before entering.
    by_count: Vec<([u64; CODES], u32)>,
    /// The bet that a weight of 1 stands for.
    scale: i64,
    walk: u16,
    stretch: usize,
    /// What `batches` held when the stretch began.
    before_stretch: Sums,
    luck: Option<Box<LuckTotals>>,
    side: Option<Box<SideTotals>>,
    tally: Tally,
}

impl Totals {
    pub fn new(Entrant { player, luck_adjusted, .. }: &Entrant) -> Self {
        let (ramp, counts) = (&player.bet.ramp, player.counter.is_some());
        let (rows, scale) = if counts { (COUNTS, 1) } else { (1, ramp.at(0)) };
        let weights = (0..rows).map(|count| ramp.at(count as i8) / scale);
        let before_entering = std::iter::repeat_n(0, player.bet.enter.map_or(0, |_| COUNTS));
        Self {
            batches: [[0; BATCHES]; 3],
            bonuses: [0; BATCHES],
            by_count: weights.chain(before_entering).map(|weight| ([0; CODES], weight)).collect(),
            scale: scale.into(),
            walk: player.bet.walk,
            stretch: 0,
            before_stretch: Sums::default(),
            luck: luck_adjusted.then(|| Box::new(LuckTotals::new(player.rules.blackjack_pays, counts))),
            side: (!player.side_bets.is_empty()).then(|| Box::new(SideTotals::new(player))),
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

    pub fn add_shoe(&mut self, batch: usize, played: &PlayedShoe) {
        let row = |round: &PlayedRound| usize::from(round.count as u8) + COUNTS * usize::from(!round.entered);
        let (walked, by_count) = (u64::from(self.walk) * u64::from(played.left), &mut self.by_count[..]);
        let (mut won, mut halves, mut naturals, mut bonus) = (0, 0, 0, 0);
        for round in &played.rounds {
            let ((outcomes, weight), outcome) = (&mut by_count[row(round)], round.outcome);
            let code = CODES_OF[usize::from(outcome.naturals % 8)][usize::from(outcome.halves as u8)];
            if code != 0 && outcome.bonus == 0 {
                outcomes[usize::from(code) % CODES] += 1;
                won += WINNINGS[usize::from(code) % CODES] * i64::from(*weight);
            } else {
                cold_path();
                halves += i64::from(*weight) * i64::from(outcome.halves);
                naturals += i64::from(*weight) * i64::from(outcome.naturals);
                bonus += i64::from(*weight) * i64::from(outcome.bonus);
                self.tally.count_outcome(round.count, round.entered, outcome, 1);
            }
        }
        (halves, naturals) = (halves + (won >> NATURAL_BITS), naturals + (won & ((1 << NATURAL_BITS) - 1)));
        self.add_sums(batch, [played.rounds.len() as i64 + walked as i64, halves, naturals]);
        self.bonuses[batch] += bonus;
        self.tally.walked += walked;
        self.tally.ran_dry += u64::from(played.ran_dry);
        if let Some(luck) = &mut self.luck {
            let [halves, naturals, bonus] = [halves, naturals, bonus].map(|sum| sum * self.scale);
            let bet = |round: &PlayedRound| self.by_count[row(round)].1 * self.scale as u32;
            luck.add_shoe((batch, self.stretch), played, Sums { rounds: 0, halves, naturals, bonus }, bet);
        }
        if let Some(side) = &mut self.side {
            let won = side.add_shoe(batch, played);
            self.luck.iter_mut().for_each(|luck| luck.add_side_bets(batch, self.stretch, won));
        }
    }

    #[inline(always)]
    pub fn count_outcome(&mut self, count: i8, code: i8, rounds: u32) {
        self.by_count[usize::from(count as u8)].0[code as usize % CODES] += u64::from(rounds);
    }

    /// Adds one shoe's rounds, each a count and a code.
    #[inline(always)]
    pub fn add_coded_shoe(&mut self, batch: usize, rounds: impl Iterator<Item = (i8, i8)>) {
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
        for (row, (outcomes, _)) in self.by_count.iter().enumerate() {
            for (code, &rounds) in (0..).zip(outcomes).skip(1) {
                self.tally.count_outcome(row as i8, row < COUNTS, outcome_of(code), rounds);
            }
        }
        Tally {
            luck: self.luck.map(|luck| luck.finish()),
            side: self.side.map(|side| side.finish()),
            ..self.tally
        }
    }

    fn sums(&self, batch: usize) -> Sums {
        let [rounds, halves, naturals] = self.batches.each_ref().map(|batches| batches[batch]);
        Sums {
            rounds,
            halves: halves * self.scale,
            naturals: naturals * self.scale,
            bonus: self.bonuses[batch] * self.scale
                + self.side.as_ref().map_or(0, |side| side.batches[batch]),
        }
    }

    fn close_stretch(&mut self) {
        let so_far = (0..BATCHES).map(|batch| self.sums(batch)).sum();
        self.tally.add_stretch(self.stretch, so_far - self.before_stretch);
        self.before_stretch = so_far;
    }
}
