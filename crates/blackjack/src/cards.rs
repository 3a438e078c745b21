//! Cards as they are typed in an option.

use cutcard_game::{Card, Face};
use cutcard_input::{Result, Source, printable};
use cutcard_sim::Dealt;

/// Reads cards typed as `A7`, `A,7`, `10 K` or, with their suits, `Qh 7s`. `option` names them in an error.
pub(crate) fn read_cards(option: &str, text: &str) -> Result<Vec<Dealt>> {
    let mut cards = Vec::new();
    for word in text.split(|letter: char| letter.is_whitespace() || ",;-".contains(letter)) {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        match (Face::parse(word), Card::parse_all(word)) {
            (Some(face), _) => cards.push(Dealt { card: face.card(), face: Some(face) }),
            (None, Ok(values)) => cards.extend(values.into_iter().map(|card| Dealt { card, face: None })),
            (None, Err(unknown)) => {
                let cause = format!("unknown card `{}`", printable(&word[unknown.clone()]));
                return Err(Source::typed(option, text)
                    .error(start + unknown.start..start + unknown.end, cause)
                    .remedy("cards are A, 2 to 9, and 10, T, J, Q or K; for a suit add s, h, d or c, as in `Qh 7s`"));
            }
        }
    }
    Ok(cards)
}
