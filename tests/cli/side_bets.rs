//! `cutcard side-bet`, and strategies that stake side bets.

use serde_json::json;

use crate::sandbox::{Sandbox, number, results};
use crate::solve::assert_near;

const OWN_BET: &str =
    "cards = 'player'\nlines = [{ name = 'red pair', ranks = 'same', colours = 'red', pays = 30 }]";
const STRATEGY: &str = "policy = 'expected-value'\ncount.system = 'hi-lo'\n[side_bets]\nbuster = 1\n\
    lucky-ladies = { bet = 2, from_count = 2, pays = [1000, 200, 25, 10, 4] }\nown = { file = 'own.toml' }";

fn with_strategy() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("own.toml", OWN_BET).write("side.toml", STRATEGY);
    sandbox
}

#[test]
fn a_shipped_bet_has_its_exact_odds_under_any_pays_and_shoe() {
    let odds = Sandbox::new().json("side-bet Royal_Match --set rules.decks=1 --pays 10,3");
    // From tests/data/side-bets.csv.
    assert_near(&odds["ev"], -0.037707390649);
    assert_near(&odds["sd"], 1.776356073);
    assert_near(&odds["lines"][0]["probability"], 0.003016591252);
    assert_eq!((&odds["lines"][0]["name"], &odds["lines"][0]["pays"]), (&json!("royal"), &json!(10.0)));
}

#[test]
fn an_own_bet_counts_the_cards_seen_and_its_report_is_rebuilt() {
    let sandbox = with_strategy();
    let odds = sandbox.json("side-bet own.toml --set rules.decks=1 --seen Qh --seen '2s 3c' --out odds");
    assert_near(&odds["lines"][0]["probability"], 12.0 * 2.0 / (49.0 * 48.0));
    sandbox.text("report odds --out again");
    sandbox.assert_same_report("odds", "again");
}

#[test]
fn what_cannot_be_valued_or_staked_is_refused_with_its_cause() {
    let sandbox = with_strategy();
    sandbox.refuses("side-bet lucky-lady", &["did you mean `lucky-ladies`"]);
    sandbox.refuses("side-bet lucky-ladies --pays 1,000,125,19,9,4", &["needs 5 pays", "gives 6"]);
    sandbox.refuses("side-bet 21+3 --set rules.decks=1 --seen 'Qh Qh'", &["more of Qh"]);
    sandbox.refuses("side-bet 21+3 --seen 'Qh Zs'", &["unknown card `Zs`"]);
    sandbox.refuses("run --set strategy.side_bets.bustr.bet=1", &["did you mean `buster`"]);
    sandbox.refuses("run --set strategy.side_bets.buster.from_count=1", &["needs one to follow"]);
    sandbox.refuses(
        "run --strategy side.toml --set strategy.side_bets.lucky-ladies.to_count=1",
        &["at least `from_count`"],
    );
    sandbox.refuses("replay --strategy side.toml --cards 'T 9 T 9'", &["`own`", "no suit"]);
}

#[test]
fn shards_merge_to_the_whole_run_without_the_bets_file() {
    let sandbox = with_strategy();
    let run = "run --strategy side.toml --rounds 40k --set bankroll.trips=130 --set bankroll.rounds=50 --luck-adjusted \
               --over strategy.side_bets.lucky-ladies.from_count=1,3";
    sandbox.text(&format!("{run} --out whole --kernel reference"));
    (1..=2).for_each(|part| _ = sandbox.text(&format!("{run} --shard {part}/2 --out part-{part}")));
    std::fs::remove_file(sandbox.path("own.toml")).unwrap();
    sandbox.text("merge part-1 part-2 --out merged");
    sandbox.assert_same_report("whole", "merged");
    let whole = sandbox.read_json("whole/result.json");
    let staked = |result: usize| number(&results(&whole)[result]["side_bets"][1]["rounds"]);
    assert_eq!(results(&whole)[0]["side_bets"][1]["name"], "lucky-ladies");
    assert!(staked(0) > 2.0 * staked(1));
}

#[test]
fn replay_tells_each_bet_and_adds_it_to_the_round() {
    let sandbox = with_strategy();
    let replay = sandbox.json("replay --strategy side.toml --cards 'Qh 6 Qd 5 2 T'");
    let round = &replay["rounds"][0];
    let paid =
        |name: &str, line: &str, net: f64| json!({ "name": name, "bet": 1.0, "lines": [line], "net": net });
    assert_eq!(round["side_bets"], json!([paid("buster", "bust-4", 2.0), paid("own", "red pair", 30.0)]));
    assert_eq!(round["net"], 33.0);

    let run = sandbox.json("run --strategy side.toml --rounds 1")["results"][0].take();
    let shoe = sandbox.json("replay --strategy side.toml --shoe 0");
    assert_eq!((&run["shoes"], &run["net"]), (&json!(1), &shoe["net"]));
    assert_eq!(shoe["rounds"][0]["cards"][0].as_str().unwrap().len(), 2, "a rank and a suit");
}
