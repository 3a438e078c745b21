//! Staking and settling a round's side bets, card by card as it is dealt.

use cutcard_game::{Face, Hand, LineTable, Seating, Shoe};

use super::{Dealt, Session};
use crate::{SideBet, SideRound};

pub(super) struct SideBetting<'a> {
    bets: &'a [SideBet],
    /// The count that each goes by in this round.
    counts: Vec<i8>,
    drawn: Vec<Face>,
}

impl<'a> SideBetting<'a> {
    #[inline(always)]
    pub fn new(bets: &'a [SideBet]) -> Option<Self> {
        (!bets.is_empty()).then(|| Self { bets, counts: Vec::new(), drawn: Vec::new() })
    }

    /// Starts a round that is bet on at this count, and gives the sum of the side bets that are due.
    #[inline(never)]
    pub fn stake(&mut self, count: i8, unseen: &Shoe) -> u32 {
        let count = |bet: &SideBet| bet.counter.as_ref().map_or(count, |own| own.count(unseen));
        self.drawn.clear();
        self.counts.clear();
        self.counts.extend(self.bets.iter().map(count));
        self.bets.iter().zip(&self.counts).map(|(bet, &count)| bet.stake_at(count)).sum()
    }

    #[inline(never)]
    pub fn drew(&mut self, Dealt { card, face }: Dealt) {
        self.drawn.push(face.unwrap_or(LineTable::any_face(card)));
    }

    /// `dealer` holds the cards that are face up. A hole card that stays down is one that made no natural.
    #[inline(never)]
    pub fn settle(&self, are_staked: bool, seating: Seating, dealer: Hand, session: &mut impl Session) {
        for (index, (bet, &count)) in self.bets.iter().zip(&self.counts).enumerate() {
            let (table, results) = (&bet.table, bet.results().collect::<Vec<_>>());
            let opening = |seat: usize| seating.opening_places(seat).map(|place| self.drawn[place]);
            let line = |seat: usize| table.line(opening(seat), dealer.into()) as u8;
            let lines: Vec<u8> = seating.players_seats().map(line).collect();
            let is_staked = are_staked && bet.stake_at(count) > 0;
            session.side_bet(index, SideRound::new(count, is_staked, &lines, &results), &lines);
        }
    }
}
