//! The table engine: a player's hands and the dealer's as tables of states, for any rules and any seats.
//!
//! `compile` walks the game's own hand through every card and decision, and numbers the states that differ.
//! `dealer` does the same for the dealer, and `worth` averages both over a full shoe. `play` and `hands` then take
//! each seat in turn through those tables. Seats, counts and split hands are kept outside the state, which keeps it small.

mod cards;
mod compile;
mod count;
mod dealer;
mod hands;
mod later_rounds;
mod luck;
mod play;
mod shoes;
mod side_bets;
mod states;
mod worth;

use std::sync::{Arc, LazyLock, OnceLock};

use cutcard_game::{Action, Card, DealerPart, Forbidden, Rules, Seating};
use cutcard_solver::Memo;
use cutcard_stats::Stream;
use fearless_simd::Simd;

use self::cards::BlockCards;
use self::count::{Counts, Running};
use self::dealer::Dealer;
use self::later_rounds::LaterRounds;
use self::luck::{Luck, NoLuck, ShoeSizes, VectorLuck};
use self::play::{ANY_SEATS, Choices, Play};
use self::shoes::Shoes;
use self::side_bets::{Prepared, SideRoom};
use self::states::States;
use self::worth::{Edge, Worth};
use crate::block::each_lane;
use crate::{Block, LANES, PlayKey, PlayedShoe, Player};

/// Programs that are kept for other players who play alike. Each takes about 150 kB.
const PROGRAMS_KEPT: usize = 64;

/// A player's and the dealer's tables under one set of rules.
pub(crate) struct Program {
    states: States,
    dealer: Dealer,
    /// What each card is worth in each state, if luck is to be measured.
    pub worth: Option<Worth>,
    edge: OnceLock<Edge>,
}

impl Program {
    /// A sweep over seeds, cuts or bets asks for the same program many times.
    pub fn shared(player: &Player, measures_luck: bool) -> Result<Arc<Self>, Forbidden> {
        type Programs = Memo<(Rules, PlayKey, [bool; 4]), Result<Arc<Program>, Forbidden>>;
        static COMPILED: LazyLock<Programs> = LazyLock::new(|| Memo::new(PROGRAMS_KEPT));
        let (rules, has_company) = (&player.rules, player.others.is_some());
        let options = [measures_luck, has_company, rules.face_down, player.counter.is_some()];
        COMPILED.get((rules.off_the_top(), player.play_key(), options), || {
            Self::new(player, measures_luck).map(Arc::new)
        })
    }

    pub fn new(player: &Player, measures_luck: bool) -> Result<Self, Forbidden> {
        let (states, rules) = (compile::compile(player)?, &player.rules);
        let dealer = Dealer::new(rules, &states.endings);
        let worth = measures_luck.then(|| Worth::new(rules, &states, &dealer));
        Ok(Self { states, dealer, worth, edge: OnceLock::new() })
    }
}

/// A program with the player's counts, ready to play shoes.
pub(crate) struct Engine<'a> {
    player: &'a Player,
    program: Arc<Program>,
    counts: Option<Counts>,
    /// By the card's value.
    tags: [Running; 16],
    /// By the count's byte, whether the player bets once the shoe is entered, and on how many spots.
    bets: [(bool, u8); 256],
    /// An ace's value if the player ever insures, and else 0, which no card has.
    insures_against: usize,
    seating: Seating,
    later_rounds: Option<LaterRounds>,
    side_bets: Vec<Prepared<'a>>,
    /// The depth that nearly every shoe ends within.
    usual_depth: usize,
    cut: usize,
    most_seats: usize,
    /// The player's spots, if they never vary and no one else sits at the table. Otherwise [`ANY_SEATS`].
    fixed_seats: u8,
    /// Whether some side bet has to know how each of the dealer's turns went.
    notes_dealer_turns: bool,
}

/// Room for one thread to play the shoes of one game, and what came of the last block.
pub(crate) struct Room {
    cards: BlockCards,
    sizes: Box<ShoeSizes>,
    shoes: Shoes,
    choices: [Option<Stream>; LANES],
    side_bets: SideRoom,
    pub played: [PlayedShoe; LANES],
}

impl Room {
    pub fn new(rules: &Rules) -> Box<Self> {
        Box::new(Self {
            cards: BlockCards::new(),
            sizes: ShoeSizes::new(&rules.full_shoe()),
            shoes: Shoes::new(),
            choices: [const { None }; LANES],
            side_bets: SideRoom::default(),
            played: std::array::from_fn(|_| PlayedShoe::default()),
        })
    }
}

impl<'a> Engine<'a> {
    pub fn new(player: &'a Player, program: Arc<Program>) -> Self {
        let (rules, cut) = (&player.rules, player.rules.cut());
        let seats = usize::from(rules.other_players + player.bet.spots.most());
        let round = 3 * (seats + 1);
        let last_start = rules
            .rounds_per_shoe
            .map_or(cut, |rounds| usize::from(rules.burn) + round * usize::from(rounds - 1));
        let counts = Counts::of(player);
        let later_rounds = program.worth.as_ref().and_then(|_| {
            let edge = || *program.edge.get_or_init(|| Edge::new(rules, &program.states, &program.dealer));
            LaterRounds::new(player, counts.as_ref().map(|counts| &counts.bet), last_start, edge)
        });
        let bets: [(bool, u8); 256] = std::array::from_fn(|count| {
            let wager = player.wager(if player.counter.is_some() { count as i8 } else { 0 }, true);
            (wager.bet > 0, wager.spots)
        });
        let is_fixed = bets.iter().all(|&(_, spots)| usize::from(spots) == seats);
        Self {
            fixed_seats: if is_fixed { seats as u8 } else { ANY_SEATS },
            notes_dealer_turns: player.side_bets.iter().any(|bet| {
                bet.table.dealer_part != DealerPart::Nothing
                    || (bet.counter.is_some() && !rules.show_hole_card)
            }),
            player,
            program,
            later_rounds,
            side_bets: Prepared::all(player),
            tags: counts.as_ref().map(Counts::tags).unwrap_or_default(),
            counts,
            usual_depth: last_start + round + 5,
            cut,
            most_seats: seats,
            bets,
            insures_against: player.insurance.map_or(0, |_| Card::ACE.value().into()),
            seating: Seating::new(rules, 1),
        }
    }

    /// Who sits where in a round with so many `spots`. `SEATS` is [`ANY_SEATS`] or its fixed seats.
    #[inline(always)]
    fn seating<const SEATS: u8>(&self, spots: u8) -> Seating {
        match SEATS {
            ANY_SEATS => Seating { spots, ..self.seating },
            spots => Seating { before: 0, spots, after: 0 },
        }
    }

    /// Whether it needs the player's answers, which the reference engine has to find first.
    pub fn needs_answers(&self) -> bool {
        self.program.states.asks
    }

    /// Plays the shoes in `lanes`. Where one ran dry, its last round's outcome is not to be trusted, but its luck is.
    /// If it [needs answers](Self::needs_answers), there is one lane, and these are the player's decisions in it.
    pub fn play(&self, block: &mut Block, mut lanes: u64, answers: &[Action], room: &mut Room) {
        let mut depth = self.usual_depth;
        while lanes != 0 {
            // Wider vectors would not help, and each further copy of the engine takes long to build.
            #[cfg(target_arch = "x86_64")]
            match block.level.as_avx2() {
                Some(simd) => self.play_with(simd, block, (lanes, depth), answers, room),
                None => self.play_with(
                    block.level.as_sse2().expect("every x86-64 processor has it"),
                    block,
                    (lanes, depth),
                    answers,
                    room,
                ),
            }
            #[cfg(not(target_arch = "x86_64"))]
            fearless_simd::dispatch!(block.level, simd => self.play_with(simd, block, (lanes, depth), answers, room));
            for lane in each_lane(lanes) {
                let (used, played) = (usize::from(room.shoes.depth.0[lane]), &mut room.played[lane]);
                if used >= room.cards.len && room.cards.len < block.depth() {
                    // It went further than was dealt, and is played again.
                    depth = depth.max(used + 4);
                    continue;
                }
                lanes ^= 1 << lane;
                played.ran_dry = used > block.depth();
                played.left_at = if played.left { used as u16 } else { 0 };
                if !self.side_bets.is_empty() && !played.ran_dry {
                    let (cards, faces) = (&room.cards.lines[lane][..room.cards.len], room.cards.faces(lane));
                    self.settle_side_bets(cards, faces, &mut room.side_bets, played);
                }
            }
        }
    }

    fn play_with<S: Simd>(
        &self,
        simd: S,
        block: &mut Block,
        (lanes, depth): (u64, usize),
        answers: &[Action],
        room: &mut Room,
    ) {
        simd.vectorize(
            #[inline(always)]
            || room.cards.read(simd, block, (lanes, depth), self.player),
        );
        let Room { cards, sizes, shoes, choices, played, .. } = room;
        if let Some(later_rounds) = &self.later_rounds {
            let luck = simd.vectorize(
                #[inline(always)]
                || later_rounds.luck(simd, block.rows()),
            );
            each_lane(lanes).for_each(|lane| played[lane].later_luck = luck[lane]);
        } else {
            each_lane(lanes).for_each(|lane| played[lane].later_luck = 0.0);
        }
        let choices = &mut Choices { block, streams: choices, answers: answers.iter() };
        let job = BlockJob { engine: self, cards, lanes, shoes, choices, played };
        match (self.program.worth.as_ref().map(|worth| VectorLuck::new(simd, worth, sizes)), self.fixed_seats)
        {
            (None, 1) => job.run::<_, _, 1>(simd, NoLuck),
            (None, 2) => job.run::<_, _, 2>(simd, NoLuck),
            (None, _) => job.run::<_, _, ANY_SEATS>(simd, NoLuck),
            (Some(luck), 1) => job.run::<_, _, 1>(simd, luck),
            (Some(luck), _) => job.run::<_, _, ANY_SEATS>(simd, luck),
        }
    }
}

struct BlockJob<'a, 'b> {
    engine: &'a Engine<'a>,
    cards: &'a BlockCards,
    lanes: u64,
    shoes: &'a mut Shoes,
    choices: &'a mut Choices<'b>,
    played: &'a mut [PlayedShoe; LANES],
}

impl BlockJob<'_, '_> {
    #[inline(never)]
    fn run<S: Simd, L: Luck, const SEATS: u8>(self, simd: S, luck: L) {
        let Self { engine, cards, lanes, shoes, choices, played } = self;
        simd.vectorize(
            #[inline(always)]
            move || {
                let play = Play::<S, L, SEATS>::new(simd, luck, engine, &cards.lines);
                play.play(lanes, engine.cut.min(cards.len), shoes, choices, played);
            },
        );
    }
}
