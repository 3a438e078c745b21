//! The decisions that `--actions` gives.

use cutcard_game::{Action, Row, Turn};
use cutcard_input::{Error, Result, Source, printable};
use cutcard_strategy::explain;

/// Actions as they were typed: where each stands, and its letter.
pub(super) struct Script {
    source: Source,
    letters: Vec<(usize, char)>,
    next: usize,
}

impl Script {
    pub fn parse(text: &str) -> Result<Self> {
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
    pub fn takes(&mut self, letter: char) -> bool {
        let is_next = self.letters.get(self.next).is_some_and(|next| next.1 == letter);
        self.next += usize::from(is_next);
        is_next
    }

    /// The next action, unless they have run out.
    pub fn decide(&mut self, turn: &Turn<'_>) -> Result<Option<Action>> {
        let Some(&(at, letter)) = self.letters.get(self.next) else { return Ok(None) };
        self.next += 1;
        match Action::ALL.into_iter().find(|action| action.letter() == letter) {
            Some(action) => turn
                .check(action)
                .map(Some)
                .map_err(|forbidden| self.source.locate(at..at + 1, explain(forbidden))),
            None => Err(self
                .source
                .error(at..at + 1, "insurance is not on offer here")
                .remedy("it comes first, against an ace")),
        }
    }

    pub fn check_used(&self) -> Result<()> {
        self.letters.get(self.next).map_or(Ok(()), |&(at, _)| {
            let left_over =
                self.source.error(at..self.source.text.len(), "the cards ended with actions left over");
            Err(left_over
                .remedy("remove them or add cards; a hand of 21, a bust and a double end by themselves"))
        })
    }
}

pub(super) fn ran_out(turn: &Turn<'_>) -> Error {
    Error::input(format!("--actions ran out with {} against {} to play", Row::of(turn), turn.up()))
        .remedy("add an action for each decision, or leave --actions out so that the strategy decides")
}
