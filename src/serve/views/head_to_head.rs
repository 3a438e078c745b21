//! Policies played on the same shoes, over any sweep.

use toml::Value;

use super::{View, chart};
use crate::job::Answer;
use crate::serve::config_file::{ConfigFile, typed};
use crate::serve::draw;
use crate::serve::form::{Field, Form, Group, Preset, Values, Widget};
use crate::serve::rules::{self, Scope};
use crate::serve::session::Session;
use cutcard_game::Rules;
use cutcard_input::{Error, Result, ShippedFolder};

pub const VIEW: View = View {
    name: "head-to-head",
    tab: "Head to head",
    title: "Which policy is better, and is the lead real?",
    form,
    answer,
    draw: draw::report,
};

const SHORT_NAMES: [&str; 5] =
    ["basic", "mimic-dealer", "threshold:0.4", "stand-on:15", "expected-value:hand"];
const OTHER_AXES: [&str; 5] =
    ["strategy.threshold", "strategy.min_total", "strategy.total", "seed", "rounds"];

fn form() -> Form {
    let shipped = ShippedFolder("strategies").files().map(|file| file.stem());
    let strategies = Field::new(
        "strategies",
        "Strategies",
        "One to a line: a short name, a shipped strategy, or a file in the working folder.",
    )
    .widget(Widget::List(SHORT_NAMES.map(str::to_owned).into_iter().chain(shipped).collect()))
    .starts_as("basic\nchart-h17\nnever-bust\nmimic-dealer");
    let own = [
        Group::new("Policies", [[strategies].into(), threshold_fields()].concat()),
        Group::new("A chart of your own", [chart::field("It is played beside the others.")]).folded(),
        Group::new("Sweep", sweep_fields()),
        Group::new("The run", run_fields()),
    ];
    Form {
        examples: examples(),
        groups: [own.into(), rules::groups(Scope::Simulated)].concat(),
        ..Form::default()
    }
}

fn threshold_fields() -> Vec<Field> {
    let plays = Field::new(
        "thresholds",
        "Add the article's policy",
        "It hits while the chance that standing wins or draws is under a threshold.",
    );
    let settings = [
        Field::new("threshold", "Threshold", "A higher one hits more.")
            .unit("a chance")
            .widget(Widget::Slider { least: 0.0, most: 1.0, step: 0.01, suffix: "" })
            .starts_as("0.3"),
        Field::new("other_thresholds", "Beside it", "Other thresholds to play, such as `0.4, 0.5`.")
            .unit("chances"),
        Field::new(
            "dealer_odds",
            "Dealer odds",
            "The table that the article published, or the exact one for these rules.",
        )
        .widget(Widget::Choice(vec!["article".into(), "exact".into()]))
        .starts_as("article"),
    ];
    [plays.switch(false)].into_iter().chain(settings.map(|field| field.needs("thresholds"))).collect()
}

fn sweep_fields() -> [Field; 2] {
    let keys = OTHER_AXES.map(str::to_owned).into_iter().chain(Rules::KEYS.map(|key| format!("rules.{key}")));
    [
        Field::new("sweep_key", "Key", "Any config key, such as `rules.decks`. Empty for no sweep.")
            .widget(Widget::Suggesting(keys.collect()))
            .called("matches no"),
        Field::new("sweep_values", "Values", "A list such as `1,2,6`, or from, to and step as in `0:1:0.1`.")
            .called("--over"),
    ]
}

fn run_fields() -> [Field; 3] {
    [
        Field::new("rounds", "Length", "Four times as many halve the error bar.")
            .unit("rounds")
            .starts_as("50M"),
        Field::new("seed", "Seed", "The same seed deals the same shoes.")
            .unit("a whole number")
            .starts_as("1"),
        Field::new(
            "luck_adjusted",
            "Take the luck out",
            "The same error bar from about a hundredth of the rounds.",
        )
        .switch(false),
    ]
}

fn examples() -> Vec<Preset> {
    let in_the_articles_game = |name, own: &[(&str, &str)]| {
        let mut example =
            Preset::new(name, [("thresholds", "true"), ("rounds", "1M")].iter().chain(own).copied());
        example.values.0.extend(rules::of_shipped("article").0);
        example
    };
    vec![
        Preset::new("Four strategies", []),
        in_the_articles_game("The article's runs", &[("strategies", ""), ("other_thresholds", "0.4")]),
        in_the_articles_game(
            "Every threshold",
            &[
                ("strategies", "mimic-dealer"),
                ("sweep_key", "strategy.threshold"),
                ("sweep_values", "0:1:0.05"),
            ],
        ),
        Preset::new(
            "A close call",
            [
                ("strategies", "basic\nexpected-value:hand"),
                ("rounds", "5M"),
                ("luck_adjusted", "true"),
                ("rules.decks", "2"),
            ],
        ),
    ]
}

fn answer(values: &Values, session: &mut Session) -> Result<Answer> {
    let mut strategies: Vec<(&str, Value)> =
        values.lines("strategies").map(|line| ("strategies", strategy(line))).collect();
    if values.is_on("thresholds") {
        if values.get("sweep_key") == "strategy.threshold" {
            session.work.warn("the sweep's values are played in place of the slider's threshold");
        }
        let others = values.get("other_thresholds").split([',', ';', ' ']).filter(|other| !other.is_empty());
        let all = [("threshold", values.get("threshold"))]
            .into_iter()
            .chain(others.map(|other| ("other_thresholds", other)));
        strategies.extend(
            all.map(|(field, threshold)| (field, threshold_policy(threshold, values.get("dealer_odds")))),
        );
    }
    if !values.get("chart").is_empty() {
        session.give_text(chart::FILE, values.whole("chart"), "chart");
        strategies.push(("chart", chart::FILE.into()));
    }
    let mut config = ConfigFile::default();
    config.field("rounds", values);
    config.field("seed", values);
    if values.is_on("luck_adjusted") {
        config.field("luck_adjusted", values);
    }
    config.list("strategies", &strategies);
    rules::write(&mut config, values);
    session.give_config(config);
    match (values.get("sweep_key"), values.get("sweep_values")) {
        ("", "") if strategies.len() > 1 => session.run(&["compare", ConfigFile::NAME]),
        ("", "") => session.run(&["run", ConfigFile::NAME]),
        ("", _) => Err(Error::input("an empty key matches no config key")
            .remedy("name the key to sweep, or empty the values")),
        (key, swept) => session.run(&["sweep", ConfigFile::NAME, "--over", &format!("{key}={swept}")]),
    }
}

/// A name or an inline table. A file may be called `17` or `true`.
pub fn strategy(line: &str) -> Value {
    Some(typed(line)).filter(|value| value.is_table() || value.is_str()).unwrap_or_else(|| line.into())
}

fn threshold_policy(threshold: &str, dealer_odds: &str) -> Value {
    let keys = [
        ("policy", "threshold".into()),
        ("threshold", typed(threshold)),
        ("dealer_odds", dealer_odds.into()),
    ];
    Value::Table(keys.into_iter().map(|(key, value)| (key.to_owned(), value)).collect())
}
