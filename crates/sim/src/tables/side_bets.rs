//! Settling side bets in a pass of their own, over a shoe that the tables have played.
//!
//! A round's opening cards lie at fixed places from its start, and the play notes how the dealer's hand ends.

use cutcard_game::{Face, Seating, Suit};

use super::Engine;
use super::count::Count;
use super::states::Symbol;
use crate::played::DealerTurn;
use crate::{Faces, PlayedRound, PlayedShoe, Player, SideBet, SideRound};

/// Room to work in, kept from shoe to shoe of one game.
#[derive(Default)]
pub(super) struct SideRoom {
    dealing: Option<Faces>,
    /// The face at each depth.
    faces: Vec<Face>,
    /// One bet's own running count at each depth, had every card before it been seen.
    running: Vec<i32>,
    /// One bet's count in each round.
    counts: Vec<i8>,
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
    /// Fills in the side bets of the shoe that it has just `played` from `cards`. `key` is the seed and its number.
    pub(super) fn settle_side_bets(
        &self,
        key: (u64, u64),
        cards: &[Symbol],
        room: &mut SideRoom,
        played: &mut PlayedShoe,
    ) {
        let PlayedShoe { rounds, dealer_turns, side_bets, .. } = played;
        let Some(last) = rounds.last() else { return };
        room.deal_faces(
            self.player,
            key,
            &cards[..cards.len().min(usize::from(last.depth) + 2 * self.most_seats + 1)],
        );
        let shoe = Settling { player: self.player, cards, rounds, dealer_turns };
        for side in &self.side_bets {
            match self.most_seats {
                1 => shoe.settle::<true>(side, room, side_bets),
                _ => shoe.settle::<false>(side, room, side_bets),
            }
        }
    }
}

impl SideRoom {
    fn deal_faces(&mut self, player: &Player, (seed, shoe): (u64, u64), symbols: &[Symbol]) {
        // Any face of the right value will do for a bet that reads none.
        self.faces.clear();
        self.faces.extend(symbols.iter().map(|&symbol| Face::new(symbol % 16, Suit::Spades)));
        if player.bets_on_faces() {
            let dealing = self.dealing.get_or_insert_with(|| Faces::new(&player.rules));
            dealing.shuffle(seed, shoe);
            dealing.draw_all(symbols, &mut self.faces);
        }
    }
}

struct Settling<'a> {
    player: &'a Player,
    cards: &'a [Symbol],
    rounds: &'a [PlayedRound],
    dealer_turns: &'a [DealerTurn],
}

impl Settling<'_> {
    /// Adds one bet's result in each round. `ALONE` promises one seat, and drops the loop over seats.
    #[inline(never)]
    fn settle<const ALONE: bool>(
        &self,
        side: &Prepared<'_>,
        room: &mut SideRoom,
        settled: &mut Vec<SideRound>,
    ) {
        room.counts.clear();
        match &side.count {
            Some(count) => self.keep_count::<ALONE>(count, room),
            None => room.counts.extend(self.rounds.iter().map(|round| round.count)),
        }
        let (table, faces) = (&*side.bet.table, &room.faces[..]);
        let rounds = self.rounds.iter().zip(self.dealer_turns).zip(&room.counts);
        settled.extend(rounds.map(|((round, &turn), &count)| {
            let (start, seating) = (usize::from(round.depth), self.seating::<ALONE>(round));
            let opening = |seat: usize| seating.opening_places(seat).map(|place| faces[start + place]);
            let lines = seating.players_seats().map(|seat| table.line(opening(seat), turn.end));
            let is_staked =
                (self.player.wager(round.count, round.entered).bet > 0) & (side.bet.stake_at(count) > 0);
            SideRound::new(count, is_staked, lines, &side.results)
        }));
    }

    #[inline(always)]
    fn seating<const ALONE: bool>(&self, round: &PlayedRound) -> Seating {
        match ALONE {
            true => Seating { before: 0, spots: 1, after: 0 },
            false => Seating::new(&self.player.rules, self.player.wager(round.count, round.entered).spots),
        }
    }

    /// Finds a bet's own count before each round. Only burnt cards and hole cards stay unseen for good.
    #[inline(always)]
    fn keep_count<const ALONE: bool>(&self, count: &Count, room: &mut SideRoom) {
        let (burn, tag) =
            (usize::from(self.player.rules.burn), |symbol: u8| count.tags[usize::from(symbol % 16)]);
        let mut running = count.start;
        room.running.clear();
        room.running.extend(self.cards[burn..room.faces.len()].iter().map(|&symbol| {
            running += tag(symbol);
            running - tag(symbol)
        }));
        let (mut hidden, mut hidden_tags) = (0, 0);
        room.counts.extend(self.rounds.iter().zip(self.dealer_turns).map(|(round, turn)| {
            let (start, dealt) = (usize::from(round.depth), usize::from(round.depth) - burn);
            let before_round = count.at(room.running[dealt] - hidden_tags, dealt - hidden);
            if turn.hides_hole_card {
                hidden += 1;
                hidden_tags += tag(self.cards[start + 2 * self.seating::<ALONE>(round).seats() + 1]);
            }
            before_round
        }));
    }
}
