//! Reading a condition such as `opening.blocker >= 1 and starter + extender >= 2`.

#[cfg(test)]
mod tests;
mod tokens;

use std::fmt::Display;
use std::ops::Range;

use indexmap::IndexMap;

pub(crate) use tokens::names_in;

use super::names::position;
use crate::exact::{Condition, Sum, Term};
use cutcard_input::{Error, Node, Result, printable, suggest};
use tokens::{Token, next_token};

const MAX_DEPTH: usize = 64;
const MAX_TERMS: usize = 10_000;
const MAX_NUMBER: i64 = 1_000_000_000;

/// A condition, and where it was written.
#[derive(Debug)]
pub(super) struct Written {
    pub condition: Condition,
    pub node: Node,
    /// What it adds towards the limits of a condition that names it.
    depth: usize,
    terms: usize,
}

/// Reads the condition in `node`, which may name `roles` and `earlier` conditions.
pub(super) fn read_condition(
    node: &Node,
    roles: &[String],
    earlier: &IndexMap<String, Written>,
) -> Result<Written> {
    let text = node.text()?;
    let (token, place) = next_token(text, 0);
    let mut parser =
        Parser { node, text, roles, earlier, token, place, taken_to: 0, depth: 0, deepest: 0, terms: 0 };
    let whole = parser.any()?;
    match parser.token {
        Token::End => Ok(Written {
            condition: parser.condition(whole)?,
            node: node.clone(),
            depth: parser.deepest,
            terms: parser.terms,
        }),
        Token::Close => Err(parser.error("this `)` closes nothing").remedy("remove it, or add its `(`")),
        _ if matches!(whole.meaning, Meaning::Sum(_)) => Err(parser.unexpected("a comparison such as `>=`")),
        _ => Err(parser.unexpected("`and`, `or` or the end")),
    }
}

/// Brackets may hold a sum or a condition, and only their contents say which.
enum Meaning {
    Sum(Sum),
    Condition(Condition),
}

struct Phrase {
    meaning: Meaning,
    place: Range<usize>,
}

struct Parser<'a> {
    node: &'a Node,
    text: &'a str,
    roles: &'a [String],
    earlier: &'a IndexMap<String, Written>,
    /// The token that is next, and its place.
    token: Token<'a>,
    place: Range<usize>,
    taken_to: usize,
    depth: usize,
    deepest: usize,
    terms: usize,
}

impl Parser<'_> {
    fn any(&mut self) -> Result<Phrase> {
        self.joined(Token::Or, Self::all, Condition::Any)
    }

    fn all(&mut self) -> Result<Phrase> {
        self.joined(Token::And, Self::negation, Condition::All)
    }

    fn joined(
        &mut self,
        word: Token,
        part: fn(&mut Self) -> Result<Phrase>,
        join: fn(Vec<Condition>) -> Condition,
    ) -> Result<Phrase> {
        let first = part(self)?;
        if self.token != word {
            return Ok(first);
        }
        let (start, mut parts) = (first.place.start, vec![self.condition(first)?]);
        while self.take(word) {
            let next = part(self)?;
            parts.push(self.condition(next)?);
        }
        Ok(self.since(start, Meaning::Condition(join(parts))))
    }

    fn negation(&mut self) -> Result<Phrase> {
        let start = self.place.start;
        if !self.take(Token::Not) {
            return self.comparison();
        }
        // `not (...)` is one level of nesting, which its bracket counts.
        let denied =
            if self.token == Token::Open { self.comparison()? } else { self.nested(Self::negation)? };
        Ok(self.since(start, Meaning::Condition(self.condition(denied)?.negated())))
    }

    /// A chain such as `2 <= land <= 4` is all of its comparisons.
    fn comparison(&mut self) -> Result<Phrase> {
        let first = self.addition()?;
        if !matches!(self.token, Token::Is(_)) {
            return Ok(first);
        }
        let (start, mut left, mut chain) = (first.place.start, self.sum(first)?, Vec::new());
        while let Token::Is(relation) = self.token {
            self.advance();
            let right = self.addition().and_then(|right| self.sum(right))?;
            chain.push(Condition::Compare(left, relation, right.clone()));
            left = right;
        }
        let condition = if chain.len() == 1 { chain.remove(0) } else { Condition::All(chain) };
        Ok(self.since(start, Meaning::Condition(condition)))
    }

    fn addition(&mut self) -> Result<Phrase> {
        let first = self.operand()?;
        if self.token != Token::Plus {
            return Ok(first);
        }
        let (start, mut sum) = (first.place.start, self.sum(first)?);
        while self.take(Token::Plus) {
            let next = self.operand().and_then(|next| self.sum(next))?;
            sum.terms.extend(next.terms);
            sum.constant += next.constant;
        }
        Ok(self.since(start, Meaning::Sum(sum)))
    }

    fn operand(&mut self) -> Result<Phrase> {
        let first = self.place.clone();
        if self.take(Token::Open) {
            let inner = self.nested(Self::any)?;
            return match self.token {
                Token::End => Err(self.error_at(first, "this `(` is never closed").remedy("add its `)`")),
                Token::Close => {
                    self.advance();
                    Ok(self.since(first.start, inner.meaning))
                }
                _ => Err(self.unexpected("`)`")),
            };
        }
        self.charge(0, 1)?;
        let opening = self.take(Token::Opening);
        let meaning = match self.token {
            Token::Name(name) => self.named(name, opening)?,
            _ if opening => return Err(self.unexpected("a group's name")),
            Token::Number(constant @ ..=MAX_NUMBER) => Meaning::Sum(Sum { terms: Vec::new(), constant }),
            Token::Number(_) => {
                return Err(self
                    .error("this number is past the limit of 10^9")
                    .remedy("no hand is so large"));
            }
            _ => return Err(self.unexpected("a group's name or a number")),
        };
        self.advance();
        Ok(self.since(first.start, meaning))
    }

    fn named(&mut self, name: &str, opening: bool) -> Result<Meaning> {
        if let Some(role) = position(name, self.roles) {
            return Ok(Meaning::Sum(Sum { terms: vec![Term { role, opening }], constant: 0 }));
        }
        let conditions: Vec<String> = self.earlier.keys().filter(|_| !opening).cloned().collect();
        let Some(written) = position(name, &conditions).map(|place| &self.earlier[place]) else {
            return Err(self
                .error(format!("unknown group `{}`", printable(name)))
                .remedy(suggest(name, &[self.roles, &conditions].concat())));
        };
        self.charge(written.depth + 1, written.terms)?;
        Ok(Meaning::Condition(written.condition.clone()))
    }

    fn nested(&mut self, read: fn(&mut Self) -> Result<Phrase>) -> Result<Phrase> {
        self.charge(1, 0)?;
        self.depth += 1;
        let phrase = read(self)?;
        self.depth -= 1;
        Ok(phrase)
    }

    /// Counts a part that goes so much `deeper` and has so many `terms` towards the limits.
    fn charge(&mut self, deeper: usize, terms: usize) -> Result<()> {
        (self.deepest, self.terms) = (self.deepest.max(self.depth + deeper), self.terms + terms);
        if self.deepest > MAX_DEPTH {
            return Err(self
                .error("the condition is nested past the limit of 64 deep")
                .remedy("use fewer brackets and `not`s"));
        }
        if self.terms > MAX_TERMS {
            return Err(self
                .error("the condition is past the limit of 10,000 names and numbers")
                .remedy("shorten it"));
        }
        Ok(())
    }

    fn condition(&self, phrase: Phrase) -> Result<Condition> {
        match phrase.meaning {
            Meaning::Condition(condition) => Ok(condition),
            Meaning::Sum(_) if !matches!(self.token, Token::And | Token::Or | Token::Close | Token::End) => {
                Err(self.unexpected("a comparison such as `>=`"))
            }
            Meaning::Sum(_) => {
                let remedy =
                    format!("compare it, as in `{} >= 1`", printable(&self.text[phrase.place.clone()]));
                Err(self.error_at(phrase.place, "this is a number of cards, not a condition").remedy(remedy))
            }
        }
    }

    fn sum(&self, phrase: Phrase) -> Result<Sum> {
        match phrase.meaning {
            Meaning::Sum(sum) => Ok(sum),
            Meaning::Condition(_) => Err(self
                .error_at(phrase.place, "this is a condition, not a number of cards")
                .remedy("join conditions with `and` or `or`")),
        }
    }

    fn advance(&mut self) {
        self.taken_to = self.place.end;
        (self.token, self.place) = next_token(self.text, self.taken_to);
    }

    fn take(&mut self, wanted: Token) -> bool {
        let found = self.token == wanted;
        if found {
            self.advance();
        }
        found
    }

    fn since(&self, start: usize, meaning: Meaning) -> Phrase {
        Phrase { meaning, place: start..self.taken_to }
    }

    fn unexpected(&self, wanted: &str) -> Error {
        let cause = match self.token {
            Token::End => format!("the condition ends where {wanted} should follow"),
            _ => format!("expected {wanted}, not `{}`", printable(&self.text[self.place.clone()])),
        };
        self.error(cause).remedy(match self.token {
            Token::Stray('=') => "write `==` for exactly, `>=` for at least, `<=` for at most",
            Token::Stray('&' | ',') => "write `and`",
            Token::Stray('|') => "write `or`",
            Token::Stray('!') => "write `not`, or `!=`",
            Token::Stray('-') => "there is no subtraction: add to the other side",
            Token::Stray('*') => "there is no multiplication: write `x + x`",
            Token::Stray('.') => "numbers are whole, and the only prefix is `opening.`",
            Token::Stray('\'' | '"' | '`' | '‘' | '’' | '“' | '”') => {
                "put a name between two straight quotes, as in 'hand trap'"
            }
            _ => "a condition is like `starter >= 1 and (brick == 0 or 'hand trap' + blocker >= 2)`",
        })
    }

    fn error(&self, cause: impl Display) -> Error {
        self.error_at(self.place.clone(), cause)
    }

    fn error_at(&self, place: Range<usize>, cause: impl Display) -> Error {
        self.node.locate_within(place, Error::input(cause))
    }
}
