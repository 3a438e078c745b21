//! A counter's study and its what-ifs. The server keeps what studies have played, so only a change to the game
//! or to the counts plays again.

use maud::{Markup, html};
use toml::Value;

use super::View;
use super::head_to_head::strategy;
use crate::job::Answer;
use crate::serve::config_file::{ConfigFile, typed};
use crate::serve::draw::{self, Drawn};
use crate::serve::form::{Field, Form, Group, Preset, Values, Widget};
use crate::serve::rules::{self, Scope};
use crate::serve::session::Session;
use cutcard_blackjack::study::StudyResult;
use cutcard_input::Result;
use cutcard_report::inert;
use cutcard_report::number::grouped;
use cutcard_strategy::System;

pub const VIEW: View = View {
    name: "counter",
    tab: "Counter",
    title: "What does counting win, and at what risk?",
    form,
    answer,
    draw,
};

const PENETRATION: &str = "rules.penetration";
const RAMP: &str = "money.ramp";
/// A ramp that spans more counts than this has a box only where its bet changes.
const MOST_BOXES: i8 = 12;

fn form() -> Form {
    let counts = Field::new(
        "strategies",
        "Counts",
        "One to a line, by name or file. Of the named ones only `hi-lo` comes with index plays.",
    )
    .widget(Widget::List(System::names().chain(["back-counter", "wonger"]).map(str::to_owned).collect()))
    .starts_as("hi-lo");
    let play = [
        counts,
        Field::new("rounds", "Length", "Four times as many halve the error bar.")
            .unit("rounds")
            .starts_as("40M"),
        Field::new("seed", "Seed", "The same seed deals the same shoes.")
            .unit("a whole number")
            .starts_as("1"),
    ];
    let mut rules = rules::groups(Scope::Simulated);
    rules.iter_mut().for_each(|group| group.fields.retain(|field| field.name != PENETRATION));
    let own = vec![
        Group::new("What if", sliders()),
        Group::new("The bets", bets()),
        Group::new("A result of yours", own_result()).folded(),
        Group::new("The counts", play).folded(),
    ];
    let examples = vec![
        Preset::new("Six decks", []),
        Preset::new(
            "Two decks",
            [("rules.decks", "2"), ("rules.dealer_hits_soft_17", "true"), ("money.spread", "8")],
        ),
        Preset::new("Sitting out", [("money.sit_out", "true")]),
    ];
    Form { examples, groups: [own, rules].concat(), ..Form::default() }
}

fn sliders() -> [Field; 4] {
    [
        Field::new(PENETRATION, "Penetration", "How much of the shoe is dealt. Also `4.5/6`.")
            .widget(Widget::Slider { least: 50.0, most: 90.0, step: 1.0, suffix: "%" })
            .starts_as("75%"),
        Field::new("money.bankroll", "Bankroll", "The money behind the bets. Empty for the best SCORE.")
            .unit("money")
            .widget(Widget::Slider { least: 1000.0, most: 100_000.0, step: 1000.0, suffix: "" })
            .starts_as("20000"),
        Field::new("money.spread", "Spread", "The largest bet allowed.")
            .unit("minimum bets")
            .widget(Widget::Slider { least: 2.0, most: 40.0, step: 1.0, suffix: "" })
            .starts_as("12"),
        Field::new("money.risk", "Risk", "The lifetime chance of ruin that you accept.")
            .widget(Widget::Slider { least: 0.5, most: 40.0, step: 0.5, suffix: "%" })
            .starts_as("5%"),
    ]
}

fn bets() -> [Field; 6] {
    [
        Field::new("money.minimum", "Minimum bet", "The table's, and the ramp's unit.")
            .unit("money")
            .starts_as("10"),
        Field::new("money.chip", "Chip", "Larger bets are multiples of this.").unit("money").starts_as("5"),
        Field::new("money.rounds_per_hour", "Speed", "Rounds watched, played or not.")
            .unit("rounds an hour")
            .starts_as("100"),
        Field::new("money.sit_out", "Sit out poor counts", "Lets the best ramp bet nothing.").switch(false),
        Field::new(RAMP, "Your ramp", "Such as `0 = 1, 2 = 4, 4 = 12`. Empty for the best one.")
            .unit("count = units"),
        Field::new("money.currency", "Currency", "The sign before money.").starts_as("$"),
    ]
}

fn own_result() -> [Field; 2] {
    [
        Field::new("money.hours", "Time played", "Shows the chance of being behind by then.").unit("hours"),
        Field::new("money.result", "Result", "Such as `-4000`. Shows how rare that is.").unit("money"),
    ]
}

fn answer(values: &Values, session: &mut Session) -> Result<Answer> {
    let mut config = ConfigFile::default();
    config.field("rounds", values);
    config.field("seed", values);
    let counts: Vec<(&str, Value)> =
        values.lines("strategies").map(|line| ("strategies", strategy(line))).collect();
    config.list("strategies", &counts);
    rules::write(&mut config, values);
    config.table("money");
    for name in values.0.keys().filter(|name| name.starts_with("money.") && !values.get(name).is_empty()) {
        match typed(&format!("{{ {} }}", values.get(name))) {
            // A ramp needs no braces.
            steps if name == RAMP && steps.is_table() => config.key(name, &steps),
            _ => config.field(name, values),
        }
    }
    session.give_config(config);
    session.run(&["study", ConfigFile::NAME])
}

fn draw(values: &Values, answer: &Answer) -> Drawn {
    let Drawn { lead, details } = draw::report(values, answer);
    let Answer::Study(study) = answer else { return Drawn { lead, details } };
    let Some(shown) = study.results.get(study.card) else { return Drawn { lead, details } };
    let details = html! {
        dl.figures {
            @for (name, figure) in shown.headline() {
                @let (estimate, error) = figure.split_at(figure.find(' ').unwrap_or(figure.len()));
                div { dt { (name) } dd { (inert(estimate)) small { (inert(error)) } } }
            }
        }
        (ramp(shown))
        (details)
    };
    Drawn { lead, details }
}

/// A box for each count, which the script reads into the field `money.ramp` when one is typed over.
fn ramp(shown: &StudyResult) -> Markup {
    let steps = &shown.figures.ramp;
    let (Some(first), Some(last)) = (steps.first(), steps.last()) else { return html! {} };
    let counts: Vec<i8> = match shown.ramp_given || last.count.saturating_sub(first.count) > MOST_BOXES {
        true => steps.iter().map(|step| step.count).collect(),
        false => (first.count.saturating_sub(1)..=last.count.saturating_add(1)).collect(),
    };
    html! {
        fieldset.ramp {
            legend { @if shown.ramp_given { "Your ramp" } @else { "The best ramp" } ", in units at each count. Type over it." }
            @for count in counts {
                @let step = steps.iter().rfind(|step| step.count <= count).unwrap_or(first);
                label {
                    (format!("{count:+}").replace("+0", "0"))
                    input type="text" inputmode="decimal" data-count=(count) value=((100.0 * step.units).round() / 100.0);
                    small { (inert(&shown.currency)) (grouped((100.0 * step.bet).round() / 100.0)) }
                }
            }
        }
        p.buttons {
            @if shown.ramp_given { button #best-ramp type="button" { "Back to the best ramp" } }
            button #print-card type="button" { "Print the card" }
        }
    }
}
