//! Keeping an answer: the files and the command that repeat it, and its report as a download or a folder.

use std::path::PathBuf;
use std::time::Duration;

use maud::{Markup, html};

use super::confined_job;
use super::http::{Refusal, Reply};
use super::session::Recipe;
use crate::job::{Answer, Event, Job, Report, SavedResult, Saving, Work};
use cutcard_input::{Error, Inputs, Result, inert_lines};
use cutcard_report::Format;

/// Each file of a report, with its format and a name for its link. The page itself has no format.
pub const DOWNLOADS: [(&str, Option<Format>, &str); 4] = [
    ("report.html", None, "Report"),
    ("report.md", Some(Format::Markdown), "Markdown"),
    ("results.csv", Some(Format::Csv), "CSV"),
    ("result.json", Some(Format::Json), "JSON"),
];

pub fn repeat(recipe: &Recipe) -> Markup {
    let words: Vec<String> = recipe.command.iter().map(|word| for_a_shell(word)).collect();
    html! {
        p { "This command gives the same figures:" }
        pre #repeat-command { code { "cutcard " (inert_lines(&words.join(" "))) } }
        @for (name, file) in &recipe.files {
            p { "The file " code { (name) } " holds:" }
            pre data-file=(name) tabindex="0" { code { (inert_lines(&file.text)) } }
        }
    }
}

/// `shlex` would also quote the `=` and `,` of a sweep, which no shell needs.
fn for_a_shell(word: &str) -> String {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-_./:=,+%".contains(letter);
    match shlex::try_quote(word) {
        Ok(quoted) if word.is_empty() || !word.chars().all(is_plain) => quoted.into_owned(),
        _ => word.to_owned(),
    }
}

pub fn download(answer: &Answer, file: &str) -> Result<Reply, Refusal> {
    let (_, format, _) = DOWNLOADS.iter().find(|(name, ..)| *name == file).ok_or_else(Refusal::not_found)?;
    let report = answer.report();
    Ok(Reply::download(format.map_or_else(|| Ok(report.html()), |format| report.render(format))?))
}

/// Saves the report as `--out` would, through the guard on users' files.
pub fn save(answer: &Answer, folder: String) -> Result<Reply> {
    let path = PathBuf::from(folder.trim());
    if path.as_os_str().is_empty() {
        return Err(Error::input("the folder has no name").remedy("type one, such as reports/mine"));
    }
    let result = SavedResult::Json(answer.report().render(Format::Json)?);
    let job = Job { saving: Saving { out: Some(path.clone()), ..Saving::default() }, ..confined_job() };
    wait_for(job, move |work| {
        // A folder that is yet to be made could be left again by `..`.
        if Inputs::leads_outside(&path) || path.iter().any(|part| part == "..") {
            return Err(Error::input(format!("{} is not in the working folder", path.display()))
                .remedy("type a name such as reports/mine, or download the report"));
        }
        let saved = work.finish(Report(result)).and_then(|finished| finished.status);
        saved.map_err(|error| error.remedy("choose another folder; the page never overwrites"))?;
        Ok(Reply::text(format!("Saved in {}.", path.display())))
    })
}

/// Runs a short task as a job.
pub fn wait_for<T: Send + 'static>(
    job: Job,
    task: impl FnOnce(&mut Work) -> Result<T> + Send + 'static,
) -> Result<T> {
    let mut running = job.spawn(task)?;
    loop {
        if let Some(Event::Done(done)) = running.next_event(Duration::from_secs(1)) {
            return done;
        }
    }
}
