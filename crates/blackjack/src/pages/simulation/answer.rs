//! The sentences that a simulation's report leads with.

use super::bankroll::{chance, risk_span};
use super::head_to_head::lead;
use crate::simulation::{CellResult, Comparison, Results};
use cutcard_report::number::{counted, exact_ev, grouped, significant};

/// An answer names at most so many results in a sentence.
const MOST_NAMED: usize = 3;

impl Results {
    pub(super) fn answer(&self) -> String {
        let stopped = (!self.complete).then(|| "The run was stopped before its end.".to_owned());
        let shard = self.part().map(|part| format!("This is shard {part} alone."));
        let mut sentences: Vec<String> = stopped.into_iter().chain(shard).collect();
        match self.results.get(self.best).filter(|best| best.rounds > 0) {
            None => sentences.push("No round was played.".to_owned()),
            Some(best) => {
                sentences.extend(self.article.as_ref().map(super::article::verdict));
                sentences.extend(self.standing(best));
                let apart = "That is without any progression, which only trips follow.";
                sentences.extend(self.has_progression().then(|| apart.to_owned()));
                sentences.extend(self.risk_of_ruin(best));
                sentences.extend(self.precision_missed());
            }
        }
        sentences.join(" ")
    }

    /// What the best result is worth, and how it stands against the rest.
    fn standing(&self, best: &CellResult) -> Vec<String> {
        let round = if best.sits_out() { "round watched" } else { "round" };
        let value = format!(
            "{} of the minimum bet per {round}, over {}",
            best.ev_text(),
            counted(best.rounds, "round")
        );
        let mut rivals: Vec<(&CellResult, &Comparison)> = self
            .comparisons
            .iter()
            .filter_map(|pair| Some((self.results.get(pair.other_than(self.best)?)?, pair)))
            .filter(|(rival, _)| rival.rounds > 0)
            .collect();
        rivals.sort_by(|a, b| b.0.ev.total_cmp(&a.0.ev));
        let (twins, rivals): (Vec<_>, Vec<_>) = rivals.into_iter().partition(|(_, pair)| pair.identical);
        let (all, twins) = (self.results.len(), twins.into_iter().map(|twin| twin.0));
        if all == 1 {
            let exact = best.exact_ev.map(|ev| format!("The exact value is {}.", exact_ev(ev)));
            let unsure = (best.ev.abs() < best.margin())
                .then(|| "These rounds cannot tell whether it wins or loses.".to_owned());
            return [format!("{} is worth {value}.", best.label())]
                .into_iter()
                .chain(exact.or(unsure))
                .collect();
        }
        if twins.len() + 1 == all {
            return vec![format!("{} play alike, and are worth {value}.", self.named(self.results.iter()))];
        }
        let mut sentences = vec![format!("The best of {} is {}, worth {value}.", grouped(all), best.label())];
        sentences.extend((twins.len() > 0).then(|| format!("It plays exactly like {}.", self.named(twins))));
        sentences.extend(self.lead_over(&rivals));
        if self
            .results
            .iter()
            .any(|other| other.strategy != best.strategy && other.average_bet != best.average_bet)
            && best.ev > best.margin()
        {
            sentences.push("The bets differ, so compare SCORE too, which allows for risk.".to_owned());
        }
        sentences
    }

    /// `rivals` come nearest first.
    fn lead_over(&self, rivals: &[(&CellResult, &Comparison)]) -> Option<String> {
        let close: Vec<_> = rivals.iter().filter(|(_, pair)| !pair.is_real()).collect();
        let Some((_, nearest)) = close.first() else {
            let (next, pair) = rivals.first()?;
            let which = if rivals.len() > 1 { "the next best, " } else { "" };
            return Some(format!("Its lead is real: {} over {which}{}.", lead(pair), self.namer()(next)));
        };
        let settle = match nearest.rounds_to_settle.map(|rounds| significant(rounds, 2)) {
            Some(rounds) if close.len() > 1 => format!("; about {rounds} rounds would settle the closest"),
            Some(rounds) => format!("; about {rounds} rounds would settle it"),
            None => String::new(),
        };
        Some(format!(
            "Its lead over {} could be chance{settle}.",
            self.named(close.iter().map(|rival| rival.0))
        ))
    }

    /// Of each result if they are few and have one bankroll, and else of the best.
    fn risk_of_ruin(&self, best: &CellResult) -> Option<String> {
        let trips = best.bankroll.as_ref()?;
        let alike = self.results.iter().filter_map(|result| {
            let own = result
                .bankroll
                .as_ref()
                .filter(|own| (own.start, own.rounds) == (trips.start, trips.rounds))?;
            Some(format!("{} for {}", chance(own.ruin, own.ruin_interval), self.namer()(result)))
        });
        let risk = match self.results.len() {
            count @ 2..=MOST_NAMED if alike.clone().count() == count => {
                format!("the risk of ruin is {}", listed(alike.collect()))
            }
            _ => {
                let lifetime = risk_span(best, |at| at.lifetime_ruin).filter(|_| best.ev > best.margin());
                let lifetime = lifetime.map(|risk| format!("; over a lifetime, by formula, it is {risk}"));
                format!(
                    "its risk of ruin is {}{}",
                    chance(trips.ruin, trips.ruin_interval),
                    lifetime.unwrap_or_default()
                )
            }
        };
        Some(format!(
            "On a trip of {} with {} units, {risk}.",
            counted(trips.rounds, "round"),
            grouped(trips.start)
        ))
    }

    fn precision_missed(&self) -> Option<String> {
        let needed = self.results.iter().filter(|_| self.complete).filter_map(|result| {
            let precision =
                result.parameters.get("precision").unwrap_or(&self.config["precision"]).as_f64()?;
            let times = (result.ev_margin? / precision).powi(2);
            (times > 1.0).then_some(result.rounds as f64 * times)
        });
        let needed = significant(1.05 * needed.reduce(f64::max)?, 2);
        Some(format!("The rounds ran out before the precision was reached, which takes about {needed}."))
    }

    fn named<'a>(&self, results: impl ExactSizeIterator<Item = &'a CellResult>) -> String {
        let more = results.len().saturating_sub(MOST_NAMED);
        let names = results.take(MOST_NAMED).map(self.namer());
        listed(names.chain((more > 0).then(|| format!("{} more", grouped(more)))).collect())
    }
}

fn listed(mut items: Vec<String>) -> String {
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}
