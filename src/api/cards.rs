//! Poker and opening hands.

use std::path::{Path, PathBuf};

use crate::job::{self, Job, PatternsFile};
use cutcard_input::{Node, Result, Source};
use cutcard_poker::Request;

/// A poker deal, counted exactly.
///
/// ```
/// let hands = cutcard::Poker { jokers: 1, ..Default::default() }.count()?;
/// assert_eq!((hands[0].category.as_str(), hands[0].count), ("five-of-a-kind", 13));
/// # Ok::<(), cutcard::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Poker {
    /// The cards dealt, of which the best five count: 5 (the default) to 7.
    pub cards: u8,
    /// 1 (the default) to 8.
    pub decks: u8,
    /// Fully wild: 0 (the default) to 2.
    pub jokers: u8,
    /// A rank whose cards are all wild, such as `'2'`.
    pub wild: Option<char>,
    /// Whether only 6 to A are used.
    pub short_deck: bool,
}

/// The hands of one category, from [`Poker::count`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PokerCount {
    /// Such as `full-house`.
    pub category: String,
    /// How many of the deals make it.
    pub count: u64,
    /// Their share of all deals.
    pub probability: f64,
}

impl Default for Poker {
    fn default() -> Self {
        Self { cards: 5, decks: 1, jokers: 0, wild: None, short_deck: false }
    }
}

impl Poker {
    /// Each category, from the highest down.
    pub fn count(&self) -> Result<Vec<PokerCount>> {
        let option = |key, value: &dyn ToString| Some(Node::from_option(key, key, &value.to_string()));
        let counted = cutcard_poker::run(&Request {
            cards: option("cards", &self.cards),
            decks: option("decks", &self.decks),
            jokers: option("jokers", &self.jokers),
            wild: self.wild.and_then(|rank| option("wild", &rank)),
            short_deck: self.short_deck,
            ..Request::default()
        })?;
        let rows = counted.categories.into_iter();
        Ok(rows
            .map(|row| PokerCount {
                category: row.name.key().into(),
                count: row.count,
                probability: row.probability,
            })
            .collect())
    }

    /// The coins back for each coin bet under best play, by a pay table's file or shipped name.
    ///
    /// ```
    /// let paid_back = cutcard::Poker::video_return("jacks-or-better")?;
    /// assert!((paid_back - 0.995439).abs() < 1e-6);
    /// # Ok::<(), cutcard::Error>(())
    /// ```
    pub fn video_return(pay_table: impl AsRef<Path>) -> Result<f64> {
        let request = Request { pay_table: Some(pay_table.as_ref().to_owned()), ..Request::default() };
        Ok(cutcard_poker::run(&request)?.video.expect("a pay table was given").paid_back)
    }
}

/// A trading-card deck and the conditions on its opening hand. Mistakes are reported by [`OpeningHands::run`].
///
/// ```
/// let deck = "deck = 40\nhand = 5\ngroups.starter = 9\nconditions.good = 'starter >= 1'";
/// let chances = cutcard::OpeningHands::from_toml(deck).set("hand", 6).run()?;
/// assert_eq!(chances[0].condition, "good");
/// assert!((chances[0].probability - (1.0 - 736_281.0 / 3_838_380.0)).abs() < 1e-12);
/// # Ok::<(), cutcard::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct OpeningHands {
    deck: Deck,
    set: Vec<(String, String)>,
}

#[derive(Clone, Debug)]
enum Deck {
    Named(PathBuf),
    Text(String),
}

/// How likely a condition is, from [`OpeningHands::run`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Chance {
    /// The condition's name.
    pub condition: String,
    /// Its place in the file's sweep, such as `hand = 6`; empty without one.
    pub label: String,
    /// The exact chance.
    pub probability: f64,
}

impl OpeningHands {
    /// A patterns file, a deck list, or a shipped example such as `starters`.
    pub fn open(file: impl AsRef<Path>) -> Self {
        Self { deck: Deck::Named(file.as_ref().to_owned()), set: Vec::new() }
    }

    /// The text of a patterns file.
    pub fn from_toml(text: &str) -> Self {
        Self { deck: Deck::Text(text.to_owned()), set: Vec::new() }
    }

    /// Sets any key, as `--set` does.
    pub fn set(mut self, key: &str, value: impl ToString) -> Self {
        self.set.push((key.to_owned(), value.to_string()));
        self
    }

    /// Each condition's chance, at each point of the sweep.
    pub fn run(&self) -> Result<Vec<Chance>> {
        let file = match &self.deck {
            Deck::Named(path) => PatternsFile::Named(path.clone()),
            Deck::Text(text) => PatternsFile::Given(Node::from_toml(Source::typed("patterns", text))?),
        };
        let set =
            self.set.iter().map(|(key, value)| (key.clone(), Node::from_option(key, key, value))).collect();
        let (patterns, _) = Job::answer_here(job::Patterns { file, set, seed: None, over: Vec::new() })?;
        let chances = patterns.results.iter().flat_map(|result| {
            result.conditions.iter().map(|(name, met)| Chance {
                condition: name.clone(),
                label: cutcard_report::sweep::settings(&result.parameters),
                probability: met.chance.probability,
            })
        });
        Ok(chances.collect())
    }
}
