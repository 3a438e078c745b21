//! The smallest parts of a condition: numbers, counts of cards, earlier conditions, and brackets.

use super::tokens::{Token, next_token};
use super::{Meaning, Parser, Phrase};
use crate::exact::{Sum, Term, Time};
use crate::names::{folded, group_name, position};
use crate::request::MAX_TURNS;
use cutcard_input::{Error, Result, printable, suggest};

const MAX_NUMBER: i64 = 1_000_000_000;

impl Parser<'_> {
    pub(super) fn operand(&mut self) -> Result<Phrase> {
        let start = self.place.start;
        if self.token == Token::Open {
            return self.bracketed();
        }
        self.charge(0, 1)?;
        let time = self.time()?;
        let meaning = match self.token {
            token if token.is_distinct() && next_token(self.text, self.place.end).0 == Token::Open => {
                self.distinct(time)?
            }
            Token::Name(name) => self.named(name, time)?,
            _ if time.is_some() => return Err(self.unexpected("a group's name")),
            Token::Number(constant @ ..=MAX_NUMBER) => Meaning::Sum(Sum { terms: Vec::new(), constant }),
            Token::Number(_) => {
                return Err(self
                    .error("this number is past the limit of 10^9")
                    .remedy("no hand is so large"));
            }
            _ => return Err(self.unexpected("a group's name or a number")),
        };
        self.advance();
        Ok(self.since(start, meaning))
    }

    fn bracketed(&mut self) -> Result<Phrase> {
        let open = self.place.clone();
        self.advance();
        let first = self.nested(Self::any)?;
        let meaning = if self.token == Token::Comma {
            let mut sums = vec![self.sum(first)?];
            while self.take(Token::Comma) {
                sums.push(self.nested(Self::addition).and_then(|next| self.sum(next))?);
            }
            Meaning::Tuple(sums)
        } else {
            first.meaning
        };
        match self.token {
            Token::End => Err(self.error_at(open, "this `(` is never closed").remedy("add its `)`")),
            Token::Close => {
                self.advance();
                Ok(self.since(open.start, meaning))
            }
            _ => Err(self.unexpected("`)`")),
        }
    }

    /// Takes a prefix such as `turn2.`, if there is one.
    fn time(&mut self) -> Result<Option<Time>> {
        let Token::Prefix(time) = self.token else { return Ok(None) };
        if matches!(time, Time::Turn(turn) if !(1..=MAX_TURNS.into()).contains(&turn)) {
            return Err(self
                .error("turns run from 1 to 30")
                .remedy("`opening.` is the hand before the first turn"));
        }
        self.advance();
        Ok(Some(time))
    }

    /// Reads `distinct(GROUP)`, up to its `)`.
    fn distinct(&mut self, time: Option<Time>) -> Result<Meaning> {
        self.advance();
        self.advance();
        let time = if time.is_some() { time } else { self.time()? };
        let Token::Name(name) = self.token else { return Err(self.unexpected("a group's name")) };
        let role = self.role(name).ok_or_else(|| self.unknown(name, &[]))?;
        if !self.vocabulary.has_names[role] {
            return Err(self
                .error(format!("the names of the cards in `{}` are not known", printable(name)))
                .remedy("make `deck` a deck list, and give the group its cards by name or by tag"));
        }
        self.advance();
        if self.token != Token::Close {
            return Err(self
                .unexpected("`)`")
                .remedy("`distinct` takes one group, as in `distinct(starter) >= 2`"));
        }
        Ok(count(role, time, true))
    }

    fn named(&mut self, name: &str, time: Option<Time>) -> Result<Meaning> {
        if let Some(role) = self.role(name) {
            return Ok(count(role, time, false));
        }
        let conditions: Vec<String> = self.earlier.keys().filter(|_| time.is_none()).cloned().collect();
        let written =
            &self.earlier[position(name, &conditions).ok_or_else(|| self.unknown(name, &conditions))?];
        self.charge(written.depth + 1, written.terms)?;
        Ok(Meaning::Condition(written.condition.clone()))
    }

    fn role(&self, name: &str) -> Option<usize> {
        position(name, &self.vocabulary.roles).or_else(|| position(&group_name(name), &self.vocabulary.roles))
    }

    fn unknown(&self, name: &str, conditions: &[String]) -> Error {
        let (shown, vocabulary) = (printable(name), self.vocabulary);
        if vocabulary.cards_aside.iter().any(|card| folded(card) == folded(name)) {
            return self
                .error(format!("`{shown}` is in the list, but not in its main deck"))
                .remedy("only the main deck is drawn from: move the card, or leave it out of the condition");
        }
        let known: indexmap::IndexSet<&String> =
            vocabulary.roles.iter().chain(conditions).chain(&vocabulary.cards).collect();
        let (kind, hint) = if vocabulary.cards.is_empty() {
            ("group", "")
        } else {
            ("group or card", " (a name with spaces goes in quotes)")
        };
        self.error(format!("unknown {kind} `{shown}`")).remedy(suggest(name, &Vec::from_iter(known)) + hint)
    }
}

fn count(role: usize, time: Option<Time>, distinct: bool) -> Meaning {
    Meaning::Sum(Sum { terms: vec![Term { role, time: time.unwrap_or(Time::End), distinct }], constant: 0 })
}
