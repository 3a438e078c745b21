//! A round's events in words.

use cutcard_game::{Action, Event, Hand, MAX_SEATS, Seating};

/// A sentence for each decision and for each card after the first ones. Each event comes with its card as it prints.
pub(super) fn story(events: &[(Event, String)], seating: Seating) -> Vec<String> {
    let name = |seat: usize| match (seating.players_seats().contains(&seat), seating.spots) {
        (false, _) => format!("Seat {}", seat + 1),
        (true, 1) => "Player".to_owned(),
        (true, _) => format!("Spot {}", seat - usize::from(seating.before) + 1),
    };
    let mut lines = Vec::<String>::new();
    // For each seat: the first card of the hand in play, its second, and those of the split hands that wait.
    let mut firsts = [""; MAX_SEATS];
    let mut seconds = [""; MAX_SEATS];
    let mut waiting: [Vec<&str>; MAX_SEATS] = Default::default();
    let (mut has_split, mut last_actions) = ([false; MAX_SEATS], [None; MAX_SEATS]);
    for (event, card) in events {
        match *event {
            Event::Dealt { seat, hand, .. } if hand.len() == 1 => firsts[seat] = card,
            Event::Dealt { seat, hand, .. } if hand.len() == 2 => {
                if last_actions[seat].take() != Some(Action::Split) {
                    firsts[seat] = waiting[seat].pop().unwrap_or(firsts[seat]);
                }
                seconds[seat] = card;
                let verb = if has_split[seat] { "plays a split hand," } else { "is dealt" };
                lines.push(format!(
                    "{} {verb} {} {card}: {}.",
                    name(seat),
                    firsts[seat],
                    total(hand, !has_split[seat])
                ));
            }
            Event::Dealt { hand, .. } => {
                if let Some(line) = lines.last_mut() {
                    line.insert_str(line.len() - 1, &format!(" and draws {card}: {}", total(hand, false)));
                }
            }
            Event::Shown { hand, .. } => lines.push(match hand.len() {
                1 => format!("Dealer shows {card}."),
                2 => format!("Dealer turns up {card}: {}.", total(hand, true)),
                _ => format!("Dealer draws {card}: {}.", total(hand, false)),
            }),
            Event::Insured { seat } => lines.push(format!("{} takes insurance.", name(seat))),
            Event::Acted { seat, action } => {
                let is_rescue =
                    last_actions[seat].replace(action) == Some(Action::Double) && action == Action::Surrender;
                has_split[seat] |= action == Action::Split;
                waiting[seat].extend((action == Action::Split).then_some(seconds[seat]));
                lines.push(if is_rescue {
                    format!("{} takes the rescue.", name(seat))
                } else {
                    format!("{} {action}s.", name(seat))
                });
            }
            Event::HoleDealt { .. } | Event::TurnedUp { .. } => {}
        }
    }
    lines
}

fn total(hand: Hand, may_be_natural: bool) -> String {
    match hand.total() {
        _ if may_be_natural && hand.is_two_card_21() => "a natural".to_owned(),
        total if hand.is_bust() => format!("{total}, bust"),
        total if hand.is_soft() => format!("soft {total}"),
        total => total.to_string(),
    }
}
