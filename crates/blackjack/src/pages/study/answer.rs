//! What a study says in words.

use crate::pages::optimize::ramp::asked_risk;
use crate::ramps::Verdict;
use crate::study::{Ranking, Study, StudyResult};

impl Study {
    /// What the answer of an unfinished study ends with.
    #[doc(hidden)]
    pub const STOPPED: &str =
        "The study was stopped early, so these figures are rougher, and some results may be missing.";

    pub(super) fn in_words(&self) -> String {
        let ranked = self.ranked();
        let Some(best) = ranked.first() else { return "No rounds have been played yet.".to_owned() };
        let partial = match self.shard {
            _ if !self.complete => Some(Self::STOPPED.to_owned()),
            shard => shard.map(|shard| format!("This is only shard {shard}.")),
        };
        let lead =
            ranked.get(1).filter(|_| best.advice.is_none()).and_then(|second| self.lead_in_words(second));
        let sentences = [Some(best.in_words()), lead, best.advice.clone(), partial];
        sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    /// How the best stands to the rest.
    fn lead_in_words(&self, second: &StudyResult) -> Option<String> {
        let leads =
            self.comparisons.iter().filter(|lead| self.results.get(lead.a).is_some_and(|own| own.rank == 1));
        let (by, others) = match self.ranked_by {
            Ranking::Score => ("SCORE", leads.map(|lead| (lead.b, lead.score)).collect::<Vec<_>>()),
            Ranking::WinPerHour => ("win per hour", leads.map(|lead| (lead.b, lead.win_per_hour)).collect()),
        };
        // What surely misses the risk is no rival, whatever it wins.
        let is_rival = |other: &StudyResult| {
            self.ranked_by == Ranking::Score || other.figures.verdict != Verdict::TooRisky
        };
        let rivals = others.into_iter().filter_map(|(other, lead)| Some((self.results.get(other)?, lead)));
        let rivals: Vec<_> = rivals.filter(|(other, _)| is_rival(other)).collect();
        let mut close = rivals
            .iter()
            .filter(|(_, lead)| !lead.real || lead.difference < 0.0)
            .map(|(other, _)| other.label());
        Some(match (close.next(), close.count()) {
            _ if rivals.is_empty() => "No other result keeps to the risk.".to_owned(),
            (None, _) => format!("Its lead in {by} is real; next comes {}.", second.label()),
            (Some(other), 0) => format!("It ranks first by {by}, but its lead over {other} could be chance."),
            (Some(other), more) => {
                format!("It ranks first by {by}, but its lead over {other} and {more} more could be chance.")
            }
        })
    }
}

impl StudyResult {
    /// The figures that a player looks at first, by name. Each is an estimate and then, after a space, its error.
    #[doc(hidden)]
    pub fn headline(&self) -> Vec<(&'static str, String)> {
        let (figures, outlook) = (&self.figures, self.figures.outlook());
        let named = [
            ("Win per hour", self.win_per_hour(figures)),
            match self.terms.bankroll {
                Some(_) => ("Risk of ruin", self.risk_of_ruin(figures)),
                None => ("Bankroll needed", self.bankroll_needed(figures)),
            },
            ("SCORE", outlook.and_then(|own| own.score())),
            ("N0, in rounds", outlook.and_then(|own| own.n0())),
        ];
        named.into_iter().map(|(name, figure)| (name, super::or_dash(figure))).collect()
    }

    fn in_words(&self) -> String {
        let (label, figures) = (self.label(), &self.figures);
        let Some(win) = self.win_per_hour(figures) else {
            return format!("{label} has placed too few bets to measure its win per hour.");
        };
        let risk = match (
            self.terms.bankroll,
            self.risk_of_ruin(figures),
            figures.outlook().and_then(|own| own.score()),
        ) {
            (Some(bankroll), Some(ruin), _) => {
                format!(" The risk of ruin with {} is {ruin}.", self.money(bankroll))
            }
            (None, _, Some(score)) => format!(" Its SCORE is {score}."),
            _ => String::new(),
        };
        format!("{label} makes {win} an hour, betting {}.{risk}", self.bets())
    }

    pub(crate) fn cause_and_remedy(&self) -> Option<String> {
        let (terms, risk) = (&self.terms, asked_risk(&self.terms));
        let (bankroll, needed) =
            (self.money(terms.bankroll.unwrap_or_default()), self.bankroll_needed(&self.figures));
        let (needed, sit_out) = (
            needed.unwrap_or_default(),
            if terms.sit_out { "" } else { " sit out poor counts (`money.sit_out`)," },
        );
        let ramp = if self.ramp_given { "this ramp" } else { "any ramp" };
        Some(match self.figures.verdict {
            Verdict::MeetsRisk | Verdict::BestScore => return None,
            Verdict::TooRisky => format!(
                "A bankroll of {bankroll} is too small for {ramp} at a risk of {risk}: {} needs {needed}. Raise \
                 `money.bankroll` or `money.risk`,{sit_out} or find a lower minimum.",
                if self.ramp_given { "it" } else { "the safest" }
            ),
            Verdict::NoEdge => format!(
                "There is no edge for {ramp} within a spread of {}, so ruin is certain. Widen `money.spread`,{sit_out} \
                 or find better rules or a deeper deal.",
                (terms.spread * 100.0).round() / 100.0
            ),
            Verdict::Unsure => {
                format!("These rounds cannot tell whether {ramp} has an edge. Play more, with --rounds.")
            }
            Verdict::RiskUnsure => format!(
                "These rounds cannot tell whether {ramp} keeps the risk of ruin to {risk} with {bankroll}; it needs \
                 {needed}. Play more, with --rounds, or raise `money.bankroll`."
            ),
        })
    }
}
