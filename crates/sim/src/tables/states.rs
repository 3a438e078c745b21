//! The states that a player's hand can be in.

use cutcard_game::{Card, Chances, PlayerHand, Suit};

const CACHE_LINE: usize = 64;

/// A card as a column of the tables: its value, plus 16 for each step of its suit if the rules read suits.
pub(super) type Symbol = u8;

#[inline(always)]
pub(super) fn symbol(card: Card, suit: Option<Suit>) -> Symbol {
    suit.map_or(card.value(), |suit| with_suit(card.value(), suit))
}

#[inline(always)]
pub(super) fn with_suit(value: u8, suit: Suit) -> Symbol {
    value + 16 * suit as u8
}

/// A state, with flags for what kind it is. The rest of it is where its row starts in [`States::next`], or for
/// a hand that has ended, its up card and which of [`States::endings`] it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct State(u32);

impl State {
    const DRAWS: u32 = 1 << 31;
    const DECIDES: u32 = 1 << 30;
    const LIVE: u32 = 1 << 29;
    const AWAITS_NATURAL: u32 = 1 << 28;
    const TURNED_UP: u32 = 1 << 27;

    pub fn new(row: usize, node: &Node) -> Self {
        Self(row as u32 | if matches!(node, Node::Draw(_)) { Self::DRAWS } else { Self::DECIDES })
    }

    pub fn ended(up: Card, number: u16, ending: &Ending) -> Self {
        let flags = (Self::LIVE * u32::from(ending.is_live))
            | (Self::AWAITS_NATURAL * u32::from(ending.awaits_natural))
            | (Self::TURNED_UP * u32::from(ending.turned_up));
        Self(flags | u32::from(up.value()) << 16 | u32::from(number))
    }

    #[inline(always)]
    pub fn ending(self) -> u16 {
        self.0 as u16
    }

    /// The up card that a hand ended against.
    pub fn up(self) -> Card {
        Card::of((self.0 >> 16) as u8)
    }

    /// Its top bit is [`State::draws`], and the next is [`State::decides`].
    #[inline(always)]
    pub fn flags(self) -> i8 {
        (self.0 >> 24) as i8
    }

    #[inline(always)]
    fn row(self) -> usize {
        (self.0 & (Self::TURNED_UP - 1)) as usize
    }

    /// A value with the flags of both, which stands for several hands and is no state itself.
    #[inline(always)]
    pub fn with_flags(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline(always)]
    pub fn draws(self) -> bool {
        self.0 & Self::DRAWS != 0
    }

    /// Whether it splits, or what it does goes by more than the hand.
    #[inline(always)]
    pub fn decides(self) -> bool {
        self.0 & Self::DECIDES != 0
    }

    #[inline(always)]
    pub fn ends(self) -> bool {
        self.0 & (Self::DRAWS | Self::DECIDES) == 0
    }

    #[inline(always)]
    pub fn is_live(self) -> bool {
        self.0 & Self::LIVE != 0
    }

    #[inline(always)]
    pub fn awaits_natural(self) -> bool {
        self.0 & Self::AWAITS_NATURAL != 0
    }

    #[inline(always)]
    pub fn is_turned_up(self) -> bool {
        self.0 & Self::TURNED_UP != 0
    }
}

/// What happens in a state, unless the hand has ended.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Node {
    /// The state that each symbol leads to.
    Draw(Box<[State]>),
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
    /// Whether the dealer has to beat it.
    pub is_live: bool,
    /// Whether a dealer's natural would change its result, which matters only with no hole card.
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
    /// A row for each node. Only those that draw are read.
    pub next: Vec<State>,
    /// Where the rows begin in `next`.
    first_row: usize,
    /// A row has `1 << row_bits` columns.
    pub row_bits: u32,
    /// In the order of the rows.
    pub nodes: Vec<Node>,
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

/// What a walk through [`States`] reads most, close at hand.
#[derive(Clone, Copy)]
pub(super) struct Rows<'a> {
    next: &'a [State],
    bits: u32,
}

impl Rows<'_> {
    #[inline(always)]
    pub fn after(self, state: State, symbol: Symbol) -> State {
        self.next[state.row() + usize::from(symbol)]
    }

    #[inline(always)]
    pub fn number(self, state: State) -> usize {
        state.row() >> self.bits
    }
}

impl States {
    pub fn new(row_bits: u32, asks: bool) -> Self {
        Self { row_bits, asks, ..Self::default() }
    }

    /// Moves the finished rows so that each begins a line of the cache.
    pub fn aligned(mut self) -> Self {
        let mut next = Vec::with_capacity(self.next.len() + CACHE_LINE);
        self.first_row = <*const State>::align_offset(next.as_ptr(), CACHE_LINE);
        next.resize(self.first_row, State::default());
        next.append(&mut self.next);
        Self { next, ..self }
    }

    #[inline(always)]
    pub fn rows(&self) -> Rows<'_> {
        Rows { next: &self.next[self.first_row..], bits: self.row_bits }
    }

    /// For a state that has not ended.
    #[inline(always)]
    pub fn node(&self, state: State) -> &Node {
        &self.nodes[self.rows().number(state)]
    }

    /// The states in which the two hands start, if this one splits.
    #[inline(always)]
    pub fn split(&self, state: State) -> Option<[State; 2]> {
        match state.decides().then(|| self.node(state))? {
            Node::Split(hands) => {
                Some([self.split_hands[usize::from(hands[0])], self.split_hands[usize::from(hands[1])]])
            }
            _ => None,
        }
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
