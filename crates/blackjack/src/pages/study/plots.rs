//! A study's what-ifs, drawn.

use crate::ramps::{Terms, Verdict};
use crate::simulation::Formulas;
use crate::study::{CurvePoint, Study, StudyResult};
use cutcard_report::{Document, Figure, Line, Plot, Point};

/// The risk is drawn at so many bankrolls, up to the one that brings it down to `LEAST_RISK`.
const BANKROLLS: u8 = 40;
const LEAST_RISK: f64 = 0.005;
const MOST_RANKED: usize = 25;

type Curve = fn(&StudyResult) -> &[CurvePoint];
/// A figure, from an EV and its SD.
type Measure = fn(&StudyResult, f64, f64) -> f64;

impl Study {
    pub(super) fn add_plots(&self, document: &mut Document) {
        let mut curved = self.ranked();
        curved.retain(|result| !result.by_spread.is_empty() || !result.by_penetration.is_empty());
        let curves: [(&str, &str, f64, Curve); 2] = [
            ("penetration", "share of the shoe dealt (%)", 100.0, |result| &result.by_penetration),
            ("spread", "largest bet over the minimum", 1.0, |result| &result.by_spread),
        ];
        let measures: [(&str, Measure); 2] = [
            ("Win per hour", |result, ev, _| ev * result.terms.rounds_per_hour * result.terms.unit),
            ("SCORE", |_, ev, sd| Formulas::score(ev, sd).unwrap_or(0.0)),
        ];
        let mut plots: Vec<Plot> = self.ranking_plot().into_iter().collect();
        for ((axis, x_label, scale, curve), (name, measure)) in
            curves.into_iter().flat_map(|curve| measures.map(|measure| (curve, measure)))
        {
            let line = |result: &&StudyResult| {
                // A win that comes of running more than the risk would not compare with the rest.
                let keeps_to_risk = |point: &&CurvePoint| {
                    name == "SCORE" || result.ramp_given || point.verdict != Verdict::TooRisky
                };
                let point = |&CurvePoint { at, ev, ev_margin, sd, .. }: &CurvePoint| {
                    let band = ev_margin
                        .map(|margin| (measure(result, ev - margin, sd), measure(result, ev + margin, sd)));
                    Point { x: scale * at, y: measure(result, ev, sd), band }
                };
                line(result, curve(result).iter().filter(keeps_to_risk).map(point).collect())
            };
            plots.extend(plot(format!("{name} by {axis}"), x_label, name, curved.iter().map(line).collect()));
        }
        let risks = curved.iter().map(|result| line(result, risk_curve(result))).collect();
        plots.extend(plot(
            "Risk of ruin by bankroll".to_owned(),
            "bankroll",
            "lifetime risk of ruin (%)",
            risks,
        ));
        if !plots.is_empty() {
            document.heading("What if");
            document.blocks.extend(plots.into_iter().map(Into::into));
            document.note(
                "Unless a ramp was given, each penetration and spread has its own best one, and a win is left out where \
                 none keeps to the risk. The risk by bankroll is that of each result's ramp as it stands. Bands are 95% intervals.",
            );
        }
    }

    fn ranking_plot(&self) -> Option<Plot> {
        let row = |result: &StudyResult| {
            let margin = result.figures.ev_margin? * result.terms.rounds_per_hour * result.terms.unit;
            let mark = if result.advice.is_some() { "*" } else { "" };
            Some((result.label() + mark, result.figures.prospects.win_per_hour, margin))
        };
        let rows: Vec<_> = self.ranked().into_iter().filter_map(row).take(MOST_RANKED).collect();
        (rows.len() > 1).then(|| Plot {
            title: "Win per hour".into(),
            x_label: "win per hour".into(),
            y_label: String::new(),
            figure: Figure::Intervals { rows, reference: Some(0.0) },
        })
    }
}

fn line(result: &StudyResult, points: Vec<Point>) -> Line {
    Line { label: result.label(), points, exact: false }
}

fn plot(title: String, x_label: &str, y_label: &str, mut lines: Vec<Line>) -> Option<Plot> {
    lines.retain(|line| line.points.len() > 1);
    (!lines.is_empty()).then(|| Plot {
        title,
        x_label: x_label.into(),
        y_label: y_label.into(),
        figure: Figure::Lines { lines, log_x: false, log_y: false },
    })
}

/// Empty unless the result surely has an edge.
fn risk_curve(result: &StudyResult) -> Vec<Point> {
    let Some(outlook) = result.figures.outlook().filter(|outlook| outlook.surely_wins()) else {
        return Vec::new();
    };
    let wary = Terms { risk: LEAST_RISK, ..result.terms };
    let largest = wary.prospects(outlook.ev, outlook.sd).bankroll_for_risk.unwrap_or_default();
    let point = |step: u8| {
        let x = largest * f64::from(step) / f64::from(BANKROLLS);
        let terms = Terms { bankroll: Some(x), ..result.terms };
        let risk = |ev: f64| 100.0 * terms.prospects(ev, outlook.sd).lifetime_ruin.unwrap_or(1.0);
        Point {
            x,
            y: risk(outlook.ev),
            band: Some((risk(outlook.ev + outlook.margin), risk(outlook.ev - outlook.margin))),
        }
    };
    (0..=BANKROLLS).map(point).collect()
}
