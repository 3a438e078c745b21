//! Video poker: the best hold for each deal, and the return of always making it.
//!
//! One pass over the final hands counts, for every set of up to four cards, the hands of each line that
//! contain it. The draws to a hold are those that contain it and no discard, which follows by inclusion
//! and exclusion. Deals that differ only in the names of their suits are played once.

use super::card::{RANKS, SUITS};
use super::count::choose;
use super::subsets::{ALL_FIVE, Five, Mask, for_each_set, number};
use super::{PayTable, PokerCard};
use cutcard_stats::Stream;

const HOLDS: usize = ALL_FIVE + 1;

/// A pay table, ready to be played. Its outcomes are the table's lines and then a hand that makes none.
pub struct Machine {
    cards: Vec<PokerCard>,
    /// What each outcome pays.
    pays: Vec<f64>,
    /// The outcome of each final hand, by its number.
    outcomes: Vec<u8>,
    /// By a set's size and number, a row: the final hands of each outcome that contain the set.
    containing: [Vec<u32>; 5],
    /// The same, summed over their pays.
    paid: [Vec<f64>; 5],
}

/// One way to play a deal.
pub struct Hold {
    pub cards: Vec<PokerCard>,
    /// The mean pay for each coin bet.
    pub value: f64,
    /// How many of the draws end in each outcome.
    pub draws: Vec<u64>,
}

impl Machine {
    pub fn new(table: &PayTable) -> Self {
        let cards = table.deck.cards();
        let pays: Vec<f64> = table.lines.iter().map(|line| line.pays).chain([0.0]).collect();
        let outcomes = outcomes(table, &cards);
        let containing = containing(&outcomes, cards.len() as u8, pays.len());
        let paid = containing.each_ref().map(|rows| {
            let paid = |row: &[u32]| row.iter().zip(&pays).map(|(&hands, pay)| f64::from(hands) * pay).sum();
            rows.chunks(pays.len()).map(paid).collect()
        });
        Self { cards, pays, outcomes, containing, paid }
    }

    /// The chance of each outcome under best play: exact counts, divided at the end.
    pub fn chances(&self) -> Vec<f64> {
        // Counting the five cards behind the deal in order gives every hold the same number of draws.
        let orders = self.draws(0) * 120;
        let mut ways = vec![0; self.pays.len()];
        for_each_set(self.cards.len() as u8, 5, |deal| {
            if let Some(deals) = self.deals_alike(deal) {
                let hold = self.best_hold(deal);
                for (ways, draws) in ways.iter_mut().zip(self.outcomes_of(deal, hold)) {
                    *ways += deals * draws * (orders / self.draws(hold));
                }
            }
        });
        let all = orders * self.outcomes.len() as u64;
        ways.into_iter().map(|ways| ways as f64 / all as f64).collect()
    }

    /// Every different way to play five cards of this deck, best first.
    pub fn holds(&self, hand: &[PokerCard; 5]) -> Vec<Hold> {
        let places: Five = std::array::from_fn(|at| {
            let copies_before = hand[..at].iter().filter(|&&card| card == hand[at]).count();
            (self.cards.iter().take_while(|&&card| card != hand[at]).count() + copies_before) as u8
        });
        let mut deal = places;
        deal.sort_unstable();
        let values = self.values(&deal);
        let mut masks: Vec<Mask> = (0..HOLDS).collect();
        masks.sort_by(|&a, &b| self.compare(&deal, &values, b, a));
        let mut holds: Vec<Hold> = Vec::new();
        for mask in masks {
            let is_held = |&at: &usize| deal.binary_search(&places[at]).is_ok_and(|bit| mask >> bit & 1 == 1);
            let cards: Vec<PokerCard> = (0..5).filter(is_held).map(|at| hand[at]).collect();
            // Holding one joker is the same as holding the other.
            let is_same = |hold: &Hold| {
                hold.cards.len() == cards.len()
                    && hold
                        .cards
                        .iter()
                        .filter(|card| card.rank().is_some())
                        .eq(cards.iter().filter(|card| card.rank().is_some()))
            };
            if !holds.iter().any(is_same) {
                holds.push(Hold { cards, value: values[mask], draws: self.outcomes_of(&deal, mask) });
            }
        }
        holds
    }

    /// A player who deals from the stream that it is given, makes the best hold, draws and tells the outcome.
    pub fn player(&self) -> impl FnMut(&mut Stream) -> usize {
        let mut stock: Vec<u8> = (0..self.cards.len() as u8).collect();
        move |stream| {
            let dealt = stream.deal(&mut stock, 10);
            let mut deal: Five = std::array::from_fn(|at| dealt[at]);
            deal.sort_unstable();
            let hold = self.best_hold(&deal);
            let mut hand: Five =
                std::array::from_fn(|at| if hold >> at & 1 == 1 { deal[at] } else { dealt[5 + at] });
            hand.sort_unstable();
            self.outcome(&hand)
        }
    }

    fn best_hold(&self, deal: &Five) -> Mask {
        let values = self.values(deal);
        let most = values.into_iter().fold(f64::MIN, f64::max);
        let best = (0..HOLDS).filter(|&hold| values[hold] == most);
        best.max_by(|&a, &b| self.compare(deal, &values, a, b)).unwrap_or(ALL_FIVE)
    }

    /// Between holds of equal value, more cards win, and then the better chance of the top lines.
    /// None of that depends on the suits' names, so deals that are alike end alike.
    fn compare(&self, deal: &Five, values: &[f64; HOLDS], a: Mask, b: Mask) -> std::cmp::Ordering {
        (values[a].total_cmp(&values[b]))
            .then(a.count_ones().cmp(&b.count_ones()))
            .then_with(|| self.outcomes_of(deal, a).cmp(&self.outcomes_of(deal, b)))
    }

    /// The mean pay of each hold.
    fn values(&self, deal: &Five) -> [f64; HOLDS] {
        let mut paid: [f64; HOLDS] = std::array::from_fn(|held| match held {
            ALL_FIVE => self.pays[self.outcome(deal)],
            _ => self.paid[held.count_ones() as usize][number(deal, held)],
        });
        for card in [1, 2, 4, 8, 16] {
            for hold in (0..HOLDS).filter(|hold| hold & card == 0) {
                paid[hold] -= paid[hold | card];
            }
        }
        std::array::from_fn(|hold| paid[hold] / self.draws(hold) as f64)
    }

    /// How many of the draws to a hold end in each outcome.
    fn outcomes_of(&self, deal: &Five, hold: Mask) -> Vec<u64> {
        let sign = |set: Mask| if (set ^ hold).count_ones().is_multiple_of(2) { 1 } else { -1 };
        let mut draws = vec![0; self.pays.len()];
        draws[self.outcome(deal)] = sign(ALL_FIVE);
        for set in (hold..ALL_FIVE).filter(|set| set & hold == hold) {
            let row = &self.containing[set.count_ones() as usize][number(deal, set) * draws.len()..];
            draws.iter_mut().zip(row).for_each(|(draws, &hands)| *draws += sign(set) * i64::from(hands));
        }
        draws.into_iter().map(|draws| draws as u64).collect()
    }

    fn outcome(&self, hand: &Five) -> usize {
        self.outcomes[number(hand, ALL_FIVE)].into()
    }

    fn draws(&self, hold: Mask) -> u64 {
        choose(self.cards.len() as u8 - 5, 5 - hold.count_ones() as u8)
    }

    /// How many deals are this one with its suits renamed, if it is the one that stands for them all.
    fn deals_alike(&self, deal: &Five) -> Option<u64> {
        let mut suits = [0; SUITS];
        for &place in deal {
            if let PokerCard::Suited(rank, suit) = self.cards[usize::from(place)] {
                suits[usize::from(suit)] |= rank.bit();
            }
        }
        let orders = |suits: &[u16]| (1..=suits.len() as u64).product::<u64>();
        suits.is_sorted().then(|| orders(&suits) / suits.chunk_by(u16::eq).map(orders).product::<u64>())
    }
}

/// The outcome of every final hand. It depends only on the ranks and on whether the naturals share a suit.
fn outcomes(table: &PayTable, cards: &[PokerCard]) -> Vec<u8> {
    let marks = cards.iter().map(|&card| match card {
        PokerCard::Suited(rank, _) if Some(rank) == table.deck.wild => (rank.index(), 0u8),
        PokerCard::Suited(rank, suit) => (rank.index(), 1 << suit),
        PokerCard::Joker => (RANKS, 0),
    });
    let marks: Vec<_> = marks.collect();
    let (mut known, mut outcomes) = (vec![None; 2 * (RANKS + 1).pow(5)], Vec::new());
    for_each_set(cards.len() as u8, 5, |hand| {
        let (ranks, suits) = hand.iter().fold((0, 0), |(ranks, suits), &place| {
            let (rank, suit) = marks[usize::from(place)];
            (ranks * (RANKS + 1) + rank, suits | suit)
        });
        let line = || table.line(&hand.map(|place| cards[usize::from(place)])) as u8;
        outcomes.push(*known[2 * ranks + usize::from(suits.is_power_of_two())].get_or_insert_with(line));
    });
    outcomes
}

/// See [`Machine::containing`]. A row has `width` outcomes.
fn containing(outcomes: &[u8], cards: u8, width: usize) -> [Vec<u32>; 5] {
    let mut rows: [Vec<u32>; 5] =
        std::array::from_fn(|size| vec![0; choose(cards, size as u8) as usize * width]);
    let mut outcomes = outcomes.iter();
    for_each_set(cards, 5, |hand| {
        let outcome = outcomes.next().map_or(0, |&outcome| usize::from(outcome));
        for left_out in 0..5 {
            rows[4][number(hand, ALL_FIVE ^ 1 << left_out) * width + outcome] += 1;
        }
    });
    for size in (0..4).rev() {
        let (smaller, larger) = rows.split_at_mut(size + 1);
        let (smaller, mut larger) = (&mut smaller[size], larger[0].chunks(width));
        let whole = (1 << (size + 1)) - 1;
        for_each_set(cards, size + 1, |set| {
            let row = larger.next().unwrap_or_default();
            for left_out in 0..=size {
                let sums = &mut smaller[number(set, whole ^ 1 << left_out) * width..];
                sums.iter_mut().zip(row).for_each(|(sum, hands)| *sum += hands);
            }
        });
        // A hand was counted once for each of its cards outside the set.
        smaller.iter_mut().for_each(|hands| *hands /= 5 - size as u32);
    }
    rows
}

#[cfg(test)]
mod tests {
    use super::*;
    use cutcard_input::{Node, Source};

    #[test]
    fn every_hold_agrees_with_making_every_draw() {
        let text = "jokers = 2\nwild = 7\nshort_deck = true\nlowest_pair = 'K'\n[pays]\nroyal-flush = 500\n\
                    four-aces-with-6-to-9 = 90\nfive-of-a-kind = 20\nflush = 7\nstraight = 2.5\none-pair = 1";
        let table = PayTable::read(&Node::from_toml(Source::typed("table", text)).unwrap()).unwrap();
        let hand = table.deck.read_hand(&Source::typed("hand", "Joker As 7h Joker Qs")).unwrap();
        let stock: Vec<_> = table.deck.cards().into_iter().filter(|card| !hand.contains(card)).collect();
        let holds = Machine::new(&table).holds(&hand);
        assert_eq!(holds.len(), 24);
        assert!(holds.is_sorted_by(|a, b| a.value >= b.value));
        for hold in holds {
            let (mut draws, kept) = (vec![0; table.lines.len() + 1], hold.cards.len());
            for_each_set(stock.len() as u8, 5 - kept, |draw| {
                let card =
                    |at: usize| if at < kept { hold.cards[at] } else { stock[usize::from(draw[at - kept])] };
                draws[table.line(&std::array::from_fn(card))] += 1;
            });
            let paid: f64 =
                table.lines.iter().zip(&draws).map(|(line, &draws)| line.pays * draws as f64).sum();
            assert_eq!(hold.value, paid / draws.iter().sum::<u64>() as f64);
            assert_eq!(hold.draws, draws);
        }
    }
}
