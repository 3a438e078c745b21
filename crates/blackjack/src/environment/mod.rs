//! Tables at which an agent plays one decision at a time, for reinforcement learning.
//!
//! An episode is one round, on one spot, for a bet of 1 and without insurance.

mod shoe;

use cutcard_charts::with_fallback;
use cutcard_game::{
    Action, Actions, Card, Chart, Decision, Event, Hand, Next, Round, Row, Rules, Seating, Table, Turn,
};
use cutcard_input::{Error, Result};
use cutcard_sim::{Counter, Halt};
use cutcard_solver::best_chart;
use cutcard_strategy::explain;

use self::shoe::LiveShoe;
use crate::{Plan, PlanCell};

/// Any number of tables, which all play one game.
pub struct Environment {
    game: Game,
    tables: Vec<AgentTable>,
}

struct Game {
    rules: Rules,
    seating: Seating,
    counter: Option<Counter>,
    /// How the other players play, if there are any.
    others: Option<Chart>,
}

/// What the agent sees after a step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Observation {
    /// The hand in turn, or the last one played.
    pub cards: Hand,
    pub up: Card,
    /// It leaves out the dealer's cards after the first until the next round.
    pub count: i8,
    pub legal: Actions,
    /// What the round won, once it is over.
    pub reward: Option<f64>,
    /// Whether the step's action was not legal, so that its fallback was played.
    pub fell_back: bool,
}

struct AgentTable {
    shoe: LiveShoe,
    round: Round,
    up: Card,
    /// Seen, and not yet counted.
    dealers_later_cards: Hand,
    /// Whether its reward has been given, or no round has been dealt.
    is_paid: bool,
}

impl Environment {
    /// It has no tables until it is seeded. The count is that of the plan's first strategy.
    pub fn new(plan: &Plan) -> Result<Self> {
        let PlanCell { strategy, game, .. } = &plan.cells[0];
        if plan.cells.iter().any(|cell| cell.game.rules != game.rules) {
            return Err(Error::input("an environment plays one set of rules, and the config sweeps several")
                .remedy("choose one value of each swept rule with `rules`"));
        }
        let (rules, shoe) = (game.rules, game.rules.full_shoe());
        let game = Game {
            rules,
            seating: Seating::new(&rules, 1),
            counter: strategy.count.as_ref().map(|count| Counter::new(count.counting(&shoe), &shoe)),
            others: (rules.other_players > 0).then(|| best_chart(&rules)),
        };
        Ok(Self { game, tables: Vec::new() })
    }

    pub fn keeps_count(&self) -> bool {
        self.game.counter.is_some()
    }

    /// Whether the rules never offer more than to stand or hit.
    pub fn only_hits_and_stands(&self) -> bool {
        Table::turns(&self.game.rules).all(|(.., legal)| legal.iter().all(|action| action <= Action::Hit))
    }

    /// Gives the table with this number a fresh shoe, or adds a table after the last.
    pub fn seed(&mut self, number: usize, seed: u64) {
        let table = AgentTable {
            shoe: LiveShoe::new(&self.game.rules, seed),
            round: Round::new(self.game.seating),
            up: Card::ACE,
            dealers_later_cards: Hand::default(),
            is_paid: true,
        };
        match self.tables.get_mut(number) {
            Some(held) => *held = table,
            None => self.tables.push(table),
        }
    }

    /// Deals a new round at each table that `is_chosen`.
    pub fn reset(&mut self, is_chosen: impl Fn(usize) -> bool) -> Result<Vec<Observation>> {
        let tables = self.tables.iter_mut().enumerate();
        let each = tables.map(|(number, table)| {
            is_chosen(number).then(|| table.deal(&self.game)).transpose()?;
            Ok(table.observe(&self.game))
        });
        each.collect::<Result<_, Halt>>().map_err(explain)
    }

    /// Takes an action at each table. A table whose round is over deals the next one instead.
    pub fn step(&mut self, actions: impl Iterator<Item = Action>) -> Result<Vec<Observation>> {
        let each = self.tables.iter_mut().zip(actions).map(|(table, action)| table.step(&self.game, action));
        each.collect::<Result<_, Halt>>().map_err(explain)
    }
}

impl AgentTable {
    fn deal(&mut self, game: &Game) -> Result<(), Halt> {
        std::mem::take(&mut self.dealers_later_cards).cards().for_each(|card| self.shoe.unseen.remove(card));
        self.shoe.start_round(&game.rules);
        (self.round, self.is_paid) = (Round::new(game.seating), false);
        self.play_on(game, None)
    }

    /// A round that needed no decision, such as a natural, is paid by its first step, whatever the action.
    fn step(&mut self, game: &Game, action: Action) -> Result<Observation, Halt> {
        if self.is_paid {
            return self.deal(game).map(|()| self.observe(game));
        }
        let fell_back = self.decision(game).is_some_and(|decision| !decision.choices.contains(action));
        self.play_on(game, Some(action))?;
        self.is_paid = self.round.next(&game.rules) == Next::Done;
        let reward = self.is_paid.then(|| self.round.outcome(&game.rules).net(game.rules.blackjack_pays));
        Ok(Observation { reward, fell_back, ..self.observe(game) })
    }

    fn decision(&self, game: &Game) -> Option<Decision> {
        match self.round.next(&game.rules) {
            Next::Action(decision) | Next::EarlySurrender(decision) => Some(decision),
            _ => None,
        }
    }

    fn observe(&self, game: &Game) -> Observation {
        let (decision, hands) = (self.decision(game), self.round.hands(game.seating.before.into()));
        Observation {
            cards: decision.map_or(hands[hands.len() - 1], |decision| decision.hand).cards,
            up: self.up,
            count: game.counter.as_ref().map_or(0, |counter| counter.count(&self.shoe.unseen)),
            legal: decision.map_or(Actions::only(Action::Stand), |decision| decision.choices),
            reward: None,
            fell_back: false,
        }
    }

    /// Plays until the agent has to decide again. An action that declines an early surrender is played after the peek.
    fn play_on(&mut self, game: &Game, mut agents: Option<Action>) -> Result<(), Halt> {
        let (rules, Self { shoe, round, up, dealers_later_cards, .. }) = (&game.rules, self);
        loop {
            let next = round.next(rules);
            let face = (next == Next::Card).then(|| shoe.draw().ok_or(Halt::OutOfCards)).transpose()?;
            let mut action = Action::Stand;
            if let Next::Action(decision) | Next::EarlySurrender(decision) = next {
                let turn = Turn::of(decision.hand, decision.up, decision.choices, &shoe.unseen);
                action = match (&game.others, agents) {
                    (Some(chart), _) if decision.seat != usize::from(game.seating.before) => {
                        chart.decide(&turn, rules)
                    }
                    (_, Some(wanted)) => {
                        let action = with_fallback(wanted, Row::of(&turn)).first_legal(decision.choices);
                        agents = agents.filter(|_| matches!(next, Next::EarlySurrender(_)));
                        action
                    }
                    (_, None) => return Ok(()),
                };
            }
            let watch = &mut |event| match event {
                Event::Shown { card, hand } if hand.len() > 1 => {
                    *dealers_later_cards = dealers_later_cards.with(card)
                }
                Event::Shown { card, .. } => {
                    *up = card;
                    shoe.unseen.remove(card);
                }
                Event::Dealt { card, face_up: true, .. } => shoe.unseen.remove(card),
                Event::TurnedUp { cards } => cards.cards().for_each(|card| shoe.unseen.remove(card)),
                _ => {}
            };
            match (next, face) {
                (_, Some(face)) => {
                    round.deal(rules, face.card(), rules.reads_suits().then(|| face.suit()), watch)
                }
                (Next::Insurance { .. }, _) => round.insure(rules, false, watch),
                (Next::EarlySurrender(_), _) => {
                    round.surrender_early(rules, action == Action::Surrender, watch)
                }
                (Next::Action(_), _) => round.act(rules, action, watch),
                _ => return Ok(()),
            }
        }
    }
}
