//! What the rounds at each count are worth, and how much of a bankroll each deserves.

use crate::regression::{dot, fit};

/// How far a count's true edge is taken to stray from a smooth curve through them all.
const ROUGHNESS: f64 = 0.001;
/// The rarest counts at each end, up to this share of the rounds, are bet as one.
const TAIL: f64 = 0.0005;
/// About how closely the results of two spots in one round go together.
const SPOT_CORRELATION: f64 = 0.37;

/// The rounds at one count. Results are for a unit on each spot, of all the spots together.
#[derive(Clone, Copy, Debug)]
pub(super) struct Level {
    pub count: i8,
    pub spots: f64,
    /// The share of the rounds watched. It is above 0.
    pub frequency: f64,
    pub edge: f64,
    pub edge_se: f64,
    pub mean_square: f64,
    /// The edge with its noise smoothed.
    pub smooth_edge: f64,
    /// The share of a bankroll to bet on each spot: the edge over the mean square, both smoothed.
    pub kelly_share: f64,
}

impl Level {
    pub const EMPTY: Self = Self {
        count: 0,
        spots: 1.0,
        frequency: 0.0,
        edge: 0.0,
        edge_se: 0.0,
        mean_square: 0.0,
        smooth_edge: 0.0,
        kelly_share: 0.0,
    };
}

/// Fills in the smoothed figures. Each count's are drawn towards a parabola through them all, the further the
/// less sure they are.
pub(super) fn smooth(levels: &mut [Level]) {
    let all: f64 = levels.iter().map(|level| level.frequency).sum();
    let end = |levels: &mut dyn Iterator<Item = &Level>| {
        let mut share = 0.0;
        let mut past_tail = levels.skip_while(|level| {
            share += level.frequency;
            share < TAIL * all
        });
        past_tail.next().map_or(0, |level| level.count)
    };
    let (lowest, highest) = (end(&mut levels.iter()), end(&mut levels.iter().rev()));
    let powers = |level: &Level| {
        let above = f64::from(level.count.max(lowest).min(highest)) - f64::from(lowest);
        [1.0, above, above * above]
    };
    // The curves are those of one spot.
    let scales = |level: &Level| [level.spots, level.spots * (1.0 + SPOT_CORRELATION * (level.spots - 1.0))];
    let figures = |level: &Level| [level.edge / scales(level)[0], level.mean_square / scales(level)[1]];
    let curves = fit(levels.iter().map(|level| (level.frequency, powers(level), figures(level))));
    let mut smooth_squares = Vec::with_capacity(levels.len());
    for level in levels.iter_mut() {
        let is_rare = !(lowest..=highest).contains(&level.count);
        let trust =
            if is_rare { 0.0 } else { 1.0 / (1.0 + (level.edge_se / level.spots / ROUGHNESS).powi(2)) };
        let [edge, mean_square] =
            [0, 1].map(|at| trust * figures(level)[at] + (1.0 - trust) * dot(&curves[at], &powers(level)));
        level.smooth_edge = edge * scales(level)[0];
        smooth_squares.push(mean_square.max(0.1) * scales(level)[1]);
    }
    set_rising_shares(levels, &smooth_squares);
}

/// Pools neighbours whose Kelly share falls as the count rises, which is the best monotone fit. The bet on each
/// spot may fall where the spots change.
fn set_rising_shares(levels: &mut [Level], mean_squares: &[f64]) {
    let mut first_alike = 0;
    for last in 0..levels.len() {
        if levels[last].spots != levels[first_alike].spots {
            first_alike = last;
        }
        let (mut first, mut edge, mut mean_square) = (last + 1, 0.0, 0.0);
        while first > last || (first > first_alike && levels[first - 1].kelly_share > edge / mean_square) {
            first -= 1;
            edge += levels[first].frequency * levels[first].smooth_edge;
            mean_square += levels[first].frequency * mean_squares[first];
        }
        levels[first..=last].iter_mut().for_each(|level| level.kelly_share = edge / mean_square);
    }
}

/// Neighbouring levels as one, which is bet alike.
pub(super) fn pooled(levels: &[Level]) -> Level {
    let frequency: f64 = levels.iter().map(|level| level.frequency).sum();
    let mean = |of: fn(&Level) -> f64| {
        levels.iter().map(|level| level.frequency * of(level)).sum::<f64>() / frequency
    };
    let (smooth_edge, mean_square) = (mean(|level| level.smooth_edge), mean(|level| level.mean_square));
    Level {
        frequency,
        spots: mean(|level| level.spots),
        edge: mean(|level| level.edge),
        mean_square,
        smooth_edge,
        kelly_share: smooth_edge / mean_square.max(0.1),
        ..levels[0]
    }
}
