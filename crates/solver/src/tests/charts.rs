//! The best chart.

use rayon::prelude::*;

use super::super::*;
use super::{shipped, usual_chart};
use cutcard_game::{Card, Chart, Line, Play, Row, Rules, Section, Table};

#[test]
fn no_change_of_one_cell_improves_it() {
    let games = [
        ("decks = 1\ndealer_hits_soft_17 = true\nsurrender = 'late'\nhit_split_aces = true", [7, 10]),
        ("decks = 2\nhole_card = 'none'\nsurrender = 'early'\ndouble_after_split = false", [6, 10]),
        ("decks = 1\nmax_hands = 1", [4, 9]),
    ];
    for (rules, up) in
        games.into_iter().flat_map(|(rules, ups)| ups.map(|up| (Rules::with(rules), Card::of(up))))
    {
        let best = best_chart(&rules);
        let table = Table::from_chart(&best, &rules);
        let ev = ev_against(&rules, &table, up);
        let cells = Row::all().flat_map(|row| Play::ALL.map(|play| (row, play)));
        let cells: Vec<_> =
            cells.filter(|(row, play)| matches!(row, Row::Pair(_)) || !play.splits()).collect();
        cells.into_par_iter().for_each(|(row, play)| {
            let mut changed = best.clone();
            changed.set(row, up, play);
            let changed = Table::from_chart(&changed, &rules);
            assert!(
                changed == table || ev_against(&rules, &changed, up) <= ev + 1e-14,
                "{rules}: {row} v {up}, {play:?}"
            );
        });
    }
}

#[test]
fn it_lies_between_the_usual_chart_and_play_by_hand() {
    let games = [
        "decks = 8\ndealer_hits_soft_17 = true\nsurrender = 'late'\nresplit_aces = true",
        "decks = 'infinite'\nhit_split_aces = true",
        "decks = 4\nhole_card = 'none'\ndouble = '9-11'",
        "decks = 32\nsurrender = 'early'\ndouble = 'none'",
    ];
    for rules in games.map(Rules::with) {
        let ev = |chart: Chart| table_value(&rules, &Table::from_chart(&chart, &rules)).ev;
        let (usual, best) = (ev(usual_chart(&rules)), ev(best_chart(&rules)));
        assert!(usual <= best + 1e-14 && best <= ByHand::of(&rules).value().ev + 1e-14, "{rules}");
    }
}

#[test]
fn in_an_infinite_shoe_the_cards_tell_no_more_than_their_total() {
    let rules = Rules::with("decks = 'infinite'\nsurrender = 'early'\ndealer_hits_soft_17 = true");
    let by_chart = table_value(&rules, &Table::from_chart(&best_chart(&rules), &rules)).ev;
    super::assert_close(by_chart, ByHand::of(&rules).value().ev, 1e-13, rules);
}

#[test]
fn cells_and_fallbacks_that_are_never_reached_are_sensible() {
    let chart = best_chart(&Rules::with("dealer_hits_soft_17 = true\nsurrender = 'early'"));
    for up in Card::ALL {
        for row in
            [Row::Hard(4), Row::Hard(5), Row::Hard(7), Row::Soft(12), Row::Soft(13), Row::Pair(Card::of(5))]
        {
            assert_eq!(chart.play(row, up).actions()[1], cutcard_game::Action::Hit, "{row} v {up}");
        }
    }
    assert_eq!(chart.play(Row::Pair(Card::of(8)), Card::TEN), Play::SurrenderOrSplit);
    assert_eq!(chart.play(Row::Hard(17), Card::ACE), Play::SurrenderOrStand);
}

#[test]
fn in_an_infinite_shoe_a_variants_chart_loses_nothing_unless_suits_matter() {
    let by_length = "bonuses = [{ total = 21, cards = 5, pays = 1.5 }, { total = 21, cards = 7, pays = 3 }]";
    for (config, changes) in [
        ("", "charlie = 5"),
        ("", "charlie = 7\ndouble_any_cards = true"),
        ("free-bet", ""),
        ("free-bet", "double_rescue = true\nhole_card = 'none'"),
        ("spanish-21", by_length),
    ] {
        let rules = shipped(config, &format!("{changes}\ndecks = 'infinite'"));
        let by_chart = policy_value(&rules, &rules.full_shoe(), &best_chart(&rules).under(&rules)).ev;
        super::assert_close(by_chart, ByHand::of(&rules).value().ev, 1e-12, rules);
    }
}

#[test]
fn no_change_of_one_line_improves_a_variants_chart_by_anything_worth_learning() {
    for (config, up) in [("spanish-21", Card::of(6)), ("free-bet", Card::TEN)] {
        let rules = shipped(config, "");
        let best = best_chart(&rules);
        let ev = |chart: &Chart| ev_against(&rules, &chart.clone().under(&rules), up);
        let most = ev(&best) + 2e-7;
        best.lines().into_par_iter().filter(|line| !matches!(line.row, Row::Pair(_))).for_each(|line| {
            for play in [Play::Hit, Play::Stand, Play::DoubleOrHit, Play::SurrenderOrStand] {
                let mut changed = best.clone();
                changed.set_plays(line, [play; 10]);
                assert!(ev(&changed) <= most, "{config}: {line}, {play:?}");
            }
        });
    }
}

#[test]
fn a_chart_has_only_the_lines_that_its_game_needs() {
    let added = |config| best_chart(&shipped(config, "")).lines().into_iter().filter(|line| !line.is_plain());
    assert_eq!(added("").count() + added("gymnasium").count(), 0);
    assert!(added("free-bet").all(|line| line == Line::new(Section::Free, line.row)));
    let spanish = best_chart(&shipped("spanish-21", ""));
    let against = |line, up: u8| spanish.plays(line)[Card::of(up).index()];
    let hard_17 = |cards| Line { cards, ..Line::new(Section::Main, Row::Hard(17)) };
    assert_eq!([2, 5, 6].map(|cards| against(hard_17(cards), 9)), [Play::Stand, Play::Stand, Play::Hit]);
    let doubled_16 = Line::new(Section::Rescue, Row::Hard(16));
    assert_eq!([7, 8].map(|up| against(doubled_16, up)), [Play::Stand, Play::SurrenderOrStand]);
}
