//! A player with the engine that will play it.

use std::sync::{Arc, Mutex, PoisonError};

use cutcard_game::{Action, Round, Rules};

use crate::tables;
use crate::{
    Block, CardSource, Halt, Kernel, PlayedRound, PlayedShoe, Player, Question, SeededShoe, Session,
    SideRound, kernel, play_shoe,
};

pub struct Entrant {
    pub player: Player,
    /// Whether each round's luck is measured, which the table engine does.
    pub luck_adjusted: bool,
    /// For the mask kernel, if it can play this player.
    masks: Option<Box<kernel::Program>>,
    /// For the table engine. It is compiled when first needed and dropped by [`Entrant::rest`].
    tables: Mutex<Option<Arc<tables::Program>>>,
}

impl Entrant {
    pub fn new(player: Player, luck_adjusted: bool) -> Self {
        Self {
            masks: kernel::Program::new(&player).map(Box::new),
            player,
            luck_adjusted,
            tables: Mutex::default(),
        }
    }

    /// A luck-adjusted entrant with wrong worths, for showing that they cost precision and nothing else.
    pub fn with_wrong_worths(player: Player, change: impl FnMut(f32) -> f32) -> Result<Self, Halt> {
        let mut program = tables::Program::new(&player, true)?;
        if let Some(worth) = &mut program.worth {
            worth.distort(change);
        }
        Ok(Self { tables: Mutex::new(Some(Arc::new(program))), ..Self::new(player, true) })
    }

    /// Frees its tables, which keeps a sweep over many games in bounded memory.
    pub fn rest(&self) {
        *self.tables.lock().unwrap_or_else(PoisonError::into_inner) = None;
    }

    pub fn fits_mask_kernel(&self) -> bool {
        self.masks.is_some()
    }

    pub(crate) fn masks(&self, kernel: Kernel) -> Option<&kernel::Program> {
        self.masks.as_deref().filter(|_| kernel != Kernel::Reference)
    }

    /// For a run. Unless `by_shoe`, which asks for each shoe's rounds, the mask kernel plays where it can.
    pub(crate) fn engines(&self, kernel: Kernel, by_shoe: bool) -> Result<Engines<'_>, Halt> {
        let masks = self.masks(kernel).filter(|_| !by_shoe && !self.luck_adjusted);
        self.engines_from(kernel, masks, self.luck_adjusted, || {
            let mut kept = self.tables.lock().unwrap_or_else(PoisonError::into_inner);
            let program =
                kept.take().map_or_else(|| tables::Program::shared(&self.player, self.luck_adjusted), Ok)?;
            Ok(kept.insert(program).clone())
        })
    }

    /// Trips are played for what really happens, so they measure no luck.
    pub(crate) fn engines_for_trips(&self, kernel: Kernel) -> Result<Engines<'_>, Halt> {
        self.engines_from(kernel, self.masks(kernel), false, || {
            Ok(tables::Program::shared(&self.player, false)?)
        })
    }

    fn engines_from<'a>(
        &'a self,
        kernel: Kernel,
        masks: Option<&'a kernel::Program>,
        measures_luck: bool,
        program: impl FnOnce() -> Result<Arc<tables::Program>, Halt>,
    ) -> Result<Engines<'a>, Halt> {
        let by_reference = kernel == Kernel::Reference || self.player.reads_shoe || masks.is_some();
        let program = (measures_luck || !by_reference).then(program).transpose()?;
        let tables = program.map(|program| tables::Engine::new(&self.player, program));
        let by_reference = by_reference || tables.as_ref().is_some_and(tables::Engine::needs_answers);
        Ok(Engines { player: &self.player, masks, tables, by_reference, measures_luck })
    }
}

/// What plays one entrant's shoes.
pub(crate) struct Engines<'a> {
    pub player: &'a Player,
    /// If given, it plays whole blocks, and leaves only the odd shoe to be played singly.
    pub masks: Option<&'a kernel::Program>,
    tables: Option<tables::Engine<'a>>,
    /// Whether a single shoe's outcomes come from the reference engine. The tables may still measure its luck.
    pub by_reference: bool,
    measures_luck: bool,
}

/// Room for one thread to play the shoes of one game that the mask kernel does not.
pub(crate) struct ShoeRoom {
    rules: Rules,
    by_tables: Option<Box<tables::Room>>,
    by_reference: Recording,
}

#[derive(Default)]
struct Recording {
    played: PlayedShoe,
    /// Kept only where the tables need them to measure luck.
    answers: Option<Vec<Action>>,
    /// The rounds of each side bet.
    side_bets: Vec<Vec<SideRound>>,
}

impl Session for Recording {
    #[inline(always)]
    fn decide(&mut self, _: &Question<'_>, would: Action) -> Action {
        self.answers.iter_mut().for_each(|answers| answers.push(would));
        would
    }

    fn side_bet(&mut self, index: usize, result: SideRound, _: &[u8]) {
        self.side_bets[index].push(result);
    }

    #[inline(always)]
    fn settle<const SEATS: usize>(&mut self, played: PlayedRound, _: &Round<SEATS>) {
        self.played.rounds.push(played);
    }

    fn leave(&mut self) {
        self.played.left = true;
    }
}

impl ShoeRoom {
    pub fn new(rules: &Rules) -> Self {
        Self { rules: *rules, by_tables: None, by_reference: Recording::default() }
    }

    /// Plays the shoes in `lanes` together, if the tables can. Each is then read with [`ShoeRoom::shoe`].
    pub fn play_block(&mut self, engines: &Engines<'_>, block: &mut Block, lanes: u64) {
        if let Some(tables) = engines.tables.as_ref().filter(|_| !engines.by_reference) {
            tables.play(
                block,
                lanes,
                &[],
                self.by_tables.get_or_insert_with(|| tables::Room::new(&self.rules)),
            );
        }
    }

    /// One shoe of that block. The reference engine plays it now, if the tables could not.
    pub fn shoe(
        &mut self,
        engines: &Engines<'_>,
        block: &mut Block,
        lane: usize,
    ) -> Result<&PlayedShoe, Halt> {
        let Self { rules, by_tables, by_reference } = self;
        let is_played =
            by_tables.as_ref().is_some_and(|room| !engines.by_reference && !room.played[lane].ran_dry);
        if is_played {
            return Ok(&by_tables.get_or_insert_with(|| tables::Room::new(rules)).played[lane]);
        }
        by_reference.played.clear();
        by_reference.answers = engines.measures_luck.then(Vec::new);
        by_reference.side_bets = vec![Vec::new(); engines.player.side_bets.len()];
        let mut shoe = SeededShoe::for_player(block, lane, engines.player);
        play_shoe(engines.player, &mut shoe, by_reference)?;
        by_reference.played.ran_dry = shoe.ran_dry();
        by_reference.played.left_at = if by_reference.played.left { shoe.depth() as u16 } else { 0 };
        by_reference.played.side_bets.extend(by_reference.side_bets.iter().flatten());
        if let Some((tables, answers)) = engines.tables.as_ref().zip(by_reference.answers.as_ref()) {
            let room = by_tables.get_or_insert_with(|| tables::Room::new(rules));
            tables.play(block, 1 << lane, answers, room);
            let rounds = by_reference.played.rounds.iter_mut().zip(&room.played[lane].rounds);
            rounds.for_each(|(round, measured)| round.luck = measured.luck);
            by_reference.played.later_luck = room.played[lane].later_luck;
        }
        Ok(&by_reference.played)
    }
}
