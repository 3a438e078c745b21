//! Against figures from other programs, credited in the data files.

use std::collections::BTreeMap;

use super::super::*;
use super::{assert_close, shipped, usual_chart};
use cutcard_game::{Action, Card, Chances, Hand, HoleCard, Policy, Rules, Table, Turn};

const TOLERANCE: f64 = 1e-11;

#[derive(Debug)]
struct Record(BTreeMap<String, String>);

impl Record {
    fn all(text: &str) -> Vec<Self> {
        let mut reader = csv::ReaderBuilder::new().comment(Some(b'#')).from_reader(text.as_bytes());
        reader.deserialize().map(|record| Self(record.unwrap())).collect()
    }

    fn rules(&self) -> Rules {
        let keys = self.0.iter().filter(|(key, _)| Rules::KEYS.contains(&key.as_str()));
        let line = |(key, value): (&String, &String)| match value.parse::<toml::Value>() {
            Ok(toml::Value::Integer(_) | toml::Value::Boolean(_)) => format!("{key} = {value}\n"),
            _ => format!("{key} = '{value}'\n"),
        };
        Rules::with(&keys.map(line).collect::<String>())
    }

    fn number(&self, key: &str) -> Option<f64> {
        self.0.get(key)?.parse().ok()
    }

    #[track_caller]
    fn check(&self, key: &str, found: f64) {
        assert_close(found, self.number(key).unwrap(), TOLERANCE, (key, self));
    }
}

#[test]
fn dealer_totals_agree() {
    for record in Record::all(include_str!("../../../../tests/data/dealer-totals.csv")) {
        let peeks = record.0["given_no_natural"] == "true";
        let rules =
            Rules { hole_card: if peeks { HoleCard::Peek } else { HoleCard::None }, ..record.rules() };
        let odds = dealer_odds(&rules, Card::parse(&record.0["up"]).unwrap());
        for (key, chance) in ["p_bust", "p17", "p18", "p19", "p20", "p21"].into_iter().zip(odds) {
            record.check(key, chance);
        }
    }
}

#[test]
fn rounds_agree_by_hand_and_by_chart() {
    for record in Record::all(include_str!("../../../../tests/data/round-ev.csv")) {
        let rules = record.rules();
        record.check("ev_by_hand", ByHand::of(&rules).value().ev);
        record.check("ev_by_chart", table_value(&rules, &Table::from_chart(&usual_chart(&rules), &rules)).ev);
        let best = table_value(&rules, &Table::from_chart(&best_chart(&rules), &rules)).ev;
        assert!(best >= record.number("ev_by_chart").unwrap() - TOLERANCE, "{record:?}");
    }
}

#[test]
fn every_action_on_every_opening_agrees() {
    for record in Record::all(include_str!("../../../../tests/data/hand-ev.csv")) {
        let (rules, up) = (record.rules(), Card::parse(&record.0["up"]).unwrap());
        let hand = Hand::of(&Card::parse_all(&record.0["hand"]).unwrap());
        let unseen = rules.full_shoe().without_all(hand.cards().chain([up])).unwrap();
        let evs = hand_values(&rules, &unseen, hand, up).unwrap().evs;
        let listed = Action::ALL.iter().filter(|action| record.number(&format!("ev_{action}")).is_some());
        assert_eq!(evs.len(), listed.count());
        evs.into_iter().for_each(|(action, ev)| record.check(&format!("ev_{action}"), ev));
    }
}

#[test]
fn effects_of_removal_agree() {
    for records in Record::all(include_str!("../../../../tests/data/effects-of-removal.csv")).chunks(10) {
        let effects = effects_of_removal(&records[0].rules());
        for record in records {
            record.check("effect", effects[Card::parse(&record.0["removed"]).unwrap().index()]);
        }
    }
}

#[test]
fn variants_agree() {
    for record in Record::all(include_str!("../../../../tests/data/variants.csv")) {
        let (config, changes) = (&record.0["config"], record.0["changes"].replace(' ', "\n"));
        let rules = |decks: &str| shipped(config, &format!("{changes}\ndecks = {decks}"));
        record.check("ev_infinite", ByHand::of(&rules("'infinite'")).value().ev);
        let finite = ByHand::of(&rules(&record.0["decks"])).value().ev;
        assert_close(finite, record.number("ev_finite").unwrap(), 1e-4, &record);
    }
}

#[test]
fn gymnasiums_games_agree() {
    struct Random;

    impl Policy for Random {
        fn decide(&self, _: &Turn<'_>) -> Action {
            Action::Stand
        }

        fn chances(&self, _: &Turn<'_>) -> Chances {
            Chances::new([(Action::Hit, 0.5), (Action::Stand, 0.5)]).unwrap()
        }
    }

    let sticks_on_20 = |turn: &Turn<'_>| if turn.total() < 20 { Action::Hit } else { Action::Stand };
    for record in Record::all(include_str!("../../../../tests/data/gymnasium.csv")) {
        let rules = shipped(&record.0["config"], "");
        let shoe = rules.full_shoe();
        let values = match record.0["policy"].as_str() {
            "optimal" => vec![
                ByHand::of(&rules).value(),
                policy_value(&rules, &shoe, &best_chart(&rules).under(&rules)),
            ],
            "stick20" => vec![table_value(&rules, &Table::of(&sticks_on_20, &rules).unwrap().unwrap())],
            _ => vec![policy_value(&rules, &shoe, &Random)],
        };
        for Value { ev, outcomes } in values {
            let Outcomes { win, draw, loss, sd } = outcomes.unwrap();
            for (key, found) in [("return", ev), ("win", win), ("draw", draw), ("loss", loss), ("sd", sd)] {
                record.check(key, found);
            }
        }
    }
}
