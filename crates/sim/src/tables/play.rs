//! Playing the shoes of a block through the tables, a round of each at a time.
//!
//! Which hand draws next cannot be predicted, so one shoe played alone would spend its time on wrong guesses.
//! Instead each step is taken for all the shoes that are due for it, which are the set bits of a word:
//!
//! ```text
//! for each shoe: bet, deal the opening cards, and peek
//! for each seat: while some shoes' hands decide or draw: each of those decides, or draws one card
//! while some shoes' dealers draw: each of those draws one card
//! for each shoe: settle
//! ```

use std::hint::{cold_path, select_unpredictable};

use cutcard_game::{Action, Card, DealerEnd, HoleCard, Outcome, Rules, Seating};
use cutcard_stats::Stream;
use fearless_simd::prelude::*;

use super::Engine;
use super::cards::{Line, OPENING, Opening, ROOM};
use super::count::Counts;
use super::dealer::{DEALER_STATES, Dealer, DealerState, Pay};
use super::luck::{Drawn, Luck, Stakes};
use super::shoes::{Endings, Hands, Shoes};
use super::states::{Rows, State, States, Symbol};
use crate::block::{Lanes, each_lane, load};
use crate::played::DealerTurn;
use crate::{Block, LANES, PlayedRound, PlayedShoe};

/// For `SEATS`, which otherwise promises that the player has so many in every round, and no company.
pub(super) const ANY_SEATS: u8 = 0;

/// What every step reads. With `SEATS` known, the loops over seats compile away.
#[derive(Clone, Copy)]
pub(super) struct Play<'a, S: Simd, L: Luck, const SEATS: u8> {
    pub simd: S,
    pub luck: L,
    pub engine: &'a Engine<'a>,
    pub states: &'a States,
    pub rows: Rows<'a>,
    pub lines: &'a [Line; LANES],
    counts: Option<&'a Counts>,
    dealer: &'a Dealer,
    pays: &'a [[Pay; DEALER_STATES]],
    peeks: bool,
    shows_hole_card: bool,
    dealer_always_finishes: bool,
}

/// Where the decisions come from that the tables leave open.
pub(super) struct Choices<'a> {
    pub block: &'a Block,
    /// Each shoe's stream, once it has made a choice by chance.
    pub streams: &'a mut [Option<Stream>; LANES],
    /// The decisions of a policy that reads the shoe, which plays one shoe at a time.
    pub answers: std::slice::Iter<'a, Action>,
}

impl<'a, S: Simd, L: Luck, const SEATS: u8> Play<'a, S, L, SEATS> {
    #[inline(always)]
    pub fn new(simd: S, luck: L, engine: &'a Engine<'a>, lines: &'a [Line; LANES]) -> Self {
        // Every rule is named, so that a new one cannot be passed over.
        #[rustfmt::skip]
        let Rules {
            // These order a round, and are played here and in `hands`.
            hole_card, show_hole_card, dealer_always_finishes, burn: _, rounds_per_shoe: _, other_players: _,
            players_after: _, face_down: _, max_hands: _, surrender: _,
            // These make the shoe and its cut.
            decks: _, shuffle: _, penetration: _, spanish_deck: _,
            // These shape a hand, its pay or the dealer's draw, and so are in the tables.
            dealer_hits_soft_17: _, blackjack_pays: _, double: _, double_after_split: _, resplit_aces: _,
            hit_split_aces: _, charlie: _, double_any_cards: _, double_rescue: _, player_21_wins: _,
            natural_beats_natural: _, dealer_22_pushes: _, free_bets: _, suited_blackjack_pays: _, bonuses: _,
            bonus_after_split: _, dealer_natural_is_21: _, natural_pushes_21: _, hit_21: _,
        } = engine.player.rules;
        let (states, dealer) = (&engine.program.states, &engine.program.dealer);
        Self {
            simd,
            luck,
            engine,
            states,
            rows: states.rows(),
            lines,
            counts: engine.counts.as_ref(),
            dealer,
            pays: &dealer.pays,
            peeks: hole_card == HoleCard::Peek,
            shows_hole_card: show_hole_card,
            dealer_always_finishes,
        }
    }

    #[inline(always)]
    pub fn rules(self) -> &'a Rules {
        &self.engine.player.rules
    }

    /// The most that a round has.
    #[inline(always)]
    fn seats(self) -> usize {
        if SEATS == ANY_SEATS { self.engine.most_seats } else { SEATS.into() }
    }

    #[inline(always)]
    pub fn has_cards_face_down(self) -> bool {
        SEATS == ANY_SEATS && self.rules().face_down
    }

    /// Plays the shoes in `lanes`, until each reaches the depth `end`.
    #[inline(always)]
    pub fn play(
        self,
        mut lanes: u64,
        end: usize,
        shoes: &mut Shoes,
        choices: &mut Choices<'_>,
        played: &mut [PlayedShoe; LANES],
    ) {
        for lane in each_lane(lanes) {
            self.shuffle(shoes, lane);
            choices.streams[lane] = None;
            played[lane].clear();
        }
        for _ in 0..self.rules().rounds_per_shoe.unwrap_or(u16::MAX) {
            lanes &= self.short_of(shoes, end);
            if let Some(counts) = self.counts {
                lanes = self.count_for_bets(counts, shoes, lanes, played);
            }
            if lanes == 0 {
                return;
            }
            shoes.clear_round(self.seats());
            // A loop this short has many reads of the shoes under way at once.
            for lane in each_lane(lanes) {
                let start = usize::from(shoes.start[lane]) % ROOM;
                shoes.opening[lane].copy_from_slice(&self.lines[lane][start..start + OPENING]);
            }
            for lane in each_lane(lanes) {
                self.open(shoes, lane);
            }
            for lane in each_lane(if L::IS_MEASURED { lanes } else { 0 }) {
                let (at, depth) =
                    (self.opening(&shoes.opening[lane], shoes.spots[lane]), shoes.start[lane].into());
                let stakes = Stakes { by_stand_in: !shoes.bets[lane], insured: shoes.insured[lane] };
                self.luck.opening(&mut shoes.luck[lane], at, depth, self.peeks, stakes);
            }
            if self.rules().surrenders_early() && self.peeks {
                self.surrender_early(shoes, lanes, choices);
            }
            for seat in 0..self.seats() {
                self.play_seat(shoes, lanes, seat, choices);
            }
            let (draws_from, hidden) = (shoes.depth.0, shoes.hidden);
            self.play_dealers(shoes, lanes);
            if self.engine.notes_dealer_turns {
                for lane in each_lane(lanes) {
                    let cards = 1 + u8::from(self.peeks) + (shoes.depth.0[lane] - draws_from[lane]) as u8;
                    let end = DealerEnd { total: self.dealer.totals[shoes.dealer.0[lane].number()], cards };
                    let hides_hole_card = shoes.hidden[lane] != hidden[lane];
                    played[lane].dealer_turns.push(DealerTurn { end, hides_hole_card });
                }
            }
            for lane in each_lane(lanes) {
                played[lane].rounds.push(self.settle(shoes, lane));
            }
            if self.has_cards_face_down() {
                self.turn_up_all(shoes, lanes);
            }
        }
    }

    #[inline(always)]
    fn shuffle(self, shoes: &mut Shoes, lane: usize) {
        let burn = self.rules().burn;
        (shoes.depth.0[lane], shoes.hidden[lane]) = (burn, burn);
        (shoes.count[lane], shoes.entered[lane]) = (0, self.engine.player.bet.enter.is_none());
        (shoes.bets[lane], shoes.spots[lane]) = self.engine.bets[0];
        shoes.running[lane] = self.counts.map(Counts::start).unwrap_or_default();
        self.luck.shuffle(&mut shoes.luck[lane]);
        for &symbol in &self.lines[lane][..burn.into()] {
            self.luck.other_card(&mut shoes.luck[lane], symbol.into());
        }
    }

    /// The lanes whose next card is above the depth `end`.
    #[inline(always)]
    fn short_of(self, shoes: &Shoes, end: usize) -> u64 {
        let mut lanes = 0;
        for at in (0..LANES).step_by(S::u16s::LEN) {
            lanes |= load::<S, S::u16s>(self.simd, &shoes.depth, at).simd_lt(end as u16).to_bitmask() << at;
        }
        lanes
    }

    /// Finds the count that each shoe's next round is bet on. Returns the lanes in which the player stays.
    #[inline(always)]
    fn count_for_bets(
        self,
        counts: &Counts,
        shoes: &mut Shoes,
        mut lanes: u64,
        played: &mut [PlayedShoe; LANES],
    ) -> u64 {
        let player = self.engine.player;
        for lane in each_lane(lanes) {
            let seen = shoes.depth.0[lane] - shoes.hidden[lane];
            shoes.count[lane] = counts.bet.at(shoes.running[lane].for_bets(), seen.into());
            (shoes.bets[lane], shoes.spots[lane]) = self.engine.bets[usize::from(shoes.count[lane] as u8)];
        }
        if player.bet.enter.or(player.bet.leave).is_some() {
            for lane in each_lane(lanes) {
                shoes.entered[lane] |= player.enters(shoes.count[lane]);
                shoes.bets[lane] &= shoes.entered[lane];
                played[lane].left = player.leaves(shoes.count[lane]);
                lanes ^= u64::from(played[lane].left) << lane;
            }
        }
        lanes
    }

    /// The count that a decision goes by, once the opening cards are dealt.
    #[inline(always)]
    pub fn count(self, shoes: &Shoes, lane: usize) -> i8 {
        let seen = shoes.depth.0[lane] - shoes.hidden[lane] - u16::from(self.peeks);
        self.counts.map_or(0, |counts| counts.play.at(shoes.running[lane].for_play(), seen.into()))
    }

    #[inline(always)]
    pub fn opening<'c>(self, cards: &'c [Symbol; OPENING], spots: u8) -> Opening<'c> {
        Opening::new(cards, self.engine.seating::<SEATS>(spots))
    }

    #[inline(always)]
    fn endings(self, hands: &Hands, spots: u8, lane: usize) -> Endings<'_> {
        let Seating { before, spots, .. } = self.engine.seating::<SEATS>(spots);
        Endings::new(hands, lane, before.into(), spots.into())
    }

    /// Deals the opening cards, offers insurance and peeks.
    #[inline(always)]
    fn open(self, shoes: &mut Shoes, lane: usize) {
        let (states, tags, bets) = (self.states, &self.engine.tags, shoes.bets[lane]);
        let (at, mut running) = (self.opening(&shoes.opening[lane], shoes.spots[lane]), shoes.running[lane]);
        let (up, hole) = (at.value(at.up()), at.value(at.hole()));
        let mut dealer = DealerState::showing(up);
        if self.peeks {
            dealer = self.dealer.after(dealer, hole);
        }
        let is_over = dealer == self.dealer.natural;
        let others = select_unpredictable(is_over, &states.unplayed, &states.others.in_turn);
        let players = select_unpredictable(is_over | !bets, others, &states.players.in_turn);
        running += tags[up];
        for seat in 0..at.seats {
            running += tags[at.value(seat)];
            running += tags[at.value(at.second(seat))];
            let start = select_unpredictable(at.is_players(seat), players[up], others[up]);
            shoes.hands.last[seat].0[lane] = self.dealt(start, at, seat);
        }
        (shoes.running[lane], shoes.dealer.0[lane]) = (running, dealer);
        (shoes.up[lane], shoes.hole[lane]) = (up as u8, hole as u8);
        shoes.depth.0[lane] += at.hole() as u16 + u16::from(self.peeks);
        if self.has_cards_face_down() {
            self.deal_face_down(shoes, lane);
        }
        if up == self.engine.insures_against {
            cold_path();
            let insures = bets & (Some(self.count(shoes, lane)) >= self.engine.player.insurance);
            shoes.insured[lane] = shoes.spots[lane] * u8::from(insures);
        }
    }

    /// The state of a seat's first two cards, from the `start` for the up card.
    #[inline(always)]
    pub fn dealt(self, start: State, at: Opening<'_>, seat: usize) -> State {
        self.rows.after(self.rows.after(start, at.symbol(seat)), at.symbol(at.second(seat)))
    }

    #[inline(always)]
    fn play_dealers(self, shoes: &mut Shoes, lanes: u64) {
        self.start_dealers(shoes, lanes);
        let mut drawing = lanes;
        loop {
            let mut draw = 0;
            for at in (0..LANES).step_by(S::i8s::LEN) {
                let states = Lanes(shoes.dealer.0.map(DealerState::bits));
                draw |= load::<S, S::i8s>(self.simd, &states, at).simd_lt(0).to_bitmask() << at;
            }
            drawing &= draw;
            if drawing == 0 {
                return;
            }
            for lane in each_lane(drawing) {
                self.dealer_draws(shoes, lane);
            }
        }
    }

    /// Turns up the hole cards, and stops the dealers who have no hand to beat.
    #[inline(always)]
    fn start_dealers(self, shoes: &mut Shoes, lanes: u64) {
        for hands in &shoes.hands.last[..self.seats()] {
            for (flags, &hand) in shoes.hands.flags.iter_mut().zip(&hands.0) {
                *flags = flags.with_flags(hand);
            }
        }
        let mut contested = [false; LANES];
        for (contested, flags) in contested.iter_mut().zip(&shoes.hands.flags) {
            *contested = flags.is_live() | self.dealer_always_finishes;
        }
        if self.peeks {
            self.turn_up_hole_cards(shoes, lanes, &contested);
        } else {
            for lane in each_lane(lanes) {
                self.draw_for_natural(shoes, lane, contested[lane]);
            }
        }
        for (dealer, contested) in shoes.dealer.0.iter_mut().zip(contested) {
            *dealer = dealer.drawing_only_if(contested);
        }
    }

    #[inline(always)]
    fn turn_up_hole_cards(self, shoes: &mut Shoes, lanes: u64, contested: &[bool; LANES]) {
        for lane in each_lane(if L::IS_MEASURED { lanes } else { 0 }) {
            let hole = Drawn { value: shoes.hole[lane].into(), depth: shoes.depth.0[lane].into() };
            let endings = self.endings(&shoes.hands, shoes.spots[lane], lane);
            self.luck.hole_card(&mut shoes.luck[lane], endings, shoes.up[lane].into(), hole);
        }
        let natural = self.dealer.natural;
        for (lane, contested) in contested.iter().enumerate() {
            let is_shown = self.shows_hole_card | contested | (shoes.dealer.0[lane] == natural);
            shoes.hidden[lane] = shoes.hidden[lane].wrapping_add(u16::from(!is_shown));
            // No card has the value 0, and its tags are 0.
            shoes.hole[lane] *= u8::from(is_shown);
        }
        for lane in each_lane(self.counts.map_or(0, |_| lanes)) {
            shoes.running[lane] += self.engine.tags[usize::from(shoes.hole[lane] % 16)];
        }
    }

    /// With no hole card, a dealer who has no hand to beat still draws one if a natural would change some bet.
    #[inline(always)]
    fn draw_for_natural(self, shoes: &mut Shoes, lane: usize, contested: bool) {
        let insured = shoes.insured[lane];
        if insured > 0 {
            let card = self.next_card(shoes, lane);
            self.luck.insurance(&mut shoes.luck[lane], insured, card);
        }
        let is_awaited = shoes.hands.flags[lane].awaits_natural() | (insured > 0);
        if !contested & is_awaited & Card::of(shoes.up[lane]).can_make_natural() {
            self.dealer_draws(shoes, lane);
        }
    }

    #[inline(always)]
    fn dealer_draws(self, shoes: &mut Shoes, lane: usize) {
        let (card, state) = (self.draw(shoes, lane), shoes.dealer.0[lane]);
        shoes.dealer.0[lane] = self.dealer.after(state, card.value);
        if L::IS_MEASURED {
            let endings = self.endings(&shoes.hands, shoes.spots[lane], lane);
            self.luck.dealer_card(&mut shoes.luck[lane], endings, state, card);
        }
    }

    #[inline(always)]
    fn next_card(self, shoes: &Shoes, lane: usize) -> Drawn {
        let depth = usize::from(shoes.depth.0[lane]) % ROOM;
        Drawn { value: usize::from(self.lines[lane][depth] % 16), depth }
    }

    /// Takes the next card, face up.
    #[inline(always)]
    pub fn draw(self, shoes: &mut Shoes, lane: usize) -> Drawn {
        let card = self.next_card(shoes, lane);
        shoes.depth.0[lane] += 1;
        shoes.running[lane] += self.engine.tags[card.value];
        card
    }

    /// Where the dealer stopped short, every hand pays the same against any cards but a natural.
    #[inline(always)]
    fn settle(self, shoes: &Shoes, lane: usize) -> PlayedRound {
        let (dealer, endings) = (shoes.dealer.0[lane], self.endings(&shoes.hands, shoes.spots[lane], lane));
        let mut outcome = endings.sum(|ending| self.pays[ending][dealer.number()], Pay::plus).outcome();
        if shoes.insured[lane] > 0 {
            cold_path();
            outcome.halves +=
                Outcome::of_insurance(dealer == self.dealer.natural).halves * shoes.insured[lane] as i8;
        }
        let (count, entered, luck) =
            (shoes.count[lane], shoes.entered[lane], self.luck.sum(&shoes.luck[lane]));
        PlayedRound { depth: shoes.start[lane], count, entered, outcome, luck }
    }
}
