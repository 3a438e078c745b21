//! A shoe's hands, one record each.

use std::ops::Range;

use cutcard_game::{Action, Event, MAX_SEATS, Outcome, Round, Seating};
use cutcard_sim::{
    Block, Dealt, Halt, PlayedRound, Player, SeededShoe, Session, SideRound, UNIT, Wager, play_shoe,
};

/// One of the player's hands. Its ranges are of [`ShoeHistory::text`].
#[derive(Clone, Debug)]
pub(crate) struct HandRecord {
    /// The rounds of its shoe that were watched before it.
    pub rounds_before: u32,
    /// Both are counted from 1.
    pub spot: u8,
    pub hand: u8,
    /// The count that the bet went by.
    pub count: i8,
    pub bet: f64,
    pub total: u8,
    pub dealer_total: u8,
    /// A spot's first hand also has its insurance, and the round's first its side bets.
    pub net: f64,
    pub cards: Range<usize>,
    /// Those that were turned up, the up card first.
    pub dealer: Range<usize>,
    pub actions: Range<usize>,
}

/// Plays shoes for one player, and holds the hands of the latest.
pub struct ShoeHistory<'a> {
    pub(crate) hands: Vec<HandRecord>,
    /// Cards and actions, as ASCII words with spaces between them.
    pub(crate) text: Vec<u8>,
    /// The rounds watched, with those that leaving the shoe cost.
    pub rounds: u32,
    player: &'a Player,
    wager: Wager,
    players_seats: Range<usize>,
    spots: [Spot; MAX_SEATS],
    dealer: Vec<Dealt>,
    latest: Option<Dealt>,
    hole: Option<Dealt>,
    /// What this round's side bets won, in units.
    side_net: f64,
}

/// What has happened on one of the player's spots in this round.
#[derive(Default)]
struct Spot {
    /// In the order of play. Those past the round's last are stale, and kept for their memory.
    hands: [Written; 4],
    in_turn: usize,
    insured: bool,
}

#[derive(Default)]
struct Written {
    cards: Vec<Dealt>,
    actions: Vec<u8>,
}

impl<'a> ShoeHistory<'a> {
    pub fn new(player: &'a Player) -> Self {
        let (hands, text, rounds, players_seats, spots, dealer, latest, hole, side_net) = Default::default();
        let wager = player.wager(0, true);
        Self { hands, text, rounds, player, wager, players_seats, spots, dealer, latest, hole, side_net }
    }

    /// Plays the shoe in one lane of a shuffled block.
    pub fn play(&mut self, block: &mut Block, lane: usize) -> Result<(), Halt> {
        self.hands.clear();
        self.text.clear();
        self.rounds = 0;
        play_shoe(self.player, &mut SeededShoe::for_player(block, lane, self.player), self)
    }

    fn spot(&mut self, seat: usize) -> Option<&mut Spot> {
        self.players_seats.contains(&seat).then(|| &mut self.spots[seat])
    }
}

impl Spot {
    fn clear(&mut self) {
        (self.in_turn, self.insured) = (0, false);
        self.hands[0].clear();
    }

    /// A hand's second card after a split is the sign that the hand before it is over.
    fn take(&mut self, card: Dealt, cards_held: usize) {
        if self.hands[self.in_turn].cards.len() + 1 != cards_held {
            self.in_turn += 1;
        }
        self.hands[self.in_turn].cards.push(card);
    }

    fn act(&mut self, action: Action) {
        let at = self.in_turn;
        self.hands[at].actions.push(action.letter() as u8);
        if action == Action::Split {
            self.hands[at + 1..].rotate_right(1);
            let second = self.hands[at].cards.pop();
            self.hands[at + 1].clear();
            self.hands[at + 1].cards.extend(second);
        }
    }
}

impl Written {
    fn clear(&mut self) {
        self.cards.clear();
        self.actions.clear();
    }
}

impl Session for ShoeHistory<'_> {
    fn stake(&mut self, wager: Wager) -> Wager {
        let seats = Seating::new(&self.player.rules, wager.spots).players_seats();
        self.players_seats = if wager.bet > 0 { seats } else { 0..0 };
        self.spots[self.players_seats.clone()].iter_mut().for_each(Spot::clear);
        self.dealer.clear();
        (self.wager, self.hole) = (wager, None);
        wager
    }

    fn drew(&mut self, card: Dealt) {
        self.latest = Some(card);
    }

    #[inline(always)]
    fn watch(&mut self, event: Event) {
        match event {
            Event::HoleDealt { .. } => self.hole = self.latest,
            Event::Shown { .. } => self.dealer.extend(self.hole.take().or(self.latest)),
            Event::Dealt { seat, hand, .. } => {
                if let Some((card, spot)) = self.latest.zip(self.spot(seat)) {
                    spot.take(card, hand.len());
                }
            }
            Event::Insured { seat } => {
                if let Some(spot) = self.spot(seat) {
                    spot.insured = true;
                    spot.hands[0].actions.push(b'I');
                }
            }
            Event::Acted { seat, action } => self.spot(seat).into_iter().for_each(|spot| spot.act(action)),
            Event::TurnedUp { .. } => {}
        }
    }

    fn side_bet(&mut self, index: usize, result: SideRound, _: &[u8]) {
        self.side_net += result.net(&self.player.side_bets[index]) as f64 / f64::from(100 * UNIT);
    }

    fn settle<const SEATS: usize>(&mut self, played: PlayedRound, round: &Round<SEATS>) {
        let (rules, text) = (&self.player.rules, &mut self.text);
        let (dealer, hundredths) = (write_words(text, &self.dealer, write_card), self.wager.bet as f64);
        for (seat, number) in self.players_seats.clone().zip(1..) {
            let spot = &self.spots[seat];
            for ((hand, written), place) in round.hands(seat).iter().zip(&spot.hands).zip(1..) {
                let insurance = match spot.insured && place == 1 {
                    true => Outcome::of_insurance(round.dealer().is_two_card_21()),
                    false => Outcome::default(),
                };
                let won = (rules.pay(hand, round.dealer()) + insurance).net(rules.blackjack_pays);
                self.hands.push(HandRecord {
                    rounds_before: self.rounds,
                    spot: number,
                    hand: place,
                    count: played.count,
                    bet: hundredths / f64::from(UNIT),
                    total: hand.cards.total(),
                    dealer_total: round.dealer().total(),
                    net: hundredths * won / f64::from(UNIT) + std::mem::take(&mut self.side_net),
                    cards: write_words(text, &written.cards, write_card),
                    dealer: dealer.clone(),
                    actions: write_words(text, &written.actions, |text, &letter| text.push(letter)),
                });
            }
        }
        self.rounds += 1;
    }

    fn leave(&mut self) {
        self.rounds += u32::from(self.player.bet.walk);
    }
}

/// Gives the place of what it has added to `text`.
fn write_words<T>(text: &mut Vec<u8>, words: &[T], write: impl Fn(&mut Vec<u8>, &T)) -> Range<usize> {
    let start = text.len();
    for word in words {
        text.extend((text.len() > start).then_some(b' '));
        write(text, word);
    }
    start..text.len()
}

fn write_card(text: &mut Vec<u8>, &Dealt { card, face }: &Dealt) {
    const RANKS: &[u8; 13] = b"A23456789TJQK";
    match face {
        Some(face) => text.extend([RANKS[usize::from(face.rank()) - 1], face.suit().name().as_bytes()[0]]),
        None => text.push(RANKS[card.index()]),
    }
}
