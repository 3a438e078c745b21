//! Playing a round while noting all that happens in it.

use super::Round;
use super::script::{Script, ran_out};
use super::story::story;
use cutcard_game::{
    Action, Card, CardSource, Event, Halt, MAX_SEATS, Outcome, Players, Seat, Shoe, Turn, play_round,
};
use cutcard_input::{Error, Result};
use cutcard_sim::{Seated, stopped};
use cutcard_strategy::{Player, UNIT};

pub(super) struct Narrator<'a> {
    pub player: &'a Player,
    pub script: Option<Script>,
    pub rounds: Vec<Round>,
}

impl Narrator<'_> {
    /// Adds a round, or else returns its story as far as the cards went.
    pub fn tell_round(&mut self, source: &mut impl CardSource) -> Result<Option<Vec<String>>> {
        let (player, others) = (self.player, usize::from(self.player.rules.other_players));
        let count = player.count(source.unseen());
        let bet = player.bet.ramp.at(count);
        let script = self.script.as_mut().filter(|_| bet > 0);
        let mut witness = Witness {
            seated: Seated::new(player, bet > 0),
            script,
            others,
            events: Vec::new(),
            undecided: None,
        };
        let (mut recorder, mut seats) =
            (Recorder { source, cards: Vec::new() }, [Seat::default(); MAX_SEATS]);
        let seats = &mut seats[..others + usize::from(player.bet.spots)];
        let played = play_round(&player.rules, &mut recorder, &mut witness, seats);
        let story = story(&witness.events, others, seats.len());
        match played {
            Err(Halt::OutOfCards) => return Ok(Some(story)),
            played => played.map_err(stopped)?,
        }
        witness.undecided.map_or(Ok(()), Err)?;
        let outcome = seats[others..].iter().fold(Outcome::default(), |sum, seat| sum + seat.outcome);
        let bet = f64::from(bet) / f64::from(UNIT);
        let net = if bet > 0.0 { bet * outcome.net(player.rules.blackjack_pays) } else { 0.0 };
        self.rounds.push(Round {
            cards: recorder.cards,
            count: player.counter.as_ref().map(|_| count),
            bet,
            story,
            net,
        });
        Ok(None)
    }
}

struct Recorder<'a, S> {
    source: &'a mut S,
    cards: Vec<String>,
}

impl<S: CardSource> CardSource for Recorder<'_, S> {
    fn draw(&mut self) -> Option<Card> {
        self.source.draw().inspect(|card| self.cards.push(card.to_string()))
    }

    fn show(&mut self, card: Card) {
        self.source.show(card);
    }

    fn unseen(&self) -> &Shoe {
        self.source.unseen()
    }
}

struct Witness<'a> {
    seated: Seated<'a>,
    script: Option<&'a mut Script>,
    others: usize,
    events: Vec<Event>,
    /// Set where the actions ran out. That is a fault only if standing from there finishes the round.
    undecided: Option<Error>,
}

impl Witness<'_> {
    fn script_of(&mut self, seat: usize) -> Option<&mut Script> {
        self.script.as_deref_mut().filter(|_| seat >= self.others)
    }
}

impl Players for Witness<'_> {
    fn decide(&mut self, seat: usize, turn: &Turn<'_>) -> Result<Action, Halt> {
        let Some(script) = self.script_of(seat) else { return self.seated.decide(seat, turn) };
        let action = script.decide(turn).map_err(|error| Halt::Refused(Box::new(error)))?;
        Ok(action.unwrap_or_else(|| {
            self.undecided.get_or_insert_with(|| ran_out(turn));
            Action::Stand
        }))
    }

    fn surrenders_early(&mut self, seat: usize, turn: &Turn<'_>) -> Result<bool, Halt> {
        match self.script_of(seat) {
            Some(script) => Ok(script.takes('R')),
            None => self.seated.surrenders_early(seat, turn),
        }
    }

    fn insures(&mut self, seat: usize, unseen: &Shoe) -> bool {
        match self.script_of(seat) {
            Some(script) => script.takes('I'),
            None => self.seated.insures(seat, unseen),
        }
    }

    fn watch(&mut self, event: Event) {
        self.events.extend(self.undecided.is_none().then_some(event));
    }
}
