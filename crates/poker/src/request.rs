//! What `poker` is asked, checked before any counting.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::exact::{Deck, PayTable, PokerCard, Rank, WrittenTable};
use cutcard_input::{Error, Node, Result, ShippedFolder, Source};

const PAY_TABLES: ShippedFolder = ShippedFolder("configs/pay-tables");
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
}

pub(crate) struct Resolved {
    pub config: PokerConfig,
    pub table: Option<PayTable>,
    pub hand: Option<[PokerCard; 5]>,
}

impl Request {
    /// The `config` of its result, without the counting.
    pub fn config(&self) -> Result<PokerConfig> {
        Ok(self.resolve()?.config)
    }

    pub(crate) fn resolve(&self) -> Result<Resolved> {
        let read_table = |name: &PathBuf| PayTable::read(&Node::read(&PAY_TABLES.find(name, "pay table")?)?);
        let table = self.pay_table.as_ref().map(read_table).transpose()?;
        let deck = self.deck(table.as_ref().map_or(Deck::PLAIN, |table| table.deck))?;
        let cards = read(&self.cards, |node| node.integer(5..=7))?.unwrap_or(5);
        match &table {
            Some(table) if cards != 5 || deck != table.deck => {
                return Err(Error::input("these options differ from the pay table's own game").remedy(
                    "video poker deals five cards from one deck; set `jokers`, `wild` and `short_deck` in the table",
                ));
            }
            None if self.hand.is_some() => {
                return Err(Error::input("the best hold for --hand depends on the pay table")
                    .remedy("add one, such as `--pay-table jacks-or-better`"));
            }
            _ => {}
        }
        let hand = self.hand.as_ref().map(|source| deck.read_hand(source)).transpose()?;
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
            hand: hand.map(|hand| hand.iter().map(PokerCard::to_string).collect()),
        };
        Ok(Resolved { config, table, hand })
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
