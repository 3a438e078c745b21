//! Keeps the published JSON Schemas true. With `UPDATE` set, the generated ones are written anew.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use schemars::generate::SchemaSettings;
use serde_json::{Value as Json, json};

use crate::job::Answer;
use cutcard_blackjack::Config;
use cutcard_blackjack::study::{MONEY_KEYS, STUDY_KEYS};
use cutcard_game::Rules;
use cutcard_input::Node;
use cutcard_report::FORMAT;
use cutcard_sim::Bankroll;
use cutcard_strategy::Section;
use cutcard_strategy::{Bet, Count, Strategy};

const DRAFT: &str = "http://json-schema.org/draft-07/schema#";

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("schemas/{name}.schema.json"))
}

fn published(name: &str) -> Json {
    serde_json::from_slice(&std::fs::read(path(name)).unwrap()).unwrap()
}

fn assert_current(name: &str, schema: &Json) {
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(path(name), format!("{schema:#}\n")).unwrap();
    }
    assert!(published(name) == *schema, "the {name} schema is out of date; run `UPDATE=1 cargo test`");
}

fn keys(schema: &Json) -> BTreeSet<&str> {
    schema["properties"].as_object().unwrap().keys().map(String::as_str).collect()
}

fn resolved(config: &Json) -> Json {
    let plan = Config::from_json(config, "test").plan();
    plan.unwrap_or_else(|error| panic!("{config}: {error}")).resolved
}

#[test]
fn the_result_schema_is_that_of_the_types() {
    let mut generator = SchemaSettings::draft07().for_serialize().into_generator();
    let kinds = Answer::schemas(&mut generator);
    let by_kind = kinds.iter().map(
        |(kind, schema)| json!({ "if": { "properties": { "kind": { "const": kind } } }, "then": schema }),
    );
    let schema = json!({
        "$schema": DRAFT,
        "title": "Cutcard result",
        "description": "What a command prints with `--format json` and saves as result.json. Later releases may add fields.",
        "type": "object",
        "required": ["format", "kind"],
        "properties": {
            "format": { "description": "The version of the document.", "const": FORMAT },
            "kind": {
                "description": "The command that made it; `run` for every simulation.",
                "enum": kinds.iter().map(|kind| kind.0).collect::<Vec<_>>(),
            },
        },
        "allOf": by_kind.collect::<Vec<_>>(),
        "definitions": generator.take_definitions(true),
    });
    assert_current("result", &schema);
}

/// Adds the other spellings that the reader forgives to the schema of one value.
fn forgiving(mut schema: Json) -> Json {
    let mut told: serde_json::Map<String, Json> = ["description", "default", "examples"]
        .into_iter()
        .filter_map(|key| Some((key.to_owned(), schema.as_object_mut()?.shift_remove(key)?)))
        .collect();
    let forms = schema["anyOf"].as_array().cloned().unwrap_or_else(|| vec![schema]);
    let spellings = forms.iter().filter_map(|form| match (form["type"].as_str(), form["enum"].as_array()) {
        (_, Some(words)) => Some(json!({ "type": "string", "pattern": in_any_case(words) })),
        (Some("boolean"), _) => Some(json!({ "$ref": "#/definitions/spelled-boolean" })),
        (Some("integer" | "number"), _) => Some(json!({ "$ref": "#/definitions/spelled-number" })),
        _ => None,
    });
    told.insert("anyOf".to_owned(), forms.iter().cloned().chain(spellings).collect());
    told.into()
}

fn in_any_case(words: &[Json]) -> String {
    let letter = |letter: char| match letter {
        '-' => "[-_ ]".to_owned(),
        'a'..='z' => format!("[{}{letter}]", letter.to_ascii_uppercase()),
        _ => letter.to_string(),
    };
    let words: Vec<String> =
        words.iter().map(|word| word.as_str().unwrap().chars().map(letter).collect()).collect();
    format!("^ *({}) *$", words.join("|"))
}

#[test]
fn the_rules_in_the_config_schema_are_those_declared() {
    let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
    let declared = settings.into_generator().into_root_schema_for::<Rules>().to_value();
    let rules = declared["properties"]
        .as_object()
        .unwrap()
        .iter()
        .map(|(key, rule)| (key.clone(), forgiving(rule.clone())));
    let mut config = published("config");
    config["properties"]["rules"]["properties"] = rules.collect();
    assert_current("config", &config);
}

/// It is a copy, since not every editor follows a reference into another file.
#[test]
fn the_strategy_schema_is_that_part_of_the_configs() {
    let mut definitions = published("config")["definitions"].as_object().unwrap().clone();
    let strategy = definitions["strategy"].clone();
    let text = strategy.to_string();
    definitions.retain(|name, _| text.contains(&format!("#/definitions/{name}\"")));
    let mut schema = json!({ "$schema": DRAFT, "title": "Cutcard strategy" });
    schema.as_object_mut().unwrap().extend(strategy.as_object().unwrap().clone());
    schema["definitions"] = definitions.into();
    assert_current("strategy", &schema);
}

#[test]
fn the_config_schema_has_exactly_the_readers_keys() {
    let config = published("config");
    let strategy = &config["definitions"]["strategy"];
    for (schema, known) in [
        (&config, &[&Config::KEYS[..], &STUDY_KEYS].concat()[..]),
        (&config["properties"]["money"], &MONEY_KEYS),
        (&config["properties"]["rules"], &Rules::KEYS),
        (&config["properties"]["bankroll"], Bankroll::KEYS),
        (&strategy["properties"]["count"], &Count::KEYS),
        (&strategy["properties"]["bet"], Bet::KEYS),
    ] {
        assert_eq!(keys(schema), known.iter().copied().collect());
    }
    let mut of_any_policy = BTreeSet::new();
    for case in strategy["allOf"].as_array().unwrap() {
        let table = json!({ "policy": case["if"]["properties"]["policy"]["const"] });
        let known = Strategy::keys(&Node::from_json(&table, "test")).unwrap();
        assert_eq!(case["then"]["propertyNames"]["enum"], json!(known));
        of_any_policy.extend(known);
    }
    assert_eq!(keys(strategy), of_any_policy);
}

#[test]
fn the_config_schemas_defaults_and_choices_are_the_readers() {
    let config = published("config");
    let strategy = &config["definitions"]["strategy"];
    let plain = json!({ "bankroll": {}, "strategies": [
        { "policy": "expected-value", "count": { "system": "hi-lo" }, "bet": {} },
        { "policy": "threshold", "threshold": 0.3 },
    ] });
    let usual = resolved(&plain);
    for (schema, place) in [
        (&config, ""),
        (&config["properties"]["rules"], "/rules"),
        (&config["properties"]["bankroll"], "/bankroll"),
        (strategy, "/strategies/0"),
        (strategy, "/strategies/1"),
        (&strategy["properties"]["count"], "/strategies/0/count"),
    ] {
        let filled_in = usual.pointer(place).unwrap().as_object().unwrap();
        for key in filled_in.keys().filter(|key| !["strategies", "policy"].contains(&key.as_str())) {
            let with = |value: &Json| {
                let mut changed = usual.clone();
                changed.pointer_mut(place).unwrap()[key] = value.clone();
                resolved(&changed)
            };
            let property = &schema["properties"][key];
            if let Some(default) = property.get("default") {
                assert_eq!(with(default), usual, "{place}/{key}");
            }
            let forms = property["anyOf"].as_array().into_iter().flatten();
            forms.filter_map(|form| form["enum"].as_array()).flatten().for_each(|choice| _ = with(choice));
        }
    }
}
