//! Reading the `[rules]` table of a config.

use cutcard_game::{Conflict, Rules};
use cutcard_input::{Error, Node, Result};

use crate::Section;

impl Section for Rules {
    const KEYS: &[&str] = &Rules::KEYS;

    fn read(table: &Node) -> Result<Self> {
        let rules: Self = table.read_as()?;
        rules.checked().map_err(|conflict| explain(conflict, &rules, table))
    }
}

fn explain(conflict: Conflict, rules: &Rules, table: &Node) -> Error {
    let blame = |keys: &[&str]| keys.iter().find_map(|key| table.get(key)).unwrap_or(table);
    let (cards, burn) = (rules.full_shoe().cards(), rules.burn);
    match conflict {
        Conflict::NoRoundDealt { .. } if burn >= cards => {
            blame(&["burn"]).must_be(format!("a whole number from 0 to {}", cards - 1))
        }
        Conflict::NoRoundDealt { cut } => blame(&["burn", "penetration"])
            .error(format!(
                "no round is dealt: `penetration` cuts at card {cut} of {cards}, and `burn` takes {burn}"
            ))
            .remedy("deal deeper or burn fewer cards"),
        Conflict::CutPastEnd { cut } => blame(&["penetration"])
            .error(format!("`penetration` cuts at card {cut}, and the shoe holds only {cards}"))
            .remedy("deal fewer cards, or add decks"),
        Conflict::TooManyRounds { most } => blame(&["rounds_per_shoe"])
            .error(format!(
                "{cards} cards last about {most} rounds at this table, so `rounds_per_shoe` cannot be dealt"
            ))
            .remedy("deal fewer rounds, or use more decks or fewer players"),
        Conflict::MorePlayersAfterThanOthers => blame(&["players_after"])
            .error(format!(
                "`players_after` is {}, but they are among `other_players`, which is {}",
                rules.players_after, rules.other_players
            ))
            .remedy("set `other_players` to all the others, before and after you"),
        Conflict::ImpossibleBonus { place } => blame(&["bonuses"]).items()[place]
            .error("no hand can earn this bonus, or it does not say which hands do")
            .remedy("give it `ranks`, a `total` or a number of `cards`, and make them agree"),
        Conflict::Clash { key, beside } => blame(&[key])
            .key_error(format!("`{key}` has no meaning with {beside}"))
            .remedy("change one of the two"),
    }
}
