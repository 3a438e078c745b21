use proptest::prelude::*;

use super::*;
use crate::exact::Relation;
use cutcard_input::Source;

const NAMES: [&str; 4] = ["a", "hand trap", "初動札", "2-drop"];

fn read(text: &str) -> Result<Condition> {
    read_condition(&Node::from_json(&text.into(), "test"), &NAMES.map(String::from), &IndexMap::new())
        .map(|written| written.condition)
}

/// A condition, and one way to write it that needs no brackets of its own after `and`.
fn written() -> impl Strategy<Value = (String, Condition)> {
    use Relation::*;
    let signs =
        vec![("==", Equal), ("!=", Unequal), ("<", Below), ("<=", AtMost), (">", Above), ("≥", AtLeast)];
    let leaf = (0..4usize, any::<bool>(), 0..9i64, prop::sample::select(signs), 0..99i64);
    let leaf = leaf.prop_map(|(role, opening, constant, (sign, relation), limit)| {
        let name = NAMES[role].replace(' ', "_");
        let text = format!("({}{name}+{constant}){sign} {limit}", if opening { "opening." } else { "" });
        let left = Sum { terms: vec![Term { role, opening }], constant };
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
    fn any_text_is_read_or_refused_with_a_remedy(text in "(a|初動札|opening\\.|not |and |or |[0-9 ()+<>=!'（≧]|\\PC){0,14}") {
        let Ok(file) = Node::from_toml(Source::typed("test", format!("x = \"{text}\""))) else { return Ok(()) };
        if let Err(error) = read_condition(file.get("x").unwrap(), &NAMES.map(String::from), &IndexMap::new()) {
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
fn nesting_stops_at_64() {
    for (before, after) in [("(", ")"), ("not ", ""), ("not (", ")")] {
        let nested = |depth| read(&format!("{}a > 0{}", before.repeat(depth), after.repeat(depth)));
        assert!(nested(64).is_ok());
        assert!(nested(65).unwrap_err().to_string().contains("64"));
        assert!(nested(100_000).is_err());
    }
}
