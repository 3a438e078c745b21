//! Which result is best, and how surely. Exact values settle that where they exist, and intervals elsewhere.

use std::collections::HashMap;

use super::head_to_head::lead;
use crate::simulation::{CellResult, Comparison, Results};
use cutcard_report::number::{counted, exact_ev, grouped, significant};

/// Exact values that are closer than this differ by rounding.
const ROUNDING: f64 = 1e-12;

/// What is known of one result's lead over another.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lead {
    SamePlay,
    /// Both have exact values, and those are equal.
    Tied,
    /// The difference of their exact values.
    Exact(f64),
    Real,
    CouldBeChance,
}

impl Lead {
    pub fn new(ahead: &CellResult, behind: &CellResult, test: Option<&Comparison>) -> Self {
        match (test, ahead.exact_ev.zip(behind.exact_ev).map(|(ahead, behind)| ahead - behind)) {
            (Some(test), _) if test.identical => Self::SamePlay,
            (_, Some(lead)) if lead.abs() < ROUNDING => Self::Tied,
            (_, Some(lead)) => Self::Exact(lead),
            (Some(test), None) if test.is_real() => Self::Real,
            _ => Self::CouldBeChance,
        }
    }
}

struct Rival<'a> {
    result: &'a CellResult,
    lead: Lead,
    /// Its comparison with the leader, which a run of many results may lack.
    test: Option<&'a Comparison>,
}

impl Results {
    /// The index of the best result: that with the highest sampled EV, unless exact values put another above it.
    pub(super) fn leader(&self) -> Option<usize> {
        self.results.get(self.best).filter(|best| best.rounds > 0)?;
        let beats = |other: usize, leader: usize| {
            let (other, leader) = (&self.results[other], &self.results[leader]);
            other.rounds > 0 && matches!(Lead::new(other, leader, None), Lead::Exact(lead) if lead > 0.0)
        };
        Some(
            (0..self.results.len())
                .fold(self.best, |leader, other| if beats(other, leader) { other } else { leader }),
        )
    }

    /// What the leader is worth, and how it stands against the rest.
    pub(super) fn standing(&self, leader: usize) -> Vec<String> {
        let (best, rivals, all) = (&self.results[leader], self.rivals(leader), self.results.len());
        let with = |lead: Lead| {
            rivals.iter().filter(|rival| rival.lead == lead).map(|rival| rival.result).collect::<Vec<_>>()
        };
        let (twins, tied) = (with(Lead::SamePlay), with(Lead::Tied));
        let (name, worth) = (best.label(), best.worth());
        if all == 1 || twins.len() + 1 == all {
            let sentence = match all {
                1 => format!("{name} is worth {worth}."),
                _ => format!(
                    "{} play alike, and are worth {worth}.",
                    self.named(self.results.iter().collect())
                ),
            };
            return [sentence].into_iter().chain(best.what_is_known()).collect();
        }
        let so_far = if with(Lead::CouldBeChance).is_empty() { "" } else { " in these rounds" };
        let bets_differ =
            |other: &CellResult| other.strategy != best.strategy && other.average_bet != best.average_bet;
        let needs_score =
            self.results.iter().any(bets_differ) && best.outlook().is_some_and(|best| best.surely_wins());
        let sentences = [
            Some(format!("The best of {}{so_far} is {name}, worth {worth}.", grouped(all))),
            best.what_is_known(),
            (!twins.is_empty()).then(|| format!("It plays exactly like {}.", self.named(twins))),
            (!tied.is_empty()).then(|| format!("It is worth exactly as much as {}.", self.named(tied))),
            self.lead_over(&rivals),
            needs_score.then(|| "The bets differ, so compare SCORE too, which allows for risk.".to_owned()),
        ];
        sentences.into_iter().flatten().collect()
    }

    pub(super) fn lead_could_be_chance(&self, leader: usize) -> bool {
        self.rivals(leader).iter().any(|rival| rival.lead == Lead::CouldBeChance)
    }

    /// The other results, nearest first.
    fn rivals(&self, leader: usize) -> Vec<Rival<'_>> {
        let tests_of = |index: usize| -> HashMap<usize, &Comparison> {
            self.comparisons.iter().filter_map(|test| Some((test.other_than(index)?, test))).collect()
        };
        let (tests, tests_of_best) = (tests_of(leader), tests_of(self.best));
        let others =
            self.results.iter().enumerate().filter(|&(index, other)| index != leader && other.rounds > 0);
        let rival = |(index, result): (usize, _)| {
            let test = tests.get(&index).copied();
            // The leader is no worse than the highest sampled result, so it beats whatever that one beats.
            let deciding = test.or(tests_of_best.get(&index).copied().filter(|test| test.is_real()));
            Rival { result, lead: Lead::new(&self.results[leader], result, deciding), test }
        };
        let mut rivals: Vec<Rival<'_>> = others.map(rival).collect();
        rivals.sort_by(|a, b| b.result.best_known_ev().total_cmp(&a.result.best_known_ev()));
        rivals
    }

    fn lead_over(&self, rivals: &[Rival<'_>]) -> Option<String> {
        let behind: Vec<_> =
            rivals.iter().filter(|rival| !matches!(rival.lead, Lead::SamePlay | Lead::Tied)).collect();
        let close: Vec<_> = behind.iter().filter(|rival| rival.lead == Lead::CouldBeChance).collect();
        let Some(nearest) = close.first() else {
            let next = behind.first()?;
            let size = match next.lead {
                Lead::Exact(size) => format!(": exactly {}", exact_ev(size)),
                _ => next.test.map_or(", even".to_owned(), |test| format!(": {}", lead(test))),
            };
            let which = if behind.len() > 1 { "the next best, " } else { "" };
            return Some(format!("Its lead is real{size} over {which}{}.", self.namer()(next.result)));
        };
        let settle = nearest.test.and_then(|test| test.rounds_to_settle).map(|rounds| {
            let which = if close.len() > 1 { "the closest" } else { "it" };
            format!("; about {} rounds would settle {which}", significant(rounds, 2))
        });
        let names = self.named(close.iter().map(|rival| rival.result).collect());
        Some(format!("Its lead over {names} could be chance{}.", settle.unwrap_or_default()))
    }
}

impl CellResult {
    fn worth(&self) -> String {
        let round = if self.sits_out() { "round watched" } else { "round" };
        format!("{} of the minimum bet per {round}, over {}", self.ev_text(), counted(self.rounds, "round"))
    }

    /// The exact value, or what the rounds leave open.
    fn what_is_known(&self) -> Option<String> {
        match (self.exact_ev, self.outlook()) {
            (Some(exact), _) => Some(format!("The exact value is {}.", exact_ev(exact))),
            (_, None) => Some(format!(
                "It placed {}, too few for an error bar, so that figure says nothing yet.",
                counted(self.rounds_played, "bet")
            )),
            (_, Some(outlook)) => {
                outlook.is_unsure().then(|| "These rounds cannot tell whether it wins or loses.".into())
            }
        }
    }
}
