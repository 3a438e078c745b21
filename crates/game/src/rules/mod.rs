//! The rules of a table. Each is declared once, here: its key, its description, its type and its default.
//!
//! The reader, the list of keys and the JSON Schema all come from that declaration.

mod bonus;
mod conflict;
mod declare;
mod values;
mod words;

pub use bonus::{Bonus, BonusPay, BonusSuits, Bonuses};
pub use conflict::Conflict;
use declare::{OrNone, Within, declare_rules};
pub use values::{Decks, Double, HoleCard, Payout, Penetration, Shuffle, Surrender};

use crate::{Card, Face, Shoe};

declare_rules! {
    /// Decks in the shoe. An infinite shoe is shuffled every round.
    decks: Decks = Decks::Finite(6),
    /// When the shoe is shuffled.
    shuffle: Shuffle = Shuffle::CutCard,
    /// How much of the shoe lies in front of the cut card: 0.75, "75%", "4.5/6" or "234 cards".
    penetration: Penetration = Penetration::of_share(0.75),
    /// Cards put aside unseen after a shuffle. They count towards the cut.
    #[serde(with = "Within::<0, 1663>")]
    burn: u16 = 0,
    /// Whether the dealer draws on a soft 17.
    dealer_hits_soft_17: bool = false,
    /// What a natural wins: a ratio such as "3:2", "6/5" or "7 to 5", or a number.
    blackjack_pays: Payout = Payout::new(3, 2),
    /// "peek": the dealer checks for a natural first. "none": a natural takes doubles and splits too.
    /// "none-original-bets": it takes one bet.
    hole_card: HoleCard = HoleCard::Peek,
    /// The hands that may be doubled. The ranges are of hard totals.
    double: Double = Double::Any,
    /// Whether a split hand may be doubled.
    double_after_split: bool = true,
    /// The most hands that splitting can make. 1 forbids it.
    #[serde(with = "Within::<1, 4>")]
    max_hands: u8 = 4,
    /// Whether split aces may be split again.
    resplit_aces: bool = false,
    /// Whether split aces play on as any split hand, instead of taking one card each.
    hit_split_aces: bool = false,
    /// "late" comes after the check for a natural and "early" before it. "early-not-ace" offers none against an ace.
    surrender: Surrender = Surrender::None,
    /// Whether the hole card is turned over, and so counted, when no hand is left to beat.
    show_hole_card: bool = true,
    /// Other players at the table, who play basic strategy.
    #[serde(with = "Within::<0, 6>")]
    other_players: u8 = 0,

    /// How many of `other_players` act after you.
    #[serde(with = "Within::<0, 6>")]
    players_after: u8 = 0,
    /// Whether other players' first two cards stay unseen until a bust, double, split or natural, or the round's end.
    face_down: bool = false,
    /// The shoe is shuffled after this many rounds, in place of a cut card.
    #[serde(with = "OrNone::<1, 500>")]
    rounds_per_shoe: Option<u16> = None,
    /// A hand of this many cards that is not bust wins at once.
    #[serde(with = "OrNone::<5, 7>")]
    charlie: Option<u8> = None,
    /// Whether a hand of three cards or more may be doubled.
    double_any_cards: bool = false,
    /// Whether a doubled hand may be given up, after seeing its card, for the loss of one bet.
    double_rescue: bool = false,
    /// Whether a player's 21 wins at once.
    player_21_wins: bool = false,
    /// Whether a player's natural is paid even against the dealer's.
    natural_beats_natural: bool = false,
    /// Whether a dealer's 22 pushes with every hand still standing.
    dealer_22_pushes: bool = false,
    /// Whether the house puts up the bet to double a two-card hard 9 to 11, and to split any pair but tens.
    free_bets: bool = false,
    /// Whether the ten-spots are out of the decks, which keep their jacks, queens and kings.
    spanish_deck: bool = false,
    /// What a natural in one suit wins, in place of `blackjack_pays`.
    #[serde(with = "bonus::PayOrNone")]
    suited_blackjack_pays: Option<BonusPay> = None,
    /// Hands of three cards or more that win at once, unless doubled. The best pay that fits is made.
    bonuses: Bonuses = Bonuses::NONE,
    /// Whether split hands earn `bonuses`.
    bonus_after_split: bool = true,
    /// Whether the dealer draws out even when no hand is left to beat.
    dealer_always_finishes: bool = false,
    /// Whether the dealer's natural only draws with a player's 21 of three cards or more, as in Gymnasium.
    dealer_natural_is_21: bool = false,
    /// Whether a player's natural only draws with any 21 of the dealer's, as in Gymnasium.
    natural_pushes_21: bool = false,
    /// Whether a hand of 21 may be hit, even a natural, as in Gymnasium.
    hit_21: bool = false,
}

#[doc(hidden)]
impl Rules {
    pub fn full_shoe(&self) -> Shoe {
        let decks = if let Decks::Finite(decks) = self.decks { decks.into() } else { 1 };
        let tens = if self.spanish_deck { 12 } else { 16 };
        let shoe = Shoe::from_counts(Card::ALL.map(|card| decks * if card == Card::TEN { tens } else { 4 }));
        if self.decks == Decks::Infinite { shoe.made_infinite() } else { shoe }
    }

    /// The faces of one deck.
    pub fn faces(&self) -> impl Iterator<Item = Face> + Clone + use<> {
        let spanish = self.spanish_deck;
        Face::all().filter(move |face| !spanish || face.rank() != 10)
    }

    /// A round is dealt only while fewer cards than this have left the shoe.
    pub fn cut(&self) -> usize {
        let cards = self.full_shoe().cards();
        match (self.shuffle, self.rounds_per_shoe) {
            (Shuffle::EveryRound, _) => usize::from(self.burn) + 1,
            (Shuffle::CutCard, Some(_)) => cards.into(),
            (Shuffle::CutCard, None) => self.penetration.cut(cards),
        }
    }

    /// These rules without what cannot change one seat's first round, so that equal games are solved once.
    pub fn off_the_top(&self) -> Self {
        let Self {
            penetration,
            burn,
            show_hole_card,
            other_players,
            players_after,
            face_down,
            rounds_per_shoe,
            dealer_always_finishes,
            ..
        } = Self::default();
        Self {
            shuffle: Shuffle::EveryRound,
            penetration,
            burn,
            show_hole_card,
            other_players,
            players_after,
            face_down,
            rounds_per_shoe,
            dealer_always_finishes,
            ..*self
        }
    }

    #[inline(always)]
    pub fn dealer_draws(&self, total: u8, soft: bool) -> bool {
        total < 17 + u8::from(soft & self.dealer_hits_soft_17)
    }

    /// Whether any split hand may be doubled, which is what a chart's `Ph` asks.
    #[inline]
    pub fn doubles_after_split(&self) -> bool {
        self.double_after_split && self.double != Double::None
    }

    /// Whether a surrender escapes the dealer's natural.
    #[inline]
    pub fn surrenders_early(&self) -> bool {
        matches!(self.surrender, Surrender::Early | Surrender::EarlyNotAce)
    }

    /// Whether the surrender has a turn of its own. Without a peek, nothing happens before a seat's usual turn.
    #[inline(always)]
    pub fn surrenders_before_peek(&self, up: Card) -> bool {
        self.surrenders_early() && self.hole_card == HoleCard::Peek && up.can_make_natural()
    }

    /// Whether a card's suit can change what a hand pays.
    pub fn reads_suits(&self) -> bool {
        self.suited_blackjack_pays.is_some() || self.bonuses.iter().any(|bonus| bonus.suits.is_some())
    }

    /// The default rules with `changes` made, written as TOML lines.
    #[cfg(any(test, feature = "testing"))]
    pub fn with(changes: &str) -> Self {
        toml::from_str::<Self>(changes).unwrap().checked().unwrap()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_payout_is_an_exact_ratio_however_it_is_written() {
        for written in ["'6:5'", "'6/5'", "'12:10'", "1.2", "'6 to 5'", "'1.2:1'", "'6 : 5'"] {
            assert_eq!(Rules::with(&format!("blackjack_pays = {written}")).blackjack_pays, Payout::new(6, 5));
        }
    }

    #[test]
    fn the_cut_is_rounded_to_the_nearest_card() {
        for written in ["0.75", "'4.5/6'", "'3 / 4'", "'234 cards'"] {
            assert_eq!(Rules::with(&format!("penetration = {written}")).cut(), 234, "{written}");
        }
        assert_eq!(Rules::with("decks = 1\npenetration = 0.625").cut(), 33);
        assert_eq!(Rules::with("spanish_deck = true").cut(), 216);
    }

    #[test]
    fn rules_read_back_as_they_are_written() {
        let rules = Rules::with(
            "decks = 2\npenetration = '70 cards'\ndouble = '9-11'\ncharlie = 6\nsuited_blackjack_pays = '9:4'\n\
             bonuses = [{ ranks = '6-7-8', suits = 'same', pays = 2 }, { total = 21, cards = 5, pays = '3:2' }]",
        );
        assert_eq!(serde_json::from_value::<Rules>(serde_json::to_value(rules).unwrap()).unwrap(), rules);
    }

    #[test]
    fn a_rule_added_since_the_first_release_is_not_written_at_its_default() {
        let json = serde_json::to_value(Rules::default()).unwrap();
        assert_eq!(json.as_object().unwrap().len(), 15);
        assert!(json.get("other_players").is_some());
    }
}
