//! Reading a strategy from a short name, a file or an inline table.

use std::path::Path;

use serde_json::json;

use super::bet::refuse_without_count;
use super::{Bet, Charts, Count, PolicyKind, Section, Strategy, System, side_bets};
use cutcard_input::{Location, Node, Result, ShippedFolder, Value, printable, suggest};

const SHIPPED: ShippedFolder = ShippedFolder("strategies");
const SHORT_NAMES: [&str; 7] = [
    "basic",
    "mimic-dealer",
    "threshold:0.4",
    "stand-on:15",
    "expected-value",
    "expected-value:hand",
    "expected-value:shoe",
];
pub(crate) const COMMON_KEYS: [&str; 5] = ["name", "policy", "count", "bet", "side_bets"];

impl Strategy {
    /// The keys that a table with this `policy` may have.
    pub fn keys(table: &Node) -> Result<Vec<&'static str>> {
        Ok([&COMMON_KEYS[..2], PolicyKind::keys(table)?, &COMMON_KEYS[2..]].concat())
    }

    /// `charts` holds the chart that a `file` key names.
    pub fn read(table: &Node, charts: &Charts) -> Result<Self> {
        let fields = table.fields(&Self::keys(table)?)?;
        let policy = PolicyKind::read(table, fields, charts)?;
        let count = fields.read("count", Count::read)?;
        let bet = fields.read("bet", Bet::read)?.unwrap_or_default();
        if let Some(table) = fields.get("bet").filter(|_| count.is_none()) {
            refuse_without_count(table, &bet)?;
        }
        let side_bets = fields.read("side_bets", |table| side_bets::read_all(table, count.is_some()))?;
        if count.is_none() && matches!(&policy, PolicyKind::Tabulated { plays } if plays.follows_count()) {
            return Err(table
                .error("a policy that plays by the count needs a count to follow")
                .remedy("give the strategy a `count` whose `system` is, say, \"hi-lo\""));
        }
        let name = fields.read("name", Node::name)?.filter(|name| !name.trim().is_empty());
        let name = name.unwrap_or_else(|| policy.short_name());
        Ok(Self { name, policy, count, bet, side_bets: side_bets.unwrap_or_default() })
    }
}

/// Whether the dotted `key` means something for the strategy in `table`.
pub fn has_key(table: &Node, key: &str) -> bool {
    match key.split('.').next().unwrap_or(key) {
        "name" | "policy" => true,
        section @ ("count" | "bet") => table.get(section).is_some(),
        "side_bets" => key.split('.').take(2).try_fold(table, Node::get).is_some(),
        own => PolicyKind::keys(table).is_ok_and(|keys| keys.contains(&own)),
    }
}

/// Sets a dotted key of a strategy. A count's `system` and `tags` take each other's place.
pub fn set_key(table: &mut Node, key: &str, value: Node) -> Result<()> {
    let rival = match key {
        "count.system" => Some("tags"),
        "count.tags" => Some("system"),
        _ => None,
    };
    if let Some((rival, mut count)) = rival.zip(table.get("count").cloned()) {
        count.remove(rival);
        table.set("count", count)?;
    }
    table.set(key, value)
}

/// The table that an item of `strategies` stands for.
pub fn strategy_table(item: &Node) -> Result<Node> {
    if item.as_table().is_some() {
        return Ok(item.clone());
    }
    let text = item.as_text().ok_or_else(|| item.must_be("a short name, a file's path or a table"))?;
    let beside = item.file()?;
    match short_name(item, text) {
        Some(table) => table,
        None if beside.is_file() => from_file(item, &beside),
        None => match SHIPPED.get(text) {
            Some(shipped) => from_file(item, &shipped),
            None if beside.exists() => from_file(item, &beside),
            None => named_count(item).ok_or_else(|| unknown(item, text, &beside)),
        },
    }
}

fn short_name(item: &Node, text: &str) -> Option<Result<Node>> {
    let (policy, setting) = text.split_once(':').map_or((text, None), |(policy, rest)| (policy, Some(rest)));
    let policy = policy.trim().to_lowercase().replace(['_', ' '], "-");
    let key = match (policy.as_str(), setting) {
        ("basic" | "mimic-dealer", None) => "",
        ("threshold", _) => "threshold",
        ("stand-on", _) => "total",
        ("expected-value", _) => "knowledge",
        _ => return None,
    };
    let mut table = json!({ "policy": if policy == "basic" { "expected-value" } else { &policy } });
    if let Some(setting) = setting {
        table[key] = setting.trim().into();
    }
    Some(Ok(item.with_json(&table)))
}

/// Basic strategy with a published count and a flat bet, for `study` and `optimize` to build on.
fn named_count(item: &Node) -> Option<Node> {
    let (word, system) = (item.word()?, System::published(&item.word()?)?);
    Some(item.with_json(
        &json!({ "name": system.label(), "policy": "expected-value", "count": { "system": word } }),
    ))
}

fn from_file(item: &Node, file: &Location) -> Result<Node> {
    let mut table = if file.has_extension("toml") {
        Node::read(file)?.with_plain_keys("")
    } else {
        let mut table = item.with_json(&json!({ "policy": "chart" }));
        table.set("file", Node::naming(file))?;
        table
    };
    if table.get("name").is_none() {
        table.set("name", item.with_value(Value::Text(file.stem().into())))?;
    }
    Ok(table)
}

fn unknown(item: &Node, text: &str, beside: &Location) -> cutcard_input::Error {
    if Path::new(text).extension().is_some_and(|end| end.to_string_lossy().starts_with(char::is_alphabetic)) {
        return item
            .error(format!("no such strategy file: {beside}"))
            .remedy("check the path; one written inside a file is relative to that file");
    }
    let names: Vec<String> = SHORT_NAMES
        .into_iter()
        .chain(System::names())
        .map(str::to_owned)
        .chain(SHIPPED.files().map(|file| file.stem()))
        .collect();
    item.error(format!("unknown strategy `{}`: no short name or file is called that", printable(text)))
        .remedy(suggest(text, &names))
}
