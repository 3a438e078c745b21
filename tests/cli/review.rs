//! `review`, and policies of a Rust program's own.

use cutcard::{Action, Experiment, Rules, Situation, Strategy, Turn};

use crate::sandbox::{Sandbox, number};

#[test]
fn the_costs_add_up_to_the_regret() {
    let sandbox = Sandbox::new();
    let review = sandbox.json("review gymnasium-natural --strategy stand-on:20 --out saved");
    let costs: f64 =
        review["mistakes"].as_array().unwrap().iter().map(|mistake| number(&mistake["cost"])).sum();
    for regret in [number(&review["regret"]), costs] {
        assert!((regret - (0.332727223464 - 0.025729182789)).abs() < 1e-9);
    }
    assert!(sandbox.text("report saved").contains("the dearest on hard 19"));
    assert!(sandbox.text("review gymnasium").contains("makes no mistake"));
    sandbox.refuses("review --strategy hi-lo", &["count", "`run`"]);
    sandbox.refuses("review --strategy basic --strategy mimic-dealer", &["one policy"]);
}

fn by_cards_and_count(turn: &Turn<'_>) -> Action {
    let stands = turn.total() > 16 || (turn.total() == 16 && (turn.cards().count() > 2 || turn.count() >= 1));
    if stands { Action::Stand } else { Action::Hit }
}

#[test]
fn a_saved_policy_plays_as_its_code_does() {
    let by_shoe = |turn: &Turn<'_>| {
        turn.unseen();
        by_cards_and_count(turn)
    };
    let counting = |strategy: Strategy| strategy.count("hi-lo").bet(|count| f64::from(count.clamp(1, 4)));
    let game = Experiment::new().rounds(5000).rules(Rules { max_hands: 1, ..Rules::default() });
    let saved = game.clone().play(counting(Strategy::own("mine", by_cards_and_count))).run().unwrap();
    let as_code = game.play(counting(Strategy::own("mine", by_shoe))).run().unwrap();
    assert_eq!((saved.results[0].net, saved.warnings()), (as_code.results[0].net, &[][..]));
    assert!(as_code.results[0].average_bet > 1.0);

    let sandbox = Sandbox::new();
    sandbox.write("config.toml", toml::to_string(&saved.config).unwrap());
    assert_eq!(number(&sandbox.json("run config.toml")["results"][0]["net"]), saved.results[0].net);
    assert_eq!(sandbox.json("solve config.toml")["results"][0]["exact"], false);
    sandbox.refuses("run config.toml --set rules.surrender=late", &["surrender", "other rules"]);
}

#[test]
fn mistakes_in_typed_values_are_errors() {
    let refusal = |strategy| Experiment::new().rounds(10).play(strategy).run().unwrap_err().to_string();
    assert!(refusal(Strategy::own("mine", |_: &Turn<'_>| Action::Split)).contains("hard 4 against A"));
    assert!(refusal(Strategy::own("mine", by_cards_and_count)).contains("needs a count"));
    assert!(refusal(Strategy::named("hi-lo").bet(|_| f64::NAN)).contains("NaN"));
    assert!(Experiment::new().rules(Rules { max_hands: 9, ..Rules::default() }).run().is_err());
    for (cards, up) in [("T T T", "6"), ("A T", "6"), ("5", "6"), ("", "6"), ("T 6", "X")] {
        assert!(Situation::new(&Rules::default(), cards, up).is_err(), "{cards}");
    }
}
