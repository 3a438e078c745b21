//! Whole requests, from their text to their result.

use serde_json::json;

use super::*;
use crate::result::SampledPlay;
use crate::sample::LookAhead;
use cutcard_input::Source;
use cutcard_report::{Format, Report};
use cutcard_stats::binomial_p;
use cutcard_stats::combinatorics::hypergeometric;

const STARTERS: &str =
    "deck = 40\nhand = 5\nconditions.good = 'starter >= 1'\n[groups]\nstarter = 8\ndig = 3\ncantrip = 3\n";
const DIG: &str = "[effects]\ndig = { look = 6, take = 1, once = true }\n";
const LIST: &str = "deck = '''\n4 Spark #burn\n3 Fire // Ice #burn\n1 Blaze #burn\n28 Bear\n20 Snow-Covered Forest\n4 Island\n\n15 Owl\n'''\n";

fn file(text: &str) -> Node {
    Node::from_toml(Source::typed("test", text)).unwrap()
}

pub(crate) fn answer(text: &str) -> Patterns {
    run(&file(text), Vec::new()).unwrap_or_else(|error| panic!("{error}"))
}

fn refusal(text: &str) -> String {
    run(&file(text), Vec::new()).err().expect(text).to_string()
}

pub(crate) fn chances(result: &Patterns) -> Vec<f64> {
    result
        .results
        .iter()
        .flat_map(|outcome| outcome.conditions.values())
        .map(|met| met.chance.probability)
        .collect()
}

pub(crate) fn assert_sample_agrees(result: &Patterns) {
    for (name, met) in &result.results[0].conditions {
        let (seen, chance) = (met.chance.sampled.unwrap(), met.chance.probability);
        assert!(
            binomial_p(seen, result.config.sample.unwrap(), chance) > 1e-4,
            "{name}: {seen} for {chance}"
        );
    }
}

fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-12, "{found} is not {expected}");
}

/// The chance that so many cards of a deck hold none of some copies.
fn missing(deck: u64, cards: u64, copies: u64) -> f64 {
    hypergeometric(&[(copies, 0), (deck - copies, cards)])
}

#[test]
fn one_dig_matches_its_closed_form() {
    let result = answer(&format!("{STARTERS}{DIG}"));
    let only_dig = missing(40, 5, 8) - missing(40, 5, 11);
    assert_near(chances(&result)[0], 1.0 - missing(40, 5, 8) + only_dig * (1.0 - missing(35, 6, 8)));
    assert_eq!(format!("{:.4}", 100.0 * chances(&result)[0]), "79.6625");
    assert_near(result.effects.unwrap().each["dig"].adds, only_dig * (1.0 - missing(35, 6, 8)));
}

#[test]
fn each_effect_is_valued_against_the_deck_without_it() {
    let result = answer(&format!("{STARTERS}{DIG}cantrip = {{ draw = 1 }}"));
    let values = result.effects.as_ref().unwrap();
    assert_near(values.each["cantrip"].without, chances(&answer(&format!("{STARTERS}{DIG}")))[0]);
    // Free draws make the deck smaller by their own number.
    assert_near(values.each["dig"].without, 1.0 - missing(37, 5, 8));
    assert_near(values.all.without, 1.0 - missing(40, 5, 8));
    assert!(chances(&result)[0] > 0.8);
}

#[test]
fn sweeps_and_swaps_solve_each_deck() {
    let result = answer(&format!("swaps = true\n{STARTERS}{DIG}[sweep]\n'groups.dig' = [0, 4]"));
    let with_four = chances(&answer(&format!("{STARTERS}{DIG}").replace("dig = 3", "dig = 4")))[0];
    assert_near(chances(&result)[0], 1.0 - missing(40, 5, 8));
    assert_near(chances(&result)[1], with_four);
    let swap = |remove: &str, add: &str| {
        result.swaps.iter().find(|swap| swap.remove == remove && swap.add == add).unwrap()
    };
    assert_near(swap("other", "dig").probability, with_four);
    assert_eq!(swap("other", "cantrip").improvements["good"], 0.0);
}

#[test]
fn a_card_with_separate_roles_serves_once_when_it_is_found() {
    let text = "deck = 10\nhand = 1\nconditions.good = 'a >= 1 and b >= 1'\neffects.x = { draw = 2 }\n[groups]\na = 1\nb = 0\nx = 1\n'a+b' = 1";
    assert_near(chances(&answer(text))[0], 0.1 + 0.1 * 2.0 / 9.0);
    assert_near(chances(&answer(&format!("roles = 'separate'\n{text}")))[0], 0.1 / 36.0);
}

#[test]
fn the_solvers_short_cuts_lose_nothing_in_a_larger_deck() {
    for effects in [
        "x = { draw = 1 }\ny = { look = 3 }",
        "x = { search = 'a', once = true }\ny = { look = 3, take = 2, once = true }",
        "x = { draw = 2, banish = 2, no_more_draws = true }\ny = { search = 'b' }",
    ] {
        let text = format!(
            "deck = 20\nhand = 3\nconditions.good = 'turn1.a >= 1 and turn2.b >= 1'\n[groups]\na = 2\nb = 2\nx = 2\ny = 1\n[effects]\n{effects}"
        );
        let request = Request::read(&file(&text), Vec::new()).unwrap();
        let games = Games::compile(&request).unwrap();
        assert_near(
            chances(&answer(&text))[0],
            LookAhead::new(games.of(&request.base), &request.base.sizes).unwrap().1,
        );
    }
}

#[test]
fn the_sampling_player_thinks_for_itself_in_a_small_game_and_asks_the_solver_in_a_large_one() {
    let small = answer(&format!("sample = 5000\n{STARTERS}{DIG}cantrip = {{ draw = 1 }}"));
    let large = answer(
        "deck = 60\nhand = 7\nsample = 4000\n[groups]\nland = 22\na = 8\nb = 4\nx = 4\ny = 3\n[effects]\nx = { draw = 1 }\n\
         y = { look = 4, once = true }\n[conditions]\ngood = 'turn1.a >= 1 and turn3.land >= 3 and b >= 1'\nflood = 'land >= 5'",
    );
    for (result, play) in [(small, SampledPlay::OwnSearch), (large, SampledPlay::SolverRatings)] {
        assert_eq!(result.results[0].sampled_play, Some(play));
        assert_sample_agrees(&result);
    }
}

#[test]
fn a_request_too_large_is_refused_with_a_sample_offered_and_then_estimated() {
    let text = format!("{STARTERS}{DIG}").replace("deck = 40", "deck = 400");
    assert!(refusal(&text).contains("--sample"));
    let result = answer(&format!("sample = 5000\n{text}"));
    let exact =
        1.0 - missing(400, 5, 8) + (missing(400, 5, 8) - missing(400, 5, 11)) * (1.0 - missing(395, 6, 8));
    let [low, high] = result.results[0].conditions["good"].chance.interval.unwrap();
    assert!((low..high).contains(&exact), "{low} {exact} {high}");
    assert!(result.warnings[0].contains("estimates") && result.document().answer.contains("rule of thumb"));
}

#[test]
fn a_hopeless_game_is_refused_before_it_is_played() {
    let groups: String = ('a'..='l').map(|group| format!("{group} = 4\n")).collect();
    let goal = ('a'..='i').map(|group| format!("{group} >= 1")).collect::<Vec<_>>().join(" and ");
    let effects = "j = { draw = 2 }\nk = { look = 7 }\nl = { look = 5, take = 2 }";
    let text =
        format!("deck = 60\nhand = 7\nconditions.good = '{goal}'\n[groups]\n{groups}[effects]\n{effects}");
    assert!(refusal(&text).contains("10^13"));
}

#[test]
fn turns_follow_the_conditions_and_who_goes_first() {
    let result = answer(
        "deck = 60\nhand = 7\ngroups.a = 4\nconditions.good = 'turn3.a >= 1'\nsweep.going = ['first', 'second']",
    );
    assert_eq!((result.config.turns, result.config.draws), (Some(3), 2));
    assert_near(chances(&result)[0], 1.0 - missing(60, 9, 4));
    assert_near(chances(&result)[1], 1.0 - missing(60, 10, 4));
    assert!(
        refusal("deck = 60\nhand = 7\ndraws = 1\ngroups.a = 4\nconditions.good = 'turn3.a >= 1'")
            .contains("turns = 3")
    );
}

#[test]
fn shrinking_mulligans_match_their_closed_form_and_keep_can_be_swept() {
    let result = answer(
        "deck = 60\nhand = 7\ngroups.a = 4\nconditions.good = 'a >= 1'\nmulligan = { rule = 'paris', keep = 'a >= 0' }\n\
         sweep.mulligan.keep = ['a >= 1', ['a >= 1', 'a >= 0']]",
    );
    let all_missing =
        |hands: std::ops::RangeInclusive<u64>| hands.map(|hand| missing(60, hand, 4)).product::<f64>();
    assert_near(chances(&result)[0], 1.0 - all_missing(1..=7));
    assert_near(chances(&result)[1], 1.0 - all_missing(6..=7));
    assert_eq!(format!("{:.4}", 100.0 * chances(&result)[0]), "86.5044");
}

#[test]
fn cards_are_named_and_basic_lands_need_no_tag() {
    let result = answer(&format!(
        "swaps = true\n{LIST}[conditions]\nspark = 'spark >= 1'\nface = \"'Fire' >= 1\"\nmana = 'land >= 1'\nall = 'distinct(burn) == 3'"
    ));
    let each_of_three = [(1.0, 0), (-1.0, 4), (-1.0, 3), (-1.0, 1), (1.0, 7), (1.0, 5), (1.0, 4), (-1.0, 8)];
    let expected = [4, 3, 24].map(|copies| 1.0 - missing(60, 7, copies));
    let expected = expected
        .into_iter()
        .chain([each_of_three.iter().map(|&(sign, copies)| sign * missing(60, 7, copies)).sum()]);
    chances(&result).into_iter().zip(expected).for_each(|(found, expected)| assert_near(found, expected));
    assert_eq!(
        (result.cut(&result.swaps[0]), result.swaps[0].add.as_str()),
        (&["Bear".to_owned()][..], "burn+Spark")
    );
    assert!(refusal(&format!("{LIST}conditions.good = 'Sparc >= 1'")).contains("did you mean `Spark`"));
    assert!(refusal(&format!("{LIST}conditions.good = 'owl >= 1'")).contains("not in its main deck"));
}

#[test]
fn the_resolved_config_repeats_names_turns_and_effects() {
    let first = answer(&format!(
        "{LIST}effects.Blaze = {{ search = 'burn' }}\nconditions.good = 'turn2.distinct(burn) >= 2'\nconditions.bear = 'bear >= 4'\n\
         mulligan = {{ rule = 'london', keep = 'land >= 2', times = 1 }}\nsweep.going = ['first', 'second']"
    ));
    let second = run(&Node::from_json(&json!(first.config), "again"), Vec::new()).unwrap();
    assert_eq!((json!(first.config), json!(first.results)), (json!(second.config), json!(second.results)));
    let saved: Patterns = serde_json::from_value(first.json().unwrap()).unwrap();
    assert_eq!(saved.render(Format::Markdown).unwrap(), first.render(Format::Markdown).unwrap());
}

#[test]
fn a_bare_list_gets_a_first_answer_and_the_next_question() {
    let result = answer(LIST);
    assert!(result.document().answer.contains("at least one Spark (of 4 in the deck) is 39.9500%"));
    assert!(
        result
            .render(Format::Text)
            .unwrap()
            .contains("conditions.good=turn2.'Spark' >= 1 and turn3.land >= 3")
    );
}

#[test]
fn bad_effects_are_refused_with_their_cause() {
    for (effect, cause) in [
        ("digg = { draw = 1 }", "did you mean `dig`"),
        ("dig = { draw = 1, look = 2 }", "one draw, one look or one search"),
        ("dig = { take = 1 }", "one draw, one look or one search"),
        ("dig = { look = 2, take = 3 }", "from 1 to 2"),
        ("dig = { search = 'startr' }", "did you mean `starter`"),
        ("dig = 3", "{ draw = 1 }"),
    ] {
        assert!(refusal(&format!("{STARTERS}[effects]\n{effect}")).contains(cause), "{effect}");
    }
}
