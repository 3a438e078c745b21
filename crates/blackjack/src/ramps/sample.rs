//! Flat bets played on some shoes, and the ramp that suits them.

use cutcard_game::Rules;
use cutcard_input::{Error, ErrorKind, Result};
use cutcard_job::Control;
use cutcard_sim::{Contest, CountTally, DEPTH_BATCHES, Entrant, Kernel, PackedTally, RoundSums, TimeSlice};
use cutcard_strategy::{Bet, Spots, Strategy, explain};

use super::levels::{Level, smooth};
use super::search::{self, Fit};
use super::{Priced, Terms, Verdict};
use crate::GameSetup;

/// A count with fewer rounds than this cannot tell its own error.
const FEW_AT_COUNT: f64 = 300.0;
/// How many ways the batches are split in two, to measure how much a fit flatters itself.
const SPLITS: usize = 8;
/// The shoes that are played between looks at the progress.
const SHOES_AT_ONCE: u64 = 1 << 17;

/// The rounds in front of one cut card.
pub(crate) struct Sample {
    pub(super) tally: CountTally,
    /// The rounds watched in each batch.
    pub(super) watched: [f64; DEPTH_BATCHES],
    /// One for each count of the tally, which has at least one.
    pub(super) levels: Vec<Level>,
}

/// The strategy betting one unit at every count, alone at its game's shoes.
pub(crate) fn flat_contest(strategy: &Strategy, game: &GameSetup, kernel: Kernel) -> Result<Contest> {
    let bet = Bet { ramp: Bet::default().ramp, progression: None, ..strategy.bet.clone() };
    let player = Strategy { bet, ..strategy.clone() }.player(&game.rules)?;
    let entrants = vec![Entrant::new(player, game.luck_adjusted)];
    Ok(Contest { seed: game.seed, rules: game.rules, entrants, kernel })
}

/// The shoes that hold about so many rounds for someone who plays one spot to the end of each.
pub(crate) fn shoes_for(rounds: u64, rules: &Rules) -> u64 {
    let cards_in_round = 2.7 * f64::from(rules.other_players + 2);
    let to_cut = (rules.cut() as f64 - f64::from(rules.burn)) / cards_in_round + 0.5;
    (rounds as f64 / rules.rounds_per_shoe.map_or(to_cut.max(1.0), f64::from)).ceil() as u64
}

impl Sample {
    /// Plays about the game's rounds, to its own cut card.
    pub fn play(strategy: &Strategy, game: &GameSetup, kernel: Kernel) -> Result<Self> {
        let (contest, job) = (flat_contest(strategy, game, kernel)?, Control::current());
        let (shoes, mut next, mut tally) = (shoes_for(game.rounds, &game.rules), 0, PackedTally::default());
        let time = TimeSlice { stop: job.stop_flag(), ..TimeSlice::unlimited() };
        while next < shoes {
            job.set_progress(cutcard_job::Progress { unit: "shoes", done: next, planned: shoes });
            let played =
                tally.with_shoes(&contest, next..shoes.min(next + SHOES_AT_ONCE), time).map_err(explain)?;
            (next, tally) = played.ok_or_else(|| Error::new(ErrorKind::Interrupted, "interrupted"))?;
        }
        Ok(Self::new(tally.at_cuts(&[game.rules.cut()]).remove(0), &strategy.bet.spots))
    }

    pub fn new(mut tally: CountTally, spots: &Spots) -> Self {
        if tally.counts.is_empty() {
            tally.counts.push((0, Default::default()));
        }
        let at_counts =
            |batch: usize| tally.counts.iter().map(|(_, sums)| sums[batch].rounds as f64).sum::<f64>();
        let watched: [f64; DEPTH_BATCHES] =
            std::array::from_fn(|batch| tally.unbet[batch] as f64 + at_counts(batch));
        let rounds = watched.iter().sum::<f64>().max(1.0);
        let level = |(count, batches): &(i8, [RoundSums; DEPTH_BATCHES])| {
            let spots = spots.at(*count).into();
            let unknown = Level { count: *count, spots, ..Level::EMPTY };
            let level = measured(unknown, batches.iter(), rounds);
            Level { edge_se: edge_error(&level, batches), ..level }
        };
        let mut levels: Vec<Level> = tally.counts.iter().map(level).collect();
        smooth(&mut levels);
        Self { tally, watched, levels }
    }

    pub fn rounds(&self) -> u64 {
        self.watched.iter().sum::<f64>() as u64
    }

    /// The best ramp within `terms`. Its figures allow for its having been fitted to these very rounds.
    pub fn best_ramp(&self, terms: &Terms) -> Priced {
        let allowance = self.optimism(terms);
        self.fitted(search::best(&self.levels, terms, allowance), terms, allowance)
    }

    /// Prices a fit to the levels, and withholds "no edge" unless the sample shows it of every ramp.
    pub(super) fn fitted(&self, fit: Fit, terms: &Terms, allowance: f64) -> Priced {
        let is_doubtful = fit.verdict == Verdict::NoEdge && !self.every_ramp_loses(terms);
        let verdict = if is_doubtful { Verdict::Unsure } else { fit.verdict };
        Priced::new(self, Fit { verdict, ..fit }, terms, allowance)
    }

    /// How much better a fitted ramp's EV looks on its own sample than it truly is.
    ///
    /// A half of the batches strays from the whole about as far as the whole does from the truth. So a ramp is
    /// fitted to each of several halves, and its EV there is set against its EV on the whole.
    fn optimism(&self, terms: &Terms) -> f64 {
        let half_of_rounds = self.rounds().max(1) as f64 / 2.0;
        let flattery = |half: usize| {
            // Walsh's functions give splits that have nothing in common.
            let is_in = |batch: &usize| (batch & (half | 1)).count_ones() as usize % 2 == half % 2;
            let in_half = |(level, (_, batches)): (&Level, &(i8, [RoundSums; DEPTH_BATCHES]))| {
                measured(
                    *level,
                    (0..DEPTH_BATCHES).filter(is_in).map(|batch| &batches[batch]),
                    half_of_rounds,
                )
            };
            let mut levels: Vec<Level> = self.levels.iter().zip(&self.tally.counts).map(in_half).collect();
            smooth(&mut levels);
            let bets = search::best(&levels, terms, 0.0).bets;
            let gaps = levels
                .iter()
                .zip(&self.levels)
                .map(|(own, all)| own.frequency * own.edge - all.frequency * all.edge);
            gaps.zip(bets).map(|(gap, bet)| gap * terms.units(bet)).sum::<f64>()
        };
        let optimism = (0..2 * SPLITS).map(flattery).sum::<f64>() / (2 * SPLITS) as f64;
        // Where every half gives the same ramp, only rounding is left.
        if optimism > 1e-12 { optimism } else { 0.0 }
    }

    /// Whether the interval of every rising ramp lies below 0. The EV is linear in the bets, so the highest
    /// belongs to a ramp that jumps from its least bet to its largest, and only those need be tried.
    fn every_ramp_loses(&self, terms: &Terms) -> bool {
        let (least, largest, levels) =
            (terms.nearest_bet(0.0), terms.nearest_bet(terms.spread), self.levels.len());
        (0..levels + usize::from(least > 0.0)).all(|jump| {
            let bets = (0..levels).map(|at| if at < jump { least } else { largest }).collect();
            let ramp = Priced::new(self, Fit { bets, verdict: Verdict::NoEdge, leverage: 1.0 }, terms, 0.0);
            ramp.margin().is_some_and(|margin| ramp.ev + margin < 0.0)
        })
    }
}

/// `level` with the figures of these batches, which watched `watched` rounds.
fn measured<'a>(level: Level, batches: impl Iterator<Item = &'a RoundSums>, watched: f64) -> Level {
    let mut all = RoundSums::default();
    batches.for_each(|&batch| all += batch);
    let rounds = (all.rounds as f64).max(1e-9);
    Level {
        frequency: rounds / watched,
        edge: all.net() / rounds,
        mean_square: all.squares() / rounds,
        ..level
    }
}

fn edge_error(level: &Level, batches: &[RoundSums]) -> f64 {
    let rounds: f64 = batches.iter().map(|batch| batch.rounds as f64).sum();
    let scatter: f64 =
        batches.iter().map(|batch| (batch.net() - level.edge * batch.rounds as f64).powi(2)).sum();
    if rounds < FEW_AT_COUNT { level.spots / rounds.max(1.0).sqrt() } else { scatter.sqrt() / rounds }
}
