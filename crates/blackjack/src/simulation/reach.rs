//! How far from their mean the trips can land, judged by the bets and not by the trips that were played.
//!
//! A Martingale bettor nearly always wins a little and now and then loses everything. Trips that happen to
//! hold no such loss show almost no scatter, so their error bar has to come from knowing that it can happen.

use cutcard_sim::Bankroll;
use cutcard_strategy::{Bet, Progression};

/// The SD of a round, in initial bets.
const ROUND_SD: f64 = 1.15;
/// Ruin or the goal is in reach if it lies within so many SDs of a trip's result.
const IN_REACH: f64 = 3.0;
/// Trips that stop at neither are taken to stray by so many SDs.
const STRAY: f64 = 2.0;

/// Amounts are in units.
pub(super) struct Reach {
    start: f64,
    goal: Option<f64>,
    /// The SD of a trip's result at the ramp's bets.
    usual_sd: f64,
    /// The same at the largest bets that losses can lead to.
    losing_sd: f64,
}

impl Reach {
    /// `sd` is that of a round of the main run, which may have been too short to show any.
    pub fn new(bankroll: &Bankroll, bet: &Bet, sd: f64) -> Self {
        let (sd, root_rounds) = (sd.max(1.0), (bankroll.rounds as f64).sqrt());
        let multiple = match bet.progression {
            Some(chases @ (Progression::Martingale | Progression::Dalembert | Progression::Fibonacci)) => {
                chases.multiple(u32::try_from(bankroll.rounds - 1).unwrap_or(u32::MAX))
            }
            Some(Progression::Paroli | Progression::Kelly { .. }) | None => 1,
        };
        let at_limit =
            bankroll.max_bet.map_or(f64::INFINITY, |limit| ROUND_SD * limit * f64::from(bet.spots.most()));
        Self {
            start: bankroll.start,
            goal: bankroll.goal,
            usual_sd: sd * root_rounds,
            losing_sd: (sd * multiple as f64).min(at_limit) * root_rounds,
        }
    }

    pub fn of_final_bankroll(&self, mean: f64) -> f64 {
        let below = if self.can_be_ruined() { mean } else { STRAY * self.losing_sd };
        let goal = self.goal.filter(|goal| goal - self.start <= IN_REACH * self.usual_sd);
        // After a steady loss the start is far above the mean, and no trip ends near it.
        let highest = goal.unwrap_or(self.start.min(mean + self.usual_sd) + STRAY * self.usual_sd);
        below.max(highest - mean)
    }

    pub fn of_drawdown(&self, mean: f64) -> f64 {
        (if self.can_be_ruined() { self.start } else { STRAY * self.losing_sd }) - mean
    }

    fn can_be_ruined(&self) -> bool {
        self.start <= IN_REACH * self.losing_sd
    }
}
