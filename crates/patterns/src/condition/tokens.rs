//! The words and signs of a condition.

use std::ops::Range;

use winnow::ascii::{Caseless, digit1};
use winnow::combinator::{alt, delimited, opt, preceded, terminated};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::token::{any, take_till, take_while};

use crate::exact::{Relation, Time};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Name(&'a str),
    /// Too large a number is `i64::MAX`.
    Number(i64),
    Is(Relation),
    /// `opening.` or the like of `turn2.`
    Prefix(Time),
    Comma,
    Plus,
    Open,
    Close,
    And,
    Or,
    Not,
    /// A sign that conditions do not have.
    Stray(char),
    End,
}

/// The first token at or after byte `from`, and its place.
pub(super) fn next_token(text: &str, from: usize) -> (Token<'_>, Range<usize>) {
    let mut rest = text[from..].trim_start();
    let start = text.len() - rest.len();
    let token = token(&mut rest).unwrap_or(Token::End);
    (token, start..text.len() - rest.len())
}

impl Token<'_> {
    /// It is a word of the language only before a bracket.
    pub(super) fn is_distinct(self) -> bool {
        matches!(self, Self::Name(word) if word.eq_ignore_ascii_case("distinct"))
    }
}

/// Something that a condition speaks of.
pub(crate) enum Mention<'a> {
    Name(&'a str),
    /// A name inside `distinct(...)`. It is mentioned as a name too.
    Distinct(&'a str),
    Turn(usize),
}

/// Reads only the words, so it serves before the groups are known.
pub(crate) fn mentions_in(text: &str) -> Vec<Mention<'_>> {
    let (mut mentions, mut before, mut end) = (Vec::new(), [Token::End; 2], 0);
    loop {
        let (token, place) = next_token(text, end);
        end = place.end;
        match token {
            Token::End => return mentions,
            Token::Prefix(time) => {
                mentions.extend(if let Time::Turn(turn) = time { Some(Mention::Turn(turn)) } else { None });
                continue;
            }
            Token::Name(name) if before[0].is_distinct() && before[1] == Token::Open => {
                mentions.extend([Mention::Name(name), Mention::Distinct(name)])
            }
            Token::Name(name) => mentions.push(Mention::Name(name)),
            _ => {}
        }
        before = [before[1], token];
    }
}

fn token<'a>(input: &mut &'a str) -> Result<Token<'a>, EmptyError> {
    let quoted = |quote: char| delimited(quote, take_till(1.., quote), quote).map(Token::Name);
    alt((
        terminated(time, alt(('.', '．'))).map(Token::Prefix),
        alt((quoted('\''), quoted('"'), quoted('`'))),
        relation.map(Token::Is),
        (any.verify(|&letter| letter != '-' && in_name(letter)), take_while(0.., in_name)).take().map(word),
        any.map(|sign| match narrow(sign) {
            '+' => Token::Plus,
            ',' => Token::Comma,
            '(' => Token::Open,
            ')' => Token::Close,
            other => Token::Stray(other),
        }),
    ))
    .parse_next(input)
}

fn time(input: &mut &str) -> Result<Time, EmptyError> {
    let turn = preceded((Caseless("turn"), opt(alt(('_', '-', ' ')))), digit1);
    alt((
        Caseless("opening").value(Time::Opening),
        turn.map(|digits: &str| Time::Turn(digits.parse().unwrap_or(usize::MAX))),
    ))
    .parse_next(input)
}

fn relation(input: &mut &str) -> Result<Relation, EmptyError> {
    let signs = (any.map(narrow), opt(any.verify(|&sign| narrow(sign) == '=')));
    signs
        .verify_map(|(sign, equals)| match (sign, equals.is_some()) {
            ('=', true) => Some(Relation::Equal),
            ('!', true) | ('≠', false) => Some(Relation::Unequal),
            ('<', true) | ('≤' | '≦', false) => Some(Relation::AtMost),
            ('>', true) | ('≥' | '≧', false) => Some(Relation::AtLeast),
            ('<', false) => Some(Relation::Below),
            ('>', false) => Some(Relation::Above),
            _ => None,
        })
        .parse_next(input)
}

fn word(word: &str) -> Token<'_> {
    let plain: String = word.chars().map(|letter| narrow(letter).to_ascii_lowercase()).collect();
    match plain.as_str() {
        "and" => Token::And,
        "or" => Token::Or,
        "not" => Token::Not,
        digits if digits.bytes().all(|byte| byte.is_ascii_digit()) => {
            Token::Number(digits.parse().unwrap_or(i64::MAX))
        }
        _ => Token::Name(word),
    }
}

/// Anything but spaces and signs, so that the marks of every script belong to a name.
fn in_name(letter: char) -> bool {
    let letter = narrow(letter);
    let is_sign = letter.is_ascii_punctuation() || "≠≤≥≦≧‘’“”".contains(letter);
    matches!(letter, '_' | '-') || !(is_sign || letter.is_whitespace() || letter.is_control())
}

/// East Asian keyboards type signs and digits in full-width forms.
fn narrow(letter: char) -> char {
    match letter {
        '！'..='～' => char::from((letter as u32 - '！' as u32) as u8 + b'!'),
        _ => letter,
    }
}
