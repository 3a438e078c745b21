//! The result for other programs, with every count exact.

use serde::Serialize;
use serde_json::Number;

use crate::result::{Chance, Patterns};
use cutcard_report::{FORMAT, Field, Records, Report};

/// JSON's integers have no limit, but serde_json's stop at 2^64. A larger count is held as a float with
/// its digits on the next line, and here those digits take the float's place.
pub(super) fn json_text(result: &Patterns) -> cutcard_input::Result<String> {
    #[derive(Serialize)]
    struct Led<'a> {
        format: u32,
        kind: &'a str,
        #[serde(flatten)]
        result: &'a Patterns,
    }
    let rounded = serde_json::to_string_pretty(&Led { format: FORMAT, kind: Patterns::KIND, result })
        .map_err(cutcard_input::Error::serialising)?;
    let (mut text, mut lines) = (String::with_capacity(rounded.len() + 1), rounded.lines().peekable());
    while let Some(line) = lines.next() {
        match lines.peek().and_then(|next| with_digits(line, next)) {
            Some(exact) => text += &exact,
            None => text += line,
        }
        text.push('\n');
    }
    Ok(text)
}

fn with_digits(line: &str, next: &str) -> Option<String> {
    let (key, digits) = next.split_once("_digits\": \"")?;
    let digits = digits.trim_end_matches([',', '"']);
    let float = line.strip_prefix(key)?.strip_prefix("\": ")?.strip_suffix(',')?;
    let agree = float.parse::<f64>().ok()? == digits.parse::<f64>().ok()?;
    (agree && digits.bytes().all(|byte| byte.is_ascii_digit())).then(|| format!("{key}\": {digits},"))
}

/// One table: of the most particular thing that was asked for.
pub(super) fn records(result: &Patterns) -> Records {
    let config = &result.config;
    if config.list || (config.conditions.is_empty() && config.sweep.is_empty()) {
        list(result)
    } else if let Some(search) = &result.split {
        let mut records =
            Records::new(group_columns(result).chain(["probability".into(), "improvement".into()]));
        for split in &search.best {
            records.row(
                split
                    .groups
                    .values()
                    .map(|&size| size.into())
                    .chain([split.probability.into(), split.improvement.into()]),
            );
        }
        records
    } else if config.swaps {
        let changes = config.conditions.keys().map(|name| format!("improvements.{name}"));
        let names_cards = !result.cards_to_cut.is_empty();
        let columns = ["remove", "add", "probability"].map(String::from).into_iter().chain(changes);
        let mut records = Records::new(columns.chain(names_cards.then(|| "cut".into())));
        for swap in &result.swaps {
            let fields = [swap.remove.as_str().into(), swap.add.as_str().into(), swap.probability.into()];
            let changes = swap.improvements.values().map(|&change| change.into());
            records.row(
                fields
                    .into_iter()
                    .chain(changes)
                    .chain(names_cards.then(|| result.cut(swap).join("; ").into())),
            );
        }
        records
    } else {
        conditions(result)
    }
}

fn conditions(result: &Patterns) -> Records {
    let keys = result.config.sweep.keys().map(String::as_str);
    let columns =
        keys.chain(["total", "patterns", "condition"]).chain(chance_columns(result)).chain(["improvement"]);
    let is_estimate = result.is_estimate();
    let columns = columns.chain(["interval_low", "interval_high"].into_iter().filter(|_| is_estimate));
    let shared_roles = result.results.iter().take(1).flat_map(|row| row.role_totals.keys());
    let totals = shared_roles.map(|role| format!("role_totals.{role}"));
    let mut records = Records::new(columns.map(String::from).chain(totals));
    for outcome in &result.results {
        let counts = [
            whole(&outcome.total, &outcome.total_digits),
            whole(&outcome.patterns, &outcome.patterns_digits),
        ];
        let cell = || outcome.parameters.values().chain(&counts).cloned();
        let totals = || outcome.role_totals.values().map(|&cards| Field::from(cards));
        for (name, met) in &outcome.conditions {
            records.row(
                cell()
                    .chain([name.as_str().into()])
                    .chain(chance_fields(&met.chance))
                    .chain([met.improvement.into()])
                    .chain(met.chance.interval.into_iter().flatten().map(Field::from))
                    .chain(totals()),
            );
        }
        if outcome.conditions.is_empty() {
            let before_totals = records.headings.len() - outcome.role_totals.len();
            records.row(cell().chain(std::iter::repeat(Field::Null)).take(before_totals).chain(totals()));
        }
    }
    records
}

fn list(result: &Patterns) -> Records {
    let columns = chance_columns(result).chain(["meets"]).map(String::from);
    let mut records = Records::new(group_columns(result).chain(columns));
    for pattern in &result.list {
        let cards = pattern.cards.iter().map(|&held| held.into());
        records.row(cards.chain(chance_fields(&pattern.chance)).chain([pattern.meets.join(", ").into()]));
    }
    records
}

fn group_columns(result: &Patterns) -> impl Iterator<Item = String> {
    result.groups.iter().map(|group| format!("groups.{}", group.name))
}

fn chance_columns<'a>(result: &Patterns) -> impl Iterator<Item = &'a str> + use<'a> {
    ["count", "probability"].into_iter().chain(result.config.sample.map(|_| "sampled"))
}

fn chance_fields(chance: &Chance) -> impl Iterator<Item = Field> {
    [whole(&chance.count, &chance.count_digits), chance.probability.into()]
        .into_iter()
        .chain(chance.sampled.map(Field::from))
}

fn whole(number: &Option<Number>, digits: &Option<String>) -> Field {
    digits.as_deref().map_or_else(|| number.clone().into(), Field::from)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{open, run};
    use cutcard_input::Node;
    use cutcard_report::Format;

    #[test]
    fn a_saved_result_renders_to_the_same_bytes_even_with_huge_counts() {
        let changes = ["swaps=true", "split.land=20:22", "sweep.draws=[1,2]", "sample=100"];
        let changes = changes.map(|change| Node::from_assignment("--set", change).unwrap());
        let result = run(&open("london".as_ref(), changes.into()).unwrap(), Vec::new()).unwrap();
        assert!(result.results[0].total_digits.is_some());
        let saved: serde_json::Value = serde_json::from_str(&result.render(Format::Json).unwrap()).unwrap();
        assert_eq!(saved, result.json().unwrap());
        let again: Patterns = serde_json::from_value(saved).unwrap();
        for format in [Format::Json, Format::Csv, Format::Markdown] {
            assert_eq!(again.render(format).unwrap(), result.render(format).unwrap());
        }
    }
}
