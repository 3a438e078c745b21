//! The rules in words.

use std::fmt;

use super::{Decks, Double, HoleCard, Rules, Shuffle, Surrender};

/// The rules in a line, as a player would say them.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts = vec![match self.decks {
            Decks::Finite(1) => "1 deck".to_owned(),
            Decks::Finite(decks) => format!("{decks} decks"),
            Decks::Infinite => "infinite decks".to_owned(),
        }];
        let mut say = |applies: bool, text: &str| parts.extend(applies.then(|| text.to_owned()));
        let (finite, splits) = (self.decks != Decks::Infinite, self.max_hands > 1);
        say(self.spanish_deck, "no ten-spots");
        match self.rounds_per_shoe {
            Some(1) => say(true, "1 round to a shoe"),
            Some(rounds) => say(true, &format!("{rounds} rounds to a shoe")),
            None => say(self.shuffle == Shuffle::CutCard, &format!("{} dealt", self.penetration)),
        }
        say(self.shuffle == Shuffle::EveryRound && finite, "shuffled every round");
        say(self.burn > 0, &format!("{} burnt", self.burn));
        say(self.dealer_hits_soft_17, "dealer hits soft 17");
        say(!self.dealer_hits_soft_17, "dealer stands on soft 17");
        say(true, &format!("naturals pay {}", self.blackjack_pays));
        say(self.hole_card == HoleCard::None, "no hole card");
        say(self.hole_card == HoleCard::NoneOriginalBets, "no hole card (original bets only)");
        say(self.double == Double::None, "no doubling");
        say(self.double == Double::NineToEleven, "double on 9 to 11");
        say(self.double == Double::TenOrEleven, "double on 10 or 11");
        say(splits && self.doubles_after_split(), "double after split");
        say(splits && self.double != Double::None && !self.double_after_split, "no double after split");
        say(splits, &format!("split to {} hands", self.max_hands));
        say(!splits, "no splitting");
        say(splits && self.resplit_aces, "resplit aces");
        say(splits && self.hit_split_aces, "hit split aces");
        say(self.surrender == Surrender::Late, "late surrender");
        say(self.surrender == Surrender::Early, "early surrender");
        say(self.surrender == Surrender::EarlyNotAce, "early surrender except against an ace");
        say(!self.show_hole_card, "hole card not always shown");
        say(self.other_players == 1, "1 other player");
        say(self.other_players > 1, &format!("{} other players", self.other_players));
        say(self.players_after > 0, &format!("{} of them after you", self.players_after));
        say(self.face_down, "dealt face down");
        self.charlie.iter().for_each(|cards| say(true, &format!("{cards}-card Charlie")));
        say(self.double_any_cards, "double on any number of cards");
        say(self.double_rescue, "double-down rescue");
        say(self.player_21_wins, "21 always wins");
        say(self.natural_beats_natural, "a natural beats a natural");
        say(self.dealer_22_pushes, "dealer's 22 pushes");
        say(self.free_bets, "free doubles and splits");
        self.suited_blackjack_pays.iter().for_each(|pays| say(true, &format!("suited naturals pay {pays}")));
        say(!self.bonuses.is_empty() && self.bonus_after_split, "bonus hands");
        say(!self.bonuses.is_empty() && !self.bonus_after_split, "bonus hands unless split");
        say(self.dealer_always_finishes, "dealer always finishes");
        say(self.dealer_natural_is_21, "dealer's natural is a plain 21");
        say(self.natural_pushes_21, "a natural draws with any 21");
        say(self.hit_21, "21 may be hit");
        f.write_str(&parts.join(", "))
    }
}
