//! Every five-card hand, and a dense numbering of the smaller sets of cards.

use super::count::choose;

/// Five places in a deck, rising.
pub(super) type Five = [u8; 5];

/// A choice among five cards, one bit for each.
pub(super) type Mask = usize;
pub(super) const ALL_FIVE: Mask = 0b11111;

/// Visits every set of `size` places below `cards`, rising, in the order of their [`number`]s.
pub(super) fn for_each_set(cards: u8, size: usize, mut visit: impl FnMut(&Five)) {
    let mut set = [0, 1, 2, 3, 4];
    loop {
        visit(&set);
        let ceiling = |at: usize| if at + 1 < size { set[at + 1] } else { cards };
        let Some(free) = (0..size).find(|&at| set[at] + 1 < ceiling(at)) else { return };
        set[free] += 1;
        set[..free].iter_mut().zip(0..).for_each(|(place, lowest)| *place = lowest);
    }
}

/// The number of the chosen cards among the sets of their size: the combinatorial number system.
pub(super) fn number(set: &Five, chosen: Mask) -> usize {
    let (mut number, mut size) = (0, 0);
    for (at, &place) in set.iter().enumerate() {
        if chosen >> at & 1 == 1 {
            size += 1;
            number += choose(place, size) as usize;
        }
    }
    number
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sets_come_in_the_order_of_their_numbers() {
        for (size, sets) in [(0, 1), (1, 9), (3, 84), (5, 126)] {
            let mut numbers = Vec::new();
            for_each_set(9, size, |set| numbers.push(number(set, (1 << size) - 1)));
            assert_eq!(numbers, (0..sets).collect::<Vec<_>>());
        }
    }
}
