//! What every format does to a document's text before it escapes it.

use super::Block;

/// Text on one line, with nothing in it that drives a terminal, reorders its neighbours or is illegal in XML.
pub fn inert(text: &str) -> String {
    let is_active = |letter: char| {
        letter.is_control()
            || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    text.replace(is_active, " ")
}

/// At most `letters` letters of `text`, and an ellipsis if there were more.
pub(crate) fn shortened(text: &str, letters: usize) -> String {
    match text.char_indices().nth(letters) {
        Some((end, _)) => inert(&text[..end]) + "…",
        None => inert(text),
    }
}

/// The blocks for a format that draws no plots. A heading with nothing else under it goes too.
pub(crate) fn without_plots(blocks: &[Block]) -> impl Iterator<Item = &Block> {
    let is_plot = |block: &Block| matches!(block, Block::Plot(_));
    let sections = blocks.chunk_by(|_, next| !matches!(next, Block::Heading(_)));
    sections
        .filter(move |section| {
            !matches!(section, [Block::Heading(_), rest @ ..] if !rest.is_empty() && rest.iter().all(is_plot))
        })
        .flatten()
        .filter(move |block| !is_plot(block))
}
