use proptest::prelude::*;

use super::*;
use crate::exact::{Term, Time};
use cutcard_input::Source;

const NAMES: [&str; 4] = ["a", "hand trap", "初動札", "2-drop"];

fn vocabulary() -> Vocabulary {
    Vocabulary {
        roles: NAMES.map(String::from).into(),
        has_names: vec![true, false, false, false],
        ..Vocabulary::default()
    }
}

fn read(text: &str) -> Result<Condition> {
    read_condition(&Node::from_json(&text.into(), "test"), &vocabulary(), &IndexMap::new())
        .map(|written| written.condition)
}

/// A condition, and one way to write it that needs no brackets of its own after `and`.
fn written() -> impl Strategy<Value = (String, Condition)> {
    use Relation::*;
    let signs =
        vec![("==", Equal), ("!=", Unequal), ("<", Below), ("<=", AtMost), (">", Above), ("≥", AtLeast)];
    let leaf = (
        0..4usize,
        prop::sample::select(vec![("", Time::End), ("opening.", Time::Opening), ("Turn12.", Time::Turn(12))]),
        0..9i64,
        prop::sample::select(signs),
        0..99i64,
    );
    let leaf = leaf.prop_map(|(role, (prefix, time), constant, (sign, relation), limit)| {
        let name = NAMES[role].replace(' ', "_");
        let text = format!("({prefix}{name}+{constant}){sign} {limit}");
        let left = Sum { terms: vec![Term { role, time, distinct: false }], constant };
        (text, Condition::Compare(left, relation, Sum { terms: Vec::new(), constant: limit }))
    });
    leaf.prop_recursive(4, 20, 3, |inner| {
        (inner.clone(), inner.clone(), inner, 0..3).prop_map(|((a, x), (b, y), (c, z), form)| match form {
            0 => (format!("({a} or {b} and {c})"), Condition::Any(vec![x, Condition::All(vec![y, z])])),
            1 => (format!("(not {a} AND {b} and {c})"), Condition::All(vec![x.negated(), y, z])),
            _ => (format!("not ({a} or {b})"), Condition::Any(vec![x, y]).negated()),
        })
    })
}

proptest! {
    #![proptest_config(crate::seeded_cases(1000))]

    #[test]
    fn a_written_condition_reads_back_the_same((text, condition) in written()) {
        prop_assert_eq!(read(&text).unwrap(), condition);
    }

    #[test]
    fn any_text_is_read_or_refused_with_a_remedy(text in "(a|初動札|opening\\.|turn[0-9]\\.|distinct\\(|,|not |and |or |[0-9 ()+<>=!'（≧]|\\PC){0,14}") {
        let Ok(file) = Node::from_toml(Source::typed("test", format!("x = \"{text}\""))) else { return Ok(()) };
        if let Err(error) = read_condition(file.get("x").unwrap(), &vocabulary(), &IndexMap::new()) {
            prop_assert!(error.to_string().contains("test:1:") && error.to_string().contains("help: "));
        }
    }
}

#[test]
fn other_spellings_mean_the_same() {
    let plain = read("hand_trap + 初動札 >= 1 and hand_trap + 初動札 < 3").unwrap();
    assert_eq!(read("'Hand Trap'＋初動札＞＝１　and （hand-trap + 初動札 < 3）").unwrap(), plain);
    assert_eq!(read("2 <= a <= 4").unwrap(), read("2 <= a and a <= 4").unwrap());
}

#[test]
fn tuples_are_compared_place_by_place() {
    assert_eq!(read("(a, 2-drop + a) == (1, 2)").unwrap(), read("a == 1 and 2-drop + a == 2").unwrap());
    assert_eq!(read("(a, turn1.a) >= (2, 1)").unwrap(), read("a >= 2 and turn_1.a >= 1").unwrap());
    assert_eq!(read("(a, 2-drop) != (1, 2)").unwrap(), read("a != 1 or 2-drop != 2").unwrap());
    assert_eq!(read("turn2.distinct(a) > 1").unwrap(), read("Distinct(turn2.a) > 1").unwrap());
}

#[test]
fn misused_tuples_turns_and_names_are_refused_with_their_cause() {
    for (text, cause) in [
        ("(a, a) == (1, 2, 3)", "3 places"),
        ("(a, a) == 1", "a tuple, not a number"),
        ("(a, a)", "a tuple, not a condition"),
        ("(a, a) = (1, 1)", "`==`"),
        ("turn0.a > 1", "1 to 30"),
        ("distinct(2-drop) > 1", "are not known"),
        ("distinct(a + a) > 1", "one group"),
    ] {
        assert!(read(text).unwrap_err().to_string().contains(cause), "{text}");
    }
}

#[test]
fn nesting_stops_at_64() {
    for (before, after) in [("(", ")"), ("not ", ""), ("not (", ")")] {
        let nested = |depth| read(&format!("{}a > 0{}", before.repeat(depth), after.repeat(depth)));
        assert!(nested(64).is_ok());
        assert!(nested(65).unwrap_err().to_string().contains("64"));
        assert!(nested(100_000).is_err());
    }
}
