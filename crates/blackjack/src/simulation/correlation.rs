//! How well a count tracks what it is for.

use std::sync::LazyLock;

use super::result::CountResult;
use cutcard_game::{Card, Rules};
use cutcard_solver::{Memo, best_chart, policy_value};
use cutcard_strategy::Count;

pub(super) fn describe_count(count: &Count, rules: &Rules) -> CountResult {
    let helps_insurance = Card::ALL.map(|card| if card == Card::TEN { -1.0 } else { 0.0 });
    CountResult {
        system: count.system.label().to_owned(),
        balanced: count.system.is_balanced(),
        betting_correlation: values_after_removal(rules).map(|values| count.system.correlation(values)),
        insurance_correlation: count.system.correlation(helps_insurance),
    }
}

/// What basic strategy is worth with one card of each value gone. A sweep asks this of one game many times.
fn values_after_removal(rules: &Rules) -> Option<[f64; 10]> {
    static KNOWN: LazyLock<Memo<Rules, Option<[f64; 10]>>> = LazyLock::new(|| Memo::new(1024));
    KNOWN.get(rules.off_the_top(), || {
        let (full, basic) = (rules.full_shoe(), best_chart(rules).under(rules));
        let value = |card: Card| policy_value(rules, &full.without(card).unwrap_or(full), &basic).ev;
        (!full.is_infinite()).then(|| Card::ALL.map(value))
    })
}
