//! Cards as they are named in a side bet's file and among the cards seen.

use std::fmt;
use std::ops::Range;

use cutcard_game::{Card, Face, Suit};
use cutcard_input::{Error, printable};

/// As much as is said of a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Named {
    /// `T`.
    AnyTen,
    /// `Q`, or `10` for a ten-spot.
    Rank(u8),
    /// `Qh`.
    Face(Face),
}

/// One card, which may be any of several: `J/Q/K`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct OneOf(pub Vec<Named>);

/// The place of a word that is no card.
pub(crate) struct UnknownCard(pub Range<usize>);

impl Named {
    pub fn card(self) -> Card {
        match self {
            Self::AnyTen => Card::TEN,
            Self::Rank(rank) => Face::new(rank, Suit::Spades).card(),
            Self::Face(face) => face.card(),
        }
    }

    fn allows(self, face: Face) -> bool {
        match self {
            Self::AnyTen => face.card() == Card::TEN,
            Self::Rank(rank) => face.rank() == rank,
            Self::Face(named) => face == named,
        }
    }

    /// Takes one card off the front of `text`.
    fn take(text: &str) -> Option<(Self, &str)> {
        let length = if text.starts_with("10") { 2 } else { text.chars().next()?.len_utf8() };
        let (written, rest) = text.split_at(length);
        let (rank, mut after_suit) = (Face::parse_rank(written)?, rest.chars());
        Some(match after_suit.next().and_then(Suit::parse) {
            // An emoji suit is followed by a selector.
            Some(suit) => {
                (Self::Face(Face::new(rank, suit)), after_suit.as_str().trim_start_matches('\u{fe0f}'))
            }
            None if written.eq_ignore_ascii_case("T") => (Self::AnyTen, rest),
            None => (Self::Rank(rank), rest),
        })
    }
}

impl fmt::Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Face(face) => face.fmt(f),
            Self::Rank(rank @ 10..) => f.write_str(["10", "J", "Q", "K"][usize::from(rank) - 10]),
            Self::AnyTen | Self::Rank(_) => self.card().fmt(f),
        }
    }
}

impl OneOf {
    pub fn allows(&self, face: Face) -> bool {
        self.0.iter().any(|named| named.allows(face))
    }
}

impl UnknownCard {
    pub fn error(&self, text: &str) -> Error {
        Error::input(format!("unknown card `{}`", printable(&text[self.0.clone()]))).remedy(
            "cards are A, 2 to 10, J, Q and K, or T for any ten-value; for a suit add s, h, d or c, as in `Qh`",
        )
    }
}

/// Reads cards typed as `6 7 8`, `678`, `Qh-Qh` or `A, J/Q/K`.
pub(crate) fn parse(text: &str) -> Result<Vec<OneOf>, UnknownCard> {
    let is_gap = |letter: char| letter.is_whitespace() || ",;-–".contains(letter);
    let (mut cards, mut rest) = (Vec::<OneOf>::new(), text.trim_start_matches(is_gap));
    while !rest.is_empty() {
        let choice = rest.strip_prefix('/').map(str::trim_start).filter(|_| !cards.is_empty());
        let (named, after) = Named::take(choice.unwrap_or(rest)).ok_or_else(|| {
            let start = text.len() - rest.len();
            UnknownCard(start..start + rest.find(is_gap).unwrap_or(rest.len()))
        })?;
        match cards.last_mut().filter(|_| choice.is_some()) {
            Some(card) => card.0.push(named),
            None => cards.push(OneOf(vec![named])),
        }
        rest = after.trim_start_matches(is_gap);
    }
    Ok(cards)
}
