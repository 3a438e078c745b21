//! Refusing, before any work, a game that is plainly too large to solve.

use super::Action;
use super::classes::Classes;
use super::model::MAX_PLAYABLE_CLASSES;
use super::pile::MAX_CLASSES;
use crate::exact::{Tracker, merged, rough_choices, rough_count};
use crate::game::Game;
use cutcard_input::{Error, Result};

/// Each card played is a level of recursion.
const MAX_PLAYABLE_CARDS: usize = 60;
const MAX_OPENINGS: u64 = 5_000_000;
/// Games reach the solver's limit of steps at a [`rough_size`] of about 10^12.
const HOPELESS_SIZE: f64 = 1e13;

pub(crate) fn check_size(game: &Game, sizes: &[usize]) -> Result<()> {
    let refuse =
        |cause: &str, remedy: &str| Err(Error::input(format!("with effects, {cause}")).remedy(remedy));
    if sizes.iter().sum::<usize>() > u8::MAX.into() {
        return refuse("the deck is past the limit of 255 cards", "use a smaller deck");
    }
    for (index, condition) in game.conditions.iter().enumerate() {
        let classes = Classes::new(game, (index != game.goal).then_some(condition));
        if classes.list.len() > MAX_CLASSES || classes.playable > MAX_PLAYABLE_CLASSES {
            let cause =
                "a condition and the goal are past the limit of 16 kinds of card, or of 8 with an effect";
            return refuse(cause, "join some groups");
        }
        let playable = sizes.iter().zip(&classes.of_group).filter(|(_, class)| **class < classes.playable);
        if playable.map(|(size, _)| size).sum::<usize>() > MAX_PLAYABLE_CARDS {
            return refuse(
                "the deck is past the limit of 60 cards that have one",
                "give fewer cards an effect",
            );
        }
        let dealt = merged(sizes, None, &[game.mulligans.classes(), vec![&classes.of_group]].concat());
        let openings = game.mulligans.attempts().map(|attempt| {
            rough_count(&dealt, attempt.dealt).saturating_mul(rough_choices(
                &dealt,
                attempt.dealt,
                attempt.dealt - attempt.held,
            ))
        });
        if openings.fold(0, u64::saturating_add) > MAX_OPENINGS {
            return refuse(
                "the opening hands are past the limit of 5 million patterns",
                "join some groups, or deal fewer cards",
            );
        }
    }
    // A goal that one card decides ends each line of play early, however many there could be.
    let mut tracker = Tracker::new(game.goal(), game.deal)?;
    if rough_size(game, sizes) > HOPELESS_SIZE && !tracker.one_card_decides()? {
        return refuse(
            "the ways to play are past the limit of 10^13",
            "use fewer effects, turns or groups, or make a look `once`",
        );
    }
    Ok(())
}

/// A product of patterns: of the effects held and played, the goal's cards in the hand, the widest look, and all
/// the cards that effects pass over. It was fitted to the steps that random games take.
fn rough_size(game: &Game, sizes: &[usize]) -> f64 {
    const WITH_A_SEARCH: f64 = 10.0;
    let (mut hands, mut widest, mut passed_over, mut shuffles) = (1.0, 0, 0, 1.0);
    for effect in &game.effects {
        let copies: usize = effect.groups.iter().map(|&group| sizes[group]).sum();
        let plays = if effect.once { copies.min(game.deal.turns()) } else { copies };
        hands *= ((plays + 1) * (plays + 2) / 2) as f64;
        match effect.action {
            _ if plays == 0 => {}
            Action::Draw(cards) | Action::Look { cards, .. } => {
                (widest, passed_over) = (cards.max(widest), passed_over + (cards - 1) * plays);
            }
            Action::Search(_) => shuffles = WITH_A_SEARCH,
        }
    }
    let classes = Classes::new(game, None);
    let mut by_class = vec![0; classes.list.len()];
    classes.of_group.iter().zip(sizes).for_each(|(&class, size)| by_class[class] += size);
    let patterns =
        |sizes: &[usize], cards: usize| rough_count(sizes, cards.min(sizes.iter().sum::<usize>() / 2)) as f64;
    let held = patterns(&by_class[classes.playable..], game.deal.turns() + 2);
    hands * held * patterns(&by_class, widest) * patterns(&by_class, passed_over) * shuffles
}
