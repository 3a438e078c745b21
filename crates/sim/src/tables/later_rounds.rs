//! A second luck, for a whole shoe: what its cards did to the edge, and to the bets, of the rounds after them.
//!
//! Every few cards, for each shoe:
//!
//! ```text
//! effect = the sum of the cards' effects of removal so far, less its average
//! count  = the sum of their tags so far, less its average
//! luck  += a * effect + b * count + c * (count * count - the variance of count)
//! ```
//!
//! The depths are fixed, so the averages and the variance are those of drawing without replacement, and each term
//! averages exactly zero whatever `a`, `b` and `c` are. They are fitted to what the rounds near that depth win.

use cutcard_game::{Card, Shoe};
use fearless_simd::prelude::*;

use super::count::Count;
use super::worth::Edge;
use crate::block::{Lanes, load, store};
use crate::kernel::Lookup;
use crate::{LANES, Player};

/// The cards between two terms.
const STEP: usize = 4;
/// Effects and tags are rounded to whole numbers up to this, so that a step's sum fits a byte.
const LARGEST: f64 = (i8::MAX as usize / STEP) as f64;
const CARDS_PER_HAND: f64 = 2.7;

pub(super) struct LaterRounds {
    effects: Lookup,
    tags: Lookup,
    /// The depth of the first card that is counted.
    burn: usize,
    terms: Vec<Term>,
}

/// In hundredths of a unit.
struct Term {
    mean_effect: f32,
    mean_count: f32,
    count_variance: f32,
    by_effect: f32,
    by_count: f32,
    by_square: f32,
}

/// A number for each card, rounded to a whole one.
struct Rounded {
    values: [f64; 10],
    /// What 1 stands for.
    unit: f64,
}

impl Rounded {
    fn new(exact: [f64; 10]) -> Self {
        let unit = exact.iter().fold(1e-12, |largest, value| value.abs().max(largest)) / LARGEST;
        Self { values: exact.map(|value| (value / unit).round()), unit }
    }

    fn lookup(&self) -> Lookup {
        Lookup::new(|value| self.values.get(value.wrapping_sub(1)).map_or(0, |&number| number as i8))
    }

    fn mean(&self, shoe: &Shoe) -> f64 {
        Card::ALL.iter().map(|&card| shoe.chance(card) * self.values[card.index()]).sum()
    }

    fn covariance(&self, other: &Self, shoe: &Shoe) -> f64 {
        let product =
            |card: &Card| shoe.chance(*card) * self.values[card.index()] * other.values[card.index()];
        Card::ALL.iter().map(product).sum::<f64>() - self.mean(shoe) * other.mean(shoe)
    }
}

impl LaterRounds {
    /// Rounds start up to about the depth `last_start`. `None` where there are no later rounds to speak of, or
    /// where the player comes and goes, so that the depth does not tell what is bet.
    pub fn new(
        player: &Player,
        count: Option<&Count>,
        last_start: usize,
        edge: impl FnOnce() -> Edge,
    ) -> Option<Self> {
        let (rules, shoe) = (&player.rules, player.rules.full_shoe());
        let (burn, cards) = (usize::from(rules.burn), f64::from(shoe.cards()));
        let span = last_start.min(usize::from(shoe.cards()) - STEP).saturating_sub(burn);
        if shoe.is_infinite() || span < STEP || player.bet.enter.or(player.bet.leave).is_some() {
            return None;
        }
        let Edge { off_the_top, effects } = edge();
        let effects = Rounded::new(effects);
        let tags =
            Rounded::new(Card::ALL.map(|card| count.map_or(0, |count| count.tags[card.index() + 1]).into()));
        let seats = rules.other_players + player.bet.spots.at(0);
        let rounds = STEP as f64 / (CARDS_PER_HAND * f64::from(seats + 1));
        let (mean_tag, tag_variance) = (tags.mean(&shoe), tags.covariance(&tags, &shoe).max(1e-12));
        let effect_per_tag = effects.covariance(&tags, &shoe) / tag_variance;
        let term = |seen: usize| {
            let (drawn, left) = (seen as f64, cards - seen as f64);
            let count_variance = tag_variance * drawn * left / (cards - 1.0);
            let (sd, edge_per_effect) = (count_variance.sqrt(), effects.unit * (cards - 1.0) / left);
            let edge_per_sd = edge_per_effect * effect_per_tag * sd;
            let bet = |z: f64| {
                let running = ((drawn * mean_tag + z * sd) * tags.unit).round() as i32;
                let wager =
                    player.wager(count.map_or(0, |count| count.at(count.start + running, seen)), true);
                wager.bet as f64 * f64::from(wager.spots) * rounds
            };
            let won = |z: f64| bet(z) * (off_the_top + edge_per_sd * z);
            let (mean_bet, counts) = (normal_mean(bet), f64::from(u8::from(count.is_some())));
            Term {
                mean_effect: (drawn * effects.mean(&shoe)) as f32,
                mean_count: (drawn * mean_tag) as f32,
                count_variance: count_variance as f32,
                by_effect: (mean_bet * edge_per_effect) as f32,
                by_count: (counts * (normal_mean(|z| won(z) * z) - mean_bet * edge_per_sd) / sd) as f32,
                by_square: (counts * normal_mean(|z| won(z) * (z * z - 1.0)) / (2.0 * count_variance)) as f32,
            }
        };
        let terms = (STEP..=span).step_by(STEP).map(term).collect();
        Some(Self { effects: effects.lookup(), tags: tags.lookup(), burn, terms })
    }

    /// Each shoe's luck, in hundredths of a unit. `rows` are dealt at least to the last start.
    #[inline(always)]
    pub fn luck<S: Simd>(&self, simd: S, rows: &[Lanes]) -> [f32; LANES] {
        let (mut luck, mut sums) = ([0.0; LANES], [[0.0_f32; LANES]; 2]);
        for (term, rows) in self.terms.iter().zip(rows[self.burn..].as_chunks::<STEP>().0) {
            let mut steps = [Lanes([0; LANES]); 2];
            for (step, lookup) in steps.iter_mut().zip([&self.effects, &self.tags]) {
                for at in (0..LANES).step_by(S::i8s::LEN) {
                    let mut sum = S::i8s::splat(simd, 0);
                    for row in rows {
                        sum += lookup.get(simd, load(simd, row, at));
                    }
                    store(sum, step, at);
                }
            }
            for (lane, luck) in luck.iter_mut().enumerate() {
                sums[0][lane] += f32::from(steps[0].0[lane]);
                sums[1][lane] += f32::from(steps[1].0[lane]);
                let (effect, count) = (sums[0][lane] - term.mean_effect, sums[1][lane] - term.mean_count);
                *luck += term.by_effect * effect
                    + term.by_count * count
                    + term.by_square * (count * count - term.count_variance);
            }
        }
        luck
    }
}

/// The mean of `f` over a standard normal variable, near enough: that of 16 coin tosses, scaled.
fn normal_mean(f: impl Fn(f64) -> f64) -> f64 {
    let mut chance = 1.0 / 65536.0;
    let weighted = (0..=16).map(f64::from).map(|heads| {
        let term = chance * f((heads - 8.0) / 2.0);
        chance *= (16.0 - heads) / (heads + 1.0);
        term
    });
    weighted.sum()
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use cutcard_game::{Action, Rules, Turn};
    use fearless_simd::{Level, dispatch};

    use super::*;
    use crate::{Bet, Block, ByCount, Counter, Counting, Rounding};

    /// A single deck dealt deep, and a count that does not balance, are where wrong moments would show most.
    #[test]
    fn it_averages_zero_whatever_it_is_fitted_to() {
        let rules = Rules { decks: cutcard_game::Decks::Finite(1), burn: 3, ..Rules::default() };
        let (shoe, tags) = (rules.full_shoe(), [-3, 1, 2, 2, 5, 1, 1, 0, 0, -1]);
        let counting = Counting {
            tags,
            start: 0,
            parts: 1,
            balanced: false,
            rounding: Rounding::Floor,
            estimate_cards: 1,
        };
        let (counter, bet) = (
            Counter::new(counting, &shoe),
            Bet { ramp: ByCount([(0, 100), (12, 900)].into()), ..Bet::default() },
        );
        let count = Count::new(&counter, &shoe);
        let player =
            Player::new(Arc::new(|_: &Turn<'_>| Action::Stand), &rules, bet).unwrap().counting(counter, &[]);
        let edge = || Edge { off_the_top: 0.1, effects: tags.map(|tag| 0.01 * f64::from(tag * tag + tag)) };
        let (later_rounds, mut block) =
            (LaterRounds::new(&player, Some(&count), 47, edge).unwrap(), Block::new(shoe));
        let mut luck = Vec::new();
        for number in 0..4000 {
            block.shuffle(5, number);
            block.deal_to(52);
            luck.extend(
                dispatch!(Level::new(), simd => later_rounds.luck(simd, block.rows())).map(f64::from),
            );
        }
        let z = luck.iter().sum::<f64>() / luck.iter().map(|luck| luck * luck).sum::<f64>().sqrt();
        assert!(z.abs() < 3.0, "{z}");
    }
}
