//! The tables in tests/data were computed by programs that share no code with Cutcard. Their `published` figures
//! are mostly Michael Shackleford's (Wizard of Odds).

use cutcard_game::{Card, Face, Rules};
use cutcard_input::{Node, Result, Source};

use crate::{Effects, Odds, Pays, SideBet, Unseen, suggest_tags};

fn shipped(name: &str) -> SideBet {
    SideBet::read(&SideBet::open(&SideBet::shipped(name).unwrap()).unwrap(), &["name"]).unwrap()
}

fn written(text: &str) -> Result<SideBet> {
    SideBet::read(&Node::from_toml(Source::typed("bet", text))?, &[])
}

fn pays(bet: &SideBet, typed: &str) -> Result<Pays> {
    Pays::read(&Node::from_option("--pays", "pays", typed), &bet.lines)
}

fn odds(bet: &SideBet, rules: &str, seen: &str) -> Option<Odds> {
    let rules = Rules::with(rules);
    Odds::new(&bet.table, &rules, &Unseen::after(&rules, &Source::typed("--seen", seen)).unwrap().0)
}

fn effects(bet: &SideBet, pays: &Pays, rules: &Rules) -> Effects {
    Effects::new(&bet.table, pays, rules, &Unseen::full(rules)).unwrap()
}

fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().skip(1).map(|line| line.split(',').collect())
}

#[track_caller]
fn assert_near(found: f64, wanted: f64, what: &dyn std::fmt::Debug) {
    assert!((found - wanted).abs() < 1e-9, "{what:?}: {found}, not {wanted}");
}

#[test]
fn the_shipped_bets_have_the_reference_chances_evs_and_sds() {
    for row in rows(include_str!("../../../tests/data/side-bets.csv")) {
        let bet = shipped(row[0].trim_end_matches("-s17").trim_end_matches("-h17"));
        let rules = format!("decks = {}\ndealer_hits_soft_17 = {}", row[1], row[0].ends_with("h17"));
        let odds = odds(&bet, &rules, "").unwrap();
        match bet.lines.iter().position(|line| line == row[2]) {
            Some(line) => assert_near(odds.0[line], row[4].parse().unwrap(), &row),
            None => {
                let pays = pays(&bet, row[3]).unwrap();
                assert_near(odds.ev(&pays), row[4].parse().unwrap(), &row);
                assert_near(odds.sd(&pays), row[5].parse().unwrap(), &row);
            }
        }
    }
}

#[test]
fn the_effects_of_removal_are_the_reference_ones() {
    let faces = ["As", "2h", "3d", "4c", "5s", "6h", "7d", "8c", "9s", "Kh", "Qh"];
    for row in rows(include_str!("../../../tests/data/side-bet-removal.csv")) {
        let bet = shipped(row[0]);
        let effects =
            effects(&bet, &pays(&bet, row[1]).unwrap(), &Rules::with(&format!("decks = {}", row[2])));
        for (face, wanted) in faces.iter().zip(&row[3..]) {
            let found = effects.faces[Face::parse(face).unwrap().index()];
            assert_near(found.effect, wanted.parse().unwrap(), &(&row[..3], face));
        }
    }
}

#[test]
fn a_card_seen_without_its_suit_is_the_average_of_the_faces_that_it_may_have_been() {
    let bet = shipped("lucky-ladies");
    let ev = |seen: &str| odds(&bet, "decks = 2", seen).unwrap().ev(bet.pays(&Rules::default()));
    // One queen of hearts is gone, so the other is half as likely as each other face.
    let average = |ranks: &[u8], other: &str| {
        let faces = Face::all().filter(|face| ranks.contains(&face.rank())).map(|face| face.to_string());
        let weighted =
            faces.map(|face| (if face == "Qh" { 1.0 } else { 2.0 }, ev(&format!("Qh {face} {other}"))));
        weighted.map(|(cards, ev)| cards * ev).sum::<f64>() / (8 * ranks.len() - 1) as f64
    };
    assert_near(ev("Q Qh"), average(&[12], ""), &"a queen");
    assert_near(ev("T Qh 9"), average(&[10, 11, 12, 13], "9"), &"a ten-value");
}

#[test]
fn a_bet_on_the_up_card_and_the_dealers_hand_draws_from_what_the_opening_left() {
    let bet = written(
        "cards = ['first', 'up', 'dealer']\nlines = [{ first = 'T', up = 6, dealer = 'bust', pays = 3 }]",
    );
    let rest = "AAAA 2222 3333 444 5555 666 7777 8888 9999 TTTT TTTT TTTT T";
    // 4, 6, T, T and T are left. After T and 6 the dealer busts only by T, T.
    let found = odds(&bet.unwrap(), "decks = 1", rest).unwrap().0[0];
    assert_near(found, 3.0 / 5.0 * (1.0 / 4.0) * (2.0 / 3.0) * (1.0 / 2.0), &"the line");
    assert!(odds(&shipped("buster"), "decks = 1", &format!("{rest} TT")).is_some());
    assert!(odds(&shipped("buster"), "decks = 1", &format!("{rest} TTT")).is_none());
}

#[test]
fn infinite_and_spanish_shoes_have_the_chances_worked_out_by_hand() {
    let pairs = shipped("perfect-pairs");
    for (rules, wanted) in [
        ("decks = 'infinite'", [1.0, 1.0, 2.0].map(|faces| faces / 52.0)),
        ("spanish_deck = true", [5.0, 6.0, 12.0].map(|cards| cards / 287.0)),
    ] {
        odds(&pairs, rules, "")
            .unwrap()
            .0
            .iter()
            .zip(wanted)
            .for_each(|(&found, wanted)| assert_near(found, wanted, &rules));
    }
}

#[test]
fn each_condition_fits_the_hands_that_it_names() {
    // The ways to deal two cards in order from one deck.
    for (condition, ways) in [
        ("ranks = 'pair'", 52 * 3),
        ("ranks = 'straight'", 52 * 8),
        ("ranks = 'A J/Q/K'", 2 * 4 * 12),
        ("ranks = ['A', 'T']", 2 * 4 * 16),
        ("ranks = '10♠-10h'", 2),
        ("ranks = 7", 52 * 51 - 48 * 47),
        ("suits = 'mixed'", 52 * 39),
        ("suits = 'Clubs'", 13 * 12),
        ("colors = 'red'", 26 * 25),
        ("colours = 'mixed'", 52 * 26),
        ("total = [4, '21+']", 4 * 3 + 2 * 4 * 16),
        ("hard_total = '2-3'", 4 * 3 + 2 * 4 * 4),
        ("first = 'A', second = [2, '3/4']", 4 * 12),
    ] {
        let bet = written(&format!("cards = 'player'\nlines = [{{ {condition}, pays = 1 }}]")).unwrap();
        assert_near(odds(&bet, "decks = 1", "").unwrap().0[0], f64::from(ways) / (52.0 * 51.0), &condition);
    }
}

#[test]
fn pays_are_read_as_placards_give_them() {
    let bet = shipped("royal-match");
    for typed in ["25,2.5", "25 2.5", "25/2.5", "[25, '5:2']", "25 to 1, 5 TO 2", "26 for 1; 5-to-2"] {
        assert_eq!(pays(&bet, typed).unwrap().0, [2500, 250], "{typed}");
    }
    for typed in ["25", "25,2,5", "25,-1", "25,-5:2", "25,7:3", "25,1:0", "25,1e9", "25,nan", "25,x"] {
        assert!(pays(&bet, typed).is_err(), "{typed}");
    }
    let top_pay = |decks| shipped("match-the-dealer").pays(&Rules::with(&format!("decks = {decks}"))).0[0];
    assert_eq!([2, 6, 8].map(top_pay), [3800, 2200, 2800]);
}

#[test]
fn a_placard_that_cannot_be_meant_is_refused_with_its_cause() {
    for (cards, lines, cause) in [
        ("'player'", "{ total = 20, pays = 4 }, { total = 20, suits = 'same', pays = 9 }", "never paid"),
        ("'player'", "{ ranks = 'K Q', total = 19, pays = 4 }", "no cards fit"),
        ("'dealer'", "{ dealer = 'bust', dealer_cards = 2, pays = 4 }", "no cards fit"),
        ("'player'", "{ name = 'pair', pays = 4 }", "does not say which hands"),
        ("'player'", "{ ranks = '777', pays = 4 }", "names 3 cards"),
        ("'player'", "{ ranks = 'flush', pays = 4 }", "unknown card `flush`"),
        ("'player'", "{ up = 'A', pays = 4 }", "does not see"),
        ("'player'", "{ dealer = 'bust', pays = 4 }", "does not see"),
        ("'dealer'", "{ total = 22, pays = 4 }", "does not see"),
        ("'up'", "{ up = '2-6', pays = 4 }", "one card"),
        ("'player'", "{ total = '20-4', pays = 4 }", "a range"),
        ("'player'", "{ rank = 'same', pays = 4 }", "did you mean `ranks`"),
        ("'player'", "", "1 to 30"),
    ] {
        let error = written(&format!("cards = {cards}\nlines = [{lines}]")).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn no_balanced_tags_of_level_one_beat_those_suggested() {
    let (bet, rules) = (shipped("over-13"), Rules::default());
    let effects = effects(&bet, bet.pays(&rules), &rules);
    let by_rank: Vec<f64> =
        (1..=13u8).map(|rank| effects.of_value(Card::of(rank.min(10))).unwrap()).collect();
    let cosine = |code: i32| {
        let tags: Vec<f64> = (0..13).map(|rank| f64::from(code / 3i32.pow(rank.min(9)) % 3 - 1)).collect();
        let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
        (tags.iter().sum::<f64>() == 0.0)
            .then(|| dot(&tags, &by_rank) / (dot(&tags, &tags) * dot(&by_rank, &by_rank)).sqrt())
    };
    let best = (0..3i32.pow(10)).filter_map(cosine).fold(0.0, f64::max);
    assert_near(suggest_tags(&effects, &rules)[0].correlation, best, &"level one");
}

#[test]
fn no_tags_are_suggested_where_every_card_has_the_same_effect() {
    let (bet, rules) = (shipped("perfect-pairs"), Rules::default());
    assert_eq!(suggest_tags(&effects(&bet, bet.pays(&rules), &rules), &rules), []);
}
