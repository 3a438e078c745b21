//! The reference engine: the one loop that takes a player through a shoe, stepping the game's own round.
//!
//! Runs, trips, `replay` and the optimisers all use it, each as a [`Session`].

mod cards;
mod side_bets;

use std::hint::cold_path;

pub use cards::{CardSource, Dealt, SeededShoe, StackedShoe};
use cutcard_game::{
    Action, Actions, Card, Dealing, Decision, Event, Face, MAX_SEATS, Next, Outcome, Round, Seating, Shoe,
    Suit, Turn,
};
use cutcard_stats::Stream;

use self::side_bets::SideBetting;
use crate::{Halt, PlayedRound, Player, SideRound, Wager};

/// What a shoe is played for. It may follow all that happens, and overrule the player.
pub trait Session {
    /// Asked before each round.
    fn goes_on(&self) -> bool {
        true
    }

    /// What is really staked where the player would stake `wager`.
    fn stake(&mut self, wager: Wager) -> Wager {
        wager
    }

    /// Whether one of the player's spots insures, where the player `would`.
    fn insures(&mut self, _unseen: &Shoe, would: bool) -> bool {
        would
    }

    /// The action on one of the player's spots, where the player `would` take that one.
    fn decide(&mut self, _question: &Question<'_>, would: Action) -> Action {
        would
    }

    fn drew(&mut self, _card: Dealt) {}

    fn watch(&mut self, _event: Event) {}

    /// Takes one of the player's side bets, with the line that each spot reached, just before its round.
    fn side_bet(&mut self, _index: usize, _result: SideRound, _lines: &[u8]) {}

    /// Takes a round that is done.
    fn settle<const SEATS: usize>(&mut self, played: PlayedRound, round: &Round<SEATS>);

    /// The player walks away before the shoe's end.
    fn leave(&mut self) {}
}

pub struct Question<'a> {
    pub seat: usize,
    pub turn: Turn<'a>,
    /// Whether this is the turn before the peek, in which any answer but a surrender only declines one.
    pub before_peek: bool,
}

/// Plays rounds until the shoe is over, the player leaves it, or the session ends.
#[inline(never)]
pub fn play_shoe(
    player: &Player,
    cards: &mut impl CardSource,
    session: &mut impl Session,
) -> Result<(), Halt> {
    let (mut entered, mut choices) = (false, None);
    let mut side = SideBetting::new(&player.side_bets);
    while session.goes_on() && cards.start_round() {
        let (depth, count) = (cards.depth() as u16, player.bet_count(cards.unseen()));
        if player.leaves(count) {
            session.leave();
            break;
        }
        entered |= player.enters(count);
        let wager = player.wager(count, entered);
        let on_the_side = side.as_mut().map_or(0, |side| side.stake(count, cards.unseen()));
        let wager = session.stake(Wager { side: if wager.bet > 0 { on_the_side } else { 0 }, ..wager });
        let played = PlayedRound { depth, count, entered, outcome: Outcome::default(), luck: 0.0 };
        let (choices, side) = (&mut choices, side.as_mut());
        // The usual table is compiled apart, without its loops over seats.
        match Seating::new(&player.rules, wager.spots).seats() {
            1 => AtTable::new(player, cards, session, choices, side, wager).play_round::<1>(played)?,
            _ => play_with_company(player, cards, session, choices, side, wager, played)?,
        }
    }
    Ok(())
}

#[inline(never)]
fn play_with_company(
    player: &Player,
    cards: &mut impl CardSource,
    session: &mut impl Session,
    choices: &mut Option<Stream>,
    side: Option<&mut SideBetting<'_>>,
    wager: Wager,
    played: PlayedRound,
) -> Result<(), Halt> {
    AtTable::new(player, cards, session, choices, side, wager).play_round::<MAX_SEATS>(played)
}

/// A player at the table for one round.
struct AtTable<'a, 'b, C, S> {
    player: &'a Player,
    cards: &'a mut C,
    session: &'a mut S,
    choices: &'a mut Option<Stream>,
    seating: Seating,
    side: Option<&'a mut SideBetting<'b>>,
    wager: Wager,
    /// The money left for doubles, splits and insurance, in half bets.
    spare: u32,
}

impl<C: CardSource, S: Session> Dealing for AtTable<'_, '_, C, S> {
    #[inline(always)]
    fn draw(&mut self) -> Option<(Card, Option<Suit>)> {
        let dealt = self.cards.draw()?;
        self.session.drew(dealt);
        self.side.iter_mut().for_each(|side| side.drew(dealt));
        Some((dealt.card, dealt.face.map(Face::suit)))
    }

    /// Notes the cards that come face up, and passes every event on.
    #[inline(always)]
    fn watch(&mut self, event: Event) {
        match event {
            Event::Dealt { card, face_up: true, .. } | Event::Shown { card, .. } => self.cards.show(card),
            Event::TurnedUp { cards } => cards.cards().for_each(|card| self.cards.show(card)),
            _ => {}
        }
        self.session.watch(event);
    }
}

impl<'a, 'b, C: CardSource, S: Session> AtTable<'a, 'b, C, S> {
    #[inline(always)]
    fn new(
        player: &'a Player,
        cards: &'a mut C,
        session: &'a mut S,
        choices: &'a mut Option<Stream>,
        side: Option<&'a mut SideBetting<'b>>,
        wager: Wager,
    ) -> Self {
        let (seating, spare) = (Seating::new(&player.rules, wager.spots), wager.spare.unwrap_or(u32::MAX));
        Self { player, cards, session, choices, seating, side, wager, spare }
    }

    #[inline(always)]
    fn play_round<const SEATS: usize>(&mut self, played: PlayedRound) -> Result<(), Halt> {
        let (rules, mut round) = (&self.player.rules, Round::<SEATS>::new(self.seating));
        round.deal_opening(rules, self).ok_or(Halt::OutOfCards)?;
        if matches!(round.next(rules), Next::Insurance { .. } | Next::EarlySurrender(_)) {
            cold_path();
            self.answer_offers(&mut round)?;
        }
        loop {
            round.deal_draws(rules, self).ok_or(Halt::OutOfCards)?;
            let Next::Action(decision) = round.next(rules) else { break };
            round.act(rules, self.act(decision)?, &mut self.watcher());
        }
        if let Some(side) = &self.side {
            side.settle(self.wager.side > 0, self.seating, round.dealer(), self.session);
        }
        self.session.settle(PlayedRound { outcome: round.outcome(rules), ..played }, &round);
        Ok(())
    }

    #[inline(always)]
    fn answer_offers<const SEATS: usize>(&mut self, round: &mut Round<SEATS>) -> Result<(), Halt> {
        let rules = &self.player.rules;
        loop {
            match round.next(rules) {
                Next::Insurance { seat } => round.insure(rules, self.insures(seat), &mut self.watcher()),
                Next::EarlySurrender(decision) => {
                    let surrenders = self.ask(decision, true)? == Action::Surrender;
                    round.surrender_early(rules, surrenders, &mut self.watcher());
                }
                _ => return Ok(()),
            }
        }
    }

    #[inline(always)]
    fn watcher(&mut self) -> impl FnMut(Event) {
        #[inline(always)]
        |event| self.watch(event)
    }

    #[inline(always)]
    fn is_players(&self, seat: usize) -> bool {
        self.wager.bet > 0 && self.seating.players_seats().contains(&seat)
    }

    #[inline(always)]
    fn insures(&mut self, seat: usize) -> bool {
        let (may, unseen) = (self.is_players(seat) && self.spare >= 1, self.cards.unseen());
        let insures = may && self.session.insures(unseen, self.player.insures(unseen));
        self.spare -= u32::from(insures);
        insures
    }

    /// Asks for an action, among those that the player has the money for.
    #[inline(always)]
    fn act(&mut self, mut decision: Decision) -> Result<Action, Halt> {
        let (rules, hand, pays) = (&self.player.rules, decision.hand, self.is_players(decision.seat));
        let costs_a_bet = |action| {
            matches!(action, Action::Double | Action::Split) && pays && !rules.is_free(&hand, action)
        };
        if self.spare < 2 {
            let too_dear = Action::ALL.into_iter().filter(|&action| costs_a_bet(action));
            decision.choices = too_dear.fold(decision.choices, Actions::without);
            if decision.choices == Actions::only(Action::Stand) {
                return Ok(Action::Stand);
            }
        }
        let action = self.ask(decision, false)?;
        self.spare -= 2 * u32::from(costs_a_bet(action));
        Ok(action)
    }

    #[inline(always)]
    fn ask(
        &mut self,
        Decision { seat, hand, up, choices }: Decision,
        before_peek: bool,
    ) -> Result<Action, Halt> {
        let question = Question { seat, turn: Turn::of(hand, up, choices, self.cards.unseen()), before_peek };
        let action = match &self.player.others {
            Some(basic) if !self.is_players(seat) => basic.decide(&question.turn),
            _ => {
                let random = || self.choices.get_or_insert_with(|| self.cards.choices()).bits();
                self.session.decide(&question, self.player.choose(&question.turn, random))
            }
        };
        Ok(question.turn.check(action)?)
    }
}
