//! What one card or one rule is worth to a player who plays each hand at its best.

use rayon::prelude::*;

use super::policies::{ByHand, value_by_hand};
use cutcard_game::{Bonuses, Card, Decks, Double, HoleCard, Payout, Rules, Surrender};

/// For each value, ace first, the change in EV when one such card is taken from the full shoe.
pub fn effects_of_removal(rules: &Rules) -> Vec<f64> {
    let (full, ev) = (rules.full_shoe(), ByHand::of(rules).value().ev);
    let effect = |card| full.without(card).map_or(0.0, |shoe| value_by_hand(rules, &shoe).ev - ev);
    Card::ALL.into_par_iter().map(effect).collect()
}

/// Each usual game that is one rule away, with the change in EV.
pub fn rule_values(rules: &Rules) -> Vec<(Rules, f64)> {
    let ev = ByHand::of(rules).value().ev;
    neighbours(*rules).into_par_iter().map(|other| (other, ByHand::of(&other).value().ev - ev)).collect()
}

fn neighbours(rules: Rules) -> Vec<Rules> {
    let decks = [1, 2, 4, 6, 8].map(Decks::Finite).into_iter().chain([Decks::Infinite]);
    let payouts = [(2, 1), (3, 2), (7, 5), (6, 5), (1, 1)].map(|(win, stake)| Payout::new(win, stake));
    let hole_cards = [HoleCard::Peek, HoleCard::None, HoleCard::NoneOriginalBets];
    let doubles = [Double::Any, Double::NineToEleven, Double::TenOrEleven, Double::None];
    let surrenders = [Surrender::None, Surrender::Late, Surrender::Early, Surrender::EarlyNotAce];
    let mut all: Vec<Rules> = decks.map(|decks| Rules { decks, ..rules }).collect();
    all.push(Rules { dealer_hits_soft_17: !rules.dealer_hits_soft_17, ..rules });
    all.extend(payouts.map(|blackjack_pays| Rules { blackjack_pays, ..rules }));
    all.extend(hole_cards.map(|hole_card| Rules { hole_card, ..rules }));
    all.extend(doubles.map(|double| Rules { double, ..rules }));
    all.push(Rules { double_after_split: !rules.double_after_split, ..rules });
    all.extend([1, 2, 3, 4].map(|max_hands| Rules { max_hands, ..rules }));
    all.push(Rules { resplit_aces: !rules.resplit_aces, ..rules });
    all.push(Rules { hit_split_aces: !rules.hit_split_aces, ..rules });
    all.extend(surrenders.map(|surrender| Rules { surrender, ..rules }));
    all.extend(without_each_variant(rules));
    all.retain(|other| *other != rules && other.off_the_top().checked().is_ok());
    all
}

/// The game with each variant rule in turn put back to its default.
fn without_each_variant(rules: Rules) -> [Rules; 14] {
    [
        Rules { charlie: None, ..rules },
        Rules { double_any_cards: false, ..rules },
        Rules { double_rescue: false, ..rules },
        Rules { player_21_wins: false, ..rules },
        Rules { natural_beats_natural: false, ..rules },
        Rules { dealer_22_pushes: false, ..rules },
        Rules { free_bets: false, ..rules },
        Rules { spanish_deck: false, ..rules },
        Rules { suited_blackjack_pays: None, ..rules },
        Rules { bonuses: Bonuses::NONE, ..rules },
        Rules { bonus_after_split: true, ..rules },
        Rules { dealer_natural_is_21: false, ..rules },
        Rules { natural_pushes_21: false, ..rules },
        Rules { hit_21: false, ..rules },
    ]
}
