//! The commands that work their answers out.

use std::path::Path;

use serde_json::Value as Json;

use super::{Caller, Request};
use cutcard_blackjack::{hand, solve};
use cutcard_input::{Node, Result, Source};
use cutcard_patterns as patterns;
use cutcard_poker as poker;
use cutcard_report::{Format, Report};

pub(super) fn solve(request: &Request, caller: &Caller<'_>) -> Result<String> {
    let plan = request.config()?.plan()?;
    caller.pass_on_warnings(&plan);
    let extras =
        solve::Extras { effects: request.flag("effects")?, rule_values: request.flag("rule_values")? };
    solve::run(&plan, extras)?.render(Format::Json)
}

pub(super) fn hand(request: &Request) -> Result<String> {
    let cards = |key| request.text(key).map(Option::unwrap_or_default);
    let asked = hand::Request { cards: cards("cards")?, up: cards("up")?, seen: cards("seen")? };
    hand::run(&request.config()?.plan()?, &asked)?.render(Format::Json)
}

pub(super) fn poker(request: &Request) -> Result<String> {
    let asked = poker::Request {
        cards: request.option("cards"),
        decks: request.option("decks"),
        jokers: request.option("jokers"),
        wild: request.option("wild"),
        short_deck: request.flag("short_deck")?,
        high: request.option("high"),
        explain: request.flag("explain")?,
        sample: request.option("sample"),
        seed: request.option("seed"),
        pay_table: request.text("pay_table")?.map(Into::into),
        hand: request.text("hand")?.map(|cards| Source::typed("hand", cards)),
    };
    poker::run(&asked)?.render(Format::Json)
}

pub(super) fn patterns(request: &Request) -> Result<String> {
    let changes = request.changes()?;
    let file = match &request.config {
        Json::String(name) => patterns::open(Path::new(name), changes)?,
        table => {
            let mut file = Node::from_json(table, "patterns");
            changes.into_iter().try_for_each(|(key, value)| file.set(&key, value))?;
            file
        }
    };
    patterns::run(&file, request.axes()?)?.render(Format::Json)
}
