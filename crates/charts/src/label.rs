//! The hand that a row is for, as far as its label alone tells.

use super::added::Qualifier;
use super::dates::{Date, MONTHS};
use cutcard_game::Card;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Hard,
    Soft,
    Pair,
}

impl Kind {
    /// The kind that a whole word in lower case names.
    pub fn named(word: &str) -> Option<Self> {
        let stem = ["totals", "total", "hands", "s"].iter().find_map(|ending| word.strip_suffix(ending));
        match stem.unwrap_or(word) {
            "hard" => Some(Self::Hard),
            "soft" => Some(Self::Soft),
            "pair" | "split" | "splitting" => Some(Self::Pair),
            _ => None,
        }
    }
}

/// A way in which a label can be read twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Doubt {
    /// `s8`, whose letter is "split" to some and "soft" to others.
    LetterS,
    /// `A,A`: a pair, though some write soft 12 so.
    TwoAces,
    /// `A1`: soft 12, though some write the pair so.
    AceAndOne,
    /// `7-17`: a range, or the two totals of soft 17.
    TenApart,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Label {
    /// None for a bare number.
    pub kind: Option<Kind>,
    /// The first and last total, or card of a pair (an ace is 1 or 11). None is an open end, as in `17+`.
    pub ends: [Option<u8>; 2],
    pub doubt: Option<Doubt>,
    /// The column for the hand's kind puts it in the surrender table.
    pub surrender: bool,
    pub qualifier: Qualifier,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Token {
    Card(Value),
    Kind(Kind),
    LetterS,
    Surrender,
    Dash,
    /// `17+` has 0, and `>16` has 1.
    Above(u8),
    Below(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Value {
    Number(u8),
    Ace,
}

const CARD_WORDS: [&str; 13] =
    ["ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king"];

/// The rank, from 1 for an ace to 13 for a king, that a word in lower case names.
pub(crate) fn rank_named(word: &str) -> Option<u8> {
    let by_name = CARD_WORDS.iter().position(|name| *name == word);
    let by_letter = || ["j", "q", "k"].iter().position(|letter| *letter == word).map(|face| face + 10);
    by_name.or_else(by_letter).map(|index| index as u8 + 1).or_else(|| Card::parse(word).map(Card::value))
}

impl Label {
    pub fn parse(text: &str) -> Option<Self> {
        const LONGEST: usize = 60;
        if text.len() > LONGEST {
            return None;
        }
        let text = Date::parse(text).map_or_else(|| text.to_lowercase(), |date| date.as_typed(false));
        let (qualifier, text) = Qualifier::take(&text);
        Some(Self { qualifier, ..Self::of_text(text)? })
    }

    fn of_text(text: &str) -> Option<Self> {
        let both = || {
            let (main, rest) = text.split_once('(')?;
            let (aside, after) = rest.split_once(')')?;
            // `A,7 (8 or 18)` gives both of its totals.
            let aside = aside.rsplit(" or ").next()?.rsplit('/').next()?;
            let [main, aside] = [&format!("{main} {after}"), aside].map(|text| Self::of(&tokens(text)?));
            Some((main?, aside?))
        };
        match both() {
            Some((main, aside)) => Self::explained(main, aside),
            None => Self::of(&tokens(&text.replace(['(', ')'], " "))?),
        }
    }

    /// `A,7 (18)` and `18 (A,7)` name a hand twice, and the two must agree.
    fn explained(main: Self, aside: Self) -> Option<Self> {
        let (full, mut total) = if main.kind.is_some() { (main, aside) } else { (aside, main) };
        if total.doubt == Some(Doubt::TenApart) && full.ends[0] == full.ends[1] {
            total.ends[0] = total.ends[1];
        }
        let totals = match (full.kind, full.ends) {
            (Some(Kind::Pair), [Some(1 | 11), _]) if total.ends != [Some(2); 2] => [Some(12); 2],
            (Some(Kind::Pair), ends) => ends.map(|card| card.map(|card| card.saturating_mul(2))),
            (_, ends) => ends,
        };
        (totals == total.ends || (full.kind, full.ends) == (total.kind, total.ends)).then_some(full)
    }

    fn of(tokens: &[Token]) -> Option<Self> {
        let has = |token: Token| tokens.contains(&token);
        let mut kinds =
            [Kind::Hard, Kind::Soft, Kind::Pair].into_iter().filter(|&kind| has(Token::Kind(kind)));
        let (written, None) = (kinds.next(), kinds.next()) else { return None };
        let mut label = Self::of_values(&values(tokens, written), has(Token::Dash), written)?;
        label.surrender = has(Token::Surrender);
        if has(Token::LetterS) {
            match (label.kind, label.ends[0]?) {
                (Some(Kind::Hard), _) => return None,
                (Some(_), _) => {}
                (None, 12..) => label.kind = Some(Kind::Soft),
                (None, _) => label.doubt = Some(Doubt::LetterS),
            }
        }
        tokens.iter().try_fold(label, |label, token| label.with_open_end(*token))
    }

    /// Applies the `+` of `17+`, or the like.
    fn with_open_end(self, token: Token) -> Option<Self> {
        let only = self.ends[0].filter(|_| self.ends[0] == self.ends[1]);
        let ends = match token {
            Token::Above(step) => [Some(only?.checked_add(step)?), None],
            Token::Below(step) => [None, Some(only?.checked_sub(step)?)],
            _ => self.ends,
        };
        Some(Self { ends, ..self })
    }

    fn of_values(values: &[Value], dashed: bool, written: Option<Kind>) -> Option<Self> {
        use Value::{Ace, Number};
        let one = |kind, value| Self {
            kind,
            ends: [Some(value); 2],
            doubt: None,
            surrender: false,
            qualifier: Qualifier::default(),
        };
        let (soft, pair) = (Some(Kind::Soft), Some(Kind::Pair));
        let part = |values: &[Value]| Self::of_values(values, false, written);
        let label = match *values {
            [Number(total)] => one(written, total),
            [Ace] => one(pair, 1),
            [Ace, Ace] | [Number(1), Number(1)] | [Number(11), Number(11)] if written != soft => {
                Self { doubt: written.is_none().then_some(Doubt::TwoAces), ..one(pair, 1) }
            }
            [Ace, Ace | Number(1 | 11)] | [Number(1), Number(1)] if written != pair => {
                Self { doubt: Some(Doubt::AceAndOne), ..one(soft, 12) }
            }
            [Ace, Number(total @ 12..=21)] => one(soft, total),
            [Ace, Number(card @ 2..=10)] | [Number(card @ 2..=10), Ace] => one(soft, 11 + card),
            [Number(card @ 2..=10), Number(other)] if card == other => one(pair, card),
            [Number(1), Number(card @ 2..=10)] if !dashed => one(soft, 11 + card),
            [Number(a), Number(b)]
                if a.abs_diff(b) == 10
                    && (12..=21).contains(&a.max(b))
                    && matches!(written, None | Some(Kind::Soft)) =>
            {
                match dashed {
                    true => {
                        Self { doubt: Some(Doubt::TenApart), ..one(written, a).to(one(written, b), dashed)? }
                    }
                    false => one(soft, a.max(b)),
                }
            }
            // With no dash, two small numbers are two cards, and a chart of totals has no row for them.
            [Number(a), Number(b)] if dashed || a.min(b) > 11 || written == pair => {
                one(written, a).to(one(written, b), dashed)?
            }
            [Ace, first, last] => part(&[Ace, first])?.to(part(&[Ace, last])?, dashed)?,
            [a, b, c, d] => part(&[a, b])?.to(part(&[c, d])?, dashed)?,
            _ => return None,
        };
        (written.is_none() || written == label.kind).then_some(label)
    }

    /// A range, or with no dash two hands that are neighbours.
    fn to(self, other: Self, dashed: bool) -> Option<Self> {
        let (a, b) = (self.ends[0]?, other.ends[1]?);
        let is_range = self.kind == other.kind && (dashed || a.abs_diff(b) <= 1);
        let has_aces = self.kind == Some(Kind::Pair) && a.min(b) == 1;
        (is_range && !has_aces).then_some(Self {
            ends: [Some(a.min(b)), Some(a.max(b))],
            doubt: None,
            ..self
        })
    }
}

/// The cards and totals among the tokens. `88` is two cards, unless it is said to be a total.
fn values(tokens: &[Token], written: Option<Kind>) -> Vec<Value> {
    let may_pair = matches!(written, None | Some(Kind::Pair));
    let each = tokens.iter().flat_map(|token| match *token {
        Token::Card(Value::Number(twice @ 22..=99)) if twice % 11 == 0 && may_pair => {
            vec![Value::Number(twice / 11); 2]
        }
        Token::Card(value) => vec![value],
        _ => Vec::new(),
    });
    each.collect()
}

fn tokens(text: &str) -> Option<Vec<Token>> {
    let text = text.replace("<=", "≤").replace(">=", "≥").replace("up to", "≤").replace("..", "-");
    let text = text.replace("'s", " pair").replace("’s", " pair");
    // A spreadsheet writes 16 as `16.0` and the time `8:8` as `08:08:00`.
    let mut rest = text.trim().trim_end_matches(".0").trim_end_matches(":00");
    let mut tokens = Vec::new();
    while let Some(first) = rest.chars().next() {
        let same_run = |letter: char| letter.is_alphanumeric() && letter.is_numeric() == first.is_numeric();
        let length = rest.len() - rest.trim_start_matches(same_run).len();
        let (run, after) = rest.split_at(length.max(first.len_utf8()));
        match first {
            '+' | '≥' => tokens.push(Token::Above(0)),
            '>' => tokens.push(Token::Above(1)),
            '≤' => tokens.push(Token::Below(0)),
            '<' => tokens.push(Token::Below(1)),
            '-' | '‐'..='—' | '−' if after.is_empty() => tokens.push(Token::Below(0)),
            '-' | '‐'..='—' | '−' | '~' => tokens.push(Token::Dash),
            _ if first.is_alphanumeric() => tokens.extend(word(run, &tokens)?),
            _ if first.is_whitespace() || ",:;/_.&[]".contains(first) => {}
            _ => return None,
        }
        rest = after;
    }
    // In `A+7` the sign only joins the cards.
    if let [.., Token::Card(_), joining @ Token::Above(0), Token::Card(_)] = &mut tokens[..] {
        *joining = Token::Dash;
    }
    Some(tokens)
}

fn word(word: &str, before: &[Token]) -> Option<Vec<Token>> {
    let number = |value| Token::Card(Value::Number(value));
    let card = |rank: u8| if rank == 1 { Token::Card(Value::Ace) } else { number(rank.min(10)) };
    // `over 16` leaves 16 out, and `17 and over` takes 17 in.
    let step = u8::from(!before.iter().any(|token| matches!(token, Token::Card(_))));
    Some(match word {
        "1010" => vec![number(10); 2],
        "1111" => vec![number(11); 2],
        "or" | "and" | "of" | "than" | "total" | "totals" | "hand" | "hands" => vec![],
        "to" | "through" | "thru" => vec![Token::Dash],
        "more" | "higher" | "above" | "over" | "up" | "greater" | "plus" => vec![Token::Above(step)],
        "less" | "lower" | "below" | "under" | "fewer" => vec![Token::Below(step)],
        "h" | "n" => vec![Token::Kind(Kind::Hard)],
        "p" => vec![Token::Kind(Kind::Pair)],
        "s" => vec![Token::LetterS],
        "surrender" => vec![Token::Surrender],
        "bj" | "blackjack" => vec![card(1), card(10)],
        _ if word.starts_with(char::is_numeric) => vec![number(word.parse().ok()?)],
        _ => {
            let plural =
                || rank_named(word.strip_suffix('s')?).or_else(|| rank_named(word.strip_suffix("es")?));
            if let Some(kind) = Kind::named(word) {
                vec![Token::Kind(kind)]
            } else if let Some(rank) = rank_named(word) {
                vec![card(rank)]
            } else if let Some(rank) = plural() {
                vec![Token::Kind(Kind::Pair), card(rank)]
            } else if let Some(month) = MONTHS.iter().position(|month| *month == word) {
                // A spreadsheet takes `5-8` and `8-8` for dates, and saves `8-May` and `8-Aug`.
                vec![number(month as u8 + 1)]
            } else {
                return initials(word);
            }
        }
    })
}

/// `AA`, `PT` and `PAA` are a word for each letter.
fn initials(letters: &str) -> Option<Vec<Token>> {
    if !(2..=3).contains(&letters.len()) || !letters.bytes().all(|letter| b"atjqkps".contains(&letter)) {
        return None;
    }
    let each: Option<Vec<_>> = (0..letters.len()).map(|at| word(&letters[at..=at], &[])).collect();
    Some(each?.concat())
}
