//! Handing on the settled rounds.

use fearless_simd::prelude::*;

use super::vector::Vector;
use super::{CodedRound, Settled};
use crate::block::{LANES, Lanes, each_lane, load, store};
use crate::totals::{EVEN, FIRST_NATURAL, PAID_NATURAL, Totals};

/// The outcomes of all but about one round in 200, which are counted a vector at a time.
const COMMON: [i8; 7] = [EVEN - 4, EVEN - 2, EVEN - 1, EVEN, EVEN + 2, EVEN + 4, EVEN + PAID_NATURAL];

/// For a player who keeps no count.
#[inline(always)]
pub(super) fn tally_flat<S: Simd>(simd: S, rows: &[Settled], totals: &mut Totals, first_batch: usize) {
    let mut common = [0; COMMON.len()];
    let mut sums = [[S::i16s::splat(simd, 0); 2]; 3];
    for row in rows {
        let code: Vector<S> = load(simd, &row.code, 0);
        let (played, natural) = (!code.simd_eq(0), code.simd_gt(FIRST_NATURAL - 1));
        let halves = code - (played.to_vector() & EVEN) - (natural.to_vector() & PAID_NATURAL);
        for (sum, term) in sums.iter_mut().zip([-played.to_vector(), halves, -natural.to_vector()]) {
            let (low, high) = term.widen();
            *sum = [sum[0] + low, sum[1] + high];
        }
        let mut rare = played.to_bitmask();
        for (rounds, outcome) in common.iter_mut().zip(COMMON) {
            let lanes = code.simd_eq(outcome).to_bitmask();
            *rounds += lanes.count_ones();
            rare ^= lanes;
        }
        for lane in each_lane(rare) {
            totals.count_outcome(0, row.code.0[lane], 1);
        }
    }
    for (rounds, outcome) in common.into_iter().zip(COMMON) {
        totals.count_outcome(0, outcome, rounds);
    }
    for (batches, [low, high]) in totals.batches.iter_mut().zip(sums) {
        let mut lanes = Lanes([0; LANES]);
        store(low, &mut lanes, 0);
        store(high, &mut lanes, S::i16s::LEN);
        for (batch, &sum) in batches[first_batch..first_batch + S::i8s::LEN].iter_mut().zip(&lanes.0) {
            *batch += i64::from(sum);
        }
    }
}

/// Counts and outcomes together are too many to compare with, so each round is added by itself.
/// An empty lane is added too, as an outcome that is worth nothing, since a branch would cost more.
#[inline(always)]
pub(super) fn tally_by_count(lanes: usize, rows: &[Settled], totals: &mut Totals, first_batch: usize) {
    for lane in 0..lanes {
        totals
            .add_coded_shoe(first_batch + lane, rows.iter().map(|row| (row.count.0[lane], row.code.0[lane])));
    }
}

/// Lists each lane's rounds from first to last. An empty row is written over by the next, without a branch.
pub(super) fn list_rounds(rows: &[Settled], lanes: &mut [Vec<CodedRound>]) {
    for (lane, rounds) in lanes.iter_mut().enumerate() {
        rounds.resize(rows.len(), CodedRound::default());
        let mut len = 0;
        for row in rows.iter().rev() {
            rounds[len] = CodedRound { code: row.code.0[lane], count: row.count.0[lane] };
            len += usize::from(row.code.0[lane] != 0);
        }
        rounds.truncate(len);
    }
}
