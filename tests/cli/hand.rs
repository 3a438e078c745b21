//! `cutcard hand`.

use crate::sandbox::{Sandbox, number};
use crate::solve::assert_near;

#[test]
fn each_legal_action_has_the_analyzers_value() {
    let hand = Sandbox::new().json("hand --set rules.decks=1 --cards AA --up A");
    // From Eric Farmer's analyzer.
    let wanted = [
        ("stand", -0.663141912699),
        ("hit", -0.030635182696),
        ("double", -0.598755174653),
        ("split", 0.223931403109),
    ];
    wanted.into_iter().for_each(|(action, ev)| assert_near(&hand["actions"][action], ev));
    assert_eq!((hand["actions"].as_object().unwrap().len(), hand["best"].as_str()), (4, Some("split")));
}

#[test]
fn cards_may_be_typed_in_many_ways() {
    let sandbox = Sandbox::new();
    let wanted = sandbox.json("hand --cards 'A 7' --up T");
    for typed in ["--cards A7 --up 10", "--cards A,7 --up K", "--cards 'a 7' --up t"] {
        assert_eq!(sandbox.json(&format!("hand {typed}")), wanted);
    }
}

#[test]
fn seen_cards_leave_the_shoe() {
    let seen = "AAAA 2222 3333 4444 666 7777 8888 9999 TTTT TTTT TTTT TT";
    let hand = Sandbox::new().json(&format!("hand --set rules.decks=1 --cards 'T 6' --up T --seen '{seen}'"));
    // Only four fives are left: the dealer makes 20, and a hit makes 21.
    for (action, ev) in [("stand", -1.0), ("hit", 1.0), ("double", 2.0)] {
        assert_near(&hand["actions"][action], ev);
    }
}

#[test]
fn an_early_surrender_is_weighed_before_the_peek() {
    let sandbox = Sandbox::new();
    let early = sandbox.json("hand --cards '9 4' --up A --set rules.surrender=early");
    assert!(number(&early["actions"]["hit"]) > number(&early["actions"]["surrender"]));
    assert_eq!(early["best"], "surrender");
    assert_eq!(sandbox.json("hand --cards '9 4' --up A --set rules.surrender=late")["best"], "hit");
}

#[test]
fn a_hand_of_21_only_stands() {
    let sandbox = Sandbox::new();
    assert_near(&sandbox.json("hand --cards AK --up A")["actions"]["stand"], 1.5);
    assert_eq!(sandbox.json("hand --cards 777 --up 9")["actions"].as_object().unwrap().len(), 1);
}

#[test]
fn an_impossible_hand_is_refused_with_its_cause() {
    let sandbox = Sandbox::new();
    sandbox.refuses("hand --set rules.decks=1 --cards AAA --up A --seen A", &["5 aces", "only 4"]);
    sandbox.refuses("hand --cards 'T 9 5' --up 2", &["bust at 24"]);
    sandbox.refuses(&format!("hand --cards {} --up 2", "T".repeat(300)), &["bust"]);
    sandbox.refuses("hand --cards 'T X' --up 2", &["unknown card `X`"]);
    sandbox.refuses("hand --cards T --up 2", &["two cards"]);
    sandbox.refuses("hand --cards T6 --up '2 3'", &["one card"]);
    let low = "hand --set rules.decks=1 --cards 'T 6' --seen '2222 3333 4444 5555 666 7777 8888 9999'";
    sandbox.refuses(&format!("{low} --up A --seen AAA"), &["natural"]);
    sandbox.refuses(&format!("{low} --up T --seen '{}'", "T".repeat(14)), &["too few cards"]);
    sandbox.write("swept.toml", "[sweep]\n'rules.decks' = [1, 2]");
    sandbox.refuses("hand swept.toml --cards T6 --up 9", &["one set of rules", "rules.decks"]);
}
