//! What every format does to a document's text before it escapes it.

use super::{Block, inert};

/// At most `letters` letters of `text`, and an ellipsis if there were more.
pub(crate) fn shortened(text: &str, letters: usize) -> String {
    match text.char_indices().nth(letters) {
        Some((end, _)) => inert(&text[..end]) + "…",
        None => inert(text),
    }
}

/// The blocks for a format that has no plots and no pages. A heading over nothing but plots goes too.
pub(crate) fn without_plots(blocks: &[Block]) -> Vec<&Block> {
    let is_plot = |block: &Block| matches!(block, Block::Plot(_));
    let mut kept = Vec::new();
    for section in blocks.chunk_by(|_, next| !matches!(next, Block::Heading(_))) {
        if matches!(section, [Block::Heading(_), rest @ ..] if !rest.is_empty() && rest.iter().all(is_plot)) {
            continue;
        }
        for block in section {
            match block {
                Block::Plot(_) => {}
                Block::OnePage(inner) => kept.extend(without_plots(inner)),
                _ => kept.push(block),
            }
        }
    }
    kept
}
