//! The states that a player's hand can be in.

use cutcard_game::{Card, Chances, PlayerHand, Suit};

/// A card as a column of the tables: its value, plus 16 for each step of its suit if the rules read suits.
pub(super) type Symbol = u8;

#[inline(always)]
pub(super) fn symbol(card: Card, suit: Option<Suit>) -> Symbol {
    card.value() + 16 * suit.map_or(0, |suit| suit as u8)
}

/// A state: where its row starts in [`States::next`], with flags for what kind of state it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct State(u32);

impl State {
    const DRAWS: u32 = 1 << 31;
    const ENDS: u32 = 1 << 30;
    const LIVE: u32 = 1 << 29;

    pub fn new(row: usize, node: &Node, is_live: bool) -> Self {
        let kind = match node {
            Node::Draw(_) => Self::DRAWS,
            Node::End(_) => Self::ENDS,
            _ => 0,
        };
        Self(row as u32 | kind | if is_live { Self::LIVE } else { 0 })
    }

    #[inline(always)]
    pub fn row(self) -> usize {
        (self.0 & (Self::LIVE - 1)) as usize
    }

    /// 1 if it takes a card, and else 0.
    #[inline(always)]
    pub fn draws(self) -> usize {
        (self.0 >> 31) as usize
    }

    #[inline(always)]
    pub fn ends(self) -> bool {
        self.0 & Self::ENDS != 0
    }

    /// Whether it ends in a hand that the dealer has to beat.
    #[inline(always)]
    pub fn is_live(self) -> bool {
        self.0 & Self::LIVE != 0
    }
}

/// What happens in a state.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Node {
    /// The state that each symbol leads to.
    Draw(Box<[State]>),
    /// The hand is over, as this one of [`States::endings`].
    End(u16),
    /// The two hands start as these of [`States::split_hands`].
    Split([u16; 2]),
    /// A pair that may be split again only while its seat has room for another hand.
    Pair {
        with_room: State,
        without: State,
    },
    Count {
        index: i8,
        below: State,
        at_or_above: State,
    },
    /// The state that each action leads to, chosen by chance.
    Chance(Box<(Chances, [State; 5])>),
    /// The same, chosen by the player's next answer.
    Ask([State; 5]),
    /// An early surrender was declined.
    Declined,
}

/// A finished hand, which stands for all that pay as it does.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ending {
    pub hand: PlayerHand,
    pub awaits_natural: bool,
    /// Whether cards dealt face down have been turned up by now.
    pub turned_up: bool,
}

/// The state of a hand with no cards yet, for each up card by its value.
pub(super) type Starts = [State; 16];

/// Where one way of playing starts.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Playing {
    pub in_turn: Starts,
    /// These lead to a surrender or to [`Node::Declined`].
    pub before_peek: Starts,
}

#[derive(Default)]
pub(super) struct States {
    /// A row for each state. One that takes no card leads to itself, so a walk may run on past it.
    pub next: Vec<State>,
    /// A row has `1 << row_bits` columns.
    pub row_bits: u32,
    /// In the order of the rows.
    pub nodes: Vec<Node>,
    /// For each node, its ending if it has one, and the up card that it is played against.
    pub node_endings: Vec<u16>,
    pub node_ups: Vec<Card>,
    pub endings: Vec<Ending>,
    /// Hands of one card, just split.
    pub split_hands: Vec<State>,
    /// The player's own play, and basic strategy for other players and the stand-in.
    pub players: Playing,
    pub others: Playing,
    /// These end on the first two cards, for when the peek finds a natural.
    pub unplayed: Starts,
    /// Whether the player's own play has [`Node::Ask`] in it.
    pub asks: bool,
}

impl States {
    #[inline(always)]
    pub fn after(&self, state: State, symbol: Symbol) -> State {
        self.next[state.row() + usize::from(symbol)]
    }

    #[inline(always)]
    pub fn number(&self, state: State) -> usize {
        state.row() >> self.row_bits
    }

    #[inline(always)]
    pub fn node(&self, state: State) -> &Node {
        &self.nodes[self.number(state)]
    }

    /// Which of the endings a state that ends is.
    #[inline(always)]
    pub fn ending(&self, state: State) -> usize {
        self.node_endings[self.number(state)].into()
    }

    /// The suits that the symbols tell apart.
    pub fn suits(&self) -> impl Iterator<Item = Option<Suit>> + Clone + use<> {
        let reads_suits = self.row_bits > 4;
        Suit::ALL
            .into_iter()
            .take(if reads_suits { 4 } else { 1 })
            .map(move |suit| reads_suits.then_some(suit))
    }
}
