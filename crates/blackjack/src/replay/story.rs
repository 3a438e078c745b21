//! A round's events in words.

use cutcard_game::{Action, Event, Hand, MAX_SEATS};

/// A sentence for each decision and for each card after the first ones.
pub(super) fn story(events: &[Event], others: usize, seats: usize) -> Vec<String> {
    let name = |seat: usize| match (seat < others, seats - others) {
        (true, _) => format!("Seat {}", seat + 1),
        (false, 1) => "Player".to_owned(),
        (false, _) => format!("Spot {}", seat - others + 1),
    };
    let (mut lines, mut firsts, mut has_split) =
        (Vec::<String>::new(), [None; MAX_SEATS], [false; MAX_SEATS]);
    for event in events {
        match *event {
            Event::Dealt { seat, card, hand } => match (hand.len(), firsts[seat]) {
                (1, _) => firsts[seat] = Some(card),
                (2, Some(first)) => {
                    let verb = if has_split[seat] { "plays a split hand," } else { "is dealt" };
                    lines.push(format!(
                        "{} {verb} {first} {card}: {}.",
                        name(seat),
                        worth(hand, !has_split[seat])
                    ));
                }
                _ => {
                    _ = lines.last_mut().map(|line| {
                        line.insert_str(line.len() - 1, &format!(" and draws {card}: {}", worth(hand, false)))
                    })
                }
            },
            Event::Shown { card, hand } => lines.push(match hand.len() {
                1 => format!("Dealer shows {card}."),
                2 => format!("Dealer turns up {card}: {}.", worth(hand, true)),
                _ => format!("Dealer draws {card}: {}.", worth(hand, false)),
            }),
            Event::Insured { seat } => lines.push(format!("{} takes insurance.", name(seat))),
            Event::Acted { seat, action } => {
                has_split[seat] |= action == Action::Split;
                lines.push(format!("{} {action}s.", name(seat)));
            }
        }
    }
    lines
}

fn worth(hand: Hand, may_be_natural: bool) -> String {
    match hand.total() {
        _ if may_be_natural && hand.is_two_card_21() => "a natural".to_owned(),
        total if hand.is_bust() => format!("{total}, bust"),
        total if hand.is_soft() => format!("soft {total}"),
        total => total.to_string(),
    }
}
