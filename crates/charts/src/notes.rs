//! What the reader filled in or assumed, gathered into a few sentences.

use indexmap::{IndexMap, IndexSet};

use cutcard_game::Row;

/// Sentences, each with the items that take the place of its `{}`.
#[derive(Default)]
pub(crate) struct Notes(IndexMap<&'static str, IndexSet<String>>);

impl Notes {
    pub fn add(&mut self, sentence: &'static str, item: impl ToString) {
        self.0.entry(sentence).or_default().insert(item.to_string());
    }

    pub fn into_sentences(self) -> Vec<String> {
        self.0.into_iter().map(|(sentence, items)| sentence.replace("{}", &listed(items))).collect()
    }
}

/// "a, b and c", cut short if it is long.
pub(crate) fn listed(items: impl IntoIterator<Item = String>) -> String {
    const MOST: usize = 10;
    let mut items: Vec<String> = items.into_iter().collect();
    if items.len() > MOST {
        let more = items.split_off(MOST - 1).len();
        items.push(format!("{more} more"));
    }
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// Rows in the chart's order, with neighbours joined: "hard 4 to 7 and soft 12".
pub(crate) fn listed_rows(rows: &[Row]) -> String {
    let follows = |a: &Row, b: &Row| size_of_step(*a, *b) == Some(1);
    listed(rows.chunk_by(follows).flat_map(|run| match run {
        [first, _, .., last] => {
            vec![format!("{first} to {}", last.to_string().rsplit(' ').next().unwrap_or_default())]
        }
        few => few.iter().map(Row::to_string).collect(),
    }))
}

fn size_of_step(from: Row, to: Row) -> Option<usize> {
    let same_kind = std::mem::discriminant(&from) == std::mem::discriminant(&to);
    to.index().checked_sub(from.index()).filter(|_| same_kind)
}
