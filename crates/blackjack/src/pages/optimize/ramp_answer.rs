//! What the page of a ramp says in words: its verdict, and what to try next.

use super::ramp::{asked_risk, money, plain_money};
use crate::optimize::ramp::{BestRamp, Figures, Step, Terms, Verdict};
use cutcard_report::number::{counted, signed};

impl BestRamp {
    pub(super) fn answer(&self) -> String {
        let Terms { spread, bankroll, .. } = self.terms;
        let (risk, bankroll, bets) =
            (asked_risk(&self.terms), money(bankroll.unwrap_or_default()), self.bets());
        let (makes, rounds) = (self.makes(&self.confirmed), counted(self.predicted.rounds, "round"));
        let ruin = self.risk_of_ruin(&self.confirmed).unwrap_or_default();
        let needed = self.bankroll_needed(&self.confirmed).unwrap_or_default();
        let needs = format!("needs a bankroll of {needed} for a {risk} risk of ruin");
        let verdict = match self.checked_verdict() {
            Verdict::MeetsRisk => format!(
                "Bet {bets}. That was fitted to win most with a bankroll of {bankroll} and a risk of ruin of {risk}. \
                 On fresh shoes it {makes}, with a risk of {ruin}."
            ),
            Verdict::BestScore => format!(
                "Bet {bets}. That was fitted for the best SCORE within a spread of {spread}. It {makes}, and {needs}."
            ),
            Verdict::TooRisky => format!(
                "No ramp keeps the risk of ruin to {risk} with a bankroll of {bankroll}. The safest bets {bets}. It \
                 {makes}, and {needs}."
            ),
            Verdict::NoEdge => format!(
                "No ramp within a spread of {spread} has an edge in this game, so lifetime ruin is certain. Betting \
                 {bets} loses least of those that play: it {makes}."
            ),
            Verdict::Unsure => format!(
                "A sample of {rounds} cannot tell whether any ramp has an edge in this game. Fit to more rounds \
                 before playing the one below, which on fresh shoes {makes}."
            ),
            Verdict::RiskUnsure => format!(
                "A sample of {rounds} cannot tell whether any ramp keeps the risk of ruin to {risk} with a bankroll \
                 of {bankroll}. Fit to more rounds. On fresh shoes, betting {bets} {makes}, with a risk of {ruin}."
            ),
        };
        let old = self.old.as_ref().map(|old| {
            let ruin = self.risk_of_ruin(&old.figures).filter(|_| self.checked_verdict() != Verdict::Unsure);
            let ruin = ruin.map(|ruin| format!("; its risk of ruin is {ruin}")).unwrap_or_default();
            format!(" On the same shoes the strategy's old ramp {}{ruin}.", self.makes(&old.figures))
        });
        verdict + &old.unwrap_or_default()
    }

    pub(super) fn advice(&self) -> Option<String> {
        match self.checked_verdict() {
            // A config's bankroll is in units, and would grow with the unit unless it is given in money.
            Verdict::MeetsRisk => self.larger_unit.zip(self.terms.bankroll).map(|(unit, bankroll)| {
                format!(
                    "The bankroll bears more: --unit {} --bankroll {} would win more at the same risk.",
                    plain_money(unit),
                    plain_money(bankroll)
                )
            }),
            Verdict::TooRisky | Verdict::NoEdge => {
                let sit_out = if self.terms.sit_out { "" } else { " sitting out (--sit-out)," };
                Some(format!("A wider spread,{sit_out} index plays or a deeper deal may change that."))
            }
            Verdict::BestScore | Verdict::Unsure | Verdict::RiskUnsure => None,
        }
    }

    /// The first release stored the fit's verdict without holding it to the fresh shoes.
    fn checked_verdict(&self) -> Verdict {
        self.confirmed.check(self.verdict, &self.terms)
    }

    fn makes(&self, figures: &Figures) -> String {
        self.win_per_hour(figures)
            .map_or("placed too few bets to measure".to_owned(), |win| format!("makes {win} an hour"))
    }

    fn bets(&self) -> String {
        let played: Vec<&Step> = self.ramp.iter().filter(|step| step.bet > 0.0).collect();
        let bets = match played[..] {
            [low, .., high] => format!("{} to {}", money(low.bet), money(high.bet)),
            _ => format!("a flat {}", money(played.first().map_or(0.0, |step| step.bet))),
        };
        match played.first().filter(|_| played.len() < self.ramp.len()) {
            Some(first) => format!("{bets}, sitting out below {}", signed(first.count.into(), 0)),
            None => bets,
        }
    }
}
