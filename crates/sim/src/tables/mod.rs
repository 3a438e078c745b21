//! The table engine: a player's hands and the dealer's as tables of states, for any rules and any seats.
//!
//! `compile` walks the game's own hand through every card and decision, and numbers the states that differ.
//! `dealer` does the same for the dealer, and `worth` averages both over a full shoe. `play` then takes each seat
//! in turn through those tables. Seats, counts and split hands are kept outside the state, which keeps it small.

mod cards;
mod compile;
mod count;
mod dealer;
mod luck;
mod play;
mod side_bets;
mod states;
mod worth;

use std::sync::{Arc, LazyLock};

use cutcard_game::{Action, Forbidden, Rules};
use cutcard_solver::Memo;
use fearless_simd::dispatch;

pub(crate) use self::cards::ShoeCards;
use self::count::Counts;
use self::dealer::Dealer;
use self::luck::{NoLuck, VectorLuck};
use self::play::ShoePlay;
use self::side_bets::Prepared;
pub(crate) use self::side_bets::SideRoom;
use self::states::States;
use self::worth::Worth;
use crate::{Block, PlayKey, PlayedShoe, Player};

/// Programs that are kept for other players who play alike. Each takes about 150 kB.
const PROGRAMS_KEPT: usize = 64;

/// A player's and the dealer's tables under one set of rules.
pub(crate) struct Program {
    states: States,
    dealer: Dealer,
    /// What each card is worth in each state, if luck is to be measured.
    pub worth: Option<Worth>,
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
        Ok(Self { states, dealer, worth })
    }
}

/// A program with the player's counts, ready to play shoes.
pub(crate) struct Engine<'a> {
    player: &'a Player,
    program: Arc<Program>,
    counts: Option<Counts>,
    side_bets: Vec<Prepared<'a>>,
    /// The depth that nearly every shoe ends within.
    usual_depth: usize,
    cut: usize,
    is_alone: bool,
}

impl<'a> Engine<'a> {
    pub fn new(player: &'a Player, program: Arc<Program>) -> Self {
        let (rules, cut) = (&player.rules, player.rules.cut());
        let seats = usize::from(rules.other_players + player.bet.spots.most());
        let round = 3 * (seats + 1);
        let last_start = rules
            .rounds_per_shoe
            .map_or(cut, |rounds| usize::from(rules.burn) + round * usize::from(rounds - 1));
        Self {
            player,
            program,
            counts: Counts::of(player),
            side_bets: Prepared::all(player),
            usual_depth: last_start + round + 5,
            cut,
            is_alone: seats == 1,
        }
    }

    /// Whether it needs the player's answers, which the reference engine has to find first.
    pub fn needs_answers(&self) -> bool {
        self.program.states.asks
    }

    /// Plays the shoe in one lane. If it ran dry, the last round's outcome is not to be trusted, but its luck is.
    /// `answers` are the player's decisions in that shoe, if it [needs them](Self::needs_answers).
    pub fn play(
        &self,
        block: &mut Block,
        lane: usize,
        answers: &[Action],
        cards: &mut ShoeCards,
        played: &mut PlayedShoe,
    ) {
        let mut depth = self.usual_depth;
        loop {
            cards.read(block, lane, depth, self);
            played.clear();
            let play = ShoePlay::new(self, cards, (block, lane), answers);
            let used = match (&self.program.worth, self.is_alone) {
                (None, true) => play.play::<_, true>(NoLuck, played),
                (None, false) => play.play::<_, false>(NoLuck, played),
                (Some(worth), true) => {
                    dispatch!(block.level, simd => play.play::<_, true>(VectorLuck::new(simd, worth, cards), played))
                }
                (Some(worth), false) => {
                    dispatch!(block.level, simd => play.play::<_, false>(VectorLuck::new(simd, worth, cards), played))
                }
            };
            played.ran_dry = used > block.depth();
            // The hole card's luck looks at the shoe after the last card drawn, so one more must have been read.
            if used < cards.len() || cards.len() == block.depth() {
                return;
            }
            depth = used + 4;
        }
    }
}
