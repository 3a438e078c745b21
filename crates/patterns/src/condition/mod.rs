//! Reading a condition such as `opening.blocker >= 1 and starter + extender >= 2`.

mod operand;
#[cfg(test)]
mod tests;
mod tokens;

use std::fmt::Display;
use std::ops::Range;

use indexmap::IndexMap;

pub(crate) use tokens::{Mention, mentions_in};

use crate::exact::{Condition, Relation, Sum};
use cutcard_input::{Error, Node, Result, printable};
use tokens::{Token, next_token};

const MAX_DEPTH: usize = 64;
const MAX_TERMS: usize = 10_000;
const TUPLE_EXAMPLE: &str = "compare two tuples of one length, as in `(a, b, c) == (1, 1, 2)`";

/// The names that a condition may use.
#[derive(Default)]
pub(super) struct Vocabulary {
    pub roles: Vec<String>,
    /// For each role, whether the names of all its cards are known.
    pub has_names: Vec<bool>,
    /// The cards of the main deck and those outside it, for messages.
    pub cards: Vec<String>,
    pub cards_aside: Vec<String>,
}

/// A condition, and where it was written.
#[derive(Debug)]
pub(super) struct Written {
    pub condition: Condition,
    pub node: Node,
    /// What it adds towards the limits of a condition that names it.
    depth: usize,
    terms: usize,
}

/// Reads the condition in `node`, which may name `earlier` conditions too.
pub(super) fn read_condition(
    node: &Node,
    vocabulary: &Vocabulary,
    earlier: &IndexMap<String, Written>,
) -> Result<Written> {
    let text = node.text()?;
    let (token, place) = next_token(text, 0);
    let mut parser =
        Parser { node, text, vocabulary, earlier, token, place, taken_to: 0, depth: 0, deepest: 0, terms: 0 };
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

/// Brackets may hold a sum, a tuple or a condition, and only their contents say which.
#[derive(Clone)]
enum Meaning {
    Sum(Sum),
    Tuple(Vec<Sum>),
    Condition(Condition),
}

#[derive(Clone)]
struct Phrase {
    meaning: Meaning,
    place: Range<usize>,
}

struct Parser<'a> {
    node: &'a Node,
    text: &'a str,
    vocabulary: &'a Vocabulary,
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
        let mut left = self.addition()?;
        let (start, mut chain) = (left.place.start, Vec::new());
        while let Token::Is(relation) = self.token {
            self.advance();
            let right = self.addition()?;
            chain.push(self.compare(left, relation, right.clone())?);
            left = right;
        }
        Ok(match chain.len() {
            0 => left,
            1 => self.since(start, Meaning::Condition(chain.remove(0))),
            _ => self.since(start, Meaning::Condition(Condition::All(chain))),
        })
    }

    /// Tuples are compared place by place. They are unequal if any place is.
    fn compare(&self, left: Phrase, relation: Relation, right: Phrase) -> Result<Condition> {
        let (Meaning::Tuple(lefts), Meaning::Tuple(rights)) = (&left.meaning, &right.meaning) else {
            return Ok(Condition::Compare(self.sum(left)?, relation, self.sum(right)?));
        };
        if lefts.len() != rights.len() {
            let cause =
                format!("this tuple has {} places, and the one before it has {}", rights.len(), lefts.len());
            return Err(self.error_at(right.place, cause).remedy(TUPLE_EXAMPLE));
        }
        let places = lefts
            .iter()
            .zip(rights)
            .map(|(left, right)| Condition::Compare(left.clone(), relation, right.clone()));
        Ok(if relation == Relation::Unequal {
            Condition::Any(places.collect())
        } else {
            Condition::All(places.collect())
        })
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
            Meaning::Tuple(_) if self.token == Token::Stray('=') => Err(self.unexpected("`==`")),
            Meaning::Tuple(_) => {
                Err(self.error_at(phrase.place, "this is a tuple, not a condition").remedy(TUPLE_EXAMPLE))
            }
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
            Meaning::Tuple(_) => Err(self
                .error_at(phrase.place, "this is a tuple, not a number of cards")
                .remedy(TUPLE_EXAMPLE)),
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
            Token::Stray('&') | Token::Comma => "write `and`",
            Token::Stray('|') => "write `or`",
            Token::Stray('!') => "write `not`, or `!=`",
            Token::Stray('-') => "there is no subtraction: add to the other side",
            Token::Stray('*') => "there is no multiplication: write `x + x`",
            Token::Stray('.') => {
                "numbers are whole, and the only prefixes are `opening.` and those like `turn2.`"
            }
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
