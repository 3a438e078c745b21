//! Writing a caller's function out as a chart.

use std::time::{Duration, Instant};

use indexmap::{IndexMap, IndexSet};

use super::Arguments;
use crate::job::ConfigRequest;
use cutcard_charts::with_fallback;
use cutcard_game::{Action, Actions, Card, Chart, Play, Row, Rules, Table, Turn};
use cutcard_input::{Error, Result, printable};

/// How often a policy is asked each question, to see that it does not answer at random.
const ASKINGS: u32 = 8;
/// A slow policy is asked only twice, and then while this time lasts.
const ASKING_TIME: Duration = Duration::from_secs(1);

/// All that a policy is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Question {
    row: Row,
    up: Card,
    legal: Actions,
}

impl Question {
    /// The hand's best total, and whether an ace counts as 11 in it.
    pub fn total(self) -> (u8, bool) {
        match self.row.as_total() {
            Row::Soft(total) => (total, true),
            Row::Hard(total) => (total, false),
            Row::Pair(_) => unreachable!("a total is not a pair"),
        }
    }

    /// The value of the two cards, if they may be split.
    pub fn pair(self) -> Option<Card> {
        if let Row::Pair(card) = self.row { Some(card) } else { None }
    }

    /// The dealer's up card.
    pub fn up(self) -> Card {
        self.up
    }

    /// Whether the rules allow `action`.
    pub fn can(self, action: Action) -> bool {
        self.legal.contains(action)
    }
}

/// A chart that plays as `ask` does under all the rules of the request's config, and any warning.
/// Only the questions that those rules bring up are asked. `name` is the policy's, for messages.
pub fn tabulate<E: From<Error>>(
    request: &str,
    name: &str,
    mut ask: impl FnMut(Question) -> Result<String, E>,
) -> Result<(String, Option<String>), E> {
    let plan = ConfigRequest { seed: None, ..Arguments::parse(request)?.config()? }.read()?.plan()?;
    let rules: IndexSet<Rules> = plan.cells.iter().map(|cell| cell.game.rules.off_the_top()).collect();
    let turns = rules.iter().flat_map(Table::turns);
    let questions: IndexSet<_> = turns.map(|(_, row, up, _, legal)| Question { row, up, legal }).collect();
    let answers = questions.into_iter().map(|question| Ok((question, ask(question)?)));
    let policy = Answers { name: printable(name), words: answers.collect::<Result<_, E>>()? };
    let started = Instant::now();
    for _ in (1..ASKINGS).take_while(|&asked| asked == 1 || started.elapsed() < ASKING_TIME) {
        for &question in policy.words.keys() {
            policy.check_repeats(question, &ask(question)?)?;
        }
    }
    Ok((policy.chart(&rules)?.to_string(), policy.warning()))
}

struct Answers {
    name: String,
    words: IndexMap<Question, String>,
}

impl Answers {
    fn check_repeats(&self, question: Question, again: &str) -> Result<()> {
        self.play(question)?;
        let (name, first, Question { row, up, .. }) = (&self.name, &self.words[&question], question);
        if again == first {
            return Ok(());
        }
        Err(Error::input(format!(
            "the policy `{name}` answers at random or from memory: on {row} against {up} it said `{}`, and then `{}`",
            printable(first),
            printable(again)
        ))
        .remedy("give the same answer to the same question; for an agent that explores, pass its greedy policy"))
    }

    /// Each cell holds a play that does what the policy's answers do on every turn of that cell.
    fn chart(&self, all_rules: &IndexSet<Rules>) -> Result<Chart> {
        let filled = |play| Chart::from_fn(|_, _| play);
        let charts = IndexMap::<Play, Chart>::from_iter(Play::ALL.map(|play| (play, filled(play))));
        let mut cells = IndexMap::<(Row, Card), IndexSet<Play>>::new();
        for rules in all_rules {
            let shoe = rules.full_shoe();
            for (stage, row, up, hand, legal) in Table::turns(rules) {
                let (said, turn) =
                    (self.play(Question { row, up, legal })?, Turn::new(hand, up, stage, legal, &shoe));
                let action = |play: &Play| charts[play].decide(&turn, rules);
                let plays =
                    cells.entry((row, up)).or_insert_with(|| [said].into_iter().chain(Play::ALL).collect());
                plays.retain(|play| suits(*play, row) && action(play) == action(&said));
                if plays.is_empty() {
                    return Err(self.beyond_a_chart(row, up));
                }
            }
        }
        let play =
            |row: Row, up| cells.get(&(row, up)).or(cells.get(&(row.as_total(), up))).map(|plays| plays[0]);
        Ok(Chart::from_fn(|row, up| play(row, up).unwrap_or(Play::Stand)))
    }

    fn play(&self, question: Question) -> Result<Play> {
        let (word, Question { row, up, .. }) = (self.words[&question].trim(), question);
        let refuse = |cause| {
            let (name, word) = (&self.name, printable(word));
            Error::input(format!("the policy `{name}` answers `{word}` on {row} against {up}, which {cause}"))
        };
        let coded = Play::ALL.into_iter().find(|play| play.code().eq_ignore_ascii_case(word));
        match coded.or_else(|| Some(with_fallback(action(word)?, row))) {
            Some(play) if suits(play, row) => Ok(play),
            Some(_) => Err(refuse("cannot be split").remedy("split only if `hand.can_split`")),
            None => Err(refuse("is not a play").remedy(
                "return \"hit\", \"stand\", \"double\", \"split\" or \"surrender\", or a chart's cell such as \"Ds\"",
            )),
        }
    }

    fn beyond_a_chart(&self, row: Row, up: Card) -> Error {
        let asked = self.words.iter().filter(|(question, _)| (question.row, question.up) == (row, up));
        let answers = asked.map(|(question, word)| {
            let choices: Vec<&str> = question.legal.iter().map(Action::name).collect();
            format!("`{}` given {}", printable(word), choices.join("/"))
        });
        let (name, answers) = (&self.name, answers.collect::<Vec<_>>().join(", "));
        Error::input(format!("no chart can hold how the policy `{name}` plays {row} against {up}: {answers}"))
            .remedy("a cell has one first choice; a double falls back to hit or stand, a surrender to hit, stand or split")
    }

    /// Says so if a fallback had to be assumed.
    fn warning(&self) -> Option<String> {
        self.words.iter().find_map(|(question, word)| {
            let barred =
                action(word.trim()).filter(|&action| action != Action::Hit && !question.can(action))?;
            let (name, Question { row, up, .. }) = (&self.name, question);
            Some(format!(
                "the policy `{name}` answers `{barred}` where that is not allowed, as on {row} against {up}. \
                 A double then falls back to stand on soft 18 or more, a surrender to stand on 17 or more, \
                 and both to hit elsewhere; to choose, look at `hand.can_{barred}`."
            ))
        })
    }
}

fn action(word: &str) -> Option<Action> {
    let spellings = |action: &Action| [action.name().to_owned(), action.letter().to_string()];
    Action::ALL.into_iter().find(|action| spellings(action).iter().any(|own| own.eq_ignore_ascii_case(word)))
}

fn suits(play: Play, row: Row) -> bool {
    !play.splits() || matches!(row, Row::Pair(_))
}
