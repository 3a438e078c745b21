//! The problem that the solver works on: one up card of one game.

use cutcard_game::{Card, Hand, HoleCard, Money, PlayerHand, Rules, Shoe};

#[derive(Clone, Copy)]
pub(crate) struct Column {
    pub rules: Rules,
    pub traits: Traits,
    pub up: Card,
    /// Without the up card, and with the player's cards still in it.
    pub shoe: Shoe,
}

impl Column {
    pub fn new(rules: &Rules, up: Card, shoe: Shoe) -> Self {
        Self { rules: *rules, traits: Traits::of(rules), up, shoe }
    }

    /// The up cards that the shoe holds, each with its chance.
    pub fn all(rules: &Rules, shoe: &Shoe) -> impl Iterator<Item = (Self, f64)> {
        Card::ALL.into_iter().filter_map(|up| {
            cutcard_job::stop_if_cancelled();
            Some((Self::new(rules, up, shoe.without(up)?), shoe.chance(up)))
        })
    }

    /// The problem as it stood before `hand` was dealt, which leaves `unseen`.
    pub fn before(rules: &Rules, unseen: &Shoe, hand: Hand, up: Card) -> Self {
        let with_hand =
            || Shoe::from_counts(Card::ALL.map(|card| unseen.count(card) + u16::from(hand.count(card))));
        Self::new(rules, up, if unseen.is_infinite() { *unseen } else { with_hand() })
    }
}

/// What a game's rules mean for the work of solving it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Traits {
    /// Whether suits can change what a hand pays.
    pub reads_suits: bool,
    /// Whether a hand can win by how many cards it has.
    pub counts_cards: bool,
    /// Whether the best play for some cards can depend on whether they were split.
    pub split_hands_differ: bool,
    /// Whether a split's first hand can do best to play otherwise than a hand that was paid for.
    original_bet_differs: bool,
    /// Whether a stage and a row of a chart tell what any hand may do, and whose money is on it does not matter.
    pub has_classic_turns: bool,
}

impl Traits {
    /// Every rule is named here, so that a new one does not compile until the solver has been taught it.
    pub fn of(rules: &Rules) -> Self {
        let Rules {
            // These cannot change one seat's first round.
            shuffle: _,
            penetration: _,
            burn: _,
            show_hole_card: _,
            other_players: _,
            players_after: _,
            face_down: _,
            rounds_per_shoe: _,
            dealer_always_finishes: _,
            // These make the shoe.
            decks: _,
            spanish_deck: _,
            // `Dealer` lists its draws by these.
            dealer_hits_soft_17: _,
            dealer_22_pushes: _,
            // These come through `Rules::choices` and `Rules::pay`.
            blackjack_pays: _,
            suited_blackjack_pays: _,
            natural_beats_natural: _,
            natural_pushes_21: _,
            dealer_natural_is_21: _,
            double: _,
            max_hands: _,
            resplit_aces: _,
            hit_split_aces: _,
            surrender: _,
            // So do these, but they also decide which hands can share their work.
            hole_card,
            double_after_split,
            charlie,
            double_any_cards,
            double_rescue,
            player_21_wins,
            free_bets,
            ref bonuses,
            bonus_after_split,
            hit_21,
        } = *rules;
        let counts_cards = charlie.is_some() || !bonuses.is_empty();
        // A natural takes only the original bet, so only that bet is saved from it by winning at once.
        let original_bet_differs =
            hole_card == HoleCard::NoneOriginalBets && (counts_cards || player_21_wins);
        let split_hands_differ = original_bet_differs
            || free_bets
            || hit_21
            || (double_any_cards && !double_after_split)
            || (!bonuses.is_empty() && !bonus_after_split);
        Self {
            reads_suits: rules.reads_suits(),
            counts_cards,
            split_hands_differ,
            original_bet_differs,
            has_classic_turns: !(split_hands_differ || counts_cards || double_any_cards || double_rescue),
        }
    }

    /// A split hand, with its original bet taken for an added one wherever the two play alike.
    pub fn split_hand(self, hand: PlayerHand) -> PlayerHand {
        let as_added = hand.bet == Money::Original && !self.original_bet_differs;
        PlayerHand { bet: if as_added { Money::Added } else { hand.bet }, ..hand }
    }

    /// The hand that stands for all those with the same cards and the same best play.
    #[inline]
    pub fn stand_in(self, hand: PlayerHand) -> PlayerHand {
        match hand.from_split && self.split_hands_differ {
            true => PlayerHand { from_split_aces: false, ..self.split_hand(hand) },
            false => PlayerHand { from_split: false, from_split_aces: false, bet: Money::Original, ..hand },
        }
    }
}
