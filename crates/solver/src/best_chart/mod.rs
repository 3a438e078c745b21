//! The best chart: one that no change of a single cell improves.
//!
//! A hand passes through a row at most once, so a round's value is linear in each cell. What a change
//! gains is therefore exact: the sum, over the hands that reach the cell, of what it gains on each.

mod plays;
mod search;

use std::sync::LazyLock;

use self::plays::{LENGTHS, Plays};
use self::search::Search;
use super::column::Column;
use super::memo::Memo;
use cutcard_game::{Card, Chart, Line, Play, Row, Rules, Section};

/// The best chart for the first round off a full shoe. It goes by totals, and in a variant also by the number
/// of cards, by free bets and by whether the hand is doubled.
pub fn best_chart(rules: &Rules) -> Chart {
    static CHARTS: LazyLock<Memo<Rules, Chart>> = LazyLock::new(|| Memo::new(1 << 16));
    let mut rules = rules.off_the_top();
    if !rules.hit_21 {
        // What a natural pays changes no decision.
        rules.blackjack_pays = Rules::default().blackjack_pays;
    }
    CHARTS.get(rules, || {
        let columns: Vec<Plays> =
            Column::all(&rules, &rules.full_shoe()).map(|(column, _)| Search::best(&column)).collect();
        chart(&rules, &columns)
    })
}

/// A chart with the plays of each column, in as few lines as a reader needs.
fn chart(rules: &Rules, columns: &[Plays]) -> Chart {
    let mut chart = Chart::from_fn(|_, _| Play::Stand);
    for line in sections(rules).flat_map(|section| rows(section).map(move |row| Line::new(section, row))) {
        for line in
            (2..).take(if line.section.is_rescue() { 1 } else { LENGTHS }).map(|cards| Line { cards, ..line })
        {
            let plays = Card::ALL.map(|up| columns[up.index()].get(line));
            // The table for free hands is given whole, so that it can be read without the other.
            if plays != chart.plays(line) || (line.section == Section::Free && line.cards == 2) {
                chart.set_plays(line, plays);
            }
        }
    }
    chart
}

/// The tables that a chart needs under these rules.
fn sections(rules: &Rules) -> impl DoubleEndedIterator<Item = Section> {
    let free = rules.free_bets && rules.max_hands > 1;
    let needed = [true, free, rules.double_rescue, free && rules.double_rescue];
    Section::ALL.into_iter().filter(move |&section| needed[section as usize])
}

fn rows(section: Section) -> impl Iterator<Item = Row> {
    Row::all().filter(move |row| match (section, row) {
        (Section::Main, _) | (Section::Free, Row::Hard(_) | Row::Soft(_)) => true,
        (_, Row::Hard(total)) => Line::RESCUE_TOTALS.contains(total),
        _ => false,
    })
}
