//! One player's tally, read in units.

use cutcard_game::{Outcome, Shuffle};
use cutcard_sim::{LuckTally, Player, Sums, Tally, UNIT};
use cutcard_stats::{Estimate, Uncertainty, se_allowing_for_unseen};

use super::compare::Sample;
use super::{CountRow, Detail};

/// With fewer rounds than this, a few equal results in a row would look like certainty.
pub(crate) const FEW_ROUNDS: u64 = 30;

#[derive(Clone, Copy)]
pub(super) struct Record<'a> {
    pub player: &'a Player,
    pub tally: &'a Tally,
}

/// The rounds that were alike in their count, bet and result.
#[derive(Clone, Copy)]
pub(super) struct Alike {
    pub count: i8,
    /// On each spot, in units; 0 if they were only watched.
    pub bet: f64,
    /// Per unit bet on a spot.
    pub net: f64,
    pub rounds: u64,
}

impl Record<'_> {
    fn units(self, sums: impl IntoIterator<Item = Sums>) -> f64 {
        Sums::units(sums, self.player.rules.blackjack_pays)
    }

    /// What was really won.
    pub fn net(self) -> f64 {
        self.units(self.tally.batches.iter().copied())
    }

    /// The same with the luck taken out, if it was measured.
    pub fn estimated_net(self) -> f64 {
        self.tally.luck.as_ref().map_or_else(|| self.net(), LuckTally::net)
    }

    /// The ramp's bet on each spot, in units.
    pub fn bet(self, count: i8) -> f64 {
        f64::from(self.player.bet.ramp.at(count)) / f64::from(UNIT)
    }

    pub fn top_bet(self) -> f64 {
        f64::from(self.player.bet.ramp.most()) / f64::from(UNIT)
    }

    pub fn spots(self, count: i8) -> f64 {
        self.player.bet.spots.at(count).into()
    }

    /// The rounds that were dealt.
    fn dealt(self) -> impl Iterator<Item = Alike> + Clone {
        let alike = move |entered: bool, (&(count, outcome), &rounds): (&(i8, Outcome), &u64)| {
            let bet = if entered { self.bet(count) } else { 0.0 };
            Alike { count, bet, net: outcome.net(self.player.rules.blackjack_pays), rounds }
        };
        let before_entering = self.tally.before_entering.iter().map(move |entry| alike(false, entry));
        self.tally.outcomes.iter().map(move |entry| alike(true, entry)).chain(before_entering)
    }

    /// The rounds with a bet.
    pub fn played(self) -> impl Iterator<Item = Alike> + Clone {
        self.dealt().filter(|alike| alike.bet > 0.0)
    }

    /// The initial bets, in units.
    pub fn wagered(self) -> f64 {
        self.played().fold(0.0, |sum, alike| sum + self.spots(alike.count) * alike.bet * alike.rounds as f64)
    }

    /// The mean and variance of a round watched, as dealt, if no bet were above `max_bet`.
    pub fn moments_under(self, max_bet: f64) -> (f64, f64) {
        let results = self.dealt().map(|alike| (alike.bet.min(max_bet) * alike.net, alike.rounds));
        let (mean, variance) = moments(results.chain([(0.0, self.tally.walked)]));
        let Some(side) = &self.tally.side else { return (mean, variance) };
        let (rounds, payout) = (self.tally.rounds() as f64, self.player.rules.blackjack_pays);
        let whole_mean = mean + self.side_net() / rounds.max(1.0);
        let squares = side.added_squares(payout, |count| self.bet(count).min(max_bet));
        let added = squares - rounds * (whole_mean * whole_mean - mean * mean);
        (whole_mean, (variance + added / (rounds - 1.0).max(1.0)).max(0.0))
    }

    /// The rounds with a bet that were won, drawn and lost.
    pub fn signs(self) -> [u64; 3] {
        let with_sign = |sign: i8| {
            self.played()
                .filter(|alike| alike.net.total_cmp(&0.0) as i8 == sign)
                .map(|alike| alike.rounds)
                .sum()
        };
        self.tally.side.as_ref().map_or_else(|| [1, 0, -1].map(with_sign), |side| side.signs)
    }

    fn side_net(self) -> f64 {
        self.tally.side.as_ref().map_or(0.0, |side| side.net(&self.player.side_bets))
    }

    /// The most that one side bet can win on a spot, in units.
    pub fn top_side_win(self) -> f64 {
        let wins = self.player.side_bets.iter().map(|bet| f64::from(bet.stake) * f64::from(bet.top_pay));
        wins.fold(0.0, f64::max) / f64::from(100 * UNIT)
    }

    /// That mean with the luck taken out, if it was measured and the count alone decides the bet.
    pub fn adjusted_mean_under(self, max_bet: f64) -> Option<f64> {
        let luck = self.tally.luck.as_ref().filter(|_| self.tally.before_entering.is_empty())?;
        let net = match self.player.counter {
            Some(_) => {
                luck.by_count.iter().map(|(&count, sums)| self.bet(count).min(max_bet) * sums.net()).sum()
            }
            None => (luck.net() - self.side_net()) * (max_bet / self.bet(0)).min(1.0),
        };
        Some((net + self.side_net()) / self.tally.rounds().max(1) as f64)
    }

    pub fn sd(self) -> f64 {
        self.moments_under(f64::INFINITY).1.sqrt()
    }

    /// The best estimate of the EV: with the luck taken out if it was measured.
    pub fn sample(self, player: (usize, usize)) -> Sample {
        let Some(luck) = &self.tally.luck else { return self.dealt_sample(player) };
        // Leaving out the batches whose sums are 0 is only a way of storing them.
        let estimate = self.estimate(luck.net(), luck.batches().chain(std::iter::repeat(0.0)));
        let rounding = LuckTally::ROUNDING * self.wagered() / self.tally.rounds().max(1) as f64;
        // What luck leaves behind comes from rare rounds and rare shoes, so a short run may have seen none of it.
        let seen = estimate.uncertainty(self.independent());
        let sample = self.sample_of(player, estimate, seen, self.top_stake());
        Sample { uncertainty: sample.uncertainty.at_least(rounding), ..sample }
    }

    /// The EV as the cards fell.
    pub fn dealt_sample(self, player: (usize, usize)) -> Sample {
        let estimate = self.estimate(self.net(), self.tally.batches.iter().map(|&batch| self.units([batch])));
        let (seen, unseen_stake) = match self.player.rules.shuffle {
            Shuffle::EveryRound => (self.independent(), self.top_side_win()),
            // The ramp's largest bets may be at counts that these shoes have hardly reached.
            Shuffle::CutCard => (estimate.uncertainty(self.independent()), self.top_stake()),
        };
        self.sample_of(player, estimate, seen, unseen_stake)
    }

    /// The largest bet, or a side bet's largest win if that is more.
    fn top_stake(self) -> f64 {
        (self.top_bet() * f64::from(self.player.bet.spots.most())).max(self.top_side_win())
    }

    fn estimate(self, net: f64, by_batch: impl Iterator<Item = f64> + Clone) -> Estimate {
        let batches = by_batch.zip(&self.tally.batches).map(|(net, batch)| (net, batch.rounds as f64));
        Estimate::new(net / self.tally.rounds().max(1) as f64, batches)
    }

    /// The error of the plain estimate, were all rounds independent.
    fn independent(self) -> Uncertainty {
        let rounds = self.tally.rounds();
        let sd = if rounds < FEW_ROUNDS { self.sd().max(self.bet(0)).max(1.0) } else { self.sd() };
        Uncertainty::independent(sd, rounds)
    }

    fn sample_of(
        self,
        player: (usize, usize),
        estimate: Estimate,
        seen: Uncertainty,
        unseen_stake: f64,
    ) -> Sample {
        let (rounds, bets) = (self.tally.rounds(), self.played().map(|alike| alike.rounds).sum::<u64>());
        let uncertainty = seen.allowing_for_unseen(unseen_stake, rounds);
        Sample {
            player,
            rounds,
            estimate,
            uncertainty,
            top_stake: self.top_stake(),
            is_widened: uncertainty.se > seen.se,
            has_interval: bets >= FEW_ROUNDS || (bets > 0 && bets == rounds),
        }
    }

    pub fn by_count(self) -> Vec<CountRow> {
        let mut dealt: Vec<Alike> = self.dealt().collect();
        dealt.sort_by_key(|alike| alike.count);
        dealt.chunk_by(|a, b| a.count == b.count).map(|at_count| self.count_row(at_count)).collect()
    }

    fn count_row(self, dealt: &[Alike]) -> CountRow {
        let (count, rounds) = (dealt[0].count, dealt.iter().map(|alike| alike.rounds).sum());
        let spots = self.spots(count);
        let (edge, variance) = moments(dealt.iter().map(|alike| (alike.net / spots, alike.rounds)));
        // Given the count, rounds as dealt are all but independent, so the plain standard error serves.
        let dealt_se =
            (if rounds < FEW_ROUNDS { variance.max(1.0) } else { variance } / rounds as f64).sqrt();
        let (edge, edge_se) = match self.tally.luck.as_ref().and_then(|luck| luck.by_count.get(&count)) {
            None => (edge, dealt_se),
            Some(sums) if sums.shoes < FEW_ROUNDS => (sums.mean() / spots, dealt_se),
            Some(sums) => {
                let se = (sums.se() / spots).max(LuckTally::ROUNDING);
                (sums.mean() / spots, se_allowing_for_unseen(se, 1.0, rounds).unwrap_or(se))
            }
        };
        let frequency = rounds as f64 / self.tally.rounds() as f64;
        CountRow { count, rounds, frequency, bet: self.bet(count), edge, edge_se, variance }
    }

    pub fn detail(self) -> Detail {
        let mut outcomes: Vec<(f64, u64)> = self.played().map(|alike| (alike.net, alike.rounds)).collect();
        outcomes.sort_by(|a, b| a.0.total_cmp(&b.0));
        let alike = outcomes.chunk_by(|a, b| a.0 == b.0);
        let (outcomes, outcome_rounds) =
            alike.map(|equal| (equal[0].0, equal.iter().map(|(_, rounds)| rounds).sum::<u64>())).unzip();
        let (stretches, mut adjusted) = (&self.tally.stretches, 0.0);
        let (mut course_rounds, mut course_net, mut course_adjusted) = (Vec::new(), Vec::new(), Vec::new());
        for last in (0..stretches.len()).filter(|&stretch| stretches[stretch].rounds > 0) {
            course_rounds.push(stretches[..=last].iter().map(|stretch| stretch.rounds as u64).sum());
            course_net.push(self.units(stretches[..=last].iter().copied()));
            if let Some(luck) = &self.tally.luck {
                adjusted += luck.stretch(last);
                course_adjusted.push(adjusted);
            }
        }
        let Player { table, chart, rules, .. } = self.player;
        let chart = chart.as_deref().cloned().or_else(|| Some(table.as_ref()?.to_chart(rules)));
        let chart = chart.map(|chart| chart.to_string());
        Detail { chart, outcomes, outcome_rounds, course_rounds, course_net, course_adjusted }
    }
}

/// The mean and sample variance of values that each came up some number of times.
pub(super) fn moments(values: impl Iterator<Item = (f64, u64)> + Clone) -> (f64, f64) {
    let sum = |of: &dyn Fn(f64) -> f64| {
        values.clone().fold(0.0, |sum, (value, times)| sum + of(value) * times as f64)
    };
    let trials = sum(&|_| 1.0);
    let mean = sum(&|value| value) / trials.max(1.0);
    (mean, sum(&|value| (value - mean).powi(2)) / (trials - 1.0).max(1.0))
}
