//! Poker hands, opening-hand patterns and the dealer's totals, sampled and set beside their exact chances.

use rayon::prelude::*;

use super::check::{Check, Group, cell_checks};
use super::deal_tally::{Dealer, VALUES};
use cutcard_game::{Card, Hand, HoleCard, Rules};
use cutcard_input::Result;
use cutcard_patterns::sample_patterns;
use cutcard_poker::categories;
use cutcard_poker::exact::{Category, Deck, PokerCard};
use cutcard_sim::LANES;
use cutcard_solver::dealer_odds;
use cutcard_stats::Stream;
use cutcard_stats::sampling::{added, count_cells};

/// How a dealer's hand ends: a bust, 17 to 21, or a natural.
const ENDS: usize = 7;

/// Deals hands of so many cards from `stock`, which should be the cards of `deck`.
pub(super) fn poker(
    (name, deck, cards): (&str, Deck, u8),
    stock: &[PokerCard],
    seed: u64,
    hands: u64,
) -> Vec<Check> {
    let counts = count_cells((seed, name), hands, Category::ALL.len(), || {
        let mut stock = stock.to_vec();
        move |stream: &mut Stream| deck.category(stream.deal(&mut stock, cards.into())) as usize
    });
    let (counts, chances): (Vec<_>, Vec<_>) =
        categories(deck, cards).iter().map(|row| (counts[row.name as usize], row.probability)).unzip();
    cell_checks(Group::Poker, name, &counts, &chances)
}

pub(super) fn patterns(groups: &[usize], hand: usize, seed: u64, hands: u64) -> Result<Vec<Check>> {
    let (chances, counts): (Vec<_>, Vec<_>) = sample_patterns(groups, hand, hands, seed)?.into_iter().unzip();
    let name = format!("{hand} of {} cards in {} groups", groups.iter().sum::<usize>(), groups.len());
    Ok(cell_checks(Group::Patterns, &name, &counts, &chances))
}

/// Plays the dealer's hand off the top of each shoe of the block deal, and counts its up card and end.
pub(super) fn dealer_totals(
    dealer: Dealer,
    (name, rules): (&str, Rules),
    seed: u64,
    hands: u64,
) -> Vec<Check> {
    /// No dealer's hand has more cards.
    const DEEPEST: usize = 14;
    let empty = || vec![0; VALUES * ENDS];
    let add_block = |mut counts: Vec<u64>, block| {
        cutcard_job::stop_if_cancelled();
        for cards in dealer(rules.full_shoe(), DEEPEST, seed, block) {
            counts[cards[0].index() * ENDS + end(&rules, &cards)] += 1;
        }
        counts
    };
    let blocks = 0..hands.div_ceil(LANES as u64);
    let counts = blocks.into_par_iter().fold(empty, add_block).reduce(empty, added);
    let chances: Vec<f64> = Card::ALL.into_iter().flat_map(|up| exact_ends(rules, up)).collect();
    cell_checks(Group::Dealer, name, &counts, &chances)
}

fn end(rules: &Rules, cards: &[Card]) -> usize {
    let mut hand = Hand::default();
    while rules.dealer_draws(hand.total(), hand.is_soft()) {
        hand = hand.with(cards[hand.len()]);
    }
    match hand.total() {
        22.. => 0,
        _ if hand.is_two_card_21() => ENDS - 1,
        total => usize::from(total) - 16,
    }
}

/// The chance of this up card together with each end.
fn exact_ends(rules: Rules, up: Card) -> impl Iterator<Item = f64> {
    // With no hole card there is no peek to condition on.
    let (totals, full) = (dealer_odds(&Rules { hole_card: HoleCard::None, ..rules }, up), rules.full_shoe());
    let natural = if up.can_make_natural() { 1.0 - totals.iter().sum::<f64>() } else { 0.0 };
    totals.into_iter().chain([natural]).map(move |chance| chance * full.chance(up))
}
