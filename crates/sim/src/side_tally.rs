//! How a player's side bets did, and what they add to the swings of a round. All is in integers, so that parts
//! merge exactly in any order.
//!
//! What they won is also in the `bonus` of the [`crate::Tally`]'s own sums, so that those hold the whole result.

use std::collections::BTreeMap;

use cutcard_game::{LineTable, Outcome, Payout};
use serde::{Deserialize, Serialize};

use crate::luck_tally::Wide;
use crate::{BATCHES, PlayedRound, PlayedShoe, Player, SideBet};

/// The parts of a unit in which a round's side bets are summed: hundredths of a stake of hundredths.
pub(crate) const SIDE_PARTS: i64 = 10_000;
/// The values of a count's byte.
const COUNTS: usize = 256;
const LINES: usize = (LineTable::MAX_LINES + 1).next_power_of_two();

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SideTally {
    pub bets: Vec<SideBetTally>,
    /// The rounds with a bet that were won, drawn and lost, main bet and side bets together.
    pub signs: [u64; 3],
    /// The sum of the square of each round's side result.
    squares: Wide,
    /// By the main bet's count, the sums of a round's side result times its hundredths of a bet won, and
    /// times its naturals.
    products: BTreeMap<i8, [Wide; 2]>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SideBetTally {
    /// The rounds in which it was staked.
    pub rounds: u64,
    /// For each batch, the stakes placed and what they won, in hundredths of one.
    pub batches: Vec<[i64; 2]>,
    /// By the bet's count, how often the first spot reached each line, and last how often none, staked or not.
    pub lines: BTreeMap<i8, Vec<u64>>,
}

impl SideTally {
    /// What the side bets won, in units.
    pub fn net(&self, bets: &[SideBet]) -> f64 {
        let won = |tally: &SideBetTally| tally.batches.iter().map(|&[_, won]| i128::from(won)).sum::<i128>();
        let parts = self.bets.iter().zip(bets).map(|(tally, bet)| won(tally) * i128::from(bet.stake));
        parts.sum::<i128>() as f64 / SIDE_PARTS as f64
    }

    /// What they add to the sum of the squares of the rounds' results, where `bet` gives the main bet in units.
    pub fn added_squares(&self, payout: Payout, bet: impl Fn(i8) -> f64) -> f64 {
        let product = |(&count, [hundredths, naturals]): (&i8, &[Wide; 2])| {
            bet(count) * (hundredths.0 as f64 / 100.0 + naturals.0 as f64 * payout.value())
        };
        let parts = SIDE_PARTS as f64;
        (self.squares.0 as f64 / parts + 2.0 * self.products.iter().map(product).sum::<f64>()) / parts
    }

    pub fn merge(&mut self, other: &Self) {
        self.bets.resize_with(self.bets.len().max(other.bets.len()), SideBetTally::default);
        self.bets.iter_mut().zip(&other.bets).for_each(|(own, more)| own.merge(more));
        add_each(&mut self.signs, &other.signs);
        self.squares += other.squares;
        other
            .products
            .iter()
            .for_each(|(&count, more)| add_each(self.products.entry(count).or_default(), more));
        // One worker would have left out sums that cancel.
        self.products.retain(|_, sums| *sums != [Wide(0); 2]);
    }
}

impl SideBetTally {
    /// Leaves out the empty batches at the end, which keeps a wide sweep of short runs small.
    fn merge(&mut self, other: &Self) {
        let used = other.batches.iter().rposition(|&[stakes, _]| stakes > 0).map_or(0, |last| last + 1);
        self.rounds += other.rounds;
        self.batches.resize(self.batches.len().max(used), [0; 2]);
        self.batches.iter_mut().zip(&other.batches).for_each(|(own, more)| add_each(own, more));
        for (&count, more) in &other.lines {
            add_each(self.lines.entry(count).or_insert_with(|| vec![0; more.len()]), more);
        }
    }
}

fn add_each<T: Copy + std::ops::AddAssign>(sums: &mut [T], more: &[T]) {
    sums.iter_mut().zip(more).for_each(|(sum, &more)| *sum += more);
}

/// One worker's running sums for one player, in plain arrays.
pub(crate) struct SideTotals {
    bets: Vec<BetTotals>,
    payout: Payout,
    /// The main bet at each count, as a byte.
    ramp: [u32; COUNTS],
    /// What each round of the shoe in hand won on the side.
    nets: Vec<i64>,
    /// For each batch, what all its rounds did.
    pub batches: [i64; BATCHES],
    products: [[i128; 2]; COUNTS],
    tally: SideTally,
}

struct BetTotals {
    bet: SideBet,
    /// By the count, as a byte.
    lines: Vec<[u64; LINES]>,
    tally: SideBetTally,
}

impl SideTotals {
    pub fn new(player: &Player) -> Self {
        let totals = |bet: &SideBet| BetTotals {
            bet: bet.clone(),
            lines: vec![
                [0; LINES];
                if player.counter.is_some() || bet.counter.is_some() { COUNTS } else { 1 }
            ],
            tally: SideBetTally { batches: vec![[0; 2]; BATCHES], ..SideBetTally::default() },
        };
        Self {
            bets: player.side_bets.iter().map(totals).collect(),
            payout: player.rules.blackjack_pays,
            ramp: std::array::from_fn(|count| player.bet.ramp.at(count as i8)),
            nets: Vec::new(),
            batches: [0; BATCHES],
            products: [[0; 2]; COUNTS],
            tally: SideTally::default(),
        }
    }

    /// Returns what the shoe's side bets won, in [`SIDE_PARTS`].
    pub fn add_shoe(&mut self, batch: usize, played: &PlayedShoe) -> i64 {
        self.nets.clear();
        self.nets.resize(played.rounds.len(), 0);
        for (index, totals) in self.bets.iter_mut().enumerate() {
            let (mut rounds, mut stakes, mut won) = (0, 0, 0);
            for (round, net) in played.side_bet(index).iter().zip(&mut self.nets) {
                totals.lines[usize::from(round.count as u8)][usize::from(round.line) % LINES] += 1;
                rounds += u64::from(round.stakes > 0);
                (stakes, won) = (stakes + i64::from(round.stakes), won + i64::from(round.won));
                *net += round.net(&totals.bet);
            }
            totals.tally.rounds += rounds;
            add_each(&mut totals.tally.batches[batch], &[stakes, won]);
        }
        self.add_to_main_bets(played);
        let net = self.nets.iter().sum();
        self.batches[batch] += net;
        net
    }

    fn add_to_main_bets(&mut self, played: &PlayedShoe) {
        let (win, stake) = (i64::from(self.payout.win), i64::from(self.payout.stake));
        let times = |side: i64, factor: i64| i128::from(side) * i128::from(factor);
        let hundredths = |outcome: Outcome| 50 * i64::from(outcome.halves) + i64::from(outcome.bonus);
        let rounds = played.rounds.iter().zip(&self.nets);
        // Three short loops keep their sums in registers, where one long one does not.
        self.tally.squares += Wide(self.nets.iter().map(|&side| times(side, side)).sum());
        for (&PlayedRound { count, outcome, .. }, &side) in rounds.clone() {
            let products = [times(side, hundredths(outcome)), times(side, outcome.naturals.into())];
            add_each(&mut self.products[usize::from(count as u8)], &products);
        }
        let (mut bets, mut wins, mut losses) = (0, 0, 0);
        for (&PlayedRound { count, entered, outcome, .. }, &side) in rounds {
            // The whole result, times the payout's stake so that a natural's winnings are whole too.
            let bet = i64::from(self.ramp[usize::from(count as u8)] * u32::from(entered));
            let main = hundredths(outcome) * stake + 100 * win * i64::from(outcome.naturals);
            let whole = times(side, stake) + i128::from(bet * main);
            (bets, wins, losses) =
                (bets + u64::from(bet > 0), wins + u64::from(whole > 0), losses + u64::from(whole < 0));
        }
        add_each(&mut self.tally.signs, &[wins, bets - wins - losses, losses]);
    }

    pub fn finish(self) -> SideTally {
        let finish = |BetTotals { bet, lines, tally }| {
            let reached = (0..=u8::MAX).zip(lines).filter(|(_, lines)| *lines != [0; LINES]);
            let lines = reached.map(|(count, lines)| (count as i8, lines[..=bet.table.lines].to_vec()));
            SideBetTally { lines: lines.collect(), ..tally }
        };
        let products = (0..=u8::MAX).zip(self.products).filter(|(_, sums)| *sums != [0; 2]);
        SideTally {
            bets: self.bets.into_iter().map(finish).collect(),
            products: products.map(|(count, sums)| (count as i8, sums.map(Wide))).collect(),
            ..self.tally
        }
    }
}
