//! Settling side bets in a pass of their own, over a shoe that the tables have played.
//!
//! A round's opening cards lie at fixed places from its start, and the play notes how the dealer's hand ends.

use cutcard_game::{DealerEnd, Face, LineTable, MAX_SEATS, Seating};

use super::Engine;
use super::cards::{Line, ROOM};
use super::count::Count;
use super::play::ANY_SEATS;
use super::states::Symbol;
use crate::played::DealerTurn;
use crate::{PlayedRound, PlayedShoe, Player, SideBet, SideRound};

/// Room to work in, kept from shoe to shoe of one game.
#[derive(Default)]
pub(super) struct SideRoom {
    /// One bet's own running count at each depth, had every card before it been seen.
    running: Vec<i32>,
    /// One bet's count in each round.
    counts: Vec<i8>,
    /// The lines that the spots reached in each round.
    lines: Vec<[u8; MAX_SEATS]>,
}

/// A side bet, with what is looked up in each round.
pub(super) struct Prepared<'a> {
    bet: &'a SideBet,
    results: Vec<i32>,
    count: Option<Count>,
}

impl<'a> Prepared<'a> {
    pub fn all(player: &'a Player) -> Vec<Self> {
        let shoe = player.rules.full_shoe();
        let prepare = |bet: &'a SideBet| Self {
            bet,
            results: bet.results().collect(),
            count: bet.counter.as_ref().map(|counter| Count::new(counter, &shoe)),
        };
        player.side_bets.iter().map(prepare).collect()
    }
}

impl Engine<'_> {
    /// Fills in the side bets of the shoe that it has just `played` from `cards`.
    pub(super) fn settle_side_bets(
        &self,
        cards: &[Symbol],
        faces: &Line,
        room: &mut SideRoom,
        played: &mut PlayedShoe,
    ) {
        let PlayedShoe { rounds, dealer_turns, side_bets, .. } = played;
        if rounds.is_empty() {
            return;
        }
        let shoe = Settling { engine: self, cards, faces, rounds, dealer_turns };
        for side in &self.side_bets {
            match self.fixed_seats {
                1 => shoe.settle::<1>(side, room, side_bets),
                _ => shoe.settle::<ANY_SEATS>(side, room, side_bets),
            }
        }
    }
}

struct Settling<'a> {
    engine: &'a Engine<'a>,
    cards: &'a [Symbol],
    faces: &'a Line,
    rounds: &'a [PlayedRound],
    dealer_turns: &'a [DealerTurn],
}

impl Settling<'_> {
    /// Adds one bet's result in each round. With `SEATS` known, the loop over seats compiles away.
    #[inline(never)]
    fn settle<const SEATS: u8>(
        &self,
        side: &Prepared<'_>,
        room: &mut SideRoom,
        settled: &mut Vec<SideRound>,
    ) {
        room.counts.clear();
        match &side.count {
            Some(count) => self.keep_count::<SEATS>(count, room),
            None => room.counts.extend(self.rounds.iter().map(|round| round.count)),
        }
        self.find_lines::<SEATS>(&side.bet.table, &mut room.lines);
        let (bet, results, bets) = (side.bet, &side.results[..], &self.engine.bets);
        let rounds = self.rounds.iter().zip(&room.counts).zip(&room.lines);
        settled.extend(rounds.map(move |((round, &count), lines)| {
            let (has_bet, spots) =
                (bets[usize::from(round.count as u8)].0, self.seating::<SEATS>(round).spots);
            let is_staked = has_bet & round.entered & (bet.stake_at(count) > 0);
            SideRound::new(count, is_staked, &lines[..spots.into()], results)
        }));
    }

    /// A loop this short has many reads of the large `table` under way at once.
    #[inline(never)]
    fn find_lines<const SEATS: u8>(&self, table: &LineTable, lines: &mut Vec<[u8; MAX_SEATS]>) {
        lines.resize(self.rounds.len(), [0; _]);
        for (nth, (round, lines)) in self.rounds.iter().zip(lines).enumerate() {
            let (start, seating) = (usize::from(round.depth) % ROOM, self.seating::<SEATS>(round));
            // It is noted for every bet that reads it.
            let end = self.dealer_turns.get(nth).map_or(DealerEnd::default(), |turn| turn.end);
            for (seat, line) in seating.players_seats().zip(lines) {
                let opening = seating.opening_places(seat).map(|place| Face::at(self.faces[start + place]));
                *line = table.line(opening, end) as u8;
            }
        }
    }

    #[inline(always)]
    fn seating<const SEATS: u8>(&self, round: &PlayedRound) -> Seating {
        self.engine.seating::<SEATS>(self.engine.bets[usize::from(round.count as u8)].1)
    }

    /// Finds a bet's own count before each round. Only burnt cards and hole cards stay unseen for good.
    #[inline(always)]
    fn keep_count<const SEATS: u8>(&self, count: &Count, room: &mut SideRoom) {
        let (burn, tag) =
            (usize::from(self.engine.player.rules.burn), |symbol: u8| count.tags[usize::from(symbol % 16)]);
        let mut running = count.start;
        room.running.clear();
        room.running.extend(self.cards[burn..].iter().map(|&symbol| {
            running += tag(symbol);
            running - tag(symbol)
        }));
        let (mut hidden, mut hidden_tags) = (0, 0);
        room.counts.extend(self.rounds.iter().enumerate().map(|(nth, round)| {
            let (start, dealt) = (usize::from(round.depth), usize::from(round.depth) - burn);
            let before_round = count.at(room.running[dealt] - hidden_tags, dealt - hidden);
            if self.dealer_turns.get(nth).is_some_and(|turn| turn.hides_hole_card) {
                hidden += 1;
                hidden_tags += tag(self.cards[start + 2 * self.seating::<SEATS>(round).seats() + 1]);
            }
            before_round
        }));
    }
}
