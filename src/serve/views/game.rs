//! A game: its exact edge, its best chart, and what each rule is worth.

use maud::html;

use super::View;
use crate::job::Answer;
use crate::serve::config_file::ConfigFile;
use crate::serve::draw::{self, Drawn};
use crate::serve::form::{Form, Values};
use crate::serve::rules::{self, Scope};
use crate::serve::session::Session;
use cutcard_input::Result;
use cutcard_report::Block;
use cutcard_report::html::blocks;
use cutcard_report::number::{exact_ev, percent};

pub const VIEW: View =
    View { name: "game", tab: "Game", title: "What is this game worth?", form, answer, draw };

fn form() -> Form {
    let mut groups = rules::groups(Scope::Exact);
    groups[0].is_folded = false;
    Form { groups, ..Form::default() }
}

/// The rules' values take a solution of each neighbouring game, so the edge and the chart go ahead of them.
fn answer(values: &Values, session: &mut Session) -> Result<Answer> {
    session.give_config(rules::config(values));
    let edge_and_chart = session.run(&["solve", ConfigFile::NAME])?;
    session.work.snapshot(edge_and_chart);
    session.run(&["solve", ConfigFile::NAME, "--rule-values"])
}

fn draw(values: &Values, answer: &Answer) -> Drawn {
    let Answer::Solve(solved) = answer else { return draw::report(values, answer) };
    let ev = solved.results[0].ev;
    let side = if ev > 0.0 { "Your edge" } else { "The house edge" };
    let lead = format!(
        "{side} is {}. Played by the best chart, a round off the top of the shoe is worth exactly {} of your bet.",
        percent(ev.abs(), 2),
        exact_ev(ev)
    );
    // What comes before the chart only says the same again, as a table.
    let mut shown = draw::document(answer).blocks;
    shown.drain(..shown.iter().position(|block| matches!(block, Block::Letters(_))).unwrap_or(0));
    let details = html! {
        p { "Rules: " (solved.rules) "." }
        h2 { "The best chart" }
        (blocks(&shown))
        @if solved.rule_values.is_empty() {
            h2 { "What each rule is worth" }
            p.note { "This follows once every game that is one rule away has been solved." }
        }
    };
    Drawn { lead, details }
}
