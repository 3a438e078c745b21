//! Choosing the deviations of one total and up card, and where each begins.

use std::collections::BTreeMap;

use super::jackknife::Jackknife;
use super::prices::Priced;
use cutcard_game::{Action, Card, Row};
use cutcard_input::Result;
use cutcard_strategy::{Change, Deviation, MAX_COUNT, Player};

/// The best count at which to make a change.
#[derive(Clone, Copy)]
pub(super) struct Cut {
    pub index: i8,
    /// The lowest and highest index that are not surely worse.
    pub range: [i8; 2],
    pub worth: Jackknife,
}

#[derive(Clone, Copy)]
pub(super) struct Found {
    pub deviation: Deviation,
    /// The usual actions below the index, and at or above it.
    pub actions: [Action; 2],
    pub cut: Cut,
}

impl Cut {
    /// `gains` are what the change is worth at some counts.
    pub fn best(gains: impl Iterator<Item = (i8, Jackknife)>, at_or_above: bool) -> Option<Self> {
        let mut by_count = BTreeMap::<i8, Jackknife>::new();
        for (count, gain) in gains {
            by_count.entry(count).and_modify(|sum| *sum = *sum + gain).or_insert(gain);
        }
        let (all, mut below) = (by_count.values().copied().sum::<Jackknife>(), Jackknife::default());
        let mut worths = Vec::new();
        for index in *by_count.keys().next()?..=by_count.keys().next_back()? + 1 {
            if (1 - MAX_COUNT..=MAX_COUNT).contains(&index) {
                worths.push((index, if at_or_above { all - below } else { below }));
            }
            below = below + by_count.get(&index).copied().unwrap_or_default();
        }
        let best = (0..worths.len()).max_by(|&a, &b| worths[a].1.value().total_cmp(&worths[b].1.value()))?;
        let (index, worth) = worths[best];
        let is_close = |other: &&(i8, Jackknife)| !(worth - other.1).is_surely_positive();
        let (lower, higher) = (worths[..best].iter().rev(), worths[best..].iter());
        let ends = [lower.take_while(is_close).last(), higher.take_while(is_close).last()];
        Some(Self { index, range: ends.map(|end| end.map_or(index, |end| end.0)), worth })
    }
}

/// The search among the hands of one total, its pair included, against one up card.
pub(super) struct Search<'a> {
    pub up: Card,
    pub priced: Vec<Priced<'a>>,
    /// A deviation worth less than this is not taken.
    pub least_worth: f64,
    /// Seats the strategy with some deviations, so that they mean here just what they mean in a run.
    pub seat: &'a (dyn Fn(Vec<Deviation>) -> Result<Player> + Sync),
}

impl Search<'_> {
    /// Adds the deviation that gains most, until none gains enough. So each one's worth is on top of those before.
    pub fn run(&self) -> Result<Vec<Found>> {
        let mut found: Vec<Found> = Vec::new();
        loop {
            let chosen: Vec<Deviation> = found.iter().map(|found| found.deviation).collect();
            let (before, mut options) = (self.actions(chosen.clone())?, Vec::new());
            for always in self.candidates(&before) {
                let after = self.actions([&chosen[..], &[always]].concat())?;
                for at_or_above in [false, true] {
                    let is_chosen =
                        |old: &Deviation| *old == Deviation { at_or_above, index: old.index, ..always };
                    if !chosen.iter().any(is_chosen) {
                        options.extend(self.weigh(Deviation { at_or_above, ..always }, &before, &after));
                    }
                }
            }
            match options.into_iter().max_by(|a, b| a.cut.worth.value().total_cmp(&b.cut.worth.value())) {
                Some(best) if best.cut.worth.value() > self.least_worth => found.push(best),
                _ => return Ok(found),
            }
        }
    }

    fn actions(&self, deviations: Vec<Deviation>) -> Result<Vec<Action>> {
        let player = (self.seat)(deviations)?;
        Ok(self.priced.iter().map(|priced| player.decide(&priced.turn())).collect())
    }

    /// The changes that may be worth making, each as a deviation that is due at every count.
    fn candidates(&self, actions: &[Action]) -> Vec<Deviation> {
        let mut most_gains = indexmap::IndexMap::<(Row, Change), f64>::new();
        for (priced, &usual) in self.priced.iter().zip(actions) {
            for action in priced.turn().legal().iter() {
                let gain = priced.worth(action).value() - priced.worth(usual).value();
                // A pair goes with its total, except where a split or a surrender is in question.
                let is_apart =
                    [usual, action].iter().any(|one| matches!(one, Action::Split | Action::Surrender));
                let rows = [Some(priced.row.as_total()), Some(priced.row).filter(|_| is_apart)];
                let change =
                    if usual == Action::Surrender { Change::NoSurrender } else { Change::To(action) };
                for row in rows.into_iter().flatten().filter(|_| gain > 0.0) {
                    *most_gains.entry((row, change)).or_default() += gain;
                }
            }
        }
        most_gains.retain(|_, gain| *gain > self.least_worth);
        let always = |(row, change)| Deviation {
            row,
            up: self.up,
            change,
            at_or_above: true,
            index: -MAX_COUNT,
            otherwise: None,
        };
        most_gains.into_keys().map(always).collect()
    }

    /// Finds the index of a deviation that turns the actions `before` into those `after` when it is due.
    fn weigh(&self, deviation: Deviation, before: &[Action], after: &[Action]) -> Option<Found> {
        let changes = self.priced.iter().zip(before.iter().zip(after)).filter(|(_, (from, to))| from != to);
        let gains = changes
            .clone()
            .map(|(priced, (&from, &to))| (priced.bucket.count, priced.worth(to) - priced.worth(from)));
        let cut = Cut::best(gains, deviation.at_or_above)?;
        let due = changes.filter(|(priced, _)| (priced.bucket.count >= cut.index) == deviation.at_or_above);
        let (_, (&from, &to)) = due.max_by(|a, b| a.0.bucket.staked().total_cmp(&b.0.bucket.staked()))?;
        let actions = if deviation.at_or_above { [from, to] } else { [to, from] };
        Some(Found { deviation: Deviation { index: cut.index, ..deviation }, actions, cut })
    }
}
