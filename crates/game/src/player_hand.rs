//! One hand of a player's: its cards, the money on it, and what the rules let it do.

use crate::{Action, Actions, Card, Double, Hand, Rules, Stage, Suit, Surrender};

/// Whose chips a bet is made with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Money {
    /// The bet that the player made before the deal.
    #[default]
    Original,
    /// More of the player's own, put up to split or double.
    Added,
    /// The house's. It can win, and costs nothing if it loses.
    Free,
}

/// All that the rules know about a hand. Two that are equal have the same choices and pay the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PlayerHand {
    pub cards: Hand,
    pub bet: Money,
    /// The second bet, once the hand is doubled.
    pub double: Option<Money>,
    pub from_split: bool,
    pub from_split_aces: bool,
    /// Given up: by a surrender or, after a double, by the rescue.
    pub surrendered: bool,
    /// The suits of the first card and the latest, for as long as they can change what is paid. [`Self::with`] keeps them.
    pub suits: [Option<Suit>; 2],
}

impl PlayerHand {
    /// These cards as they were dealt and hit, with the original bet and no suits known.
    #[inline]
    pub fn of(cards: Hand) -> Self {
        Self { cards, ..Self::default() }
    }

    /// The hand with one more card. `suit` may be left out unless [`Rules::reads_suits`].
    #[inline(always)]
    #[must_use]
    pub fn with(mut self, rules: &Rules, card: Card, suit: Option<Suit>) -> Self {
        self.take(rules, card, suit);
        self
    }

    /// [`Self::with`] in place, which spares a round the copies.
    #[inline(always)]
    pub(crate) fn take(&mut self, rules: &Rules, card: Card, suit: Option<Suit>) {
        self.cards = self.cards.with(card);
        self.suits = suit.map_or([None; 2], |latest| self.suits_kept(rules, latest));
    }

    /// The suit of every card, if they share one and that can still earn something.
    #[inline]
    pub fn suit(&self) -> Option<Suit> {
        self.suits[0].filter(|&first| self.suits[1] == Some(first))
    }

    #[inline(always)]
    pub fn is_natural(&self) -> bool {
        self.cards.is_two_card_21() & !self.from_split
    }

    /// Whether its first two cards are face up by now, in a game that deals them face down.
    #[inline(always)]
    pub fn is_turned_up(&self) -> bool {
        self.cards.is_bust() || self.double.is_some() || self.from_split || self.is_natural()
    }

    #[inline(always)]
    pub fn stage(&self) -> Stage {
        if self.double.is_some() { Stage::Doubled } else { Stage::of(self.cards, self.from_split) }
    }

    /// The hand with its second bet on, before it takes its card.
    #[inline]
    #[must_use]
    pub fn doubled(self, rules: &Rules) -> Self {
        let money = if rules.is_free(&self, Action::Double) { Money::Free } else { Money::Added };
        Self { double: Some(money), suits: [None; 2], ..self }
    }

    #[inline]
    #[must_use]
    pub fn given_up(self) -> Self {
        Self { surrendered: true, ..self }
    }

    /// A pair as two hands of one card. The first keeps the bet, and is played first.
    pub fn split(self, rules: &Rules) -> [Self; 2] {
        let card = Card::of(self.cards.hard_total() / 2);
        let added = if rules.is_free(&self, Action::Split) { Money::Free } else { Money::Added };
        [(self.bet, self.suits[0]), (added, self.suits[1])].map(|(bet, suit)| {
            Self { bet, from_split: true, from_split_aces: card == Card::ACE, ..Self::default() }
                .with(rules, card, suit)
        })
    }

    /// The suits once the `latest` card is taken, less those that can no longer matter, so that hands which play
    /// and pay alike are equal.
    #[inline(never)]
    fn suits_kept(self, rules: &Rules, latest: Suit) -> [Option<Suit>; 2] {
        let first = match self.cards.len() {
            1 => Some(latest),
            2 => self.suits[0],
            _ => self.suit(),
        };
        let suits = [first, Some(latest)];
        let may_earn = |hand: &Self, suit: &Suit| rules.suit_may_earn(hand, *suit);
        let shared = suits[0].filter(|suit| suits[1] == Some(*suit) && may_earn(&self, suit));
        match self.cards.pair() {
            Some(card) if shared.is_none() => {
                let once_split = Self { from_split: true, ..Self::of(Hand::of(&[card])) };
                suits.map(|suit| suit.filter(|suit| may_earn(&once_split, suit)))
            }
            _ => [shared; 2],
        }
    }
}

impl From<Hand> for PlayerHand {
    fn from(cards: Hand) -> Self {
        Self::of(cards)
    }
}

#[doc(hidden)]
impl Rules {
    /// What a hand of two cards or more may do. Only standing is left once it is over.
    /// `hands` is how many hands its seat has.
    #[inline(always)]
    pub fn choices(&self, hand: &PlayerHand, up: Card, hands: u8) -> Actions {
        let (stand, total) = (Actions::only(Action::Stand), hand.cards.total());
        if total >= 21 {
            let may_hit = self.hit_21 && total == 21 && hand.double.is_none() && self.may_draw(hand);
            return stand.and(Action::Hit, may_hit && self.won_at_once(hand).is_none());
        }
        if self.won_at_once(hand).is_some() {
            return stand;
        }
        let stage = hand.stage();
        match stage {
            Stage::Doubled => return stand.and(Action::Surrender, self.double_rescue),
            Stage::Drawn if !self.double_any_cards => return stand.and(Action::Hit, true),
            _ => {}
        }
        let doubles = self.may_draw(hand)
            && (!hand.from_split || self.double_after_split)
            && match self.double {
                Double::Any => true,
                Double::NineToEleven => (9..=11).contains(&total),
                Double::TenOrEleven => (10..=11).contains(&total),
                Double::None => false,
            };
        let splits =
            hand.cards.is_pair() & (hands < self.max_hands) & (!hand.from_split_aces | self.resplit_aces);
        let surrenders = stage == Stage::Opening
            && match self.surrender {
                Surrender::None => false,
                Surrender::Late | Surrender::Early => true,
                Surrender::EarlyNotAce => up != Card::ACE,
            };
        stand
            .and(Action::Hit, self.may_draw(hand))
            .and(Action::Double, doubles)
            .and(Action::Split, splits)
            .and(Action::Surrender, surrenders)
    }

    /// [`Rules::choices`] in a seat's own turn, by which time an early surrender has been declined.
    #[inline(always)]
    pub fn choices_in_turn(&self, hand: &PlayerHand, up: Card, hands: u8) -> Actions {
        let choices = self.choices(hand, up, hands);
        match self.surrenders_before_peek(up) && hand.double.is_none() {
            true => choices.without(Action::Surrender),
            false => choices,
        }
    }

    /// [`Rules::choices`] for cards that carry the original bet. `split` is the card that the seat split.
    #[inline(always)]
    pub fn legal(&self, cards: Hand, up: Card, split: Option<Card>, hands: u8) -> Actions {
        let (from_split, from_split_aces) = (split.is_some(), split == Some(Card::ACE));
        self.choices(&PlayerHand { from_split, from_split_aces, ..PlayerHand::of(cards) }, up, hands)
    }

    /// Whether the house puts up the bet for this double or split.
    #[inline(always)]
    pub fn is_free(&self, hand: &PlayerHand, action: Action) -> bool {
        self.free_bets
            && match action {
                Action::Double => hand.cards.len() == 2 && (9..=11).contains(&hand.cards.total()),
                Action::Split => hand.cards.pair() != Some(Card::TEN),
                _ => false,
            }
    }

    #[inline(always)]
    fn may_draw(&self, hand: &PlayerHand) -> bool {
        !hand.from_split_aces || self.hit_split_aces
    }
}
