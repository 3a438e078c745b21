//! Finding a player's states, by stepping the game's own hand through every card and decision.
//!
//! No variant is named here: what a hand may do, what becomes of it and what it pays are all asked of the game.

use cutcard_game::{Action, Actions, Card, Chances, Forbidden, Hand, Outcome, PlayerHand, Rules, Shoe, Turn};
use rustc_hash::FxHashMap;

use super::dealer::dealer_ends;
use super::states::{Ending, Node, Playing, Starts, State, States, symbol};
use crate::{MAX_COUNT, Player};

pub(super) fn compile(player: &Player) -> Result<States, Forbidden> {
    let mut asks = player.reads_shoe;
    loop {
        match Compiler::new(player, asks).compile() {
            Ok(states) => return Ok(states),
            Err(Stop::Forbidden(forbidden)) => return Err(forbidden),
            Err(Stop::ReadsShoe) => asks = true,
        }
    }
}

enum Stop {
    Forbidden(Forbidden),
    /// The policy looked at the unseen cards on some hand, so it has to be asked during play.
    ReadsShoe,
}

/// Who decides.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Role {
    Player,
    Other,
    /// The peek found a natural, so the hand is never played.
    Nobody,
}

/// A hand at a table.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Position {
    role: Role,
    /// Whether only an early surrender is to be decided.
    before_peek: bool,
    up: Card,
    hand: PlayerHand,
}

struct Compiler<'a> {
    player: &'a Player,
    rules: &'a Rules,
    full: Shoe,
    states: States,
    known: FxHashMap<Position, State>,
    /// States that behave alike are one state, and so are endings.
    numbered: FxHashMap<Node, State>,
    endings: FxHashMap<(Vec<Outcome>, bool, bool), u16>,
    known_endings: FxHashMap<PlayerHand, u16>,
    /// The first hand met of each total, softness and number of cards.
    examples: FxHashMap<(u8, bool, usize), Hand>,
    /// The positions of `states.split_hands`. They are compiled last, since a resplit leads back to them.
    split_hands: Vec<Position>,
}

impl<'a> Compiler<'a> {
    fn new(player: &'a Player, asks: bool) -> Self {
        let (rules, row_bits) = (&player.rules, if player.rules.reads_suits() { 6 } else { 4 });
        let (known, numbered, endings, known_endings, examples, split_hands) = Default::default();
        let states = States::new(row_bits, asks);
        Self {
            player,
            rules,
            full: rules.full_shoe(),
            states,
            known,
            numbered,
            endings,
            known_endings,
            examples,
            split_hands,
        }
    }

    fn compile(mut self) -> Result<States, Stop> {
        self.states.players = self.playing(Role::Player)?;
        self.states.others =
            self.playing(if self.player.others.is_some() { Role::Other } else { Role::Player })?;
        self.states.unplayed = self.starts(Role::Nobody, false)?;
        while let Some(&position) = self.split_hands.get(self.states.split_hands.len()) {
            let state = self.state(position)?;
            self.states.split_hands.push(state);
        }
        Ok(self.states.aligned())
    }

    fn playing(&mut self, role: Role) -> Result<Playing, Stop> {
        Ok(Playing { in_turn: self.starts(role, false)?, before_peek: self.starts(role, true)? })
    }

    fn starts(&mut self, role: Role, before_peek: bool) -> Result<Starts, Stop> {
        let (rules, mut starts) = (self.rules, Starts::default());
        for up in Card::ALL.into_iter().filter(|&up| !before_peek || rules.surrenders_before_peek(up)) {
            starts[usize::from(up.value())] =
                self.state(Position { role, before_peek, up, hand: PlayerHand::default() })?;
        }
        Ok(starts)
    }

    /// The state of a hand that has just taken a card, or has none.
    fn state(&mut self, mut at: Position) -> Result<State, Stop> {
        at.hand.cards = self.example(at);
        if let Some(&state) = self.known.get(&at) {
            return Ok(state);
        }
        let state = match at {
            _ if at.hand.cards.len() < 2 => self.draw(at)?,
            Position { role: Role::Nobody, .. } => self.end(at),
            Position { before_peek: true, up, hand, .. } => match self.rules.choices(&hand, up, 1) {
                choices if choices.contains(Action::Surrender) => self.decision(at, choices)?,
                _ => self.number(Node::Declined),
            },
            Position { hand, .. } => {
                let with_room = self.turn(at, 1 + u8::from(hand.from_split))?;
                let is_resplit = hand.from_split && hand.cards.is_pair();
                let without = if is_resplit { self.turn(at, self.rules.max_hands)? } else { with_room };
                if with_room == without { with_room } else { self.number(Node::Pair { with_room, without }) }
            }
        };
        self.known.insert(at, state);
        Ok(state)
    }

    /// Cards that are played and paid as these are. For a play that goes by totals and lengths, this saves most of the work.
    fn example(&mut self, Position { role, hand, .. }: Position) -> Hand {
        let by_totals = self.player.table.is_some() || self.player.chart.is_some() || role == Role::Other;
        match hand.cards {
            cards if by_totals && cards.len() > 2 && self.rules.pays_by_total_and_length(&hand) => {
                *self.examples.entry((cards.total(), cards.is_soft(), cards.len())).or_insert(cards)
            }
            cards => cards,
        }
    }

    /// A seat's own turn, when it has so many hands.
    fn turn(&mut self, at: Position, hands: u8) -> Result<State, Stop> {
        match self.rules.choices_in_turn(&at.hand, at.up, hands) {
            choices if choices == Actions::only(Action::Stand) => Ok(self.end(at)),
            choices => self.decision(at, choices),
        }
    }

    fn decision(&mut self, at: Position, choices: Actions) -> Result<State, Stop> {
        let (player, full) = (self.player, self.full);
        let turn = Turn::of(at.hand, at.up, choices, &full);
        if let (Role::Other, Some(basic)) = (at.role, &player.others) {
            return self.act(at, turn.check(basic.decide(&turn)).map_err(Stop::Forbidden)?);
        }
        if self.states.asks {
            let node = Node::Ask(self.each_action(at, choices.iter())?);
            return Ok(self.number(node));
        }
        let chances_at = |count: i8| {
            let turn = turn.clone().at_count(count);
            let chances = player.chances_at(&turn, count);
            if turn.read_shoe() {
                return Err(Stop::ReadsShoe);
            }
            chances
                .iter()
                .try_for_each(|(action, _)| turn.check(action).map(drop))
                .map_err(Stop::Forbidden)?;
            Ok((chances, turn.read_count()))
        };
        let (mut chances, reads_count) = chances_at(if player.counter.is_some() { -MAX_COUNT } else { 0 })?;
        let mut state = self.choice(at, chances)?;
        let mut indices: Vec<i8> =
            match (reads_count && player.counter.is_some(), player.has_deviation(&turn)) {
                (true, _) => (1 - MAX_COUNT..=MAX_COUNT).collect(),
                (_, true) => {
                    player.deviations.iter().filter(|play| play.up == at.up).map(|play| play.index).collect()
                }
                _ => Vec::new(),
            };
        indices.sort_unstable();
        for index in indices {
            let before = std::mem::replace(&mut chances, chances_at(index)?.0);
            if chances != before {
                let node = Node::Count { index, below: state, at_or_above: self.choice(at, chances)? };
                state = self.number(node);
            }
        }
        Ok(state)
    }

    fn choice(&mut self, at: Position, chances: Chances) -> Result<State, Stop> {
        if let Some(action) = chances.certain() {
            return self.act(at, action);
        }
        let next = self.each_action(at, chances.iter().map(|(action, _)| action))?;
        Ok(self.number(Node::Chance(Box::new((chances, next)))))
    }

    /// The state after each of `actions`. Any other is taken as standing.
    fn each_action(
        &mut self,
        at: Position,
        actions: impl Iterator<Item = Action>,
    ) -> Result<[State; 5], Stop> {
        let mut states = [self.act(at, Action::Stand)?; 5];
        for action in actions {
            states[action as usize] = self.act(at, action)?;
        }
        Ok(states)
    }

    fn act(&mut self, at: Position, action: Action) -> Result<State, Stop> {
        Ok(match action {
            Action::Surrender => self.end(Position { hand: at.hand.given_up(), ..at }),
            _ if at.before_peek => self.number(Node::Declined),
            Action::Hit => self.draw(at)?,
            Action::Double => self.draw(Position { hand: at.hand.doubled(self.rules), ..at })?,
            Action::Split => {
                let hands = at
                    .hand
                    .split(self.rules)
                    .map(|hand| place_in(&mut self.split_hands, Position { hand, ..at }));
                self.number(Node::Split(hands))
            }
            _ => self.end(at),
        })
    }

    fn draw(&mut self, at: Position) -> Result<State, Stop> {
        let mut next = vec![State::default(); 1 << self.states.row_bits];
        for (card, suit) in self.states.suits().flat_map(|suit| Card::ALL.map(|card| (card, suit))) {
            let hand = at.hand.with(self.rules, card, suit);
            next[usize::from(symbol(card, suit))] = self.state(Position { hand, ..at })?;
        }
        Ok(self.number(Node::Draw(next.into())))
    }

    fn end(&mut self, Position { up, hand, .. }: Position) -> State {
        let (rules, endings) = (self.rules, &mut self.states.endings);
        let ending = *self.known_endings.entry(hand).or_insert_with(|| {
            let turned_up = rules.face_down && hand.is_turned_up();
            let pays = dealer_ends().map(|dealer| rules.pay(&hand, dealer)).collect();
            let is_live = rules.is_live(&hand);
            *self.endings.entry((pays, is_live, turned_up)).or_insert_with(|| {
                endings.push(Ending {
                    hand,
                    is_live,
                    awaits_natural: rules.awaits_natural(&hand),
                    turned_up,
                });
                endings.len() as u16 - 1
            })
        });
        State::ended(up, ending, &endings[usize::from(ending)])
    }

    fn number(&mut self, node: Node) -> State {
        let states = &mut self.states;
        *self.numbered.entry(node).or_insert_with_key(|node| {
            let state = State::new(states.next.len(), node);
            match node {
                Node::Draw(next) => states.next.extend_from_slice(next),
                _ => states.next.extend(std::iter::repeat_n(state, 1 << states.row_bits)),
            }
            states.nodes.push(node.clone());
            state
        })
    }
}

/// The place of `item` in `list`, to which it is added if it is new.
fn place_in<T: PartialEq>(list: &mut Vec<T>, item: T) -> u16 {
    let place = list.iter().position(|known| *known == item).unwrap_or(list.len());
    list.extend((place == list.len()).then_some(item));
    place as u16
}
