//! Rules that each make sense, but not together.

use super::{Decks, Double, HoleCard, Rules, Shuffle};

/// Why some rules describe no game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conflict {
    /// The burn takes all the cards in front of the cut.
    NoRoundDealt {
        cut: usize,
    },
    CutPastEnd {
        cut: usize,
    },
    /// The shoe could not hold `rounds_per_shoe` rounds of the usual length.
    TooManyRounds {
        most: usize,
    },
    MorePlayersAfterThanOthers,
    /// The bonus at this place in the list, from 0, is earned by no hand or names none.
    ImpossibleBonus {
        place: usize,
    },
    /// The rule `key` means nothing, or contradicts itself, with the setting `beside`.
    Clash {
        key: &'static str,
        beside: &'static str,
    },
}

#[doc(hidden)]
impl Rules {
    /// These rules, ready to play, unless they conflict.
    pub fn checked(mut self) -> Result<Self, Conflict> {
        if self.decks == Decks::Infinite {
            self.shuffle = Shuffle::EveryRound;
        }
        let (cards, burn) = (usize::from(self.full_shoe().cards()), usize::from(self.burn));
        let cut = self.cut();
        if cut <= burn || cards <= burn {
            return Err(Conflict::NoRoundDealt { cut: cut.min(cards) });
        }
        if cut > cards {
            return Err(Conflict::CutPastEnd { cut });
        }
        let most = self.most_rounds_per_shoe(1);
        if self.rounds_per_shoe.is_some_and(|rounds| usize::from(rounds) > most) {
            return Err(Conflict::TooManyRounds { most });
        }
        if self.players_after > self.other_players {
            return Err(Conflict::MorePlayersAfterThanOthers);
        }
        if let Some(place) = self.bonuses.iter().position(|bonus| !bonus.is_possible()) {
            return Err(Conflict::ImpossibleBonus { place });
        }
        self.clash().map_or(Ok(self), Err)
    }

    /// The rounds that a whole shoe holds at 2.7 cards to a hand, with the player on so many spots.
    pub fn most_rounds_per_shoe(&self, spots: u8) -> usize {
        let hands = usize::from(self.other_players + spots) + 1;
        usize::from(self.full_shoe().cards().saturating_sub(self.burn)) * 10 / (27 * hands)
    }

    fn clash(&self) -> Option<Conflict> {
        let (no_double, no_split) = (self.double == Double::None, self.max_hands == 1);
        let fixed_rounds = self.rounds_per_shoe.is_some();
        let clashes = [
            (fixed_rounds && self.decks == Decks::Infinite, "rounds_per_shoe", "decks = \"infinite\""),
            (
                fixed_rounds && self.shuffle == Shuffle::EveryRound,
                "rounds_per_shoe",
                "shuffle = \"every-round\"",
            ),
            (self.double_any_cards && no_double, "double_any_cards", "double = \"none\""),
            (self.double_rescue && no_double, "double_rescue", "double = \"none\""),
            (self.free_bets && no_double && no_split, "free_bets", "double = \"none\" and max_hands = 1"),
            (self.hit_21 && self.player_21_wins, "hit_21", "player_21_wins = true"),
            (self.natural_pushes_21 && self.player_21_wins, "natural_pushes_21", "player_21_wins = true"),
            (
                self.natural_pushes_21 && self.natural_beats_natural,
                "natural_pushes_21",
                "natural_beats_natural = true",
            ),
            (
                self.dealer_natural_is_21 && self.hole_card == HoleCard::Peek,
                "dealer_natural_is_21",
                "hole_card = \"peek\"",
            ),
            (
                self.dealer_natural_is_21 && self.hole_card == HoleCard::NoneOriginalBets,
                "dealer_natural_is_21",
                "hole_card = \"none-original-bets\"",
            ),
        ];
        clashes.into_iter().find(|clash| clash.0).map(|(_, key, beside)| Conflict::Clash { key, beside })
    }
}
