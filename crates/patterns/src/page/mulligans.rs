//! How the mulligans go.

use crate::result::{Outcome, PatternsConfig};
use cutcard_report::number::exact_share;
use cutcard_report::{Document, Grid};

pub(super) fn add(config: &PatternsConfig, written: &Outcome, document: &mut Document) {
    let (Some(rule), Some(taken)) = (&config.mulligan, &written.mulligans) else { return };
    let is_endless = rule.free.is_none() && rule.times.is_none();
    let (heading, method) = match rule.rule.as_str() {
        "london" => (
            "London mulligans",
            " A hand is kept or not on all the cards dealt. The cards that then go to the bottom are the best ones for the goal, \
             chosen before the later draws, and that one choice scores every condition.",
        ),
        "paris" => ("Paris mulligans", ""),
        _ if is_endless => ("Redraws", " There is no limit; the first five hands are shown."),
        _ => ("Redraws", ""),
    };
    document.heading(heading);
    let mut grid = Grid::new(2, ["mulligans", "keep if", "cards held", "chance of stopping here"]);
    for (mulligans, &chance) in taken.kept_after.iter().enumerate() {
        let is_last = !is_endless && mulligans + 1 == taken.kept_after.len();
        let keep = rule.keep.get(mulligans).or(rule.keep.last()).filter(|_| !is_last);
        let held = config.hand.saturating_sub(rule.free.map_or(0, |free| mulligans.saturating_sub(free)));
        grid.row([
            mulligans.to_string(),
            keep.cloned().unwrap_or("any hand".into()),
            held.to_string(),
            exact_share(chance),
        ]);
    }
    document.push(grid);
    document.note(format!("The mean number of mulligans is {:.4}.{method}", taken.average));
}
