//! The games whose lists are read, and the decks that each of them allows.

/// A text list with no sign of another game is taken for Magic.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Format {
    #[default]
    Magic,
    Pokemon,
    YuGiOh,
}

impl Format {
    /// The cards in an opening hand.
    pub fn hand(self) -> usize {
        match self {
            Self::Magic | Self::Pokemon => 7,
            Self::YuGiOh => 5,
        }
    }

    /// Whether people play with a main deck of so many `cards`, beside so many `commanders`.
    pub fn is_usual(self, cards: usize, commanders: usize) -> bool {
        match self {
            Self::Magic if commanders > 0 => matches!(cards + commanders, 60 | 100),
            Self::Magic => matches!(cards, 40..=43 | 60..=66 | 80 | 98..=100),
            Self::Pokemon => cards == 60,
            Self::YuGiOh => (40..=60).contains(&cards),
        }
    }

    pub fn size_warning(self, cards: usize, commanders: usize) -> Option<String> {
        let usual = match self {
            Self::Magic => "a Magic deck usually has 40 or 60, or 100 with its commander",
            Self::Pokemon => "a Pokémon deck has 60",
            Self::YuGiOh => "a Yu-Gi-Oh! deck has 40 to 60",
        };
        let advice = "check the list for missing cards, and for a sideboard with no heading";
        (!self.is_usual(cards, commanders))
            .then(|| format!("the list's main deck has {cards} cards, but {usual}: {advice}"))
    }
}

/// Takes a folded name.
pub(super) fn is_basic_land(name: &str) -> bool {
    let name = name.strip_prefix("snow covered ").unwrap_or(name);
    ["plains", "island", "swamp", "mountain", "forest", "wastes"].contains(&name)
}
