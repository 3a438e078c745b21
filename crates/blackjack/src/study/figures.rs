//! From passes to results, by arithmetic alone.

use std::collections::BTreeMap;

use indexmap::IndexSet;
use rayon::prelude::*;
use serde_json::json;

use super::leads::{self, Contender};
use super::pass::Pass;
use super::plan::RowPlan;
use super::{AfterHours, CurvePoint, OtherRamp, RampFigures, Study, StudyPlan, StudyResult};
use crate::ramps::{Priced, Sample, Terms, Verdict, as_ramp};
use crate::simulation::Shard;
use cutcard_game::{Penetration, Shuffle, Surrender};
use cutcard_input::Result;
use cutcard_sim::DEAL;
use cutcard_stats::normal_below;
use cutcard_strategy::{Bet, Strategy};

/// So many of the best results get curves. More would crowd the plots.
const CURVED: usize = 4;
const PENETRATIONS: [f64; 9] = [0.5, 0.55, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9];
const SPREADS: [f64; 8] = [2.0, 4.0, 6.0, 8.0, 12.0, 16.0, 20.0, 30.0];

/// A row of the plan, with the place of the pass that answers it.
#[derive(Clone, Copy)]
struct Row<'a> {
    plan: &'a RowPlan,
    pass: usize,
}

impl Study {
    /// A row is left out if its pass is not among `passes`, or has played nothing.
    pub(super) fn new(plan: &StudyPlan, passes: Vec<Pass>, shard: Option<Shard>) -> Result<Self> {
        let places: Vec<Option<usize>> =
            plan.passes.iter().map(|own| passes.iter().position(|pass| pass.plays == own.key)).collect();
        let rows = plan.rows.iter().filter_map(|plan| Some(Row { plan, pass: places[plan.pass]? }));
        let rows: Vec<Row<'_>> = rows.filter(|row| passes[row.pass].shoes > 0).collect();
        let mut figured: Vec<(usize, StudyResult, Contender)> = Vec::new();
        for (number, pass) in passes.iter().enumerate() {
            let own: Vec<usize> = (0..rows.len()).filter(|&row| rows[row].pass == number).collect();
            let Some(&first) = own.first() else { continue };
            let samples = rows[first].plan.samples(pass, own.iter().map(|&row| rows[row].plan.rules.cut()));
            let figure = |&row: &usize| {
                let (result, contender) = rows[row].result(pass, &samples[&rows[row].plan.rules.cut()])?;
                Ok((row, result, contender))
            };
            figured.extend(own.par_iter().map(figure).collect::<Result<Vec<_>>>()?);
        }
        figured.sort_by_key(|(row, ..)| *row);
        let (mut results, contenders): (Vec<_>, Vec<_>) =
            figured.into_iter().map(|own| (own.1, own.2)).unzip();

        let (ranked_by, order) = leads::rank(&contenders);
        order.iter().zip(1..).for_each(|(&row, rank)| results[row].rank = rank);
        let card_rank = plan.card.min(results.len());
        let curved =
            results.par_iter_mut().zip(&rows).filter(|(own, _)| own.rank <= CURVED || own.rank == card_rank);
        curved.for_each(|(result, row)| row.plan.add_curves(result, &passes[row.pass]));

        let mut points = IndexSet::new();
        let point = |result: &StudyResult| points.insert_full(json!(result.parameters).to_string()).0;
        let mut shown: Vec<(usize, StudyResult)> = results.iter().map(point).zip(results.clone()).collect();
        shown.sort_by_key(|(point, result)| (*point, result.rank));
        let results: Vec<StudyResult> = shown.into_iter().map(|(_, result)| result).collect();
        let mut by_rank: Vec<usize> = (0..results.len()).collect();
        by_rank.sort_by_key(|&place| results[place].rank);
        let ranked: Vec<(usize, &Contender)> =
            by_rank.iter().copied().zip(order.iter().map(|&row| &contenders[row])).collect();
        Ok(Self {
            deal: DEAL,
            complete: places.iter().all(|place| place.is_some_and(|place| passes[place].is_done())),
            config: plan.resolved.clone(),
            shard,
            ranked_by,
            comparisons: leads::compare(&ranked),
            card: results.iter().position(|result| result.rank == card_rank).unwrap_or(0),
            results,
            passes,
        })
    }
}

impl Row<'_> {
    fn result(self, pass: &Pass, sample: &Sample) -> Result<(StudyResult, Contender)> {
        let RowPlan { game, strategy, rules, money, parameters, .. } = self.plan;
        let (terms, played) = (money.terms(), pass.as_played(strategy)?);
        let priced = self.plan.ramp_on(sample, &terms);
        let figures = RampFigures::new(&priced, &terms);
        let other = |other: Priced| {
            let (cost_per_hour, cost_margin) = leads::cost(&priced, &other, &terms);
            OtherRamp { figures: RampFigures::new(&other, &terms), cost_per_hour, cost_margin }
        };
        let is_worth_simplifying =
            money.ramp.is_none() && ![Verdict::NoEdge, Verdict::Unsure].contains(&priced.verdict);
        let (win, sd) = (figures.prospects.win_per_hour, figures.prospects.sd_per_hour);
        let after = |hours: f64| AfterHours {
            hours,
            chance_behind: chance_no_better(0.0, hours, win, sd),
            result: money.result,
            chance_no_better: money.result.map(|result| chance_no_better(result, hours, win, sd)),
        };
        let bet = Bet { ramp: as_ramp(&priced.steps), progression: None, ..played.bet.clone() };
        let mut result = StudyResult {
            rank: 0,
            game: game.clone(),
            strategy: strategy.name.clone(),
            parameters: parameters.clone(),
            advice: None,
            rounds: sample.rounds(),
            rules: rules.to_string(),
            offers_surrender: rules.surrender != Surrender::None,
            count_start: (played.count.as_ref().filter(|count| !count.system.is_balanced()))
                .map(|count| count.counting(&rules.full_shoe()))
                .map(|counting| f64::from(counting.start) / f64::from(counting.parts)),
            terms,
            currency: money.currency.clone(),
            ramp_given: money.ramp.is_some(),
            index_plays: played
                .count
                .as_ref()
                .map_or(0, |own| own.deviations.len() + usize::from(own.insurance.is_some())),
            hours_to_double: terms.bankroll.filter(|_| win > 0.0).map(|bankroll| bankroll / win),
            after_hours: money.hours.map(after),
            simpler: is_worth_simplifying.then(|| sample.simpler_than(&priced, &terms)).flatten().map(other),
            own: strategy.bet.ramp.flat().is_none().then(|| other(sample.price(&strategy.bet.ramp, &terms))),
            by_penetration: Vec::new(),
            by_spread: Vec::new(),
            strategy_file: json!(Strategy { name: format!("{} at {game}", played.name), bet, ..played }),
            pass: self.pass,
            figures,
        };
        result.advice = result.cause_and_remedy();
        Ok((result, Contender { priced, terms }))
    }
}

impl RowPlan {
    /// The ramp that was given, or else the best.
    pub(super) fn ramp_on(&self, sample: &Sample, terms: &Terms) -> Priced {
        self.money.ramp.as_ref().map_or_else(|| sample.best_ramp(terms), |ramp| sample.price(ramp, terms))
    }

    /// The pass's rounds in front of each of some cuts.
    fn samples(&self, pass: &Pass, cuts: impl Iterator<Item = usize>) -> BTreeMap<usize, Sample> {
        let mut cuts: Vec<usize> = cuts.collect();
        cuts.sort_unstable();
        cuts.dedup();
        let tallies = pass.tally.packed.at_cuts(&cuts).into_iter();
        cuts.into_iter().zip(tallies.map(|tally| Sample::new(tally, &self.strategy.bet.spots))).collect()
    }

    fn add_curves(&self, result: &mut StudyResult, pass: &Pass) {
        let (rules, terms, cards) = (&self.rules, result.terms, self.rules.full_shoe().cards());
        let has_cut_card = rules.shuffle == Shuffle::CutCard && rules.rounds_per_shoe.is_none();
        let cuts = PENETRATIONS.iter().map(|&share| Penetration::of_share(share).cut(cards));
        let cuts = cuts.filter(|&cut| has_cut_card && cut > rules.burn.into());
        let samples = self.samples(pass, cuts.chain([rules.cut()]));
        let point = |at: f64, sample: &Sample, terms: &Terms| {
            let priced = self.ramp_on(sample, terms);
            CurvePoint {
                at,
                verdict: priced.verdict,
                ev: priced.ev,
                ev_margin: priced.margin(),
                sd: priced.sd,
            }
        };
        if has_cut_card {
            let by_cut =
                samples.iter().map(|(&cut, sample)| point(cut as f64 / f64::from(cards), sample, &terms));
            result.by_penetration = by_cut.collect();
        }
        if self.money.ramp.is_none() {
            let mut spreads = [&SPREADS[..], &[terms.spread]].concat();
            spreads.sort_by(f64::total_cmp);
            spreads.dedup();
            let at_spread = |spread| point(spread, &samples[&rules.cut()], &Terms { spread, ..terms });
            result.by_spread = spreads.into_iter().map(at_spread).collect();
        }
    }
}

/// The chance of having won at most `result` after so many hours, from the win and the SD of one hour.
pub(crate) fn chance_no_better(result: f64, hours: f64, win: f64, sd: f64) -> f64 {
    normal_below((result - win * hours) / (sd * hours.sqrt()))
}
