//! The sentences that a simulation's report leads with.

use super::bankroll::{chance, formula_risk, win_per_hour};
use crate::config::{GameSetup, Resolved};
use crate::simulation::{CellResult, Results};
use cutcard_input::Node;
use cutcard_report::number::{counted, grouped, sampled_ev, significant};

/// An answer names at most so many results in a sentence.
const MOST_NAMED: usize = 3;

const TAKE_LUCK_OUT: &str = "With --luck-adjusted, about a hundredth of the rounds give the same error bar.";

impl Results {
    /// What the answer of an unfinished run starts with.
    #[doc(hidden)]
    pub const STOPPED: &str = "The run was stopped before its end.";

    pub(super) fn answer(&self) -> String {
        let stopped = (!self.complete).then(|| Self::STOPPED.to_owned());
        let shard = self.part().map(|part| format!("This is shard {part} alone."));
        let mut sentences: Vec<String> = stopped.into_iter().chain(shard).collect();
        let Some(leader) = self.leader() else {
            sentences.push("No round was played.".to_owned());
            return sentences.join(" ");
        };
        let (best, config) = (&self.results[leader], Resolved::of(&self.config));
        sentences.extend(self.article.as_ref().map(super::article::verdict));
        sentences.extend(self.standing(leader));
        let apart = "That is without any progression, which only trips follow.";
        sentences.extend(config.has_progression().then(|| apart.to_owned()));
        sentences.extend(self.under_limit(best));
        sentences.extend(self.risk_of_ruin(best));
        let missed = self.precision_missed(config.precision);
        let needs_more = missed.is_some() || self.lead_could_be_chance(leader);
        sentences.extend(missed);
        sentences.extend(match best.equivalent_rounds {
            Some(rounds) => Some(format!(
                "With the cards' luck taken out, it is as precise as {} plain rounds.",
                significant(rounds, 2)
            )),
            None => {
                (needs_more && self.complete && best.dealt_ev.is_none()).then(|| TAKE_LUCK_OUT.to_owned())
            }
        });
        sentences.join(" ")
    }

    /// The figure under the table limit, for the best result if the limit cuts its bets, and else for another.
    fn under_limit(&self, best: &CellResult) -> Option<String> {
        let mut results = [best].into_iter().chain(&self.results);
        let (result, limited) = results.find_map(|result| Some((result, result.under_limit()?)))?;
        let name = if self.results.len() == 1 { "it".to_owned() } else { result.label() };
        Some(format!(
            "That is without the table limit. With bets cut to {} units (max_bet), {name} is worth {}{}.",
            grouped(limited.max_bet),
            sampled_ev(limited.ev, limited.ev_margin.unwrap_or(f64::INFINITY)),
            win_per_hour(result).map(|win| format!(", or {win} an hour")).unwrap_or_default()
        ))
    }

    /// Of each result if they are few and have one bankroll, and else of the best.
    fn risk_of_ruin(&self, best: &CellResult) -> Option<String> {
        let trips = best.bankroll.as_ref()?;
        let alike = self.results.iter().filter_map(|result| {
            let alike = result
                .bankroll
                .as_ref()
                .filter(|other| (other.start, other.rounds) == (trips.start, trips.rounds))?;
            Some(format!("{} for {}", chance(alike.ruin, alike.ruin_interval), self.namer()(result)))
        });
        let risk = match self.results.len() {
            count @ 2..=MOST_NAMED if alike.clone().count() == count => {
                format!("the risk of ruin is {}", listed(alike.collect()))
            }
            _ => {
                let lifetime = formula_risk(best, |at| at.lifetime_ruin)
                    .filter(|_| best.trip_outlook().is_some_and(|best| best.surely_wins()));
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

    /// `precision` is the config's, which a result's place in a sweep may replace.
    fn precision_missed(&self, precision: Option<f64>) -> Option<String> {
        let missed = self.results.iter().filter(|_| self.complete).filter_map(|result| {
            let swept =
                result.parameters.get("precision").and_then(|value| Node::from_json(value, "").as_number());
            let times = (result.margin() / swept.or(precision)?).powi(2);
            (times > 1.0).then_some((result, 1.05 * result.rounds as f64 * times))
        });
        let (result, needed) = missed.max_by(|a, b| a.1.total_cmp(&b.1))?;
        let more = match needed {
            _ if result.ev_margin.is_none() => String::new(),
            _ if needed > GameSetup::MAX_ROUNDS as f64 => {
                ", which would take more than the limit of 10^15".to_owned()
            }
            _ => format!(", which takes about {}", significant(needed, 2)),
        };
        Some(format!("The rounds ran out before the precision was reached{more}."))
    }

    pub(super) fn named(&self, results: Vec<&CellResult>) -> String {
        let more = results.len().saturating_sub(MOST_NAMED);
        let names = results.into_iter().take(MOST_NAMED).map(self.namer());
        listed(names.chain((more > 0).then(|| format!("{} more", grouped(more)))).collect())
    }
}

fn listed(mut items: Vec<String>) -> String {
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}
