//! Tables with a line for each cell: a hand, an up card and a play.

use super::code::Code;
use super::header::{card_of, titles_kind, up_rank};
use super::label::{Kind, Label};
use super::legend::Legend;
use super::not_a_chart::titles_counts;
use super::tables::{WrittenRow, unknown_hand};
use super::text::{Line, TextCell, words};
use cutcard_input::Result;

/// What a column holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Field {
    /// The hand, a card of it or its kind.
    Hand,
    /// Whether the hand is of this kind, as under `is_soft`.
    Is(Kind),
    /// The card of a pair, which is empty for other hands.
    PairCard,
    /// The count at which the play applies, in a list of index plays.
    Count,
    Up,
    Play,
    Other,
}

/// The columns of a list.
#[derive(Clone)]
pub(crate) struct Fields(Vec<Field>);

impl Fields {
    /// The columns of a list that has no header.
    pub fn usual() -> Self {
        Self(vec![Field::Hand, Field::Up, Field::Play])
    }

    pub fn parse(line: &Line<'_>) -> Option<Self> {
        let mut fields: Vec<Field> = line.filled().iter().map(|(_, title)| field(title.text)).collect();
        if line.spaced {
            // `dealer up card` is one title.
            let titles =
                line.filled().into_iter().filter(|(_, title)| !title.text.eq_ignore_ascii_case("card"));
            fields = titles.map(|(_, title)| field(title.text)).collect();
            fields.dedup();
        }
        let count = |field: Field| fields.iter().filter(|&&other| other == field).count();
        let is_header = count(Field::Up) == 1 && count(Field::Play) == 1 && count(Field::Hand) > 0;
        let is_prose = line.commented
            || (line.spaced && count(Field::Other) > 0)
            || line.cells.iter().any(|title| words(title.text).len() > 4);
        if !is_header || is_prose {
            return None;
        }
        if !line.spaced {
            let last = line.filled().last()?.0;
            fields = line.cells[..=last].iter().map(|title| field(title.text)).collect();
        }
        Some(Self(fields))
    }

    /// The title in the header `line` of a column of counts. A first column called `index` numbers the lines.
    pub fn count_title<'a>(line: &Line<'a>) -> Option<TextCell<'a>> {
        let titles = line
            .filled()
            .into_iter()
            .filter(|(at, title)| *at > 0 || !title.text.eq_ignore_ascii_case("index"));
        titles.map(|(_, title)| title).find(|title| field(title.text) == Field::Count)
    }

    /// Reads a line of the list; none if it is prose.
    pub fn row<'a>(&self, line: &Line<'a>, legend: &Legend) -> Result<Option<WrittenRow<'a>>> {
        let Some(cells) = self.assign(line, legend) else { return Ok(None) };
        let of = |field: Field| cells.iter().filter(move |(other, _)| *other == field).map(|(_, cell)| *cell);
        let flag_as_card = of(Field::Is(Kind::Pair)).filter(|flag| !is_set(*flag));
        let pair_card = of(Field::PairCard)
            .chain(flag_as_card)
            .find(|card| up_rank(card.text).is_some() && !card.text.starts_with('-'));
        // A lone dash stands for an empty cell, unless spaces cut it out of a range.
        let is_filled = |cell: &TextCell<'_>| !cell.text.is_empty() && (line.spaced || cell.text != "-");
        let hand: Vec<_> =
            pair_card.map_or_else(|| of(Field::Hand).filter(is_filled).collect(), |card| vec![card]);
        let (Some(first), Some(last), Some(up), Some(play)) =
            (hand.first(), hand.last(), of(Field::Up).next(), of(Field::Play).next())
        else {
            return Ok(None);
        };
        let flags = [(Kind::Pair, "pair"), (Kind::Soft, "soft")];
        let flagged = flags.iter().find(|(kind, _)| of(Field::Is(*kind)).any(is_set));
        let kind = if pair_card.is_some() { "pair" } else { flagged.map_or("", |(_, word)| word) };
        let text =
            hand.iter().fold(kind.to_owned(), |text, cell| text + " " + cell.text.trim_end_matches(".0"));
        let hand = first.through(*last);
        match (Label::parse(&text), up_rank(up.text)) {
            (Some(label), Some(rank)) => {
                Ok(Some(WrittenRow { label, hand, cells: vec![(card_of(rank), play)] }))
            }
            (Some(_), None) if legend.knows(play) && !line.spaced => {
                Err(up.error(format!("unknown up card {}", up.quoted())).remedy("up cards are 2 to 10 and A"))
            }
            (None, Some(_)) if legend.knows(play) && !line.spaced => Err(unknown_hand(hand)),
            _ => Ok(None),
        }
    }

    /// Pairs cells with fields. StatedPlays to spare belong to the hand, as those of an unquoted `A,7` do.
    fn assign<'a>(&self, line: &Line<'a>, legend: &Legend) -> Option<Vec<(Field, TextCell<'a>)>> {
        // Empty cells at the end are padding, but in `8,8,2,` the first of them is the play.
        let (last, written) = line.filled().pop()?;
        let lacks_play =
            self.0.last() == Some(&Field::Play) && !legend.knows(written) && up_rank(written.text).is_some();
        let mut cells = line.cells.clone();
        cells.truncate(self.0.len().max(last + 1 + usize::from(lacks_play)));
        if self.0 == Self::usual().0 || line.spaced {
            // With no titles to line up under, empty cells before the hand are a margin.
            cells.drain(..line.filled().first()?.0);
        }
        let mut fields = self.0.clone();
        let hand = fields.iter().position(|&field| field == Field::Hand)?;
        let spare = cells.len().saturating_sub(fields.len());
        fields.splice(hand..hand, std::iter::repeat_n(Field::Hand, spare));
        Some(fields.into_iter().zip(cells).collect())
    }
}

fn is_set(flag: TextCell<'_>) -> bool {
    matches!(flag.text, "1" | "1.0") || Code::parse(flag.text) == Some(Code::Yes)
}

fn field(title: &str) -> Field {
    let words = words(title);
    let has = |list: &str| words.iter().any(|word| list.split(' ').any(|listed| listed == word));
    match words.concat().as_str() {
        _ if has("dealer dealers up upcard dealercard dealerupcard vs against house") => Field::Up,
        _ if has("action play decision move strategy advice recommendation choice code") => Field::Play,
        "soft" | "issoft" | "usableace" => Field::Is(Kind::Soft),
        "pair" | "ispair" => Field::Is(Kind::Pair),
        _ if has("pair paired") && has("card rank value of") && !has("total or") => Field::PairCard,
        _ if has("hand player players total sum card cards playerhand playertotal value") => Field::Hand,
        _ if titles_kind(title) => Field::Hand,
        _ if titles_counts(title) || title.eq_ignore_ascii_case("true") => Field::Count,
        _ => Field::Other,
    }
}
