//! Following a shoe and noting all that happens in it.

use cutcard_game::{Action, Event, Round as GameRound, Seating, Shoe};
use cutcard_input::{Error, Result};
use cutcard_sim::{
    CardSource, Dealt, Halt, PlayedRound, Player, Question, Session, SideRound, UNIT, Wager, play_shoe,
};
use cutcard_strategy::{StakedBet, explain};

use super::Round;
use super::script::{Script, ran_out};
use super::side_bets::{Offered, SettledBet};
use super::story::story;

pub(super) struct Narrator<'a> {
    player: &'a Player,
    side_bets: &'a [StakedBet],
    pub script: Option<Script>,
    pub rounds: Vec<Round>,
    /// Whether the player walked away before the shoe's end.
    pub left: bool,
    wager: Wager,
    /// This round's cards, and its events, each with the card that it deals or shows.
    cards: Vec<Dealt>,
    events: Vec<(Event, String)>,
    hole: Option<String>,
    /// Its side bets, and the sentences that tell them.
    settled: Vec<SettledBet>,
    side_story: Vec<String>,
    /// Set where the actions ran out. That is a fault only if standing from there finishes the round.
    undecided: Option<Error>,
    fault: Option<Error>,
}

impl<'a> Narrator<'a> {
    pub fn new(player: &'a Player, side_bets: &'a [StakedBet], script: Option<Script>) -> Self {
        let (rounds, left, cards, events, hole, settled, side_story, undecided, fault) = Default::default();
        Self {
            player,
            side_bets,
            script,
            rounds,
            left,
            wager: player.wager(0, true),
            cards,
            events,
            hole,
            settled,
            side_story,
            undecided,
            fault,
        }
    }

    /// Adds the shoe's rounds. Returns the story of a last one that the cards could not finish.
    pub fn tell(&mut self, cards: &mut impl CardSource) -> Result<Option<Vec<String>>> {
        let played = play_shoe(self.player, cards, self);
        match (self.fault.take(), played) {
            (Some(fault), _) => Err(fault),
            (None, Err(Halt::OutOfCards)) => Ok(Some(self.story())),
            (None, played) => played.map(|()| None).map_err(explain),
        }
    }

    fn story(&self) -> Vec<String> {
        story(&self.events, self.seating())
    }

    fn seating(&self) -> Seating {
        Seating::new(&self.player.rules, self.wager.spots)
    }
}

impl Session for Narrator<'_> {
    fn goes_on(&self) -> bool {
        self.fault.is_none()
    }

    fn stake(&mut self, wager: Wager) -> Wager {
        (self.wager, self.hole) = (wager, None);
        self.events.clear();
        wager
    }

    fn insures(&mut self, _: &Shoe, would: bool) -> bool {
        self.script.as_mut().map_or(would, |script| script.takes('I'))
    }

    fn decide(&mut self, question: &Question<'_>, would: Action) -> Action {
        let Some(script) = &mut self.script else { return would };
        if question.before_peek {
            return if script.takes('R') { Action::Surrender } else { Action::Stand };
        }
        match script.decide(&question.turn) {
            Ok(Some(action)) => return action,
            Ok(None) => self.undecided.get_or_insert_with(|| ran_out(&question.turn)),
            Err(fault) => self.fault.get_or_insert(fault),
        };
        Action::Stand
    }

    fn drew(&mut self, card: Dealt) {
        self.cards.push(card);
    }

    fn watch(&mut self, event: Event) {
        let latest = self.cards.last().copied().map(printed).unwrap_or_default();
        let card = match event {
            Event::HoleDealt { .. } => return self.hole = Some(latest),
            Event::Shown { .. } => self.hole.take().unwrap_or(latest),
            _ => latest,
        };
        self.events.extend(self.undecided.is_none().then_some((event, card)));
    }

    fn side_bet(&mut self, index: usize, result: SideRound, lines: &[u8]) {
        let bet = Offered { written: &self.side_bets[index], played: &self.player.side_bets[index] };
        if result.stakes > 0 {
            self.fault = self.fault.take().or(bet.check_faces(&self.cards, self.seating()).err());
            self.settled.push(bet.settled(result, lines));
            self.side_story.extend(bet.story(lines));
        }
    }

    fn settle<const SEATS: usize>(&mut self, played: PlayedRound, _: &GameRound<SEATS>) {
        self.fault = self.fault.take().or(self.undecided.take());
        let bet = self.wager.bet as f64 / f64::from(UNIT);
        let main_net =
            if bet > 0.0 { bet * played.outcome.net(self.player.rules.blackjack_pays) } else { 0.0 };
        self.rounds.push(Round {
            story: [self.story(), std::mem::take(&mut self.side_story)].concat(),
            cards: self.cards.drain(..).map(printed).collect(),
            count: self.player.counter.as_ref().map(|_| played.count),
            bet,
            net: self.settled.iter().fold(main_net, |net, side| net + side.net),
            side_bets: std::mem::take(&mut self.settled),
        });
    }

    fn leave(&mut self) {
        self.left = true;
    }
}

fn printed(Dealt { card, face }: Dealt) -> String {
    face.map_or_else(|| card.to_string(), |face| face.to_string())
}
