//! Knowing Cutcard's files in a folder that has no manifest, as the first release saved them.
//!
//! Pages are worded otherwise today, so their bytes cannot be compared with a fresh rendering.

use std::collections::HashSet;

use super::ReportFile;
use super::folder::{CSV, HTML, MARKDOWN};

const PAGE_START: &str = "<!DOCTYPE html><html lang=\"en\"><head><meta charset=\"utf-8\"><meta name=\"viewport\" \
    content=\"width=device-width, initial-scale=1\"><meta http-equiv=\"Content-Security-Policy\" \
    content=\"default-src 'none'; style-src 'unsafe-inline'; img-src data:\">";
const PAGE_END: &str = "</main></body></html>";

/// A folder's saved result, rendered afresh, beside the page that the folder holds.
pub(super) struct Released {
    pub fresh: Vec<ReportFile>,
    pub page: String,
}

impl Released {
    /// Whether `text` is what Cutcard saved as `name` for this result.
    pub fn wrote(&self, name: &str, text: &str) -> bool {
        let Some(fresh) = self.fresh(name) else { return false };
        // A strategy file has gained a last line.
        let is_unchanged =
            !text.is_empty() && fresh.strip_prefix(text).is_some_and(|rest| rest.lines().count() <= 1);
        is_unchanged
            || match name {
                HTML => is_page(text),
                MARKDOWN => self.says_only_what_the_page_does(text),
                CSV => text.lines().count() == fresh.lines().count() && has_only_words_of(text, &[fresh]),
                _ => false,
            }
    }

    fn fresh(&self, name: &str) -> Option<&str> {
        self.fresh.iter().find(|file| file.name == name).map(|file| file.text.as_str())
    }

    /// The release made both from one document, so a word that the page lacks is the user's.
    fn says_only_what_the_page_does(&self, markdown: &str) -> bool {
        let page = if is_page(&self.page) { &self.page } else { "" };
        let pages = [page, self.fresh(HTML).unwrap_or_default()];
        let title = markdown.lines().next().and_then(|line| line.strip_prefix("# ")).unwrap_or_default();
        let is_titled = |page: &&str| {
            let own = page.split_once("<title>").and_then(|(_, rest)| rest.split_once("</title>"));
            own.is_some_and(|(own, _)| words(&unescaped(own)).eq(words(title)))
        };
        markdown.lines().count() > 2 && pages.iter().any(is_titled) && has_only_words_of(markdown, &pages)
    }
}

fn is_page(text: &str) -> bool {
    text.starts_with(PAGE_START) && text.trim_end().ends_with(PAGE_END)
}

fn has_only_words_of(text: &str, sources: &[&str]) -> bool {
    let known: HashSet<&str> = sources.iter().flat_map(|source| words(source)).collect();
    words(text).all(|word| known.contains(word))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty())
}

fn unescaped(html: &str) -> String {
    ["&lt;", "&gt;", "&quot;", "&amp;"].iter().fold(html.to_owned(), |text, entity| text.replace(entity, " "))
}
