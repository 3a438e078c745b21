//! The count at which a side bet turns good: the limit that would have won most.
//!
//! No line is fitted, since the edge of a bet on pairs curves with the count.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Pooled;
use crate::simulation::{CountRow, FEW_ROUNDS};
use cutcard_stats::critical_z;

/// The chance of calling a bet good that is so at no count, shared among all the limits tried.
const FALSE_ALARM: f64 = 0.05;
/// Another limit is ruled out at this level, which is strict since the best one was chosen from the same rounds.
const RULED_OUT: f64 = 0.01;

/// The limit to stake it by. One of the two is null.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TurningPoint {
    pub from_count: Option<i8>,
    pub to_count: Option<i8>,
    /// The lowest and the highest limit that the sample cannot tell from that one.
    pub interval: [i8; 2],
}

/// The best of the limits that stake a bet from one row to the last.
struct Limit {
    count: i8,
    interval: [i8; 2],
    net: f64,
}

impl TurningPoint {
    /// `rows` go from the lowest count up.
    pub(super) fn find(rows: &[CountRow], top_pay: f64) -> Option<Self> {
        let falling: Vec<CountRow> = rows.iter().rev().copied().collect();
        let from =
            |limit: Limit| Self { from_count: Some(limit.count), to_count: None, interval: limit.interval };
        let to =
            |limit: Limit| Self { from_count: None, to_count: Some(limit.count), interval: limit.interval };
        match (Limit::best(rows, top_pay), Limit::best(&falling, top_pay)) {
            (Some(rising), Some(falling)) if falling.net > rising.net => Some(to(falling)),
            (rising, falling) => rising.map(from).or(falling.map(to)),
        }
    }
}

impl Limit {
    /// Nothing, unless some limit was shown to win.
    fn best(rows: &[CountRow], top_pay: f64) -> Option<Self> {
        let staked: Vec<Pooled> = (0..rows.len()).map(|first| Pooled::of(&rows[first..], top_pay)).collect();
        let sure = critical_z(FALSE_ALARM / rows.len().max(1) as f64);
        staked.iter().find(|pool| pool.rounds >= FEW_ROUNDS && pool.edge > sure * pool.edge_se)?;
        let best = (0..rows.len()).max_by(|&a, &b| staked[a].net().total_cmp(&staked[b].net()))?;
        let is_as_good = |&other: &usize| {
            let between = Pooled::of(&rows[best.min(other)..best.max(other)], top_pay);
            between.edge.abs() <= critical_z(RULED_OUT) * between.edge_se
        };
        let counts = (0..rows.len()).filter(is_as_good).map(|other| rows[other].count);
        Some(Self {
            count: rows[best].count,
            interval: [counts.clone().min()?, counts.max()?],
            net: staked[best].net(),
        })
    }
}
