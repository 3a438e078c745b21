//! What the round would be worth after each card that might come next, averaged over a full shoe.
//!
//! Luck averages zero whatever these tables hold. The nearer they are to the truth, the less it leaves behind.
//! They never look at the hole card, so a choice between two close actions barely changes them, and index plays,
//! random choices and policies that read the shoe need no tables of their own.

use cutcard_game::{Card, HoleCard, Rules, Shoe, Suit};

use super::dealer::{DEALER_STATES, Dealer, Pay};
use super::states::{Node, Playing, State, States, symbol};

/// The parts of a bet that worths are rounded to, which leaves room for 16 bets.
pub(super) const PARTS: f32 = 2048.0;

/// What each card is worth, by its value, in [`PARTS`].
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(super) struct Worths(pub [i16; 16]);

/// The same in bets, before it is rounded.
#[derive(Clone, Copy, Debug, Default)]
struct ByValue([f32; 16]);

/// For one hand.
pub(crate) struct Worth {
    /// For each state of a player's hand; all 0 where it takes no card.
    pub(super) hand: Vec<Worths>,
    /// For each ending, and each state of the dealer's. A hole card that the peek has ruled out has 0.
    pub(super) dealer: Vec<[Worths; DEALER_STATES]>,
    /// For the player's own play, and the stand-in's.
    pub(super) openings: [Box<OpeningWorths>; 2],
}

/// The first cards of a round, each by the values of those before it.
#[derive(Default)]
pub(super) struct OpeningWorths {
    pub first: Worths,
    pub up: [Worths; 16],
    /// By the first card and the up card.
    pub second: [[Worths; 16]; 16],
    /// What the peek's finding a natural changes, by the first card, the up card and the second card.
    pub natural: [[Worths; 16]; 16],
}

impl ByValue {
    fn of(mut worth: impl FnMut(Card) -> f64) -> Self {
        Self(std::array::from_fn(|value| Card::new(value as u8).map_or(0.0, |card| worth(card) as f32)))
    }

    fn rounded(self) -> Worths {
        Worths(self.0.map(|bets| (bets * PARTS + 0.5_f32.copysign(bets)) as i16))
    }

    fn mean(&self, chances: &[f64; 10]) -> f64 {
        chances.iter().zip(&self.0[1..]).map(|(chance, &worth)| chance * f64::from(worth)).sum()
    }
}

impl Worth {
    pub(super) fn new(rules: &Rules, states: &States, dealer: &Dealer) -> Self {
        let mut values = Values::new(rules, states, dealer, rules.full_shoe(), Suit::ALL.len());
        let hand = states.nodes.iter().map(|node| match node {
            Node::Draw(next) => values.after_each_card(next).rounded(),
            _ => Worths::default(),
        });
        let hand = hand.collect();
        let openings = [&states.players, &states.others].map(|playing| values.opening(playing).0);
        let dealer = values.dealers.iter().map(|rows| rows.map(ByValue::rounded)).collect();
        Self { hand, dealer, openings }
    }

    /// Changes the worth of every card that a player draws.
    pub fn distort(&mut self, mut change: impl FnMut(f32) -> f32) {
        let drawing = self.hand.iter_mut().filter(|row| row.0.iter().any(|&worth| worth != 0));
        drawing
            .flat_map(|row| &mut row.0[1..=10])
            .for_each(|worth| *worth = (change(f32::from(*worth) / PARTS) * PARTS) as i16);
    }
}

/// What the player's round is worth with the chances of a full shoe, and how taking one card out changes that.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub off_the_top: f64,
    pub effects: [f64; 10],
}

impl Edge {
    /// It is an estimate, so one suit stands for all.
    pub fn new(rules: &Rules, states: &States, dealer: &Dealer) -> Self {
        let value = |shoe: Shoe| Values::new(rules, states, dealer, shoe, 1).opening(&states.players).1;
        let off_the_top = value(rules.full_shoe());
        let effect = |card: Card| {
            let mut shoe = rules.full_shoe();
            shoe.remove(card);
            value(shoe) - off_the_top
        };
        Self { off_the_top, effects: Card::ALL.map(effect) }
    }
}

struct Values<'a> {
    rules: &'a Rules,
    states: &'a States,
    dealer: &'a Dealer,
    /// The chance of each card.
    full: [f64; 10],
    /// How many of the suits are averaged over.
    suits: usize,
    dealers: Vec<[ByValue; DEALER_STATES]>,
    /// The value of each state, once it is worked out.
    known: Vec<Option<f64>>,
}

impl<'a> Values<'a> {
    fn new(rules: &'a Rules, states: &'a States, dealer: &'a Dealer, shoe: Shoe, suits: usize) -> Self {
        let (full, known) = (Card::ALL.map(|card| shoe.chance(card)), vec![None; states.nodes.len()]);
        let mut values = Self { rules, states, dealer, full, suits, dealers: Vec::new(), known };
        values.dealers = dealer.pays.iter().map(|pays| values.dealer_rows(pays)).collect();
        values
    }

    /// The chance that the peek finds a natural under `up`.
    fn peek_chance(&self, up: Card) -> f64 {
        let peeks = self.rules.hole_card == HoleCard::Peek && up.can_make_natural();
        if peeks { self.full[Card::of(11 - up.value()).index()] } else { 0.0 }
    }

    fn dealer_rows(&self, pays: &[Pay; DEALER_STATES]) -> [ByValue; DEALER_STATES] {
        let (hands, mut rows) = (&self.dealer.hands, [ByValue::default(); DEALER_STATES]);
        let draws = |&state: &usize| self.rules.dealer_draws(hands[state].total(), hands[state].is_soft());
        let mut drawing: Vec<usize> = (0..hands.len()).filter(draws).collect();
        // A card always leads to a later state in this order, so the last are worked out first.
        drawing.sort_by_key(|&state| (hands[state].len() > 1, hands[state].hard_total()));
        for state in drawing.into_iter().rev() {
            rows[state] = ByValue::of(|card| match self.dealer.next[state][usize::from(card.value())] {
                next if next.draws() => rows[next.number()].mean(&self.full),
                next if next == self.dealer.natural && self.rules.hole_card == HoleCard::Peek => 0.0,
                next => pays[next.number()].outcome().net(self.rules.blackjack_pays),
            });
        }
        rows
    }

    fn after_each_card(&mut self, next: &[State]) -> ByValue {
        let suits = self.states.suits().take(self.suits);
        ByValue::of(|card| mean(suits.clone().map(|suit| self.value(next[usize::from(symbol(card, suit))]))))
    }

    /// What a state is worth, given that the peek found no natural.
    fn value(&mut self, state: State) -> f64 {
        if state.ends() {
            let row = &self.dealers[usize::from(state.ending())][usize::from(state.up().value())];
            return row.mean(&self.full) / (1.0 - self.peek_chance(state.up()));
        }
        let (states, number) = (self.states, self.states.rows().number(state));
        if let Some(value) = self.known[number] {
            return value;
        }
        let value = match states.node(state) {
            Node::Draw(next) => self.after_each_card(next).mean(&self.full),
            Node::Split(hands) => {
                hands.iter().map(|&hand| self.value(states.split_hands[usize::from(hand)])).sum()
            }
            // Leaving out resplits keeps a split from depending on itself, and costs next to nothing.
            Node::Pair { without, .. } => self.value(*without),
            Node::Count { index, below, at_or_above } => {
                self.value(if *index <= 0 { *at_or_above } else { *below })
            }
            Node::Chance(choice) => {
                choice.0.iter().map(|(action, chance)| chance * self.value(choice.1[action as usize])).sum()
            }
            Node::Ask(next) => next.iter().map(|&state| self.value(state)).fold(f64::MIN, f64::max),
            // Worse than any surrender. No card is drawn in the turn before the peek, so no luck reads this.
            Node::Declined => -100.0,
        };
        *self.known[number].insert(value)
    }

    /// With the worth of the whole round.
    fn opening(&mut self, playing: &Playing) -> (Box<OpeningWorths>, f64) {
        let (mut opening, suits, full) =
            (Box::<OpeningWorths>::default(), self.states.suits().take(self.suits), self.full);
        let firsts = ByValue::of(|first| {
            let row = usize::from(first.value());
            let ups = ByValue::of(|up| {
                let both = Card::ALL.map(|second| {
                    let suits = suits.clone().flat_map(|a| suits.clone().map(move |b| [a, b]));
                    let each: Vec<[f64; 2]> =
                        suits.map(|suits| self.two_cards(playing, up, [first, second], suits)).collect();
                    [0, 1].map(|case| mean(each.iter().map(|values| values[case])))
                });
                let (played, peek) = (|second: Card| both[second.index()][0], self.peek_chance(up));
                let change = |second: Card| both[second.index()][1] - played(second);
                let seconds = ByValue::of(|second| played(second) + peek * change(second));
                opening.natural[row][usize::from(up.value())] = ByValue::of(change).rounded();
                opening.second[row][usize::from(up.value())] = seconds.rounded();
                seconds.mean(&full)
            });
            opening.up[row] = ups.rounded();
            ups.mean(&full)
        });
        opening.first = firsts.rounded();
        (opening, firsts.mean(&full))
    }

    /// What an opening hand is worth if the peek finds no natural, and if it finds one.
    fn two_cards(
        &mut self,
        playing: &Playing,
        up: Card,
        cards: [Card; 2],
        suits: [Option<Suit>; 2],
    ) -> [f64; 2] {
        let (states, column, peek) = (self.states, usize::from(up.value()), self.peek_chance(up));
        let dealt = |start| {
            (0..2).fold(start, |state, card| states.rows().after(state, symbol(cards[card], suits[card])))
        };
        let played = self.value(dealt(playing.in_turn[column]));
        if peek == 0.0 {
            return [played; 2];
        }
        let pays = &self.dealer.pays[usize::from(dealt(states.unplayed[column]).ending())];
        let unplayed = pays[self.dealer.natural.number()].outcome().net(self.rules.blackjack_pays);
        if !self.rules.surrenders_before_peek(up) {
            return [played, unplayed];
        }
        // Where the choice is left open, the better one is assumed.
        let early = dealt(playing.before_peek[column]);
        let surrendered = self.value(early);
        let surrenders = early.ends() || surrendered > played + peek * (unplayed - played);
        if surrenders { [surrendered; 2] } else { [played, unplayed] }
    }
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}
