//! A video poker pay table: its deck, its lines, and the line that a hand is paid on.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::deck::{Sorted, two_commonest};
use super::{Category, Deck, PokerCard, Rank};
use cutcard_input::{Node, Result, keyword, printable, suggest};

/// A bound on memory, which grows with the lines. Real machines have under 20.
const MOST_LINES: usize = 40;
/// Keeps the sum over every draw exact in a float.
const LARGEST_PAY: f64 = 1e9;

#[derive(Clone, Debug)]
pub struct PayTable {
    pub name: String,
    pub deck: Deck,
    lowest_pair: Rank,
    /// Best-paying first.
    pub lines: Vec<Line>,
}

#[derive(Clone, Debug)]
pub struct Line {
    pub name: String,
    /// For each coin bet, that coin included.
    pub pays: f64,
    needs: Needs,
}

/// A pay table in the form of its file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct WrittenTable {
    pub name: String,
    pub jokers: u8,
    pub wild: Option<Rank>,
    pub short_deck: bool,
    pub lowest_pair: Rank,
    #[schemars(with = "std::collections::BTreeMap<String, f64>")]
    pub pays: IndexMap<String, f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Needs {
    /// Every card of the wild rank, and a joker.
    FourWildsAndJoker,
    /// Every card of the wild rank.
    FourWilds,
    /// Four of a kind in one of a set of ranks, with the fifth card in another set.
    Four {
        ranks: u16,
        kickers: Option<u16>,
    },
    WildRoyal,
    Made(Category),
}

impl PayTable {
    pub(crate) const KEYS: [&str; 6] = ["name", "jokers", "wild", "short_deck", "lowest_pair", "pays"];

    pub fn read(node: &Node) -> Result<Self> {
        let fields = node.fields(&Self::KEYS)?;
        let deck = Deck {
            decks: 1,
            jokers: fields.read("jokers", |node| node.integer(0..=Deck::MOST_JOKERS))?.unwrap_or(0),
            wild: None,
            short_deck: fields.read("short_deck", Node::boolean)?.unwrap_or(false),
        };
        let deck = Deck { wild: fields.read("wild", |node| deck.read_rank(node))?, ..deck };
        let pays = fields.require("pays", "{ royal-flush = 800, straight-flush = 50 }")?;
        let lines = read_lines(pays, deck)?;
        // Guessing this would move the return by a quarter.
        if lines.iter().any(|line| line.needs == Needs::Made(Category::OnePair) && line.pays > 0.0) {
            fields.require("lowest_pair", "\"J\"")?;
        }
        let stem = || node.location().map_or_else(|| "Video poker".into(), |file| file.stem());
        Ok(Self {
            name: fields.read("name", Node::name)?.unwrap_or_else(stem),
            deck,
            lowest_pair: fields.read("lowest_pair", |node| deck.read_rank(node))?.unwrap_or(deck.lowest()),
            lines,
        })
    }

    pub fn written(&self) -> WrittenTable {
        let Deck { jokers, wild, short_deck, .. } = self.deck;
        let pays = self.lines.iter().map(|line| (line.name.clone(), line.pays)).collect();
        WrittenTable {
            name: self.name.clone(),
            jokers,
            wild,
            short_deck,
            lowest_pair: self.lowest_pair,
            pays,
        }
    }

    /// The best-paying line that five cards can make, or the number of lines if they make none.
    pub(super) fn line(&self, hand: &[PokerCard; 5]) -> usize {
        let held = self.deck.sort(hand);
        let jokers = hand.iter().filter(|&&card| card == PokerCard::Joker).count() as u8;
        let makes = |line: &Line| match line.needs {
            Needs::FourWildsAndJoker => held.wilds - jokers == 4 && jokers == 1,
            Needs::FourWilds => held.wilds - jokers == 4,
            Needs::Four { ranks, kickers } => makes_four(&held, ranks, kickers),
            Needs::WildRoyal => self.flush(&held) == Category::RoyalFlush,
            Needs::Made(category) => self.makes(&held, category),
        };
        self.lines.iter().position(makes).unwrap_or(self.lines.len())
    }

    /// Whether the hand holds this category, even if it holds a higher one too.
    fn makes(&self, held: &Sorted, category: Category) -> bool {
        let (most, next) = two_commonest(&held.ranks);
        let sets =
            |first: u8, second: u8| first.saturating_sub(most) + second.saturating_sub(next) <= held.wilds;
        let present = held.suits.iter().fold(0, |present, suit| present | suit.ranks);
        match category {
            Category::FiveOfAKind => sets(5, 0),
            Category::RoyalFlush => held.wilds == 0 && self.flush(held) == category,
            Category::StraightFlush => {
                matches!(self.flush(held), Category::RoyalFlush | Category::StraightFlush)
            }
            Category::FourOfAKind => sets(4, 0),
            Category::FullHouse => sets(3, 2),
            Category::Flush => self.flush(held) != Category::HighCard,
            Category::Straight => self.deck.makes_straight(present, held.wilds),
            Category::ThreeOfAKind => sets(3, 0),
            Category::TwoPair => sets(2, 2),
            Category::OnePair => {
                held.ranks[self.lowest_pair.index()..].iter().any(|count| count + held.wilds >= 2)
            }
            Category::HighCard => true,
        }
    }

    fn flush(&self, held: &Sorted) -> Category {
        let made = held.suits.iter().map(|&suit| self.deck.by_suit(suit, held.wilds));
        made.fold(Category::HighCard, |best, made| self.deck.better(best, made))
    }
}

fn makes_four(held: &Sorted, ranks: u16, kickers: Option<u16>) -> bool {
    let count = |rank: Rank| held.ranks[rank.index()];
    let among = |set: u16| Rank::all().filter(move |rank| set & rank.bit() != 0);
    among(ranks).any(|four| {
        let missing = 4 - count(four);
        let completes = |kicker| kicker != four && missing + u8::from(count(kicker) == 0) <= held.wilds;
        kickers.map_or(missing <= held.wilds, |kickers| among(kickers).any(completes))
    })
}

fn read_lines(pays: &Node, deck: Deck) -> Result<Vec<Line>> {
    if !(1..=MOST_LINES).contains(&pays.table()?.len()) {
        return Err(pays.key_error(format!("`pays` must have from 1 to {MOST_LINES} lines")));
    }
    let mut lines: Vec<Line> = Vec::new();
    for (key, node) in pays.table()? {
        let name = keyword(key);
        let needs = Needs::parse(&name, deck).ok_or_else(|| {
            let known = Needs::named().map(|(name, _)| name).chain(["four-aces", "four-2-to-4-with-ace"]);
            node.key_error(format!("unknown line `{}`", printable(key)))
                .remedy(suggest(&name, &known.collect::<Vec<_>>()))
        })?;
        let pays = node.number(0.0..=LARGEST_PAY)?;
        if let Some(twin) = lines.iter().find(|line| line.needs == needs) {
            return Err(node.key_error(format!("this line repeats `{}`", twin.name)).remedy("remove one"));
        }
        if let Some(missing) = needs.missing(deck).filter(|_| pays > 0.0) {
            return Err(node
                .key_error(format!("no hand from this deck makes `{name}`"))
                .remedy(format!("add {missing} above `[pays]`, or remove the line")));
        }
        lines.push(Line { name, pays, needs });
    }
    lines.sort_by(|a, b| b.pays.total_cmp(&a.pays).then(a.needs.order().cmp(&b.needs.order())));
    Ok(lines)
}

impl Needs {
    fn named() -> impl Iterator<Item = (&'static str, Self)> {
        let made = Category::ALL.into_iter().map(|category| (category.key(), Self::Made(category)));
        made.chain([
            ("wild-royal-flush", Self::WildRoyal),
            ("four-wilds", Self::FourWilds),
            ("four-wilds-and-joker", Self::FourWildsAndJoker),
        ])
    }

    fn parse(name: &str, deck: Deck) -> Option<Self> {
        if let Some((_, needs)) = Self::named().find(|&(known, _)| known == name) {
            return Some(needs);
        }
        let name = name.strip_prefix("four-")?;
        let (ranks, kickers) = match name.split_once("-with-") {
            Some((ranks, kickers)) => (rank_set(ranks)?, Some(rank_set(kickers)?)),
            None => (rank_set(name)?, None),
        };
        // With deuces wild, `four-deuces` means the deuces themselves.
        let is_wild = kickers.is_none() && deck.wild.is_some_and(|wild| wild.bit() == ranks);
        Some(if is_wild { Self::FourWilds } else { Self::Four { ranks, kickers } })
    }

    /// The setting without which the deck cannot make this.
    fn missing(self, deck: Deck) -> Option<&'static str> {
        match self {
            Self::FourWilds | Self::FourWildsAndJoker if deck.wild.is_none() => Some("`wild = \"2\"`"),
            Self::FourWildsAndJoker if deck.jokers == 0 => Some("`jokers = 1`"),
            Self::WildRoyal | Self::Made(Category::FiveOfAKind) if deck.wild_cards() == 0 => {
                Some("`jokers = 1` or `wild = \"2\"`")
            }
            _ => None,
        }
    }

    /// Of lines that pay the same, a hand is named for the harder one.
    fn order(self) -> (usize, bool) {
        match self {
            Self::FourWildsAndJoker => (0, false),
            Self::FourWilds => (0, true),
            Self::WildRoyal => (1 + Category::RoyalFlush as usize, true),
            Self::Four { .. } => (1 + Category::FourOfAKind as usize, false),
            Self::Made(category) => (1 + category as usize, category == Category::FourOfAKind),
        }
    }
}

/// Reads `aces`, `2-to-4` or `ace-or-3`. A run that starts at the ace counts it low.
fn rank_set(text: &str) -> Option<u16> {
    let rank = |word: &str| Rank::parse(word).or_else(|| Rank::parse(word.strip_suffix('s')?));
    text.split("-or-").try_fold(0, |set, run| {
        let (first, last) = run.split_once("-to-").unwrap_or((run, run));
        let (first, last) = (rank(first)?, rank(last)?);
        let from = if first == Rank::ACE && last != Rank::ACE { Rank::TWO } else { first };
        let run = Rank::all().filter(|rank| (from..=last).contains(rank));
        (from <= last).then(|| run.fold(set | first.bit(), |set, rank| set | rank.bit()))
    })
}
