//! A round's side bets, in figures and in words.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use cutcard_game::Seating;
use cutcard_input::{Error, Result, printable};
use cutcard_sim::{Dealt, SideBet, SideRound, UNIT};
use cutcard_strategy::StakedBet;

/// A side bet that was staked.
#[derive(Serialize, Deserialize, JsonSchema)]
pub struct SettledBet {
    pub name: String,
    /// On each spot.
    pub bet: f64,
    /// The line that each spot was paid on, or null where it lost.
    pub lines: Vec<Option<String>>,
    pub net: f64,
}

/// One side bet as its strategy has it, and as it is played.
#[derive(Clone, Copy)]
pub(super) struct Offered<'a> {
    pub written: &'a StakedBet,
    pub played: &'a SideBet,
}

impl Offered<'_> {
    pub fn settled(self, result: SideRound, lines: &[u8]) -> SettledBet {
        SettledBet {
            name: self.written.name.clone(),
            bet: self.stake(),
            lines: lines
                .iter()
                .map(|&line| self.written.definition.lines.get(usize::from(line)).cloned())
                .collect(),
            net: result.net(self.played) as f64 / f64::from(100 * UNIT),
        }
    }

    /// A sentence for each spot.
    pub fn story(self, lines: &[u8]) -> impl Iterator<Item = String> {
        lines.iter().copied().map(usize::from).zip(1..).map(move |(line, spot)| {
            let on = if lines.len() > 1 { format!(" at spot {spot}") } else { String::new() };
            let result = match self.written.definition.lines.get(line).zip(self.played.pays.get(line)) {
                Some((name, &pays)) => format!("pays {} to 1 for {name}", f64::from(pays) / 100.0),
                None => "loses".to_owned(),
            };
            format!("The side bet of {} on {}{on} {result}.", self.stake(), self.written.name)
        })
    }

    /// Refuses stacked cards that leave out a suit which the bet would read. `cards` are the round's.
    pub fn check_faces(self, cards: &[Dealt], seating: Seating) -> Result<()> {
        let table = &self.played.table;
        let places =
            seating.players_seats().flat_map(|seat| seating.opening_places(seat).into_iter().zip(table.sees));
        let mut seen =
            places.filter(|&(_, is_seen)| is_seen && table.reads_faces).map(|(place, _)| cards[place]);
        seen.find(|dealt| dealt.face.is_none()).map_or(Ok(()), |Dealt { card, .. }| {
            let name = printable(&self.written.name);
            Err(Error::input(format!(
                "the side bet `{name}` reads ranks and suits, and a {card} in --cards has no suit"
            ))
            .remedy("add s, h, d or c to each card that the bet sees, as in `Qh 7s Qh T`"))
        })
    }

    fn stake(self) -> f64 {
        f64::from(self.played.stake) / f64::from(UNIT)
    }
}
