//! Writing a caller's function out as data: as a chart if one can hold it.

use std::time::{Duration, Instant};

use super::Arguments;
use crate::job::{ConfigRequest, PlayStudy};
use cutcard_charts::with_fallback;
use cutcard_game::{Action, Chances, Play, Row};
use cutcard_input::{Error, Result, printable};
use cutcard_strategy::tabulated::{Answer, Question, Reads, Reply, Tabulated};

/// How often a policy is asked its first questions, to see that it does not answer at random.
const ASKINGS: u32 = 8;
const QUESTIONS_REPEATED: usize = 50_000;
/// A slow policy is asked only twice, and then while this time lasts.
const ASKING_TIME: Duration = Duration::from_secs(1);

/// A policy's answer, before it is checked.
#[derive(Clone, PartialEq)]
pub enum Said {
    /// An action or a chart's cell. Anything else is shown in the refusal.
    Word(String),
    /// The chance of each of these.
    Chances(Vec<(String, f64)>),
}

/// A policy as a config holds it.
pub struct PolicyData {
    /// Whether `text` is a chart, or else a tabulated policy's `plays`.
    pub is_chart: bool,
    /// The chart or the plays.
    pub text: String,
    /// Says so if a fallback had to be assumed.
    pub warning: Option<String>,
}

/// What `ask` answers to each question that the rules of the request's config bring up. `name` is the policy's.
pub fn tabulate<E: From<Error>>(
    request: &str,
    name: &str,
    checks_repeats: bool,
    mut ask: impl FnMut(Question) -> Result<(Said, Reads), E>,
) -> Result<PolicyData, E> {
    let arguments = Arguments::parse(request)?;
    let config = ConfigRequest { seed: None, ..arguments.config()? };
    let settings = match arguments.command.as_str() {
        "study" => PlayStudy { config, ..PlayStudy::default() }.plan()?.settings(),
        _ => config.read()?.plan()?.settings(),
    };
    let mut reader = AnswerReader { name: printable(name), warning: None };
    let mut asked = Vec::new();
    let table = Tabulated::ask::<E>(&settings, |question| {
        let (said, reads) = ask(question)?;
        let answer = reader.read(&said, question, reads)?;
        asked.extend((checks_repeats && asked.len() < QUESTIONS_REPEATED).then_some((question, said)));
        Ok(Reply { answer, reads })
    })?;
    let started = Instant::now();
    for _ in (1..ASKINGS).take_while(|&asking| asking == 1 || started.elapsed() < ASKING_TIME) {
        for (question, first) in &asked {
            let (again, reads) = ask(*question)?;
            if again != *first {
                return Err(reader.at_random(question.describe(reads), first, &again).into());
            }
        }
    }
    let chart = table.chart(&settings);
    let text = chart.as_ref().map_or_else(|| table.text().to_string(), ToString::to_string);
    Ok(PolicyData { is_chart: chart.is_some(), text, warning: reader.warning })
}

impl std::fmt::Display for Said {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&match self {
            Self::Word(word) => printable(word.trim()),
            Self::Chances(chances) => {
                let each = chances.iter().map(|(word, chance)| format!("{}: {chance}", printable(word)));
                format!("{{{}}}", each.collect::<Vec<_>>().join(", "))
            }
        })
    }
}

struct AnswerReader {
    name: String,
    warning: Option<String>,
}

impl AnswerReader {
    fn read(&mut self, said: &Said, question: Question, reads: Reads) -> Result<Answer> {
        let (name, hand, spot) = (&self.name, question.describe(reads), question.spot);
        let refuse =
            |cause: &str| Error::input(format!("the policy `{name}` answers `{said}` on {hand}, {cause}"));
        let mut play = |word: &str| {
            let (word, is_pair) = (word.trim(), matches!(spot.row, Row::Pair(_)));
            let coded = Play::ALL.into_iter().find(|play| play.code().eq_ignore_ascii_case(word));
            let play = coded.or_else(|| Some(with_fallback(action(word)?, spot.row))).ok_or_else(|| {
                refuse("which is not a play").remedy(
                    "return \"stand\", \"hit\", \"double\", \"split\" or \"surrender\", their numbers 0 to 4, \
                     a chart's cell such as \"Ds\", or a dict of chances",
                )
            })?;
            if play.splits() && !is_pair {
                return Err(refuse("which cannot be split").remedy("split only if `hand.can_split`"));
            }
            if let Some(barred) =
                action(word).filter(|&action| action != Action::Hit && !spot.legal.contains(action))
            {
                self.warning.get_or_insert_with(|| {
                    format!(
                        "the policy `{name}` answers `{barred}` where that is not allowed, as on {hand}. \
                         A double then falls back to stand on soft 18 or more, a surrender to stand on 17 or more, \
                         and both to hit elsewhere; to choose, look at `hand.can_{barred}`."
                    )
                });
            }
            Ok(play)
        };
        let chances = match said {
            Said::Word(word) => return play(word).map(Answer::Play),
            Said::Chances(chances) => chances.iter().filter(|&&(_, chance)| chance != 0.0),
        };
        let chances = chances.map(|(word, chance)| Ok((play(word)?.first_legal(spot.legal), *chance)));
        Chances::new(chances.collect::<Result<Vec<_>>>()?).map(Answer::from).ok_or_else(|| {
            refuse("whose chances do not add up to 1").remedy("give chances from 0 to 1 whose sum is 1")
        })
    }

    fn at_random(&self, hand: impl std::fmt::Display, first: &Said, again: &Said) -> Error {
        let name = &self.name;
        Error::input(format!(
            "the policy `{name}` answers at random or from memory: on {hand} it said `{first}`, and then `{again}`"
        ))
        .remedy("to choose by chance, return the chances, such as {\"hit\": 0.9, \"stand\": 0.1}")
    }
}

fn action(word: &str) -> Option<Action> {
    let is_called = |action: &Action| {
        word.eq_ignore_ascii_case(action.name())
            || word.eq_ignore_ascii_case(action.letter().encode_utf8(&mut [0; 4]))
    };
    Action::ALL.into_iter().find(is_called).or(word.eq_ignore_ascii_case("stick").then_some(Action::Stand))
}
