//! What a `verify` result says.

use indexmap::IndexMap;
use serde_json::json;

use crate::verify::{Check, Finding, Group, Verification};
use cutcard_report::number::{counted, grouped, p_value, percent, signed, significant, z_score};
use cutcard_report::repeat::repeat_command;
use cutcard_report::{Block, Document, Figure, Grid, Line, Plot, Point, Records, Report};

const COLUMNS: [&str; 12] = [
    "group",
    "subject",
    "test",
    "samples",
    "sampled",
    "exact",
    "z",
    "chi_square",
    "degrees",
    "worst_of",
    "p",
    "passed",
];

impl Report for Verification {
    const KIND: &str = "verify";

    fn document(&self) -> Document {
        let mut document = Document::new("Sampling checked against exact values", answer(self));
        let of = |groups: &'static [Group]| self.checks.iter().filter(|check| groups.contains(&check.group));
        if !self.passed {
            document.heading("What failed");
            document.push(listed(self.failures()));
        }
        document.heading("Poker hands, opening hands and dealer totals");
        document.push(listed(of(&[Group::Poker, Group::Patterns, Group::Dealer])));
        document.heading("Simulated play, shuffled every round");
        document.push(listed(of(&[Group::Policy])));
        document.heading("Error bars, over many runs");
        document.push(listed(of(&[Group::ErrorBars])));
        document.heading("The block deal (p-values)");
        document.push(matrix(of(&[Group::Deal])));
        document.push(p_value_plot(&self.checks));
        document.note(format!(
            "p is the chance that a sound build gives a result this far out. A check fails below {}, so that all \
             of them together keep the stated rate; among so many, a p near 0.01 is to be expected. The p of a \
             worst case allows for the cases searched. Error should shrink as n to the power -0.5.",
            significant(self.threshold, 2),
        ));
        let repeat = format!("cutcard verify --rounds {} --seed {}", self.config.rounds, self.config.seed);
        document.appendix =
            vec![Block::Heading("The block deal in full".into()), listed(of(&[Group::Deal])).into()];
        document.appendix.extend(repeat_command(&repeat));
        document
    }

    fn records(&self) -> Records {
        let mut records = Records::new(COLUMNS);
        for check in self.checks.iter().map(|check| json!(check)) {
            records.row(COLUMNS.map(|column| check[column].clone()));
        }
        records
    }
}

fn answer(result: &Verification) -> String {
    let all = counted(result.checks.len() as u64, "check");
    let verdict = if result.passed {
        format!("All {all} passed")
    } else {
        format!("{} of {all} FAILED", result.failures().count())
    };
    format!(
        "{verdict} with seed {}. The false-alarm rate is {}: a sound build fails on at most 1 seed in {}.",
        result.config.seed,
        percent(result.false_alarm_rate, 1),
        grouped((1.0 / result.false_alarm_rate).round()),
    )
}

fn listed<'a>(checks: impl Iterator<Item = &'a Check>) -> Grid {
    let mut grid = Grid::new(3, ["sample", "test", "result", "size", "p"]);
    let mut last = None;
    for check in checks {
        let is_new = last.replace((check.group, &check.subject)) != Some((check.group, &check.subject));
        let subject = if is_new { subject(check) } else { String::new() };
        grid.row([subject, check.test.clone(), result(check), grouped(check.samples), p(check)]);
    }
    grid
}

fn subject(check: &Check) -> String {
    let kind = match check.group {
        Group::Poker => "poker: ",
        Group::Patterns => "patterns: ",
        Group::Dealer => "dealer: ",
        Group::Deal => "deal: ",
        Group::Policy | Group::ErrorBars => "",
    };
    format!("{kind}{}", check.subject)
}

fn result(check: &Check) -> String {
    let Finding { sampled, exact, z, chi_square, degrees, worst_of, .. } = check.finding;
    let statistic = match (z, chi_square.zip(degrees)) {
        (Some(z), _) => format!("z {}", z_score(z)),
        (_, Some((statistic, degrees))) => format!("χ² {statistic:.1} on {}", grouped(degrees)),
        _ => String::new(),
    };
    match (check.group, sampled.zip(exact), worst_of) {
        (_, _, Some(cases)) => format!("{statistic}, worst of {}", grouped(cases)),
        (Group::Policy, Some((sampled, exact)), _) => {
            format!("{}% for {}, {statistic}", signed(100.0 * sampled, 3), signed(100.0 * exact, 3) + "%")
        }
        (Group::ErrorBars, Some((sampled, exact)), _) if exact < 0.0 => format!("{sampled:.3} for {exact}"),
        (Group::ErrorBars, Some((sampled, exact)), _) => {
            format!("{}% for {}%", significant(100.0 * sampled, 3), significant(100.0 * exact, 3))
        }
        (Group::Deal, Some((spoilt, _)), _) => counted(spoilt as u64, "wrong shoe"),
        _ => statistic,
    }
}

fn p(check: &Check) -> String {
    format!("{}{}", if check.passed { "" } else { "FAILED " }, p_value(check.finding.p))
}

/// A row for each test and a column for each shoe.
fn matrix<'a>(checks: impl Iterator<Item = &'a Check>) -> Grid {
    let (mut shoes, mut tests) =
        (IndexMap::<&str, u64>::new(), IndexMap::<&str, IndexMap<&str, String>>::new());
    for check in checks {
        shoes.insert(&check.subject, check.samples);
        tests.entry(&check.test).or_default().insert(&check.subject, p(check));
    }
    let mut grid = Grid::new(1, ["test"].into_iter().chain(shoes.keys().copied()));
    for (test, cells) in tests {
        grid.row(
            [test].into_iter().chain(shoes.keys().map(|shoe| cells.get(shoe).map_or("", String::as_str))),
        );
    }
    grid.row(["(shoes dealt)".to_owned()].into_iter().chain(shoes.values().map(grouped)));
    grid
}

/// Sound p-values are spread evenly. Those of worst cases are only bounds, and are left out.
fn p_value_plot(checks: &[Check]) -> Plot {
    let plain = checks.iter().map(|check| check.finding).filter(|found| found.worst_of.is_none());
    let mut values: Vec<f64> =
        plain.filter(|found| found.z.or(found.chi_square).is_some()).map(|found| found.p).collect();
    values.sort_by(f64::total_cmp);
    let point = |x, y| Point { x, y, band: None };
    let sorted =
        values.iter().enumerate().map(|(rank, &p)| point((rank as f64 + 0.5) / values.len() as f64, p));
    let lines = vec![
        Line { label: "checks".into(), points: sorted.collect(), exact: false },
        Line { label: "even spread".into(), points: vec![point(0.0, 0.0), point(1.0, 1.0)], exact: true },
    ];
    Plot {
        title: "The p-values in order".into(),
        x_label: "share of checks".into(),
        y_label: "p".into(),
        figure: Figure::Lines { lines, log_x: false, log_y: false },
    }
}
