//! Any command, with a pane of TOML as its file.

use super::View;
use crate::job::Answer;
use crate::serve::draw;
use crate::serve::form::{Field, Form, Group, Preset, Values, Widget};
use crate::serve::session::Session;
use cutcard_input::{Error, Location, Result, Source};

pub const VIEW: View = View {
    name: "toml",
    tab: "Anything else",
    title: "Side bets, poker, opening hands and the rest",
    form,
    answer,
    draw: draw::report,
};

const FILE: &str = "my.toml";

/// A name, a command, and the shipped file that fills the pane. The view opens on the first.
const EXAMPLES: &[(&str, &str, Option<&str>)] = &[
    ("A side bet", "side-bet my.toml --set rules.decks=6", Some("configs/side-bets/lucky-ladies.toml")),
    ("Opening hands", "patterns my.toml", Some("configs/patterns/starters.toml")),
    ("Video poker", "poker --pay-table my.toml", Some("configs/pay-tables/jacks-or-better.toml")),
    ("Poker hands", "poker --cards 7", None),
    ("A weekend's risk", "run my.toml --rounds 5M", Some("configs/casino.toml")),
    ("A town's games", "study my.toml", Some("configs/studies/town.toml")),
    ("The article's figures", "reproduce", None),
];

fn form() -> Form {
    let example = |&(name, command, file): &(&str, &str, Option<&str>)| {
        Preset::new(name, [("command", command), ("toml", &*file.map(shipped_text).unwrap_or_default())])
    };
    let examples: Vec<Preset> = EXAMPLES.iter().map(example).collect();
    let fields = [
        Field::new(
            "command",
            "Command",
            "What follows `cutcard` in a terminal. End it with `--help` for its options.",
        )
        .starts_as(examples[0].values.get("command")),
        Field::new(
            "toml",
            FILE,
            "The command reads this as a file. Other files come from the working folder.",
        )
        .widget(Widget::Code)
        .starts_as(examples[0].values.whole("toml")),
    ];
    Form { examples, groups: vec![Group::new("What to run", fields)], blamed: Some("command") }
}

/// Without the lines of comment that are for an editor or a terminal.
fn shipped_text(path: &str) -> String {
    let text = Source::read(&Location::Shipped(path.into())).map(|source| source.text).unwrap_or_default();
    let lines = text.lines().filter(|line| !line.starts_with("#:schema") && !line.starts_with("#   cutcard"));
    lines.collect::<Vec<_>>().join("\n")
}

fn answer(values: &Values, session: &mut Session) -> Result<Answer> {
    let typed = values.get("command");
    let words = shlex::split(typed.strip_prefix("cutcard ").unwrap_or(typed))
        .ok_or_else(|| Error::input("the command has a quote that is never closed").remedy("close it"))?;
    if words.iter().any(|word| word.ends_with(FILE)) {
        session.give_text(FILE, values.whole("toml"), "toml");
    } else if !values.get("toml").is_empty() {
        session.work.warn(format!("the command does not name {FILE}, so that text is not read"));
    }
    session.run(&words)
}
