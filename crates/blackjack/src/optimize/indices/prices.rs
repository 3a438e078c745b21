//! What each action is worth at each count.
//!
//! An action's exact value is all but linear in the shares of the unseen cards. So a few of a cell's
//! decisions are solved exactly, and a fit to those prices the millions that the census only summed.

use super::census::{Bucket, Census, ChartCell, Moment, Traits, traits};
use super::jackknife::{BATCHES, Jackknife};
use crate::regression::fit;
use cutcard_game::{Action, PlayerHand, Row, Rules, Turn};
use cutcard_solver::{can_finish, values_followed_by};
use cutcard_strategy::Player;

/// Fewer solved decisions than this cannot carry a fit.
pub(super) const FEWEST_SOLVED: usize = 32;
/// About the share of hands that end in a draw.
const PUSHES: f64 = 0.08;

/// A bucket, with what it adds to a round watched under each of [`Action::ALL`].
pub(super) struct Priced<'a> {
    pub row: Row,
    pub bucket: &'a Bucket,
    worths: [Jackknife; 5],
}

impl Priced<'_> {
    pub fn worth(&self, action: Action) -> Jackknife {
        self.worths[action as usize]
    }

    pub fn turn(&self) -> Turn<'_> {
        self.bucket.moments[0].turn()
    }
}

/// Prices a cell by solving up to `solved` of its decisions, with later play as `player`'s.
/// Each unit of variance is charged `aversion`. A cell that has come up too seldom gives nothing.
pub(super) fn price<'a>(
    census: &Census,
    cell: &'a ChartCell,
    player: &Player,
    solved: usize,
    aversion: f64,
) -> Vec<Priced<'a>> {
    let (rules, splits) = (&player.rules, matches!(cell.row, Row::Pair(_)));
    let lasts =
        |moment: &&Moment| can_finish(rules, &moment.unseen, moment.hand, moment.up, 1 + u8::from(splits));
    let moments: Vec<&Moment> = spread_over_counts(cell).filter(lasts).take(solved).collect();
    if moments.len() < FEWEST_SOLVED {
        return Vec::new();
    }
    let policy = |turn: &Turn<'_>| player.decide(turn);
    let solve = |&Moment { hand, up, ref unseen, .. }: &Moment| {
        cutcard_job::stop_if_cancelled();
        let values = values_followed_by(&policy, rules, unseen, (hand, up), splits);
        (1.0, traits(player, unseen, player.count(unseen)), values)
    };
    let rows: Vec<_> = moments.into_iter().map(solve).collect();
    let without = |batch| fit((0..rows.len()).filter(|at| at % BATCHES != batch).map(|at| rows[at]));
    let fits: Vec<[Traits; 5]> = (0..=BATCHES).map(without).collect();
    let worths = |bucket: &Bucket| {
        Action::ALL.map(|action| {
            let square = mean_square(rules, &bucket.moments[0].held, action);
            let charge = aversion * square * bucket.squared_stakes / census.rounds() as f64;
            census.worth(bucket, |batch| fits[batch][action as usize]) - Jackknife::from_fn(|_| charge)
        })
    };
    cell.buckets.iter().map(|bucket| Priced { row: cell.row, bucket, worths: worths(bucket) }).collect()
}

/// Roughly the mean square of a hand's result, in bets, where `action` is close to being the best.
fn mean_square(rules: &Rules, hand: &PlayerHand, action: Action) -> f64 {
    // What may be won, times what may be lost. Two split hands lose together only about half the time.
    let spread = match (action, rules.is_free(hand, action)) {
        (Action::Surrender, _) => return 0.25,
        (Action::Double, false) => 4.0,
        (Action::Split, false) => 3.6,
        (Action::Double | Action::Split, true) => 2.0,
        _ => 1.0,
    };
    spread * (1.0 - PUSHES)
}

/// The cell's moments, so ordered that any number of the first go by the cube root of each count's
/// stakes. That keeps to the counts that matter, yet reaches the rare ones where many indices lie.
fn spread_over_counts(cell: &ChartCell) -> impl Iterator<Item = &Moment> {
    let mut moments = Vec::new();
    for bucket in &cell.buckets {
        let places = (0..).map(|place| (f64::from(place) + 0.5) / libm::cbrt(bucket.staked()));
        moments.extend(places.zip(&bucket.moments));
    }
    moments.sort_by(|a, b| a.0.total_cmp(&b.0));
    moments.into_iter().map(|(_, moment)| moment)
}
