//! Playing a shoe through the tables.
//!
//! A hand's usual walk has no branch that depends on the cards: two cards are read whether or not they are
//! needed, since a state that takes no card leads to itself.

use std::hint::{cold_path, select_unpredictable};

use cutcard_game::{Action, Card, HoleCard, MAX_SEATS, Outcome, Rules, Seating};
use cutcard_stats::Stream;

use super::Engine;
use super::cards::ShoeCards;
use super::dealer::{Dealer, DealerState};
use super::luck::{Luck, NoLuck, OpeningCards};
use super::states::{Node, Playing, Starts, State, States};
use crate::block::each_lane;
use crate::played::DealerTurn;
use crate::{Block, PlayedRound, PlayedShoe};

/// The cards that a walk reads before it looks at whether it is over. Few hands draw more.
const READ_AHEAD: usize = 2;
const MAX_HANDS: usize = 4;

pub(super) struct ShoePlay<'a> {
    engine: &'a Engine<'a>,
    rules: &'a Rules,
    states: &'a States,
    dealer: &'a Dealer,
    cards: &'a ShoeCards,
    /// The block and the lane, which key the stream of `choices`.
    place: (&'a Block, usize),
    choices: Option<Stream>,
    answers: std::slice::Iter<'a, Action>,
    /// The cards of earlier rounds that were never seen: how many, and their tags for decisions and for bets.
    hidden: usize,
    hidden_tags: [i32; 2],
    /// The endings of the player's hands in this round.
    endings: [u16; MAX_HANDS * MAX_SEATS],
    dealer_turn: DealerTurn,
}

/// Where a round's opening cards lie, and which of them the player can see.
#[derive(Clone, Copy)]
struct Layout {
    start: usize,
    seating: Seating,
    seats: usize,
    peeks: bool,
    /// A bit for each seat whose first two cards are face down.
    face_down: u8,
}

impl Layout {
    #[inline(always)]
    fn cards_of(self, seat: usize) -> OpeningCards {
        let up = self.start + self.seats;
        OpeningCards {
            first: self.start + seat,
            up,
            second: up + 1 + seat,
            hole: self.peeks.then_some(self.hole()),
        }
    }

    #[inline(always)]
    fn hole(self) -> usize {
        self.start + 2 * self.seats + 1
    }
}

/// A round in play.
#[derive(Clone, Copy)]
struct Progress {
    /// That of the next card.
    depth: usize,
    /// How many of [`ShoePlay::endings`] are filled.
    hands: usize,
    contested: bool,
    /// Whether a dealer's natural would change some result, which matters only with no hole card.
    awaits_natural: bool,
}

impl<'a> ShoePlay<'a> {
    #[inline(always)]
    pub fn new(
        engine: &'a Engine<'a>,
        cards: &'a ShoeCards,
        place: (&'a Block, usize),
        answers: &'a [Action],
    ) -> Self {
        Self {
            engine,
            rules: &engine.player.rules,
            states: &engine.program.states,
            dealer: &engine.program.dealer,
            cards,
            place,
            choices: None,
            answers: answers.iter(),
            hidden: engine.player.rules.burn.into(),
            hidden_tags: [0; 2],
            endings: [0; _],
            dealer_turn: DealerTurn::default(),
        }
    }

    /// Returns the depth that it read to. `ALONE` promises one seat, and drops the loops over seats.
    #[inline(always)]
    pub fn play<L: Luck, const ALONE: bool>(mut self, mut luck: L, played: &mut PlayedShoe) -> usize {
        // Every rule is named, so that a new one cannot be passed over.
        #[rustfmt::skip]
        let Rules {
            // These order a round, and are played in this file.
            burn, hole_card, rounds_per_shoe, other_players: _, players_after: _, face_down: _, max_hands: _,
            show_hole_card: _, dealer_always_finishes: _, surrender: _,
            // These make the shoe and its cut.
            decks: _, shuffle: _, penetration: _, spanish_deck: _,
            // These shape a hand, its pay or the dealer's draw, and so are in the tables.
            dealer_hits_soft_17: _, blackjack_pays: _, double: _, double_after_split: _, resplit_aces: _,
            hit_split_aces: _, charlie: _, double_any_cards: _, double_rescue: _, player_21_wins: _,
            natural_beats_natural: _, dealer_22_pushes: _, free_bets: _, suited_blackjack_pays: _, bonuses: _,
            bonus_after_split: _, dealer_natural_is_21: _, natural_pushes_21: _, hit_21: _,
        } = *self.rules;
        let (player, end) = (self.engine.player, self.engine.cut.min(self.cards.len()));
        let (mut depth, mut entered, peeks) = (usize::from(burn), false, hole_card == HoleCard::Peek);
        for _ in 0..rounds_per_shoe.unwrap_or(u16::MAX) {
            if depth >= end {
                break;
            }
            let count = self.bet_count(depth);
            if player.leaves(count) {
                (played.left, played.left_at) = (true, depth as u16);
                break;
            }
            entered |= player.enters(count);
            let wager = player.wager(count, entered);
            let seating = if ALONE {
                Seating { before: 0, spots: 1, after: 0 }
            } else {
                Seating::new(self.rules, wager.spots)
            };
            let layout = Layout { start: depth, seating, seats: seating.seats(), peeks, face_down: 0 };
            let (outcome, next) = self.play_round::<L, ALONE>(layout, wager.bet > 0, &mut luck);
            played.rounds.push(PlayedRound {
                depth: depth as u16,
                count,
                entered,
                outcome,
                luck: luck.take(),
            });
            if !player.side_bets.is_empty() {
                played.dealer_turns.push(std::mem::take(&mut self.dealer_turn));
            }
            depth = next;
        }
        depth
    }

    /// Returns what the player's spots won, and the depth after the round. A stand-in plays unless the player `bets`.
    #[inline(always)]
    fn play_round<L: Luck, const ALONE: bool>(
        &mut self,
        mut layout: Layout,
        bets: bool,
        luck: &mut L,
    ) -> (Outcome, usize) {
        let (states, rules, players_seats) = (self.states, self.rules, layout.seating.players_seats());
        let up = self.cards.value(layout.start + layout.seats);
        let opened = layout.hole() + usize::from(layout.peeks);
        let playing = |seat: usize| {
            if bets && players_seats.contains(&seat) { &states.players } else { &states.others }
        };
        for seat in players_seats.clone() {
            luck.opening(!bets, layout.cards_of(seat));
        }
        if !ALONE && rules.face_down {
            layout.face_down = self.dealt_face_down(layout);
        }
        let insurance = self.engine.player.insurance.filter(|_| bets & (up == Card::ACE.value()));
        let insured = if insurance.is_some_and(|index| self.count(layout, opened) >= index) {
            layout.seating.spots
        } else {
            0
        };
        let mut surrendered = [None; MAX_SEATS];
        if rules.surrenders_before_peek(Card::of(up)) {
            for (seat, state) in surrendered[..layout.seats].iter_mut().enumerate() {
                *state = self.surrender_early(playing(seat), layout, seat, opened);
            }
        }

        let peeked = self.dealer.after(self.dealer.showing(up), self.cards.value(layout.hole()));
        if insured > 0 && layout.peeks {
            luck.insurance(insured, layout.hole());
        }
        if layout.peeks & (peeked == self.dealer.natural) {
            cold_path();
            let unplayed =
                |seat: usize| surrendered[seat].unwrap_or_else(|| self.dealt(&states.unplayed, layout, seat));
            let pay = |seat: usize| self.dealer.pays[states.ending(unplayed(seat))][peeked.number()];
            return (players_seats.map(pay).sum::<Outcome>() + insurance_outcome(insured, true), opened);
        }

        let mut round = Progress {
            depth: opened,
            hands: 0,
            contested: rules.dealer_always_finishes,
            awaits_natural: insured > 0,
        };
        for (seat, surrendered) in surrendered.into_iter().enumerate().take(layout.seats) {
            let state = surrendered.unwrap_or_else(|| self.dealt(&playing(seat).in_turn, layout, seat));
            if ALONE || players_seats.contains(&seat) {
                self.play_seat::<L, true>(state, layout, &mut round, luck);
            } else {
                let last = self.play_seat::<_, false>(state, layout, &mut round, &mut NoLuck);
                if rules.face_down && states.endings[states.ending(last)].turned_up {
                    layout.face_down &= !(1 << seat);
                }
            }
        }
        if insured > 0 && !layout.peeks {
            luck.insurance(insured, round.depth);
        }
        let (won, dealer, depth) = self.settle(layout, round, luck);
        self.dealer_turn.draws_from = round.depth as u16;
        if !rules.show_hole_card && layout.peeks {
            self.dealer_turn.hides_hole_card = !round.contested;
            self.hide(layout.hole(), !round.contested);
        }
        (won + insurance_outcome(insured, dealer == self.dealer.natural), depth)
    }

    /// The state of a seat's first two cards.
    #[inline(always)]
    fn dealt(&self, starts: &Starts, layout: Layout, seat: usize) -> State {
        let (at, cards) = (layout.cards_of(seat), self.cards);
        let start = starts[usize::from(cards.value(at.up))];
        self.states.after(self.states.after(start, cards.symbol(at.first)), cards.symbol(at.second))
    }

    /// The state in which a seat ends, if it surrenders before the peek.
    #[inline(always)]
    fn surrender_early(
        &mut self,
        playing: &Playing,
        layout: Layout,
        seat: usize,
        depth: usize,
    ) -> Option<State> {
        let state = self.dealt(&playing.before_peek, layout, seat);
        Some(self.decide(state, layout, depth, 1)).filter(|state| state.ends())
    }

    /// Plays a seat's hands, and keeps their endings if they are the `PLAYERS`. Returns the last hand's state.
    #[inline(always)]
    fn play_seat<L: Luck, const PLAYERS: bool>(
        &mut self,
        mut state: State,
        layout: Layout,
        round: &mut Progress,
        luck: &mut L,
    ) -> State {
        let (states, mut waiting, mut waits, mut hands) = (self.states, [State::default(); MAX_HANDS], 0, 1);
        loop {
            let from = round.depth;
            for ahead in 0..READ_AHEAD {
                luck.hand_card(states.number(state), from + ahead);
                round.depth += state.draws();
                state = states.after(state, self.cards.symbol(from + ahead));
            }
            if state.ends() {
                round.contested |= state.is_live();
                if !layout.peeks {
                    round.awaits_natural |= states.endings[states.ending(state)].awaits_natural;
                }
                if PLAYERS {
                    self.endings[round.hands] = states.ending(state) as u16;
                    round.hands += 1;
                }
                if waits == 0 {
                    return state;
                }
                cold_path();
                waits -= 1;
                state = waiting[waits];
            } else if state.draws() == 0 {
                state = self.decide(state, layout, round.depth, hands);
                if let Node::Split(split) = states.node(state) {
                    [state, waiting[waits]] = split.map(|hand| states.split_hands[usize::from(hand)]);
                    (waits, hands) = (waits + 1, hands + 1);
                }
            }
        }
    }

    /// Makes the decisions that go by more than the hand, up to a state that draws, splits or ends.
    #[inline(always)]
    fn decide(&mut self, mut state: State, layout: Layout, depth: usize, hands: u8) -> State {
        loop {
            state = match self.states.node(state) {
                &Node::Count { index, below, at_or_above } => {
                    select_unpredictable(self.count(layout, depth) >= index, at_or_above, below)
                }
                &Node::Pair { with_room, without } => {
                    if hands < self.rules.max_hands {
                        with_room
                    } else {
                        without
                    }
                }
                Node::Chance(choice) => {
                    let (block, lane) = self.place;
                    choice.1[choice.0.pick(self.choices.get_or_insert_with(|| block.choices(lane)).bits())
                        as usize]
                }
                Node::Ask(next) => next[*self.answers.next().unwrap_or(&Action::Stand) as usize],
                _ => return state,
            };
        }
    }

    /// Plays the dealer. Returns what the player's hands won, the dealer's last state and the depth after it.
    #[inline(always)]
    fn settle<L: Luck>(
        &self,
        layout: Layout,
        round: Progress,
        luck: &mut L,
    ) -> (Outcome, DealerState, usize) {
        let first = usize::from(self.endings[0]);
        let (dealer, depth) = self.play_dealer(first, layout, round, luck);
        let mut won = self.dealer.pays[first][dealer.number()];
        for ending in self.endings[1..round.hands].iter().map(|&ending| usize::from(ending)) {
            won = won + self.dealer.pays[ending][dealer.number()];
            if L::IS_MEASURED {
                self.play_dealer(ending, layout, round, luck);
            }
        }
        (won, dealer, depth)
    }

    /// Returns the dealer's last state and the depth after it. The luck is that of a hand with this `ending`.
    #[inline(always)]
    fn play_dealer(
        &self,
        ending: usize,
        layout: Layout,
        round: Progress,
        luck: &mut impl Luck,
    ) -> (DealerState, usize) {
        let (dealer, opening, mut depth) = (self.dealer, layout.cards_of(0), round.depth);
        let up = self.cards.value(opening.up);
        let mut state = dealer.showing(up);
        if layout.peeks {
            luck.hole_card(ending, state, opening, depth);
            state = dealer.after(state, self.cards.value(layout.hole()));
        } else if !round.contested && round.awaits_natural && Card::of(up).can_make_natural() {
            luck.dealer_card(ending, state, depth);
            return (dealer.after(state, self.cards.value(depth)), depth + 1);
        }
        state = select_unpredictable(round.contested, state, dealer.idle);
        loop {
            let from = depth;
            for ahead in 0..READ_AHEAD {
                luck.dealer_card(ending, state, from + ahead);
                depth += state.draws();
                state = dealer.after(state, self.cards.value(from + ahead));
            }
            if state.draws() == 0 {
                return (state, depth);
            }
        }
    }

    /// The count that the next round is bet on.
    #[inline(always)]
    fn bet_count(&self, depth: usize) -> i8 {
        let Some(counts) = &self.engine.counts else { return 0 };
        let has_own = counts.bet.is_some();
        let running = self.cards.running(has_own, depth) - self.hidden_tags[usize::from(has_own)];
        counts.bet.as_ref().unwrap_or(&counts.play).at(running, depth - self.hidden)
    }

    /// The count that a decision goes by, when the next card is at `depth`.
    #[inline(always)]
    fn count(&self, layout: Layout, depth: usize) -> i8 {
        let Some(count) = self.engine.counts.as_ref().map(|counts| &counts.play) else { return 0 };
        let (mut running, mut seen) =
            (self.cards.running(false, depth) - self.hidden_tags[0], depth - self.hidden);
        let mut leave_out = |depth: usize| {
            running -= count.tags[usize::from(self.cards.value(depth))];
            seen -= 1;
        };
        if layout.peeks {
            leave_out(layout.hole());
        }
        for seat in each_lane(layout.face_down.into()) {
            leave_out(layout.cards_of(seat).first);
            leave_out(layout.cards_of(seat).second);
        }
        count.at(running, seen)
    }

    /// The other players' seats, but for those with a natural, which is shown at once.
    #[inline(always)]
    fn dealt_face_down(&self, layout: Layout) -> u8 {
        let is_hidden = |seat: usize| {
            let unplayed = self.dealt(&self.states.unplayed, layout, seat);
            !self.states.endings[self.states.ending(unplayed)].turned_up
        };
        let others = (0..layout.seats).filter(|seat| !layout.seating.players_seats().contains(seat));
        others.fold(0, |seats, seat| seats | u8::from(is_hidden(seat)) << seat)
    }

    /// Leaves a card out of every later count, if it `stays_hidden`.
    #[inline(always)]
    fn hide(&mut self, depth: usize, stays_hidden: bool) {
        let Some(counts) = &self.engine.counts else { return };
        // No card has the value 0, and its tag is 0.
        let value = usize::from(select_unpredictable(stays_hidden, self.cards.value(depth), 0));
        self.hidden += usize::from(stays_hidden);
        self.hidden_tags[0] += counts.play.tags[value];
        self.hidden_tags[1] += counts.bet.as_ref().map_or(0, |count| count.tags[value]);
    }
}

#[inline(always)]
fn insurance_outcome(bets: u8, dealer_natural: bool) -> Outcome {
    Outcome::of_halves(Outcome::of_insurance(dealer_natural).halves * bets as i8)
}
