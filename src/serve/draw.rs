//! An answer as the page shows it: the report's own blocks, under its own first sentence.

use maud::{Markup, html};

use super::form::Values;
use crate::job::Answer;
use cutcard_blackjack::simulation::Results;
use cutcard_blackjack::study::Study;
use cutcard_report::html::blocks;
use cutcard_report::{Block, Document, inert, repeat};

pub struct Drawn {
    /// The answer in a sentence or two.
    pub lead: String,
    pub details: Markup,
}

/// The whole report, for a view that adds nothing of its own.
pub fn report(_: &Values, answer: &Answer) -> Drawn {
    let document = document(answer);
    Drawn { details: blocks(&document.blocks), lead: document.answer }
}

/// The report as one list of blocks. It leaves out how to repeat the work, which the page says in its own terms.
pub fn document(answer: &Answer) -> Document {
    let mut document = answer.report().document();
    let is_repeat = |block: &Block| matches!(block, Block::Heading(heading) if heading == repeat::HEADING);
    let end = document.appendix.iter().position(is_repeat).unwrap_or(usize::MAX);
    let is_kept = |(at, block): &(usize, Block)| *at < end || matches!(block, Block::OnePage(_));
    document.blocks.extend(document.appendix.drain(..).enumerate().filter(is_kept).map(|(_, block)| block));
    document
}

/// A snapshot is a result that says it was stopped, which is untrue while the work goes on.
pub fn lead(sentences: &str, is_running: bool) -> Markup {
    let untrue =
        [Results::STOPPED, Study::STOPPED].into_iter().find(|said| is_running && sentences.contains(said));
    html! {
        @match untrue {
            Some(untrue) => { b { "So far: " } (inert(sentences.replacen(untrue, "", 1).trim())) }
            None => (inert(sentences)),
        }
    }
}

pub fn warnings(warnings: &[String]) -> Markup {
    let different: indexmap::IndexSet<&String> = warnings.iter().collect();
    html! { @for warning in different { li { b { "Note: " } (warning) } } }
}
