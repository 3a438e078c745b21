//! Counting in the lanes. Every lane is at the same depth, so all share one true-count divisor.
//!
//! ```text
//! count = round(running * 52 / unseen cards)
//! for each layer of deviations: if row == layer.row and count > layer.above[up]: play = layer.play[up]
//! ```

use fearless_simd::prelude::*;

use super::program::{Plays, by_card};
use super::vector::{Lookup, Mask, Vector, all};
use crate::player::sizes;
use crate::{Counter, MAX_COUNT, Player};
use cutcard_game::{Card, Row, Table};

/// The count that a lane plays by while a stand-in has the seat: below every real one.
pub(super) const SITTING_OUT: i8 = i8::MIN;
const NEVER: i8 = i8::MAX;
/// A running count past this might wrap its byte on the next card; the reference engine plays that shoe.
pub(super) const MAX_RUNNING: i8 = 100;
const MAX_TAG: i32 = 27;

pub(super) struct Counting {
    pub tags: Lookup,
    pub start: i8,
    /// By the number of unseen cards.
    divisions: Vec<Division>,
    layers: Vec<Layer>,
    pub insures_above: i8,
    pub sits_out_below: i8,
}

/// In one row, for each up card, a play that holds above some count.
struct Layer {
    row: i8,
    above: Lookup,
    play: Lookup,
}

/// A [`Counter`]'s conversion, with the division as a multiplication.
#[derive(Clone, Copy)]
struct Division {
    times: u16,
    nudge_positive: u16,
    nudge_negative: u16,
    reciprocal: u16,
    shift: u32,
}

impl Counting {
    /// `None` unless the count fits a byte, sees every card, and sits out only below some count.
    pub fn new(player: &Player, counter: &Counter, base: &Table, plays: &mut Plays) -> Option<Self> {
        let bet = &player.bet;
        if !player.rules.show_hole_card || player.bet_counter.is_some() || bet.enter.or(bet.leave).is_some() {
            return None;
        }
        if counter.tags.iter().any(|tag| tag.abs() > MAX_TAG) || counter.start.abs() > MAX_RUNNING.into() {
            return None;
        }
        let sits_out = |count: &i8| player.bet.ramp.at(*count) == 0;
        let first_bet = (-MAX_COUNT..=MAX_COUNT).find(|count| !sits_out(count)).unwrap_or(MAX_COUNT);
        if (first_bet..=MAX_COUNT).any(|count| sits_out(&count)) {
            return None;
        }
        let unseen = sizes(&player.rules.full_shoe());
        Some(Self {
            tags: by_card(|card| counter.tags[card.index()] as i8),
            start: counter.start as i8,
            divisions: unseen.map(|cards| Division::new(counter, cards)).collect::<Option<_>>()?,
            layers: layers(player, base, plays)?,
            insures_above: player.insurance.map_or(NEVER, |index| index - 1),
            sits_out_below: first_bet,
        })
    }

    /// The count that is played by, when `dealt` cards have left the shoe and been seen or burnt.
    #[inline(always)]
    pub fn count<S: Simd>(&self, simd: S, running: Vector<S>, seen: usize) -> Vector<S> {
        let division = self.divisions[(self.divisions.len() - 1).saturating_sub(seen)];
        let (low, high) = running.widen();
        let size = division.size(simd, low).saturating_narrow(division.size(simd, high)).min(MAX_COUNT);
        running.simd_lt(0).select(-size, size)
    }

    /// The play in each lane once its deviations are made.
    #[inline(always)]
    pub fn deviate<S: Simd>(
        &self,
        simd: S,
        mut play: Vector<S>,
        [row, up, count]: [Vector<S>; 3],
    ) -> Vector<S> {
        for layer in &self.layers {
            let due: Mask<S> = row.simd_eq(all(simd, layer.row)) & count.simd_gt(layer.above.get(simd, up));
            play = due.select(layer.play.get(simd, up), play);
        }
        play
    }
}

/// The player is asked for its whole table at every count where that can change, so the meaning of a
/// deviation is not repeated here.
fn layers(player: &Player, base: &Table, plays: &mut Plays) -> Option<Vec<Layer>> {
    let mut counts: Vec<i8> = player.deviations.iter().map(|play| play.index).chain([-MAX_COUNT]).collect();
    counts.sort_unstable();
    counts.dedup();
    let tables: Vec<(i8, Table)> =
        counts.into_iter().filter_map(|count| Some((count, player.table_at(count)?))).collect();
    let mut layers = Vec::new();
    for row in Row::all() {
        let mut changes: [Vec<(i8, i8)>; 10] = Default::default();
        for up in Card::ALL {
            let mut play = plays.number(base, row, up)?;
            for (count, table) in &tables {
                let before = std::mem::replace(&mut play, plays.number(table, row, up)?);
                changes[up.index()].extend((play != before).then_some((count - 1, play)));
            }
        }
        layers.extend((0..changes.iter().map(Vec::len).max().unwrap_or(0)).map(|nth| {
            let change = |up: Card| changes[up.index()].get(nth).copied().unwrap_or((NEVER, 0));
            Layer {
                row: row.index() as i8,
                above: by_card(|up| change(up).0),
                play: by_card(|up| change(up).1),
            }
        }));
    }
    Some(layers)
}

impl Division {
    /// A 16-bit reciprocal divides every 15-bit number exactly (Granlund and Montgomery).
    /// Both sides are doubled, so that even a divisor of 1 has one.
    fn new(counter: &Counter, unseen: u16) -> Option<Self> {
        let conversion = counter.conversion(unseen.into());
        let [times, nudge_positive, nudge_negative, over] =
            [conversion.times, conversion.nudge_positive, conversion.nudge_negative, conversion.over]
                .map(|part| 2 * part);
        let shift = (over - 1).ilog2();
        (128 * times + over < 1 << 15).then(|| Self {
            times: times as u16,
            nudge_positive: nudge_positive as u16,
            nudge_negative: nudge_negative as u16,
            reciprocal: (1u32 << (16 + shift)).div_ceil(over) as u16,
            shift,
        })
    }

    #[inline(always)]
    fn size<S: Simd>(self, simd: S, running: S::i16s) -> S::i16s {
        let nudge = |nudge: u16| nudge as i16;
        let nudge = running.simd_lt(0).select(
            S::i16s::splat(simd, nudge(self.nudge_negative)),
            S::i16s::splat(simd, nudge(self.nudge_positive)),
        );
        let mut size: S::u16s = (running.abs() * self.times as i16 + nudge).bitcast();
        for lane in size.as_mut_slice() {
            *lane = ((u32::from(*lane) * u32::from(self.reciprocal)) >> 16) as u16;
        }
        (size >> self.shift).bitcast()
    }
}
