//! One hand, and the exact value of each action on it.

use super::View;
use crate::job::Answer;
use crate::serve::config_file::ConfigFile;
use crate::serve::draw;
use crate::serve::form::{Field, Form, Group, Preset, Values};
use crate::serve::rules::{self, Scope};
use crate::serve::session::Session;
use cutcard_input::Result;

pub const VIEW: View = View {
    name: "hand",
    tab: "Hand",
    title: "What is the best play on this hand?",
    form,
    answer,
    draw: draw::report,
};

fn form() -> Form {
    let cards = [
        Field::new("cards", "Your cards", "Two or more, such as `A 7` or `10 4 2`. With suits, `7s 7s`.")
            .starts_as("A 7")
            .called("--cards"),
        Field::new("up", "Dealer's up card", "One card, from 2 to A.").starts_as("9").called("--up"),
        Field::new("seen", "Other cards seen", "Any that have left the shoe, such as `5 5 T`.")
            .called("--seen"),
    ];
    let examples = vec![
        Preset::new("Soft 18 against 9", []),
        Preset::new("A long 16 against 10", [("cards", "4 5 7"), ("up", "10")]),
        Preset::new("Eights against an ace", [("cards", "8 8"), ("up", "A")]),
    ];
    let groups = [vec![Group::new("The cards", cards)], rules::groups(Scope::Exact)].concat();
    Form { examples, groups, ..Form::default() }
}

fn answer(values: &Values, session: &mut Session) -> Result<Answer> {
    session.give_config(rules::config(values));
    let mut words = vec!["hand", ConfigFile::NAME, "--cards", values.get("cards"), "--up", values.get("up")];
    if !values.get("seen").is_empty() {
        words.extend(["--seen", values.get("seen")]);
    }
    session.run(&words)
}
