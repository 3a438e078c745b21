//! A seat's turn in every shoe of a block: its draws, decisions and splits, and its cards if they are face down.

use std::hint::{cold_path, select_unpredictable};

use cutcard_game::{Action, Card};
use fearless_simd::prelude::*;

use super::luck::Luck;
use super::play::{ANY_SEATS, Choices, Play};
use super::shoes::{MAX_HANDS, Shoes};
use super::states::{Node, State};
use crate::LANES;
use crate::block::{Lanes, each_lane, load};

impl<S: Simd, L: Luck, const SEATS: u8> Play<'_, S, L, SEATS> {
    /// Where a shoe has no such seat in this round, it holds the default state, which does nothing.
    #[inline(always)]
    pub fn play_seat(self, shoes: &mut Shoes, lanes: u64, seat: usize, choices: &mut Choices<'_>) {
        loop {
            let (mut drawing, deciding) = self.due(&shoes.hands.last[seat], lanes);
            for lane in each_lane(deciding) {
                let mut hand = self.decide(shoes.hands.last[seat].0[lane], shoes, lane, 1, choices);
                if hand.decides() {
                    hand = self.play_split(hand, shoes, (lane, seat), choices);
                }
                shoes.hands.last[seat].0[lane] = hand;
                drawing |= u64::from(hand.draws()) << lane;
            }
            if drawing == 0 {
                break;
            }
            for lane in each_lane(drawing) {
                shoes.hands.last[seat].0[lane] = self.hit(shoes.hands.last[seat].0[lane], shoes, lane, seat);
            }
        }
        if self.has_cards_face_down() {
            for lane in each_lane(lanes) {
                if (shoes.face_down[lane] >> seat & 1 == 1) & shoes.hands.last[seat].0[lane].is_turned_up() {
                    self.turn_up(shoes, lane, seat);
                }
            }
        }
    }

    /// Among `lanes`, those whose hand draws and those whose hand decides: the top two bits of its state.
    #[inline(always)]
    fn due(self, hands: &Lanes<State>, lanes: u64) -> (u64, u64) {
        let (flags, mut drawing, mut deciding) = (Lanes(hands.0.map(State::flags)), 0, 0);
        for at in (0..LANES).step_by(S::i8s::LEN) {
            let flags = load::<S, S::i8s>(self.simd, &flags, at);
            drawing |= flags.simd_lt(0).to_bitmask() << at;
            deciding |= (flags + flags).simd_lt(0).to_bitmask() << at;
        }
        (drawing & lanes, deciding & lanes)
    }

    #[inline(always)]
    fn is_players(self, shoes: &Shoes, lane: usize, seat: usize) -> bool {
        SEATS != ANY_SEATS || self.opening(&shoes.opening[lane], shoes.spots[lane]).is_players(seat)
    }

    #[inline(always)]
    fn hit(self, hand: State, shoes: &mut Shoes, lane: usize, seat: usize) -> State {
        let card = self.draw(shoes, lane);
        if self.is_players(shoes, lane, seat) {
            self.luck.hand_card(&mut shoes.luck[lane], self.rows.number(hand), card);
        } else {
            self.luck.other_card(&mut shoes.luck[lane], card.value);
        }
        self.rows.after(hand, self.lines[lane][card.depth])
    }

    /// Makes the decisions that go by more than the hand, up to a state that draws, splits or ends.
    /// The seat has so many `hands`.
    #[inline(always)]
    fn decide(
        self,
        mut hand: State,
        shoes: &Shoes,
        lane: usize,
        hands: u8,
        choices: &mut Choices<'_>,
    ) -> State {
        while hand.decides() {
            let node = self.states.node(hand);
            if let &Node::Count { index, below, at_or_above } = node {
                hand = select_unpredictable(self.count(shoes, lane) >= index, at_or_above, below);
            } else if let Some(next) = choices.make(node, lane, hands < self.rules().max_hands) {
                hand = next;
            } else {
                break;
            }
        }
        hand
    }

    /// Splits are rare, so one shoe plays all its hands out alone. Returns the state in which the last one ends.
    #[inline(always)]
    fn play_split(
        self,
        mut hand: State,
        shoes: &mut Shoes,
        (lane, seat): (usize, usize),
        choices: &mut Choices<'_>,
    ) -> State {
        cold_path();
        let (mut waiting, mut waits, mut hands) = ([State::default(); MAX_HANDS], 0, 1);
        loop {
            if let Some(split) = self.states.split(hand) {
                [hand, waiting[waits]] = split;
                (waits, hands) = (waits + 1, hands + 1);
            } else if waits == 0 {
                return hand;
            } else {
                shoes.hands.flags[lane] = shoes.hands.flags[lane].with_flags(hand);
                if self.is_players(shoes, lane, seat) {
                    shoes.hands.earlier_endings[lane][usize::from(shoes.hands.splits[lane])] = hand.ending();
                    shoes.hands.splits[lane] += 1;
                }
                waits -= 1;
                hand = waiting[waits];
            }
            while hand.draws() {
                hand = self.hit(hand, shoes, lane, seat);
                hand = self.decide(hand, shoes, lane, hands, choices);
            }
        }
    }

    /// Ends the hands that surrender before the peek, whatever it found.
    #[inline(always)]
    pub fn surrender_early(self, shoes: &mut Shoes, lanes: u64, choices: &mut Choices<'_>) {
        for lane in each_lane(lanes) {
            let cards = shoes.opening[lane];
            let at = self.opening(&cards, shoes.spots[lane]);
            if !self.rules().surrenders_before_peek(Card::of(at.value(at.up()) as u8)) {
                continue;
            }
            for seat in 0..at.seats {
                let is_players = shoes.bets[lane] && at.is_players(seat);
                let playing = if is_players { &self.states.players } else { &self.states.others };
                let hand = self.decide(
                    self.dealt(playing.before_peek[at.value(at.up())], at, seat),
                    shoes,
                    lane,
                    1,
                    choices,
                );
                if hand.ends() {
                    shoes.hands.last[seat].0[lane] = hand;
                }
            }
        }
    }

    /// Hides the other players' first two cards, but for a natural, which is shown at once.
    #[inline(always)]
    pub fn deal_face_down(self, shoes: &mut Shoes, lane: usize) {
        let cards = shoes.opening[lane];
        let at = self.opening(&cards, shoes.spots[lane]);
        for seat in 0..at.seats {
            if !at.is_players(seat)
                && !self.dealt(self.states.unplayed[at.value(at.up())], at, seat).is_turned_up()
            {
                shoes.face_down[lane] |= 1 << seat;
                shoes.running[lane] -= self.engine.tags[at.value(seat)];
                shoes.running[lane] -= self.engine.tags[at.value(at.second(seat))];
                shoes.hidden[lane] += 2;
            }
        }
    }

    #[inline(always)]
    pub fn turn_up_all(self, shoes: &mut Shoes, lanes: u64) {
        for lane in each_lane(lanes) {
            for seat in each_lane(shoes.face_down[lane].into()) {
                self.turn_up(shoes, lane, seat);
            }
        }
    }

    #[inline(always)]
    fn turn_up(self, shoes: &mut Shoes, lane: usize, seat: usize) {
        let cards = shoes.opening[lane];
        let at = self.opening(&cards, shoes.spots[lane]);
        shoes.face_down[lane] ^= 1 << seat;
        shoes.running[lane] += self.engine.tags[at.value(seat)];
        shoes.running[lane] += self.engine.tags[at.value(at.second(seat))];
        shoes.hidden[lane] -= 2;
    }
}

impl Choices<'_> {
    /// The state after a decision that does not go by the count, if `node` is one.
    #[inline(never)]
    fn make(&mut self, node: &Node, lane: usize, has_room: bool) -> Option<State> {
        Some(match node {
            &Node::Pair { with_room, without } => select_unpredictable(has_room, with_room, without),
            Node::Chance(choice) => {
                let stream = self.streams[lane].get_or_insert_with(|| self.block.choices(lane));
                choice.1[choice.0.pick(stream.bits()) as usize]
            }
            Node::Ask(next) => next[*self.answers.next().unwrap_or(&Action::Stand) as usize],
            _ => return None,
        })
    }
}
