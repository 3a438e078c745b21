//! What `poker` is asked, checked before any counting.

use std::path::PathBuf;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::exact::{Deck, PayTable, PokerCard, Rank, WrittenTable};
use crate::tables::{TableFile, full_key};
use cutcard_input::{Axis, Error, Node, Result, Source};
use cutcard_report::sweep::Parameters;

/// Some minutes of one core.
const MOST_SAMPLED: u64 = 10_000_000_000;

/// The options as they were typed.
#[derive(Default)]
pub struct Request {
    pub cards: Option<Node>,
    pub decks: Option<Node>,
    pub jokers: Option<Node>,
    pub wild: Option<Node>,
    pub short_deck: bool,
    pub high: Option<Node>,
    pub explain: bool,
    pub sample: Option<Node>,
    pub seed: Option<Node>,
    pub pay_table: Option<PathBuf>,
    /// Changes to the pay table: its keys, and their values.
    pub set: Vec<(String, Node)>,
    /// Keys of the pay table to sweep.
    pub over: Vec<Axis>,
    pub hand: Option<Source>,
}

#[derive(Clone, Debug, Serialize, Deserialize, schemars::JsonSchema)]
pub struct PokerConfig {
    pub cards: u8,
    #[serde(flatten)]
    pub deck: Deck,
    /// The top ranks of the high-card hands to count, highest first.
    pub high: Option<Vec<Rank>>,
    pub explain: bool,
    pub sample: Option<u64>,
    /// Null unless something was sampled.
    pub seed: Option<u64>,
    pub pay_table: Option<WrittenTable>,
    pub hand: Option<Vec<String>>,
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    #[schemars(with = "std::collections::BTreeMap<String, Vec<serde_json::Value>>")]
    pub sweep: IndexMap<String, Vec<serde_json::Value>>,
}

pub(crate) struct Resolved {
    pub config: PokerConfig,
    pub table: Option<PayTable>,
    pub swept: Vec<(Parameters, PayTable)>,
    pub hand: Option<Vec<PokerCard>>,
}

struct Game {
    deck: Deck,
    cards: u8,
    hand: Option<Vec<PokerCard>>,
}

impl Request {
    /// The `config` of its result, without the counting.
    pub fn config(&self) -> Result<PokerConfig> {
        Ok(self.resolve()?.config)
    }

    pub(crate) fn resolve(&self) -> Result<Resolved> {
        let file = self.pay_table.as_ref().map(|name| TableFile::open(name, &self.set)).transpose()?;
        let table = file.as_ref().map(TableFile::read).transpose()?;
        let swept = file.map_or(Ok(Vec::new()), |file| file.sweep(&self.over))?;
        let Game { deck, cards, hand } = match &table {
            Some(table) => self.video_game(table, &swept)?,
            None => self.plain_game()?,
        };
        let sample = read(&self.sample, |node| node.integer(1..=MOST_SAMPLED))?;
        let seed = read(&self.seed, Node::seed)?.unwrap_or(1);
        let config = PokerConfig {
            cards,
            deck,
            high: read(&self.high, |node| top_ranks(node, deck))?,
            explain: self.explain,
            sample,
            seed: sample.and(Some(seed)),
            pay_table: table.as_ref().map(PayTable::written),
            hand: hand.as_ref().map(|hand| hand.iter().map(PokerCard::to_string).collect()),
            sweep: self
                .over
                .iter()
                .map(|axis| (full_key(&axis.key), axis.values.iter().map(Node::to_json).collect()))
                .collect(),
        };
        Ok(Resolved { config, table, swept, hand })
    }

    fn video_game(&self, table: &PayTable, swept: &[(Parameters, PayTable)]) -> Result<Game> {
        if self.cards()?.is_some_and(|cards| cards != 5) || self.deck(table.deck)? != table.deck {
            return Err(Error::input("these options differ from the pay table's own game").remedy(
                "video poker deals five cards from one deck; set `jokers`, `wild` and `short_deck` in the table, or with --set",
            ));
        }
        let hand = self.hand.as_ref().map(|source| {
            swept.iter().try_for_each(|(_, table)| table.deck.read_hand(source).map(drop))?;
            table.deck.read_hand(source).map(Vec::from)
        });
        Ok(Game { deck: table.deck, cards: 5, hand: hand.transpose()? })
    }

    /// A hand sets the number of cards, and of jokers unless that is given.
    fn plain_game(&self) -> Result<Game> {
        if !self.set.is_empty() || !self.over.is_empty() {
            return Err(Error::input("--set and --over change a pay table, and there is none")
                .remedy("add one, such as `--pay-table jacks-or-better`"));
        }
        let Some(source) = &self.hand else {
            return Ok(Game { deck: self.deck(Deck::PLAIN)?, cards: self.cards()?.unwrap_or(5), hand: None });
        };
        let jokers =
            PokerCard::parse_all(source)?.iter().filter(|(card, _)| *card == PokerCard::Joker).count();
        let deck = self.deck(Deck { jokers: jokers.min(Deck::MOST_JOKERS.into()) as u8, ..Deck::PLAIN })?;
        let hand = deck.read_cards(source)?;
        let refuse = |cause: String| source.error(0..source.text.len(), cause);
        match (hand.len(), self.cards()?) {
            (held, Some(cards)) if held != usize::from(cards) => {
                Err(refuse(format!("this hand has {held} cards, but --cards is {cards}"))
                    .remedy("leave --cards out"))
            }
            (held @ 5..=7, _) => Ok(Game { deck, cards: held as u8, hand: Some(hand) }),
            (held, _) => Err(refuse(format!("a hand has five to seven cards, not {held}"))
                .remedy("for example \"As Ks Qs Js 9d 9h\", in quotes")),
        }
    }

    fn cards(&self) -> Result<Option<u8>> {
        read(&self.cards, |node| node.integer(5..=7))
    }

    fn deck(&self, usual: Deck) -> Result<Deck> {
        let deck = Deck {
            decks: read(&self.decks, |node| node.integer(1..=Deck::MOST_DECKS))?.unwrap_or(usual.decks),
            jokers: read(&self.jokers, |node| node.integer(0..=Deck::MOST_JOKERS))?.unwrap_or(usual.jokers),
            short_deck: self.short_deck || usual.short_deck,
            wild: usual.wild,
        };
        Ok(Deck { wild: read(&self.wild, |node| deck.read_rank(node))?.or(usual.wild), ..deck })
    }
}

fn read<T>(node: &Option<Node>, read: impl FnOnce(&Node) -> Result<T>) -> Result<Option<T>> {
    node.as_ref().map(read).transpose()
}

fn top_ranks(node: &Node, deck: Deck) -> Result<Vec<Rank>> {
    let ranks = Rank::read_all(node)?;
    if ranks.len() > 5 || ranks.windows(2).any(|pair| pair[0] == pair[1]) {
        return Err(node.must_be("one to five different ranks").remedy("a high-card hand holds no pair"));
    }
    ranks.into_iter().map(|rank| deck.holding(rank, node)).collect()
}
