//! The words and signs of a condition.

use std::ops::Range;

use winnow::combinator::{alt, delimited, opt};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::token::{any, take_till, take_while};

use crate::exact::Relation;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Name(&'a str),
    /// Too large a number is `i64::MAX`.
    Number(i64),
    Is(Relation),
    Opening,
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

/// Every name in a text.
pub fn names_in(text: &str) -> impl Iterator<Item = &str> {
    let tokens = std::iter::successors(Some(next_token(text, 0)), |(token, place)| {
        (*token != Token::End).then(|| next_token(text, place.end))
    });
    tokens.filter_map(|(token, _)| if let Token::Name(name) = token { Some(name) } else { None })
}

fn token<'a>(input: &mut &'a str) -> Result<Token<'a>, EmptyError> {
    let quoted = |quote: char| delimited(quote, take_till(1.., quote), quote).map(Token::Name);
    alt((
        (winnow::ascii::Caseless("opening"), alt(('.', '．'))).value(Token::Opening),
        alt((quoted('\''), quoted('"'), quoted('`'))),
        relation.map(Token::Is),
        (any.verify(|&letter| letter != '-' && in_name(letter)), take_while(0.., in_name)).take().map(word),
        any.map(|sign| match narrow(sign) {
            '+' => Token::Plus,
            '(' => Token::Open,
            ')' => Token::Close,
            other => Token::Stray(other),
        }),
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
