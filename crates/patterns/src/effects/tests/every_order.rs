//! Best play found the slow way: every order of the deck is laid out, and the orders that look the same
//! to the player must be played the same. It uses no chances, and shares no code with the solver.

use std::collections::BTreeMap;

/// A card is its group.
pub type Cards = Vec<usize>;

/// A test of the hand at the end of each stage.
pub type Test = fn(&[Cards]) -> bool;

/// The chances of the goal and of one other condition.
pub type Chances = [f64; 2];

#[derive(Clone, Debug, Default)]
pub struct Effect {
    pub cards: Cards,
    /// A draw is a look that takes all it sees.
    pub look: usize,
    pub take: usize,
    pub is_draw: bool,
    pub search: Cards,
    pub once: bool,
    pub banish: usize,
    pub no_more_draws: bool,
}

pub struct Rules {
    pub effects: Vec<Effect>,
    /// The cards drawn at the start of each turn.
    pub draws: Vec<usize>,
    pub conditions: [Test; 2],
}

/// All that the player has seen.
#[derive(Clone, Default)]
struct View {
    hands: Vec<Cards>,
    bottom: Cards,
    played: Vec<usize>,
    /// So many cards at the front of each order are banished.
    banished: usize,
}

pub fn orders(cards: &[usize]) -> Vec<Cards> {
    let mut all = vec![Vec::new()];
    for &card in cards {
        let insert = |order: &Cards| {
            (0..=order.len()).map(|at| [&order[..at], &[card], &order[at..]].concat()).collect::<Vec<_>>()
        };
        all = all.iter().flat_map(insert).collect();
        all.sort();
        all.dedup();
    }
    all
}

/// The mean over what the player may see at these places of the orders. `then` gets those cards, and the
/// orders without them.
pub fn after_seeing(
    orders: &[Cards],
    places: std::ops::Range<usize>,
    mut then: impl FnMut(&[usize], &[Cards]) -> Chances,
) -> Chances {
    let mut alike: BTreeMap<Cards, Vec<Cards>> = BTreeMap::new();
    for order in orders {
        let mut rest = order.clone();
        let mut seen: Cards = rest.drain(places.start..places.end.min(order.len())).collect();
        seen.sort();
        alike.entry(seen).or_default().push(rest);
    }
    mean(alike.into_iter().map(|(seen, mut rest)| {
        let weight = rest.len();
        // The order of the cards seen leaves each order of the rest equally often.
        rest.sort();
        rest.dedup();
        (weight, then(&seen, &rest))
    }))
}

fn mean(weighted: impl Iterator<Item = (usize, Chances)>) -> Chances {
    let (all, sums) = weighted.fold((0, [0.0; 2]), |(all, sums), (weight, chances)| {
        (all + weight, [0, 1].map(|at| sums[at] + weight as f64 * chances[at]))
    });
    sums.map(|sum| sum / all as f64)
}

/// The mean over the best ways to take so many of some cards. `then` gets those taken and those left.
pub fn best_taken(cards: &[usize], take: usize, mut then: impl FnMut(Cards, Cards) -> Chances) -> Chances {
    let part = |mask: u32, is_in| {
        (0..cards.len()).filter(|at| (mask >> at & 1 == 1) == is_in).map(|at| cards[at]).collect()
    };
    let masks = (0..1u32 << cards.len()).filter(|mask| mask.count_ones() as usize == take.min(cards.len()));
    let all: Vec<Chances> = masks.map(|mask| then(part(mask, true), part(mask, false))).collect();
    let best = all.iter().map(|chances| chances[0]).fold(0.0, f64::max);
    mean(all.into_iter().filter(|chances| chances[0] > best - 1e-9).map(|chances| (1, chances)))
}

impl Rules {
    pub fn play(&self, hand: Cards, bottom: Cards, orders: &[Cards]) -> Chances {
        self.end_turn(&View { hands: vec![hand], bottom, ..View::default() }, orders)
    }

    fn end_turn(&self, view: &View, orders: &[Cards]) -> Chances {
        let Some(&draws) = self.draws.get(view.hands.len() - 1) else {
            return self.conditions.map(|test| test(&view.hands).into());
        };
        let mut next = View { played: Vec::new(), ..view.clone() };
        next.hands.push(view.hands[view.hands.len() - 1].clone());
        self.look(&next, orders, draws, draws)
    }

    fn look(&self, view: &View, orders: &[Cards], cards: usize, take: usize) -> Chances {
        after_seeing(orders, view.banished..view.banished + cards, |seen, rest| {
            best_taken(seen, take, |taken, left| {
                let mut next = view.clone();
                next.hands.last_mut().unwrap().extend(taken);
                next.bottom.extend(left);
                self.best_move(&next, rest)
            })
        })
    }

    fn search(&self, view: &View, orders_now: &[Cards], wanted: &[usize]) -> Chances {
        after_seeing(orders_now, view.banished..usize::MAX, |above_bottom, _| {
            let (found, others): (Cards, Cards) =
                above_bottom.iter().chain(&view.bottom).partition(|card| wanted.contains(card));
            best_taken(&found, 1, |taken, left| {
                let mut next = View { bottom: Vec::new(), banished: 0, ..view.clone() };
                next.hands.last_mut().unwrap().extend(taken);
                self.best_move(&next, &orders(&[left, others.clone()].concat()))
            })
        })
    }

    fn best_move(&self, view: &View, orders: &[Cards]) -> Chances {
        let mut best = self.end_turn(view, orders);
        for (index, effect) in self.effects.iter().enumerate() {
            let is_barred = effect.once && view.played.contains(&index)
                || effect.is_draw && view.played.iter().any(|&played| self.effects[played].no_more_draws);
            let might_find = effect.search.is_empty()
                || orders[0].iter().chain(&view.bottom).any(|card| effect.search.contains(card));
            if is_barred || !might_find || view.banished + effect.banish > orders[0].len() {
                continue;
            }
            for card in &effect.cards {
                let mut next = View { banished: view.banished + effect.banish, ..view.clone() };
                let hand = next.hands.last_mut().unwrap();
                let Some(place) = hand.iter().position(|held| held == card) else { continue };
                hand.remove(place);
                next.played.push(index);
                let chances = match effect.search.is_empty() {
                    true => self.look(&next, orders, effect.look, effect.take),
                    false => self.search(&next, orders, &effect.search),
                };
                if chances[0] > best[0] + 1e-9 {
                    best = chances;
                }
            }
        }
        best
    }
}
