//! The dealer's hand as a table of states, and what each of the player's endings pays against each.

use cutcard_game::{Card, Hand, Outcome, Rules};

use super::states::Ending;

/// More than there are totals, hard and soft, with the single cards and the natural. It is odd so that one state's
/// entries for different endings do not compete for one place in the cache.
pub(super) const DEALER_STATES: usize = 65;

/// An [`Outcome`] in one word, so that one addition sums two.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pay(u64);

impl Pay {
    fn new(Outcome { halves, naturals, bonus }: Outcome) -> Self {
        Self(u64::from(naturals) | u64::from(halves as u8) << 8 | (bonus as u64) << 32)
    }

    /// What the half bets carry falls in bits that are not read.
    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }

    #[inline(always)]
    pub fn outcome(self) -> Outcome {
        Outcome { naturals: self.0 as u8, halves: (self.0 >> 8) as i8, bonus: (self.0 >> 32) as i32 }
    }
}

/// A state's number, with the top bit set if the dealer draws in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct DealerState(u8);

impl DealerState {
    #[inline(always)]
    pub fn number(self) -> usize {
        usize::from(self.0 % 64)
    }

    /// The state with only the up card, which is numbered by that card's value.
    #[inline(always)]
    pub fn showing(up: usize) -> Self {
        Self(up as u8 | 1 << 7)
    }

    pub fn draws(self) -> bool {
        self.bits() < 0
    }

    #[inline(always)]
    pub fn bits(self) -> i8 {
        self.0 as i8
    }

    #[inline(always)]
    pub fn drawing_only_if(self, may_draw: bool) -> Self {
        Self(self.0 & (u8::from(may_draw) << 7 | 0x7f))
    }
}

pub(super) struct Dealer {
    /// By the card's value. A state that takes no card leads to itself.
    pub next: [[DealerState; 16]; DEALER_STATES],
    /// A hand for each state. The first has no cards.
    pub hands: Vec<Hand>,
    pub totals: [u8; DEALER_STATES],
    /// For each ending, its pay against each state.
    pub pays: Vec<[Pay; DEALER_STATES]>,
    pub natural: DealerState,
}

impl Dealer {
    pub fn new(rules: &Rules, endings: &[Ending]) -> Self {
        let (mut hands, mut next) = (vec![Hand::default()], [[DealerState::default(); 16]; DEALER_STATES]);
        let draws = |hand: Hand| rules.dealer_draws(hand.total(), hand.is_soft());
        let state_of = |hands: &mut Vec<Hand>, hand: Hand| {
            let kind = |hand: Hand| (hand.total(), hand.is_soft(), hand.len() == 1, hand.is_two_card_21());
            let number = hands.iter().position(|&known| kind(known) == kind(hand)).unwrap_or(hands.len());
            hands.extend((number == hands.len()).then_some(hand));
            DealerState(number as u8 | u8::from(draws(hand)) << 7)
        };
        let mut number = 0;
        while let Some(&hand) = hands.get(number) {
            for card in Card::ALL {
                let after = if draws(hand) { hand.with(card) } else { hand };
                next[number][usize::from(card.value())] = state_of(&mut hands, after);
            }
            number += 1;
        }
        let pay =
            |ending: &Ending, state: usize| hands.get(state).map(|&dealer| rules.pay(&ending.hand, dealer));
        Self {
            next,
            pays: endings
                .iter()
                .map(|ending| {
                    std::array::from_fn(|state| pay(ending, state).map(Pay::new).unwrap_or_default())
                })
                .collect(),
            natural: state_of(&mut hands, Hand::NATURAL),
            totals: std::array::from_fn(|state| hands.get(state).map_or(0, |hand| hand.total())),
            hands,
        }
    }

    #[inline(always)]
    pub fn after(&self, state: DealerState, value: usize) -> DealerState {
        self.next[state.number()][value % 16]
    }
}

/// One hand for each way in which the dealer can end: on 17 to 26, or with a natural.
pub(super) fn dealer_ends() -> impl Iterator<Item = Hand> {
    let ending_on = |total: u8| Hand::of(&[Card::TEN, Card::of(6), Card::of(total - 16)]);
    (17..=26).map(ending_on).chain([Hand::NATURAL])
}
