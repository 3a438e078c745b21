//! A report as one self-contained page.

use super::Document;

pub(super) fn render(document: &Document) -> String {
    maud::html! { (maud::DOCTYPE) title { (document.title) } pre { (super::markdown::render(document)) } }
        .into_string()
}
