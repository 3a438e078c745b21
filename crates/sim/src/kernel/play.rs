//! The forward pass: every step deals one card to every lane, and masks say what each does with it.
//!
//! For one lane, a step is:
//!
//! ```text
//! give the card to the hand whose turn it is
//! if the player's hand may act: action = chart[row of the hand][up card]
//! if that hand is over:         log its score; go to the next split hand, or to the dealer
//! if it is the dealer's turn:   draw again, or log the dealer's score and start a new round
//! ```
//!
//! A hand is a byte: its hard total, with the sign bit set if it holds an ace. A mask as a vector is -1
//! where it is set, so `&` keeps those lanes and subtracting it adds 1.

use fearless_simd::prelude::*;

use super::ask::{ASK, Asker, Question};
use super::count::{Counting, MAX_RUNNING, SITTING_OUT};
use super::vector::{Mask, Vector, all, every};
use super::{
    ASKS, DEALER_BUST, DOUBLED, HITS_OR_STANDS, INSURED, PLAYER_BUST, Program, SURRENDERED, Step,
    shortest_round,
};
use crate::block::{Block, LANES, Lanes, each_lane, load, store};
use cutcard_game::{Action, Card, Row};

const ACE: i8 = i8::MIN;
const HARD: i8 = 63;

/// Plays one vector of a block's lanes, from lane `at`, to the end of their shoes.
/// Returns the number of steps logged, and the lanes that it could not finish.
#[inline(always)]
pub(super) fn play<S: Simd, const COUNTS: bool, const PEEKS: bool, const STYLE: u8>(
    simd: S,
    program: &Program,
    block: &mut Block,
    at: usize,
    log: &mut Vec<Step>,
) -> (usize, Mask<S>) {
    let (burn, counting) = (program.burn, program.counting.as_ref().filter(|_| COUNTS));
    assert_eq!(counting.is_some(), COUNTS);
    let mut rounds = LaneRounds::<S, PEEKS, STYLE>::new(simd, counting.map_or(0, |counting| counting.start));
    let (mut depth, mut finished) = (burn, every(simd, false));
    // Some lane nearly always goes this far past the cut.
    block.deal_to(program.cut + 7);
    make_room(log, block);
    for cards in block.rows().iter().skip(burn).take(shortest_round(PEEKS) - 1) {
        rounds.open(program, counting, load(simd, cards, at), depth - burn);
        depth += 1;
    }
    while depth < block.depth() {
        if depth == block.rows().len() {
            block.deal_to(depth + 1);
        }
        let rows = &block.rows()[depth..];
        make_room(log, block);
        for (cards, step) in rows.iter().zip(&mut log[depth - burn..]) {
            let dealt = Dealt { rows: block.rows(), depth, at };
            let ended = rounds.step(program, counting, load(simd, cards, at), dealt, step);
            depth += 1;
            if depth < program.cut {
                rounds.next.first = ended;
            } else {
                finished |= ended;
                if finished.all_true() {
                    return (depth - burn, rounds.overflowed);
                }
            }
        }
    }
    (depth - burn, !finished | rounds.overflowed)
}

/// Makes the log as long as the rows dealt.
#[inline(always)]
fn make_room(log: &mut Vec<Step>, block: &Block) {
    if log.len() < block.rows().len() {
        let blank = Lanes([0; LANES]);
        log.resize(block.rows().len(), Step { hand: blank, end: blank, count: blank });
    }
}

/// Where in a block a step is.
#[derive(Clone, Copy)]
struct Dealt<'a> {
    rows: &'a [Lanes],
    depth: usize,
    at: usize,
}

/// What each lane's next card is for. A lane whose shoe is over is in none of these.
#[derive(Clone, Copy)]
struct Phases<S: Simd> {
    first: Mask<S>,
    up: Mask<S>,
    second: Mask<S>,
    hole: Mask<S>,
    hit: Mask<S>,
    double: Mask<S>,
    after_split: Mask<S>,
    dealer: Mask<S>,
}

impl<S: Simd> Phases<S> {
    #[inline(always)]
    fn idle(simd: S) -> Self {
        let [first, up, second, hole, hit, double, after_split, dealer] = [every(simd, false); 8];
        Self { first, up, second, hole, hit, double, after_split, dealer }
    }
}

struct LaneRounds<S: Simd, const PEEKS: bool, const STYLE: u8> {
    simd: S,
    next: Phases<S>,
    player: Vector<S>,
    dealer: Vector<S>,
    /// The round's first card, as a hand; every split hand starts from it.
    first: Vector<S>,
    /// The hand's second card, kept only for a player who asks.
    second: Vector<S>,
    up: Vector<S>,
    splits_left: Vector<S>,
    /// Split hands that have yet to get their second card.
    waiting: Vector<S>,
    /// Whether the dealer has a hand to beat.
    contested: Mask<S>,
    /// With no hole card, whether a dealer's natural would change the result.
    hangs_on_natural: Mask<S>,
    /// The running count of every card dealt, and the tag of the one among them that is face down.
    running: Vector<S>,
    hidden: Vector<S>,
    count: Vector<S>,
    bet_count: Vector<S>,
    insured: Mask<S>,
    overflowed: Mask<S>,
}

/// What the player's lanes do with the hands that they now hold.
struct Moves<S: Simd> {
    hit: Mask<S>,
    double: Mask<S>,
    split: Mask<S>,
    surrender: Mask<S>,
}

impl<S: Simd, const PEEKS: bool, const STYLE: u8> LaneRounds<S, PEEKS, STYLE> {
    #[inline(always)]
    fn new(simd: S, running: i8) -> Self {
        let (zero, none) = (all(simd, 0), every(simd, false));
        Self {
            simd,
            next: Phases { first: every(simd, true), ..Phases::idle(simd) },
            player: zero,
            dealer: zero,
            first: zero,
            second: zero,
            up: zero,
            splits_left: zero,
            waiting: zero,
            contested: none,
            hangs_on_natural: none,
            running: all(simd, running),
            hidden: zero,
            count: all(simd, running),
            bet_count: zero,
            insured: none,
            overflowed: none,
        }
    }

    /// A step among a shoe's first, where no lane has anything to decide or to log.
    #[inline(always)]
    fn open(&mut self, program: &Program, counting: Option<&Counting>, card: Vector<S>, dealt: usize) {
        let none = every(self.simd, false);
        self.take(program, card);
        if let Some(counting) = counting {
            self.keep_count(counting, card, dealt, none);
        }
        self.next = self.deal_on();
    }

    /// The phases that follow while the opening cards are being dealt.
    #[inline(always)]
    fn deal_on(&self) -> Phases<S> {
        let (now, idle) = (self.next, Phases::idle(self.simd));
        Phases { up: now.first, second: now.up, hole: if PEEKS { now.second } else { idle.hole }, ..idle }
    }

    /// Plays one card in every lane. Returns the lanes whose round ends.
    #[inline(always)]
    fn step(
        &mut self,
        program: &Program,
        counting: Option<&Counting>,
        card: Vector<S>,
        dealt: Dealt<'_>,
        log: &mut Step,
    ) -> Mask<S> {
        let (simd, now) = (self.simd, self.next);
        let opening = if PEEKS { now.hole } else { now.second };
        self.take(program, card);
        if let Some(counting) = counting {
            self.keep_count(counting, card, dealt.depth - program.burn, opening);
            store(self.bet_count, &mut log.count, 0);
        }
        let (total, dealer_total) = (total::<S>(self.player), total::<S>(self.dealer));
        let dealers_second = match PEEKS {
            true => now.hole,
            false => now.dealer & (self.dealer & HARD).simd_eq(self.up + card),
        };
        let dealer_natural = dealers_second & dealer_total.simd_eq(21);
        let natural = opening & total.simd_eq(21);

        let moves = self.decide(program, counting, dealt, opening, dealer_natural);
        let goes_on = moves.hit | moves.double | moves.split;
        let hand_over = (opening | now.after_split | now.hit | now.double) & !goes_on;
        let lost = total.simd_gt(21) | moves.surrender;
        let score = lost.select(all(simd, PLAYER_BUST), total - natural.to_vector());
        let flags = now.double.to_vector() & DOUBLED | moves.surrender.to_vector() & SURRENDERED;
        store((score | flags) & hand_over.to_vector(), &mut log.hand, 0);

        let next_hand = hand_over & self.waiting.simd_gt(0);
        self.waiting += next_hand.to_vector() - moves.split.to_vector();
        self.splits_left += moves.split.to_vector();
        self.contested = self.contested & !now.first | hand_over & !(lost | natural);

        let dealers_turn = hand_over & !next_hand | now.dealer;
        let draws = dealers_turn & self.dealer_draws(program, dealer_total, natural, &moves);
        let ended = dealers_turn & !draws;
        let score = dealer_total
            .simd_gt(21)
            .select(all(simd, DEALER_BUST), dealer_total - dealer_natural.to_vector());
        store((score | self.insured.to_vector() & INSURED) & ended.to_vector(), &mut log.end, 0);

        self.next = Phases {
            hit: moves.hit,
            double: moves.double,
            after_split: moves.split | next_hand,
            dealer: draws,
            ..self.deal_on()
        };
        ended
    }

    /// Gives the card to the hand whose turn it is.
    #[inline(always)]
    fn take(&mut self, program: &Program, card: Vector<S>) {
        let now = self.next;
        let ace = card.simd_eq(1).to_vector() & ACE;
        let dealers = (now.up | now.hole | now.dealer).to_vector();
        let player = now.after_split.select(self.first, self.player & !now.first.to_vector());
        self.player = (player + (card & !dealers)) | ace & !dealers;
        self.dealer = ((self.dealer & !now.up.to_vector()) + (card & dealers)) | ace & dealers;
        self.first = now.first.select(card | ace, self.first);
        self.splits_left = now.first.select(program.splits.get(self.simd, card), self.splits_left);
        self.up = now.up.select(card, self.up);
        if STYLE == ASKS {
            self.second = (now.second | now.after_split).select(card, self.second);
        }
    }

    /// After a peek the hole card is hidden from decisions, just as a round's first card is from its bet,
    /// so one count serves both. With no hole card the bet goes by the count of the step before.
    #[inline(always)]
    fn keep_count(&mut self, counting: &Counting, card: Vector<S>, dealt: usize, opening: Mask<S>) {
        let (simd, now) = (self.simd, self.next);
        let tag = counting.tags.get(simd, card);
        let before = if dealt == 0 { counting.count(simd, self.running, 0) } else { self.count };
        self.running += tag;
        self.overflowed |= self.running.simd_gt(MAX_RUNNING) | self.running.simd_lt(-MAX_RUNNING);
        if PEEKS {
            self.hidden = (now.first | now.hole).select(tag, self.hidden);
        }
        self.count = counting.count(simd, self.running - self.hidden, dealt + usize::from(!PEEKS));
        self.bet_count = now.first.select(if PEEKS { self.count } else { before }, self.bet_count);
        let insures =
            opening & self.up.simd_eq(1) & self.playing_count(counting).simd_gt(counting.insures_above);
        self.insured = self.insured & !now.first | insures;
    }

    #[inline(always)]
    fn playing_count(&self, counting: &Counting) -> Vector<S> {
        self.bet_count.simd_lt(counting.sits_out_below).select(all(self.simd, SITTING_OUT), self.count)
    }

    #[inline(always)]
    fn decide(
        &self,
        program: &Program,
        counting: Option<&Counting>,
        dealt: Dealt<'_>,
        opening: Mask<S>,
        dealer_natural: Mask<S>,
    ) -> Moves<S> {
        let (simd, now, house) = (self.simd, self.next, &program.house);
        let two_cards = opening | now.after_split;
        let row = self.row(two_cards);
        let mut play = look_up(simd, program, row, self.up);
        if let Some(counting) = counting {
            play = counting.deviate(simd, play, [row, self.up, self.playing_count(counting)]);
        }
        let [at_opening, after_split, drawn] = &program.actions;
        let mut action = at_opening.get(simd, play) & opening.to_vector()
            | after_split.get(simd, play) & now.after_split.to_vector()
            | drawn.get(simd, play) & now.hit.to_vector();
        if let Some(asker) = program.asker.as_ref().filter(|_| STYLE == ASKS) {
            action = self.ask(asker, action, dealt);
        }

        let one_card_only = now.after_split & self.first.simd_lt(0) & !house.hit_split_aces.mask(simd);
        let may_not_draw = dealer_natural | one_card_only;
        let too_late = dealer_natural & !house.early_surrender.mask(simd);
        let may_vary = every(simd, STYLE != HITS_OR_STANDS);
        Moves {
            hit: action.simd_eq(Action::Hit as i8) & !may_not_draw,
            double: action.simd_eq(Action::Double as i8) & !may_not_draw & may_vary,
            split: action.simd_eq(Action::Split as i8) & !dealer_natural & may_vary,
            surrender: action.simd_eq(Action::Surrender as i8) & !too_late & may_vary,
        }
    }

    /// Fills in the actions that the tables leave to be asked for.
    #[inline(always)]
    fn ask(&self, asker: &Asker, mut actions: Vector<S>, Dealt { rows, depth, at }: Dealt<'_>) -> Vector<S> {
        for lane in each_lane(actions.simd_eq(ASK).to_bitmask()) {
            let own = |lanes: Vector<S>| lanes.as_slice()[lane];
            let question = Question {
                first_two: [own(self.first) & HARD, own(self.second)],
                hard_total: own(self.player) & HARD,
                up: own(self.up),
                just_split: self.next.after_split.to_bitmask() >> lane & 1 == 1,
                may_split: own(self.splits_left) > 0,
            };
            let dealt = rows[..=depth].iter().rev().map(|cards| cards.0[at + lane]);
            actions.as_mut_slice()[lane] = asker.answer(question, dealt) as i8;
        }
        actions
    }

    /// The index of each hand's [`Row`]. A bust hand gets that of 21, which stands.
    #[inline(always)]
    fn row(&self, two_cards: Mask<S>) -> Vector<S> {
        let hard = self.player & HARD;
        let soft_row = hard + (Row::Soft(12).index() as i8 - 2);
        let hard_row = hard.min(21) + (Row::Hard(4).index() as i8 - 4);
        let pair_row = (self.first & HARD) + (Row::Pair(Card::ACE).index() as i8 - 1);
        // Adding `first` to itself overflows its ace bit, which leaves the hard total of a pair of it.
        let pair = two_cards & hard.simd_eq(self.first + self.first) & self.splits_left.simd_gt(0);
        pair.select(pair_row, is_soft::<S>(self.player).select(soft_row, hard_row))
    }

    /// Whether the dealer would take a card, were it the dealer's turn.
    #[inline(always)]
    fn dealer_draws(
        &mut self,
        program: &Program,
        total: Vector<S>,
        natural: Mask<S>,
        moves: &Moves<S>,
    ) -> Mask<S> {
        let (simd, house) = (self.simd, &program.house);
        let hits_soft = is_soft::<S>(self.dealer) & house.dealer_hits_soft_17.mask(simd);
        let draws = self.contested & (total + hits_soft.to_vector()).simd_lt(17);
        if PEEKS {
            return draws;
        }
        let surrendered_late = moves.surrender & !house.early_surrender.mask(simd);
        let raised = (moves.double | moves.split) & house.original_bets_only.mask(simd);
        self.hangs_on_natural =
            self.hangs_on_natural & !self.next.first | natural | surrendered_late | raised | self.insured;
        let may_be_natural =
            (self.dealer & HARD).simd_eq(self.up) & (self.up.simd_eq(1) | self.up.simd_eq(10));
        draws | self.hangs_on_natural & may_be_natural
    }
}

#[inline(always)]
fn is_soft<S: Simd>(hand: Vector<S>) -> Mask<S> {
    hand.simd_lt(ACE + 12)
}

#[inline(always)]
fn total<S: Simd>(hand: Vector<S>) -> Vector<S> {
    (hand & HARD) + (is_soft::<S>(hand).to_vector() & 10)
}

/// The number of the play for each row and up card. The cell's low four bits pick an entry from all
/// twelve tables, and its high four pick among those.
#[inline(always)]
fn look_up<S: Simd>(simd: S, program: &Program, row: Vector<S>, up: Vector<S>) -> Vector<S> {
    let cell = program.columns.get(simd, up) + row;
    let entry = cell & 15;
    let (twice, four_times, eight_times) = (cell + cell, cell << 2, cell << 3);
    let mut quarters = [entry; 3];
    for (quarter, [a, b, c, d]) in quarters.iter_mut().zip(program.cells.as_chunks::<4>().0) {
        let low = eight_times.simd_lt(0).select(b.get(simd, entry), a.get(simd, entry));
        let high = eight_times.simd_lt(0).select(d.get(simd, entry), c.get(simd, entry));
        *quarter = four_times.simd_lt(0).select(high, low);
    }
    let both = cell.simd_lt(0).select(quarters[2], twice.simd_lt(0).select(quarters[1], quarters[0]));
    let shifted: Vector<S> = (both.bitcast::<S::u16s>() >> 4).bitcast();
    (up & 1).simd_eq(0).select(shifted, both) & 15
}
