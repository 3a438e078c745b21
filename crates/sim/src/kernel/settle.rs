//! The backward pass: from the log of hands and dealers' totals to each round's outcome.
//!
//! Read backwards, the dealer's score comes before the hands that it decides. For one lane:
//!
//! ```text
//! for each step, last first:
//!     if a round ended here: write out the outcome so far; dealer = its score; outcome = its insurance
//!     if a hand ended here:  outcome += what that hand wins against dealer
//! ```

use fearless_simd::prelude::*;

use super::vector::{Mask, Vector, all};
use super::{NATURAL, Program, SCORE, SURRENDERED, Settled, Step};
use crate::block::{LANES, Lanes, load, store};
use crate::totals::{EVEN, PAID_NATURAL};

/// Settles the `kept` lanes of a log.
#[inline(always)]
pub(super) fn settle<'a, S: Simd, const COUNTS: bool, const PEEKS: bool>(
    simd: S,
    program: &Program,
    steps: &[Step],
    kept: Mask<S>,
    rows: &'a mut Vec<Settled>,
) -> &'a [Settled] {
    // No lane ends two rounds in so few steps, so their outcomes can share a row.
    let shortest_round = super::shortest_round(PEEKS);
    let steps = steps.get(shortest_round - 1..).unwrap_or_default();
    let len = steps.len().div_ceil(shortest_round) + 1;
    if rows.len() < len {
        rows.resize(len, Settled { code: Lanes([0; LANES]), count: Lanes([0; LANES]) });
    }
    let zero = all(simd, 0);
    let mut round = Settling::<S> { simd, code: zero, count: zero, dealer: zero, floor: zero };
    for (steps, row) in steps.rchunks(shortest_round).zip(rows.iter_mut()) {
        let (mut code, mut count) = (zero, zero);
        for step in steps.iter().rev() {
            let end: Vector<S> = load(simd, &step.end, 0);
            let goes_on = end.simd_eq(0);
            code |= round.code & !goes_on.to_vector();
            if COUNTS {
                count |= round.count & !goes_on.to_vector();
                round.count = goes_on.select(round.count, load(simd, &step.count, 0));
            }
            round.meet_end::<COUNTS, PEEKS>(program, end, goes_on);
            round.meet_hand::<PEEKS>(program, load(simd, &step.hand, 0));
        }
        write::<S, COUNTS>(row, code & kept.to_vector(), count);
    }
    write::<S, COUNTS>(&mut rows[len - 1], round.code & kept.to_vector(), round.count);
    // With one round to a shoe, only that last row holds any.
    let first = if program.cut <= program.burn + shortest_round { len - 1 } else { 0 };
    &rows[first..len]
}

#[inline(always)]
fn write<S: Simd, const COUNTS: bool>(row: &mut Settled, code: Vector<S>, count: Vector<S>) {
    store(code, &mut row.code, 0);
    if COUNTS {
        store(count, &mut row.count, 0);
    }
}

/// The round that each lane is in, as far back as it has been read.
struct Settling<S: Simd> {
    simd: S,
    code: Vector<S>,
    count: Vector<S>,
    dealer: Vector<S>,
    /// The worst outcome, where a natural takes original bets only.
    floor: Vector<S>,
}

impl<S: Simd> Settling<S> {
    #[inline(always)]
    fn meet_end<const COUNTS: bool, const PEEKS: bool>(
        &mut self,
        program: &Program,
        end: Vector<S>,
        goes_on: Mask<S>,
    ) {
        let (dealer, mut code) = (if COUNTS { end & SCORE } else { end }, all(self.simd, EVEN));
        let natural = dealer.simd_eq(NATURAL);
        if COUNTS {
            code += natural.select(all(self.simd, 2), all(self.simd, -1)) & end.simd_lt(0).to_vector();
        }
        self.dealer = goes_on.select(self.dealer, dealer);
        self.code = goes_on.select(self.code, code);
        if !PEEKS {
            let is_capped = natural & program.house.original_bets_only.mask(self.simd);
            self.floor = goes_on.select(self.floor, (code - 2) & is_capped.to_vector());
        }
    }

    #[inline(always)]
    fn meet_hand<const PEEKS: bool>(&mut self, program: &Program, hand: Vector<S>) {
        let score = hand & SCORE;
        let (won, lost) = (score.simd_gt(self.dealer), score.simd_lt(self.dealer) & !hand.simd_eq(0));
        let bets = lost.to_vector() - won.to_vector();
        let bets = bets + (bets & hand.simd_lt(0).to_vector());
        self.code += bets + bets + ((won & score.simd_eq(NATURAL)).to_vector() & (PAID_NATURAL - 2));
        let mut surrendered = hand.simd_gt(SURRENDERED);
        if !PEEKS {
            surrendered &= program.house.early_surrender.mask(self.simd) | !self.dealer.simd_eq(NATURAL);
        }
        self.code -= surrendered.to_vector();
        if !PEEKS {
            self.code = self.code.max(self.floor);
        }
    }
}
