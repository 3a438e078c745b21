//! The text of a tabulated policy. This is a stored format.
//!
//! ```text
//! hard 16 v T (SH): H; from 0: S
//! hard 16 v T (SH) 4,4,8: S=0.75 H=0.25
//! ```
//!
//! A line gives the hand, the up card and the letters of the legal actions. A line with cards is an exception to
//! the one without, which comes first.

use std::sync::{Arc, LazyLock};

use cutcard_game::{Action, Actions, Card, Chances, Hand, Play, Row};
use cutcard_input::{Error, Node, Result, printable};
use cutcard_solver::Memo;

use super::{Answer, Entries, Entry, Spot, Steps, Tabulated};

pub(super) fn write(entries: &Entries) -> String {
    let mut text = String::new();
    for (Spot { row, up, legal }, entry) in entries {
        let spot = format!("{row} v {up} ({})", legal.iter().map(Action::letter).collect::<String>());
        text += &format!("{spot}: {}\n", write_steps(&entry.usual));
        for (&hand, steps) in &entry.exceptions {
            text += &format!("{spot} {}: {}\n", cards(hand), write_steps(steps));
        }
    }
    text
}

pub(super) fn cards(hand: Hand) -> String {
    hand.cards().map(|card| card.to_string()).collect::<Vec<_>>().join(",")
}

fn write_steps(Steps { lowest, changes }: &Steps) -> String {
    let changes = changes.iter().map(|(count, answer)| format!("; from {count}: {}", write_answer(answer)));
    write_answer(lowest) + &changes.collect::<String>()
}

fn write_answer(answer: &Answer) -> String {
    match answer {
        Answer::Play(play) => play.code().to_owned(),
        Answer::Chances(chances) => {
            let each = chances.iter().map(|(action, chance)| format!("{}={chance:?}", action.letter()));
            each.collect::<Vec<_>>().join(" ")
        }
    }
}

impl Tabulated {
    pub(crate) fn read(plays: &Node) -> Result<Arc<Self>> {
        // Each point of a sweep reads its strategy again.
        static READ: LazyLock<Memo<Arc<str>, Result<Arc<Tabulated>>>> = LazyLock::new(|| Memo::new(16));
        let text = Arc::<str>::from(plays.text()?);
        READ.get(text.clone(), || Self::parse(text).map(Arc::new)).map_err(|error| plays.locate_key(error))
    }

    pub(super) fn parse(text: Arc<str>) -> Result<Self> {
        let mut entries = Entries::default();
        for (line, number) in text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty()) {
            add_line(&mut entries, line).ok_or_else(|| {
                Error::input(format!("cannot read line {number} of `plays`: {}", printable(line.trim())))
                    .remedy(
                        "write `hard 16 v T (SH): H; from 0: S`, once for each hand; \
                     chances such as `S=0.75 H=0.25` must be of legal actions and add up to 1",
                    )
            })?;
        }
        Ok(Self { text, entries })
    }
}

fn add_line(entries: &mut Entries, line: &str) -> Option<()> {
    let (row, rest) = line.split_once(" v ")?;
    let (up, rest) = rest.split_once('(')?;
    let (letters, rest) = rest.split_once(')')?;
    let (cards, steps) = rest.split_once(':')?;
    let row = Row::all().find(|known| known.to_string() == row.trim())?;
    let legal = letters
        .chars()
        .try_fold(Actions::only(Action::Stand), |legal, letter| Some(legal.and(action(letter)?, true)))?;
    let (spot, steps) = (Spot { row, up: Card::parse(up)?, legal }, read_steps(steps, legal)?);
    let cards = Card::parse_all(cards).ok()?;
    if cards.is_empty() {
        let entry = Entry { usual: steps, exceptions: Default::default() };
        return entries.insert(spot, entry).is_none().then_some(());
    }
    let with = |hand: Hand, &card| Some(hand.with(card)).filter(|hand| !hand.is_bust());
    let hand = cards.iter().try_fold(Hand::default(), with)?;
    let fits = Row::of_total(hand.total(), hand.is_soft()) == row.as_total();
    (fits && entries.get_mut(&spot)?.exceptions.insert(hand, steps).is_none()).then_some(())
}

fn read_steps(text: &str, legal: Actions) -> Option<Steps> {
    let mut parts = text.split(';');
    let lowest = read_answer(parts.next()?, legal)?;
    let change = |part: &str| {
        let (count, answer) = part.trim().strip_prefix("from")?.split_once(':')?;
        Some((count.trim().parse().ok()?, read_answer(answer, legal)?))
    };
    let changes: Vec<(i8, Answer)> = parts.map(change).collect::<Option<_>>()?;
    changes.is_sorted_by(|a, b| a.0 < b.0).then_some(Steps { lowest, changes })
}

fn read_answer(text: &str, legal: Actions) -> Option<Answer> {
    if let Some(play) = Play::ALL.into_iter().find(|play| play.code() == text.trim()) {
        return Some(Answer::Play(play));
    }
    let chance = |word: &str| {
        let (letter, chance) = word.split_once('=')?;
        action(letter.parse().ok()?).filter(|&action| legal.contains(action)).zip(chance.parse().ok())
    };
    Chances::new(text.split_whitespace().map(chance).collect::<Option<Vec<_>>>()?).map(Answer::Chances)
}

fn action(letter: char) -> Option<Action> {
    Action::ALL.into_iter().find(|action| action.letter() == letter)
}
