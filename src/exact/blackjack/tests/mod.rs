mod reference;

use crate::game::{Chart, Rules};

/// The usual chart for these rules' soft 17.
fn usual_chart(rules: &Rules) -> Chart {
    let text = if rules.dealer_hits_soft_17 {
        include_str!("../../../../strategies/chart-h17.csv")
    } else {
        include_str!("../../../../strategies/chart-s17.csv")
    };
    let lines: Vec<Vec<&str>> = text.lines().skip(1).map(|line| line.split(',').collect()).collect();
    Chart::from_fn(|row, up| {
        let code = lines[row.index()][1 + (up.index() + 9) % 10];
        crate::game::Play::ALL.into_iter().find(|play| play.code() == code).unwrap()
    })
}

#[track_caller]
fn assert_close(found: f64, wanted: f64, tolerance: f64, case: impl std::fmt::Debug) {
    assert!((found - wanted).abs() <= tolerance, "found {found}, wanted {wanted}: {case:?}");
}
