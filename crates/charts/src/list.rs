//! Tables with a line for each cell: a hand, an up card and a play.

use super::code::Code;
use super::header::{card_of, titles_kind, up_rank};
use super::label::{Kind, Label};
use super::legend::Legend;
use super::sheet::{Cell, Line, phrase, words};
use super::tables::{Written, unknown_hand};
use cutcard_input::Result;

/// What a column holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Field {
    /// The hand, a card of it or its kind.
    Hand,
    /// Whether the hand is of this kind, as under `is_soft`.
    Is(Kind),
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
        let count = |field: Field| fields.iter().filter(|&&own| own == field).count();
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

    /// Reads a line of the list; none if it is prose.
    pub fn row<'a>(&self, line: &Line<'a>, legend: &Legend) -> Result<Option<Written<'a>>> {
        let Some(cells) = self.assign(line, legend) else { return Ok(None) };
        let of = |field: Field| cells.iter().filter(move |(own, _)| *own == field).map(|(_, cell)| *cell);
        let in_hand = |(field, cell): &(Field, Cell<'_>)| *field == Field::Hand && !cell.text.is_empty();
        let hand: Vec<_> = cells.iter().copied().filter(in_hand).collect();
        let (Some((_, first)), Some((_, last)), Some(up), Some(play)) =
            (hand.first(), hand.last(), of(Field::Up).next(), of(Field::Play).next())
        else {
            return Ok(None);
        };
        let is_set = |flag: Cell<'_>| flag.text == "1" || Code::parse(flag.text) == Some(Code::Yes);
        let flags = [(Kind::Pair, "pair"), (Kind::Soft, "soft")];
        let flagged = flags.iter().find(|(kind, _)| of(Field::Is(*kind)).any(is_set));
        let text = format!("{} {}", flagged.map_or("", |(_, word)| word), phrase(&hand));
        let hand = first.through(*last);
        match (Label::parse(&text), up_rank(up.text)) {
            (Some(label), Some(rank)) => {
                Ok(Some(Written { label, hand, cells: vec![(card_of(rank), play)] }))
            }
            (Some(_), None) if legend.knows(play) && !line.spaced => {
                Err(up.error(format!("unknown up card {}", up.quoted())).remedy("up cards are 2 to 10 and A"))
            }
            (None, Some(_)) if legend.knows(play) && !line.spaced => Err(unknown_hand(hand)),
            _ => Ok(None),
        }
    }

    /// Pairs cells with fields. Cells to spare belong to the hand, as those of an unquoted `A,7` do.
    fn assign<'a>(&self, line: &Line<'a>, legend: &Legend) -> Option<Vec<(Field, Cell<'a>)>> {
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

fn field(title: &str) -> Field {
    let words = words(title);
    let has = |list: &str| words.iter().any(|word| list.split(' ').any(|own| own == word));
    match words.concat().as_str() {
        _ if has("dealer dealers up upcard dealercard dealerupcard vs against house") => Field::Up,
        _ if has("action play decision move strategy advice recommendation choice code") => Field::Play,
        "soft" | "issoft" | "usableace" => Field::Is(Kind::Soft),
        "pair" | "ispair" => Field::Is(Kind::Pair),
        _ if has("hand player players total sum card cards playerhand playertotal value") => Field::Hand,
        _ if titles_kind(title) => Field::Hand,
        _ => Field::Other,
    }
}
