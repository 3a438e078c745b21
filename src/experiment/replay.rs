//! Telling a shoe card by card.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Cell, Plan};
use crate::cards::{Card, Hand, Shoe};
use crate::error::{Error, Result};
use crate::game::{
    Action, CardSource, Event, Halt, MAX_SEATS, Outcome, Players, Seat, Stack, Turn, play_round,
};
use crate::input::{Source, printable};
use crate::sim::{Block, Seated, seeded_shoe, stopped};
use crate::strategy::{Player, UNIT};

pub(crate) enum Cards {
    Stacked(String),
    /// A shoe of the seeded run, counted from 0.
    Seeded(u64),
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct Replay {
    pub config: serde_json::Value,
    pub game: String,
    /// Who decides.
    pub strategy: String,
    /// The rounds that were finished.
    pub rounds: Vec<Round>,
    pub net: f64,
    /// The story of a last round that the cards could not finish.
    pub unfinished: Option<Vec<String>>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct Round {
    /// In the order in which they were drawn.
    pub cards: Vec<String>,
    /// The count that the bet went by.
    pub count: Option<i8>,
    /// On each spot; 0 for a round sat out.
    pub bet: f64,
    pub story: Vec<String>,
    pub net: f64,
}

/// Replays the plan's first cell. Without `actions`, its strategy decides.
pub(crate) fn replay(plan: &Plan, cards: &Cards, actions: Option<&str>) -> Result<Replay> {
    let Cell { strategy, game, .. } = &plan.cells[0];
    let (player, full) = (Player::new(strategy, &game.rules)?, game.rules.full_shoe());
    let mut narrator =
        Narrator { player: &player, script: actions.map(Script::parse).transpose()?, rounds: Vec::new() };
    let mut unfinished = None;
    match cards {
        Cards::Stacked(text) => {
            let cards = stacked(text, &full)?;
            let mut stack = Stack::new(&cards, full);
            while !stack.left().is_empty() && unfinished.is_none() {
                unfinished = narrator.tell_round(&mut stack)?;
            }
        }
        Cards::Seeded(number) => {
            let mut block = Block::new(full);
            let mut shoe = seeded_shoe(&mut block, &game.rules, game.seed, *number);
            while shoe.start_round() && unfinished.is_none() {
                unfinished = narrator.tell_round(&mut shoe)?;
            }
        }
    }
    narrator.script.as_ref().filter(|_| unfinished.is_none()).map_or(Ok(()), Script::check_used)?;
    Ok(Replay {
        config: plan.resolved.clone(),
        game: game.rules.to_string(),
        strategy: if actions.is_some() { "the given actions".to_owned() } else { strategy.name.clone() },
        net: narrator.rounds.iter().fold(0.0, |net, round| net + round.net),
        rounds: narrator.rounds,
        unfinished,
    })
}

fn stacked(text: &str, full: &Shoe) -> Result<Vec<Card>> {
    let cards = Card::parse_all("--cards", text)?;
    let given = |card: Card| cards.iter().filter(|&&own| own == card).count();
    match Card::ALL.into_iter().find(|&card| !full.is_infinite() && given(card) > full.count(card).into()) {
        Some(card) => Err(Error::input(format!(
            "--cards has {} of {card}, and the shoe holds {}",
            given(card),
            full.count(card)
        ))
        .remedy("stack fewer, or add decks with `--set rules.decks=8`")),
        None if cards.is_empty() => {
            Err(Error::input("--cards has no cards").remedy("list them as in \"8 6 8 T 3\""))
        }
        None => Ok(cards),
    }
}

/// Actions as they were typed: where each stands, and its letter.
struct Script {
    source: Source,
    letters: Vec<(usize, char)>,
    next: usize,
}

impl Script {
    fn parse(text: &str) -> Result<Self> {
        let source = Source::typed("--actions", text);
        let letters = text.char_indices().filter(|&(_, letter)| !letter.is_whitespace() && letter != ',');
        let letters: Vec<(usize, char)> =
            letters.map(|(at, letter)| (at, letter.to_ascii_uppercase())).collect();
        match letters.iter().find(|(_, letter)| !"HSDPRI".contains(*letter)) {
            Some(&(at, letter)) => Err(source
                .error(
                    at..at + letter.len_utf8(),
                    format!("unknown action `{}`", printable(&letter.to_string())),
                )
                .remedy(
                    "actions are H (hit), S (stand), D (double), P (split), R (surrender) and I (insure)",
                )),
            None => Ok(Self { source, letters, next: 0 }),
        }
    }

    /// Takes the next letter if it is `letter`.
    fn takes(&mut self, letter: char) -> bool {
        let is_next = self.letters.get(self.next).is_some_and(|next| next.1 == letter);
        self.next += usize::from(is_next);
        is_next
    }

    fn decide(&mut self, turn: &Turn<'_>) -> Result<Action> {
        let Some(&(at, letter)) = self.letters.get(self.next) else {
            let (hand, up) = (crate::game::Row::of(turn), turn.up());
            return Err(Error::input(format!("--actions ran out with {hand} against {up} to play")).remedy(
                "add an action for each decision, or leave --actions out so that the strategy decides",
            ));
        };
        self.next += 1;
        match Action::ALL.into_iter().find(|action| action.letter() == letter) {
            Some(action) if turn.can(action) => Ok(action),
            Some(action) => Err(self.source.locate(at..at + 1, turn.refuse(action))),
            None => Err(self
                .source
                .error(at..at + 1, "insurance is not on offer here")
                .remedy("it comes first, against an ace")),
        }
    }

    fn check_used(&self) -> Result<()> {
        self.letters.get(self.next).map_or(Ok(()), |&(at, _)| {
            let left_over =
                self.source.error(at..self.source.text.len(), "the cards ended with actions left over");
            Err(left_over
                .remedy("remove them or add cards; a hand of 21, a bust and a double end by themselves"))
        })
    }
}

struct Narrator<'a> {
    player: &'a Player,
    script: Option<Script>,
    rounds: Vec<Round>,
}

impl Narrator<'_> {
    /// Adds a round, or else returns its story as far as the cards went.
    fn tell_round(&mut self, source: &mut impl CardSource) -> Result<Option<Vec<String>>> {
        let (player, others) = (self.player, usize::from(self.player.rules.other_players));
        let count = player.count(source.unseen());
        let bet = player.bet.ramp.at(count);
        let script = self.script.as_mut().filter(|_| bet > 0);
        let mut witness =
            Witness { seated: Seated::new(player, bet > 0), script, others, events: Vec::new() };
        let (mut recorder, mut seats) =
            (Recorder { source, cards: Vec::new() }, [Seat::default(); MAX_SEATS]);
        let seats = &mut seats[..others + usize::from(player.bet.spots)];
        let played = play_round(&player.rules, &mut recorder, &mut witness, seats);
        let story = story(&witness.events, others, seats.len());
        match played {
            Err(Halt::OutOfCards) => return Ok(Some(story)),
            played => played.map_err(stopped)?,
        }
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
}

impl Witness<'_> {
    fn script_of(&mut self, seat: usize) -> Option<&mut Script> {
        self.script.as_deref_mut().filter(|_| seat >= self.others)
    }
}

impl Players for Witness<'_> {
    fn decide(&mut self, seat: usize, turn: &Turn<'_>) -> Result<Action, Halt> {
        match self.script_of(seat) {
            Some(script) => script.decide(turn).map_err(|error| Halt::Refused(Box::new(error))),
            None => self.seated.decide(seat, turn),
        }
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
        self.events.push(event);
    }
}

/// A sentence for each decision and for each card after the first ones.
fn story(events: &[Event], others: usize, seats: usize) -> Vec<String> {
    let name = |seat: usize| match (seat < others, seats - others) {
        (true, _) => format!("Seat {}", seat + 1),
        (false, 1) => "Player".to_owned(),
        (false, _) => format!("Spot {}", seat - others + 1),
    };
    let (mut lines, mut firsts, mut has_split) =
        (Vec::<String>::new(), [None; MAX_SEATS], [false; MAX_SEATS]);
    for event in events {
        match *event {
            Event::Dealt { seat, card, hand } => match (hand.len(), firsts[seat]) {
                (1, _) => firsts[seat] = Some(card),
                (2, Some(first)) => {
                    let verb = if has_split[seat] { "plays a split hand," } else { "is dealt" };
                    lines.push(format!(
                        "{} {verb} {first} {card}: {}.",
                        name(seat),
                        worth(hand, !has_split[seat])
                    ));
                }
                _ => {
                    _ = lines.last_mut().map(|line| {
                        line.insert_str(line.len() - 1, &format!(" and draws {card}: {}", worth(hand, false)))
                    })
                }
            },
            Event::Shown { card, hand } => lines.push(match hand.len() {
                1 => format!("Dealer shows {card}."),
                2 => format!("Dealer turns up {card}: {}.", worth(hand, true)),
                _ => format!("Dealer draws {card}: {}.", worth(hand, false)),
            }),
            Event::Insured { seat } => lines.push(format!("{} takes insurance.", name(seat))),
            Event::Acted { seat, action } => {
                has_split[seat] |= action == Action::Split;
                lines.push(format!("{} {action}s.", name(seat)));
            }
        }
    }
    lines
}

fn worth(hand: Hand, may_be_natural: bool) -> String {
    match hand.total() {
        _ if may_be_natural && hand.is_two_card_21() => "a natural".to_owned(),
        total if hand.is_bust() => format!("{total}, bust"),
        total if hand.is_soft() => format!("soft {total}"),
        total => total.to_string(),
    }
}
