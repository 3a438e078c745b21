//! The reports that are saved in the working folder.

use std::collections::VecDeque;
use std::path::PathBuf;

use maud::html;

use super::View;
use crate::job::Answer;
use crate::serve::draw::Drawn;
use crate::serve::form::{Field, Form, Group, Values, Widget};
use crate::serve::session::Session;
use cutcard_input::{Error, Result};
use cutcard_report::html::blocks;
use cutcard_report::{Folder, inert};

pub const VIEW: View =
    View { name: "reports", tab: "Saved", title: "Reports saved in this folder", form, answer, draw };

/// The search goes no deeper, and into no more folders, so that the page opens quickly anywhere.
const MAX_DEPTH: usize = 4;
const MAX_FOLDERS: usize = 5000;
const SKIPPED: [&str; 2] = ["target", "node_modules"];

fn form() -> Form {
    let saved = saved_reports();
    let Some(newest) = saved.first().cloned() else { return Form::default() };
    let report =
        Field::new("report", "Report", "The newest first. Nothing is played again, and nothing is written.");
    let groups = vec![Group::new("Saved reports", [report.widget(Widget::Choice(saved)).starts_as(&newest)])];
    Form { groups, blamed: Some("report"), ..Form::default() }
}

/// The folders that hold a result, the newest first. Links are not followed.
fn saved_reports() -> Vec<String> {
    let (mut found, mut waiting) = (Vec::new(), VecDeque::from([PathBuf::from(".")]));
    for _ in 0..MAX_FOLDERS {
        let Some(folder) = waiting.pop_front() else { break };
        if let Some(result) =
            folder.join(Folder::RESULT).symlink_metadata().ok().filter(|result| result.is_file())
        {
            let path = folder.to_string_lossy();
            found.push((result.modified().ok(), path.strip_prefix("./").unwrap_or(&path).to_owned()));
        }
        if folder.iter().count() > MAX_DEPTH {
            continue;
        }
        let inner = folder.read_dir().into_iter().flatten().flatten().filter(|entry| {
            let is_wanted = |name: &str| !name.starts_with('.') && !SKIPPED.contains(&name);
            entry.file_type().is_ok_and(|kind| kind.is_dir())
                && entry.file_name().to_str().is_some_and(is_wanted)
        });
        waiting.extend(inner.map(|entry| entry.path()));
    }
    found.sort_by(|a, b| b.0.cmp(&a.0).then_with(|| a.1.cmp(&b.1)));
    found.into_iter().map(|(_, path)| path).collect()
}

fn answer(values: &Values, session: &mut Session) -> Result<Answer> {
    match values.whole("report") {
        "" => Err(Error::input(
            "No report is saved here yet. Press Save under any answer, or run `cutcard run` in this folder.",
        )),
        folder if folder.starts_with('-') => session.run(&["report", "--", folder]),
        folder => session.run(&["report", folder]),
    }
}

/// A saved report keeps its title, and its own account of how it was made.
fn draw(_: &Values, answer: &Answer) -> Drawn {
    let document = answer.report().document();
    let details =
        html! { h2 { (inert(&document.title)) } (blocks(&[document.blocks, document.appendix].concat())) };
    Drawn { lead: document.answer, details }
}
