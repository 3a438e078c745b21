//! Titles that say what kind of hands a table holds.

use super::added::Qualifier;
use super::label::Kind;
use super::text::words;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Heading {
    pub kind: Option<Kind>,
    pub surrender: bool,
    pub qualifier: Qualifier,
    /// Whether it is plainly this table's heading. If not, it counts only where the rows agree with it.
    pub firm: bool,
}

/// Words that headings are made of, beside the kind itself.
const PLAIN: &str = "total totals hand hands table chart strategy basic player players your s the for of \
    dealer up card upcard vs v late early when to";
/// More of them, in the heading of a table for free hands or the rescue.
const QUALIFYING: &str = "free rescue double doubled down after a";
/// Words after which a kind describes the rules, or what a table leaves out.
const ASIDE: &str = "no non not without excluding except with after re hits hit stands on";

impl Heading {
    pub fn parse(text: &str) -> Option<Self> {
        const MOST_WORDS: usize = 8;
        let is_among = |list: &str, word: &str| list.split(' ').any(|listed| listed == word);
        // A heading may go on to explain itself: `Hard totals (no ace)`, `Soft hands: an ace counts 11`.
        let lead = words(text.split(['(', ':', '—']).next()?);
        let leads = lead.first().is_some_and(|word| Kind::named(word).is_some());
        let mut words = if leads { lead } else { words(text.split('(').next()?) };
        // `Table 3` and `3.` only number the heading.
        let numbering =
            words.iter().take_while(|word| *word == "table" || matches!(word.parse(), Ok(1..=4_u8))).count();
        words.drain(..numbering);
        let qualifier = Qualifier::of_heading(text);
        let is_qualified = qualifier != Qualifier::default();
        let mut heading = Self { firm: true, qualifier, ..Self::default() };
        for (index, word) in words.iter().enumerate() {
            let aside = (index > 0 && is_among(ASIDE, &words[index - 1]))
                || words.get(index + 1).is_some_and(|next| next == "17" || next == "allowed");
            match Kind::named(word) {
                Some(kind) if !aside && heading.kind.is_some_and(|other| other != kind) => return None,
                Some(kind) if !aside => heading.kind = Some(kind),
                None if !aside && word.starts_with("surrender") => heading.surrender = true,
                _ => heading.firm &= is_among(PLAIN, word) || (is_qualified && is_among(QUALIFYING, word)),
            }
        }
        let says_something = heading.kind.is_some() || heading.surrender || (is_qualified && heading.firm);
        (says_something && words.len() <= MOST_WORDS).then_some(heading)
    }

    /// The heading of a table that has both this one and, below it, `later`.
    pub fn and(self, later: Self) -> Self {
        match (self.firm, later.firm) {
            (true, true) => Self {
                kind: later.kind.or(self.kind),
                surrender: self.surrender || later.surrender,
                qualifier: self.qualifier.and(later.qualifier),
                firm: true,
            },
            (true, false) if self.kind.is_some() || later.kind.is_none() => self,
            _ => later,
        }
    }
}
