//! The reference engine: a player's shoes, one round at a time.

use super::block::{Block, each_lane};
use super::live_shoe::{Cut, LiveShoe};
use super::sheet::Sheet;
use cutcard_game::{
    Action, CardSource, Event, Halt, MAX_SEATS, Outcome, Players, Policy, Seat, Shoe, Turn, play_round,
};
use cutcard_input::{Error, Result};
use cutcard_strategy::Player;

/// A player at the table for one round. The other players sit first, and play basic strategy.
pub struct Seated<'a> {
    player: &'a Player,
    /// The first seat that the player decides for; none, while a stand-in plays.
    own_from: usize,
    /// The money left for doubles, splits and insurance, in half bets.
    spare: u32,
}

impl<'a> Seated<'a> {
    #[inline(always)]
    pub fn new(player: &'a Player, bets: bool) -> Self {
        let own_from = if bets { player.rules.other_players.into() } else { MAX_SEATS };
        Self { player, own_from, spare: u32::MAX }
    }

    #[inline(always)]
    pub(crate) fn with_spare(self, half_bets: Option<u32>) -> Self {
        Self { spare: half_bets.unwrap_or(u32::MAX), ..self }
    }

    /// Plays a round on `spots` seats, and gives what they won together.
    #[inline(always)]
    pub(crate) fn play(
        mut self,
        shoe: &mut LiveShoe<'_>,
        seats: &mut [Seat; MAX_SEATS],
        spots: u8,
    ) -> Result<Outcome, Halt> {
        let rules = &self.player.rules;
        let others = usize::from(rules.other_players);
        // The usual table is compiled apart, without its loops over seats.
        if others == 0 && spots == 1 {
            return play_round(rules, shoe, &mut self, &mut seats[..1]).map(|()| seats[0].outcome);
        }
        let seats = &mut seats[..others + usize::from(spots)];
        play_round(rules, shoe, &mut self, seats)?;
        Ok(seats[others..].iter().fold(Outcome::default(), |sum, seat| sum + seat.outcome))
    }
}

impl Players for Seated<'_> {
    #[inline(always)]
    fn decide(&mut self, seat: usize, turn: &Turn<'_>) -> Result<Action, Halt> {
        Ok(match &self.player.others {
            Some(basic) if seat < self.own_from => basic.decide(turn),
            _ => self.player.decide(turn),
        })
    }

    #[inline(always)]
    fn insures(&mut self, seat: usize, unseen: &Shoe) -> bool {
        seat >= self.own_from && self.spare >= 1 && self.player.insures(unseen)
    }

    #[inline(always)]
    fn can_match_bet(&self, seat: usize) -> bool {
        self.spare >= 2 || seat < self.own_from
    }

    #[inline(always)]
    fn watch(&mut self, event: Event) {
        match event {
            Event::Insured { .. } => self.spare -= 1,
            Event::Acted { seat, action: Action::Double | Action::Split } if seat >= self.own_from => {
                self.spare -= 2
            }
            _ => {}
        }
    }
}

/// Plays the `lanes` of a block, one bit each, into the batches from `first_batch` on.
pub(crate) fn play_lanes(
    player: &Player,
    block: &mut Block,
    lanes: u64,
    sheet: &mut Sheet,
    first_batch: usize,
) -> Result<()> {
    let (cut, mut seats) = (Cut::new(&player.rules), [Seat::default(); MAX_SEATS]);
    let may_sit_out = player.bet.ramp.sits_out();
    block.deal_to(player.rules.cut());
    for lane in each_lane(lanes) {
        let mut shoe = LiveShoe::new(block, lane, cut);
        while shoe.start_round() {
            let count = player.count(shoe.unseen());
            let seated = Seated::new(player, !may_sit_out || player.bet.ramp.at(count) > 0);
            let outcome = seated.play(&mut shoe, &mut seats, player.bet.spots).map_err(stopped)?;
            sheet.record(first_batch + lane, count, outcome);
        }
        if shoe.ran_dry() {
            sheet.note_dry_shoe();
        }
    }
    Ok(())
}

/// The error for a round that a whole shoe could not finish.
pub fn stopped(halt: Halt) -> Error {
    match halt {
        Halt::Refused(error) => *error,
        Halt::OutOfCards => Error::input("one round needed more cards than the shoe holds")
            .remedy("use more decks or fewer seats"),
    }
}
