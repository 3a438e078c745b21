//! The decisions that a player meets: how much is staked on each at each count, and what the shoe holds then.

use indexmap::IndexMap;
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;

use super::generator::stop_if_asked;
use super::jackknife::{BATCHES, Jackknife};
use crate::regression::{add_scaled, dot};
use cutcard_game::{
    Action, Actions, Card, Hand, HoleCard, Line, MAX_SEATS, PlayerHand, Round, Row, Shoe, Stage, Turn,
};
use cutcard_input::Result;
use cutcard_sim::{Block, LANES, PlayedRound, Question, SeededShoe, Session, Wager, play_shoe};
use cutcard_solver::can_finish;
use cutcard_strategy::{Player, UNIT, explain};

/// How many decisions of a kind each batch keeps whole.
const KEPT: usize = 2;
/// A shoe with more cards than this lasts any one hand, short of a freak.
const LOW_SHOE: u16 = 26;

/// What an action's value is fitted to: 1, the shares of twos to tens, one over the cards left, the count,
/// and the square of the mean tag.
pub(super) type Traits = [f64; 13];

/// One decision, as the player saw it.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    pub hand: Hand,
    pub up: Card,
    pub held: PlayerHand,
    legal: Actions,
    pub unseen: Shoe,
}

/// The decisions at one count that any deviation treats alike.
#[derive(Default)]
pub(super) struct Bucket {
    pub count: i8,
    /// Empty for insurance only.
    pub moments: Vec<Moment>,
    /// The sum of the traits, each times its stake.
    total: Traits,
    by_batch: Vec<(usize, Traits)>,
    /// The sum of the squares of the stakes.
    pub squared_stakes: f64,
}

/// A cell of the chart.
pub(super) struct ChartCell {
    pub row: Row,
    pub up: Card,
    pub buckets: Vec<Bucket>,
}

pub(super) struct Census {
    /// The cells of one total and up card lie together.
    pub cells: Vec<ChartCell>,
    pub insurance: Vec<Bucket>,
    /// The units bet in a round watched.
    pub mean_stake: f64,
    batch_rounds: Vec<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Decision {
    row: Row,
    up: Card,
    /// In a variant, whose hands of one total differ in worth by their number of cards.
    line: Option<Line>,
    choices: Actions,
    /// The player's own.
    action: Action,
}

/// The count, and the decision unless it is insurance that is offered.
type Kind = (i8, Option<Decision>);
type Buckets = IndexMap<Kind, Bucket, FxBuildHasher>;

impl Census {
    /// Watches at least `rounds` rounds, in whole shoes.
    pub fn take(player: &Player, seed: u64, rounds: u64) -> Result<Self> {
        let watch = |batch| Watcher::new(player).watch(seed, batch, rounds.div_ceil(BATCHES as u64));
        let batches: Vec<Watcher<'_>> = (0..BATCHES).into_par_iter().map(watch).collect::<Result<_>>()?;
        let batch_rounds: Vec<u64> = batches.iter().map(|batch| batch.rounds).collect();
        let staked: f64 = batches.iter().map(|batch| batch.staked).sum();
        let (mut cells, mut insurance) = (IndexMap::<_, Vec<Bucket>>::new(), Vec::new());
        for ((_, decision), bucket) in merged(batches) {
            match decision {
                Some(Decision { row, up, line, .. }) => {
                    cells.entry((up, row.as_total(), row, line)).or_default().push(bucket)
                }
                None => insurance.push(bucket),
            }
        }
        cells.sort_keys();
        Ok(Self {
            cells: cells
                .into_iter()
                .map(|((up, _, row, _), buckets)| ChartCell { row, up, buckets })
                .collect(),
            insurance,
            mean_stake: staked / batch_rounds.iter().sum::<u64>() as f64,
            batch_rounds,
        })
    }

    pub fn rounds(&self) -> u64 {
        self.batch_rounds.iter().sum()
    }

    /// What a bucket adds to a round watched, if `coefficients` give its value without each batch.
    pub fn worth(&self, bucket: &Bucket, coefficients: impl Fn(usize) -> Traits) -> Jackknife {
        let rounds = self.rounds();
        Jackknife::from_fn(|batch| {
            let mut traits = bucket.total;
            if let Some((_, left_out)) = bucket.by_batch.iter().find(|(own, _)| *own == batch) {
                add_scaled(&mut traits, left_out, -1.0);
            }
            dot(&coefficients(batch), &traits) / (rounds - self.batch_rounds.get(batch).unwrap_or(&0)) as f64
        })
    }
}

fn merged(batches: Vec<Watcher<'_>>) -> Buckets {
    let mut all = Buckets::default();
    for (batch, watcher) in batches.into_iter().enumerate() {
        for (kind, own) in watcher.buckets {
            let bucket = all.entry(kind).or_insert_with(|| Bucket { count: kind.0, ..Bucket::default() });
            bucket.moments.extend(own.moments);
            add_scaled(&mut bucket.total, &own.total, 1.0);
            bucket.squared_stakes += own.squared_stakes;
            bucket.by_batch.push((batch, own.total));
        }
    }
    all
}

impl Bucket {
    pub fn staked(&self) -> f64 {
        self.total[0]
    }
}

impl Moment {
    pub fn turn(&self) -> Turn<'_> {
        Turn::of(self.held, self.up, self.legal, &self.unseen)
    }
}

#[inline]
pub(super) fn traits(player: &Player, unseen: &Shoe, count: i8) -> Traits {
    let per_card = 1.0 / f64::from(unseen.cards().max(1));
    let shares = unseen.counts().map(|cards| f64::from(cards) * per_card);
    let mean_tag = player.counter.as_ref().map_or(0.0, |counter| dot(&counter.tags.map(f64::from), &shares));
    let mut traits = [1.0; 13];
    traits[1..10].copy_from_slice(&shares[1..]);
    traits[10..].copy_from_slice(&[per_card, count.into(), mean_tag * mean_tag]);
    traits
}

/// Insurance stakes half a bet, and wins a whole one on a ten.
pub(super) fn insurance_value() -> Traits {
    let mut coefficients = Traits::default();
    (coefficients[0], coefficients[Card::TEN.index()]) = (-0.5, 1.5);
    coefficients
}

/// Stands behind the player through one batch of shoes.
struct Watcher<'a> {
    player: &'a Player,
    buckets: Buckets,
    rounds: u64,
    staked: f64,
    /// This round's bet on each spot.
    bet: f64,
    /// The seats whose first decision was noted before the peek.
    asked_early: [bool; MAX_SEATS],
}

impl<'a> Watcher<'a> {
    fn new(player: &'a Player) -> Self {
        let (buckets, rounds, staked, bet, asked_early) = Default::default();
        Self { player, buckets, rounds, staked, bet, asked_early }
    }

    fn watch(mut self, seed: u64, batch: usize, rounds: u64) -> Result<Self> {
        let (player, rules) = (self.player, &self.player.rules);
        let mut block = Block::new(rules.full_shoe());
        for (number, lane) in
            (batch as u64..).step_by(BATCHES).flat_map(|number| (0..LANES).map(move |lane| (number, lane)))
        {
            if self.rounds >= rounds {
                break;
            }
            if lane == 0 {
                stop_if_asked()?;
            }
            block.shuffle(seed, number);
            play_shoe(player, &mut SeededShoe::new(&mut block, lane, rules), &mut self).map_err(explain)?;
        }
        Ok(self)
    }

    /// Notes a turn, on which the player takes `action`, as so many decisions.
    fn note(&mut self, turn: &Turn<'_>, action: Action, times: f64) {
        let (hand, up, legal, unseen) = (turn.hand(), turn.up(), turn.legal(), *turn.unseen());
        let lasts = unseen.cards() > LOW_SHOE || can_finish(&self.player.rules, &unseen, hand, up, 1);
        if lasts {
            let line = self.player.chart.as_ref().map(|_| Line::of(&turn.held(), turn.can(Action::Split)));
            let decision = Decision { row: Row::of(turn), up, line, choices: legal, action };
            let bucket = self.add(Some(decision), &unseen, times);
            if bucket.moments.len() < KEPT {
                bucket.moments.push(Moment { hand, up, held: turn.held(), legal, unseen });
            }
        }
    }

    fn add(&mut self, decision: Option<Decision>, unseen: &Shoe, times: f64) -> &mut Bucket {
        let count = self.player.count(unseen);
        let bucket = self.buckets.entry((count, decision)).or_default();
        add_scaled(&mut bucket.total, &traits(self.player, unseen, count), self.bet * times);
        bucket.squared_stakes += self.bet * self.bet;
        bucket
    }
}

impl Session for Watcher<'_> {
    fn stake(&mut self, wager: Wager) -> Wager {
        self.bet = wager.bet as f64 / f64::from(UNIT);
        self.asked_early = [false; MAX_SEATS];
        self.rounds += 1;
        self.staked += self.bet * f64::from(wager.spots);
        wager
    }

    /// Actions are valued before the peek, so a turn after it stands for those that a natural cut short too.
    fn decide(&mut self, Question { seat, turn, before_peek }: &Question<'_>, would: Action) -> Action {
        let peeked =
            self.player.rules.hole_card == HoleCard::Peek && turn.up().can_make_natural() && !before_peek;
        let natural = if peeked { turn.unseen().chance(Card::of(11 - turn.up().value())) } else { 0.0 };
        let is_noted = turn.stage() == Stage::Opening && self.asked_early[*seat];
        if !is_noted && natural < 1.0 && self.player.takes_indices(turn) {
            self.note(turn, would, 1.0 / (1.0 - natural));
        }
        self.asked_early[*seat] |= before_peek;
        would
    }

    fn insures(&mut self, unseen: &Shoe, _: bool) -> bool {
        self.add(None, unseen, 1.0);
        false
    }

    fn settle<const SEATS: usize>(&mut self, _: PlayedRound, _: &Round<SEATS>) {}

    fn leave(&mut self) {
        self.rounds += u64::from(self.player.bet.walk);
    }
}
