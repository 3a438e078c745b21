//! The paired differences between results.

use super::standing::Lead;
use crate::simulation::{CellResult, Comparison, Results};
use cutcard_report::number::{exact_ev, grouped, p_value, sampled_ev, significant};
use cutcard_report::{Block, Document, Figure, Grid, Plot};

/// With more pairs than five results make, only the best's are shown, unless a head to head was asked for.
const MOST_PAIRS: usize = 10;
/// Every pair of ten results.
const MOST_PAIRS_ASKED: usize = 45;
const MOST_RIVALS: usize = 12;

/// A comparison with its better result first.
struct Pair<'a> {
    ahead: &'a CellResult,
    behind: &'a CellResult,
    test: &'a Comparison,
    lead: Lead,
}

pub(super) fn add(document: &mut Document, results: &Results) {
    let all: Vec<Pair<'_>> = results.comparisons.iter().filter_map(|test| Pair::new(results, test)).collect();
    if all.is_empty() || (all.iter().all(|pair| pair.test.identical) && !results.comparisons_first) {
        return;
    }
    document.heading("Head to head");
    let (name, mut pairs) = (results.namer(), all.iter().collect::<Vec<_>>());
    let better_first = |a: &CellResult, b: &CellResult| b.best_known_ev().total_cmp(&a.best_known_ev());
    pairs.sort_by(|a, b| better_first(a.ahead, b.ahead).then(better_first(a.behind, b.behind)));
    let shows_all = pairs.len() <= if results.comparisons_first { MOST_PAIRS_ASKED } else { MOST_PAIRS };
    if !shows_all {
        if pairs.len() <= MOST_PAIRS_ASKED && results.results.len() <= MOST_PAIRS {
            document.appendix.extend([Block::Heading("Every pair".into()), grid(&pairs, name, true).into()]);
        }
        pairs.retain(|pair| !pair.test.identical && pair.test.other_than(results.best).is_some());
        // Cells that play alike have the same figures, and one row speaks for them.
        pairs.dedup_by_key(|pair| (pair.ahead.ev, pair.behind.ev));
        pairs.truncate(MOST_RIVALS);
        let best = results.results.get(results.best).map(CellResult::label).unwrap_or_default();
        document.paragraph(format!(
            "{best} against its nearest rivals. The JSON has all {} comparisons.",
            grouped(all.len())
        ));
    }
    let names_both = shows_all || results.leader() != Some(results.best);
    document.push(grid(&pairs, name, names_both));
    document.push(plot(&pairs, name, names_both));
    let settles = match pairs.iter().any(|pair| pair.rounds_to_settle().is_some()) {
        true => " The rounds to settle one would show it four times in five, if it is as large as it looks.",
        false => "",
    };
    let exact = match pairs.iter().any(|pair| matches!(pair.lead, Lead::Exact(_) | Lead::Tied)) {
        true => " Where both have exact values, those give the verdict.",
        false => "",
    };
    document.note(format!(
        "A lead is the difference in EV, paired shoe for shoe. It is called real when its p, adjusted for the number \
         of pairs (Holm), is below 0.05.{exact}{settles}"
    ));
}

/// The size of a difference, with its interval.
pub(super) fn lead(test: &Comparison) -> String {
    sampled_ev(test.difference.abs(), test.margin)
}

impl<'a> Pair<'a> {
    fn new(results: &'a Results, test: &'a Comparison) -> Option<Self> {
        let played = |index: usize| results.results.get(index).filter(|result| result.rounds > 0);
        let (a, b) = (played(test.a)?, played(test.b)?);
        let difference =
            if let Lead::Exact(exact) = Lead::new(a, b, Some(test)) { exact } else { test.difference };
        let (ahead, behind) = if difference < 0.0 { (b, a) } else { (a, b) };
        Some(Self { ahead, behind, test, lead: Lead::new(ahead, behind, Some(test)) })
    }

    /// It is negative where exact values overrule the sample.
    fn sampled_lead(&self) -> String {
        let has_interval = self.ahead.ev_margin.and(self.behind.ev_margin).is_some();
        match self.lead {
            Lead::SamePlay => "none".to_owned(),
            _ => sampled_ev(
                self.ahead.ev - self.behind.ev,
                if has_interval { self.test.margin } else { f64::INFINITY },
            ),
        }
    }

    fn verdict(&self) -> String {
        match self.lead {
            Lead::SamePlay => "the same play".to_owned(),
            Lead::Tied => "exactly equal".to_owned(),
            Lead::Exact(lead) => format!("exactly {}", exact_ev(lead)),
            Lead::Real => "real".to_owned(),
            Lead::CouldBeChance => "could be chance".to_owned(),
        }
    }

    fn rounds_to_settle(&self) -> Option<f64> {
        self.test.rounds_to_settle.filter(|_| self.lead == Lead::CouldBeChance)
    }
}

fn grid(pairs: &[&Pair<'_>], name: fn(&CellResult) -> String, names_both: bool) -> Grid {
    let settles = pairs.iter().any(|pair| pair.rounds_to_settle().is_some());
    let names: &[&str] = if names_both { &["ahead", "behind"] } else { &["rival"] };
    let figures = ["lead", "verdict", "p", "adj. p"].into_iter().chain(settles.then_some("rounds to settle"));
    let mut grid = Grid::new(names.len(), names.iter().copied().chain(figures));
    for pair @ Pair { ahead, behind, test, .. } in pairs {
        let names = names_both.then(|| name(ahead)).into_iter().chain([name(behind)]);
        let figures = [pair.sampled_lead(), pair.verdict(), p_value(test.p), p_value(test.p_adjusted)];
        let rounds = pair.rounds_to_settle().map_or("-".to_owned(), |rounds| significant(rounds, 2));
        grid.row(names.chain(figures).chain(settles.then_some(rounds)));
    }
    grid
}

fn plot(pairs: &[&Pair<'_>], name: fn(&CellResult) -> String, names_both: bool) -> Plot {
    let rows = pairs.iter().map(|Pair { ahead, behind, test, .. }| {
        let leader = if names_both { name(ahead) + " " } else { String::new() };
        (format!("{leader}over {}", name(behind)), 100.0 * (ahead.ev - behind.ev), 100.0 * test.margin)
    });
    Plot {
        title: "Paired differences, with 95% intervals".into(),
        x_label: "lead in EV (% of a unit per round)".into(),
        y_label: String::new(),
        figure: Figure::Intervals { rows: rows.collect(), reference: Some(0.0) },
    }
}
