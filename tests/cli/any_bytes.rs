//! Whatever has happened to a file, the answer is a result or a clear error.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use crate::sandbox::Sandbox;
use crate::stored_formats::with_kept_files;

const RUN: &str = "run kept/config.toml --rounds 50 --set bankroll.trips=2 --no-report";
const READERS: [(&str, &str); 5] = [
    ("kept/config.toml", RUN),
    ("kept/strategy.toml", RUN),
    ("kept/result.json", "report kept"),
    ("kept/shard-1-of-2.json", "merge kept/shard-1-of-2.json"),
    ("kept/checkpoint.json", "run kept/config.toml --rounds 500k --resume --out kept"),
];

fn assert_result_or_error(sandbox: &Sandbox, line: &str) {
    let output = sandbox.command(line).output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    match output.status.code() {
        Some(0) => assert!(!output.stdout.is_empty()),
        Some(2) => assert!(message.contains("error: ") && message.len() < 3000, "{message}"),
        code => panic!("cutcard {line} ended with {code:?}: {message}"),
    }
}

/// The value reached by taking each turn in a list or table, as far as they go.
fn follow<'a>(json: &'a mut Value, turns: &[Index]) -> &'a mut Value {
    let len = json.as_array().map(Vec::len).or(json.as_object().map(|table| table.len())).unwrap_or(0);
    match (json, turns.split_first().filter(|_| len > 0)) {
        (Value::Array(items), Some((turn, rest))) => follow(&mut items[turn.index(len)], rest),
        (Value::Object(table), Some((turn, rest))) => {
            follow(table.values_mut().nth(turn.index(len)).unwrap(), rest)
        }
        (json, _) => json,
    }
}

proptest! {
    #![proptest_config(Config { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_bytes_in_a_file(
        (file, line) in select(&READERS[..]),
        at in any::<Index>(),
        lost in prop_oneof![0..4usize, 0..1_000_000usize],
        found in prop_oneof![prop::collection::vec(any::<u8>(), 0..20), "[0-9e.,=\"\\[\\]{}\n-]{0,3}".prop_map(String::into_bytes)],
    ) {
        let sandbox = with_kept_files();
        let mut bytes = sandbox.read(file).into_bytes();
        let at = at.index(bytes.len());
        bytes.splice(at..bytes.len().min(at + lost), found);
        assert_result_or_error(sandbox.write(file, bytes), line);
    }

    #[test]
    fn any_value_in_a_result(
        turns in prop::collection::vec(any::<Index>(), 1..6),
        value in select(vec![json!(0), json!(-1), json!(u64::MAX), json!(1e308), json!(1e-308), json!([]), json!(""), json!(null)]),
    ) {
        let sandbox = with_kept_files();
        let mut result = sandbox.read_json("kept/result.json");
        *follow(&mut result["results"][0], &turns) = value;
        assert_result_or_error(sandbox.write("kept/result.json", result.to_string()), "report kept");
    }
}
