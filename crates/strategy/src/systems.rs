//! Counting systems: a tag for each card.

use serde::{Serialize, Serializer};

use cutcard_game::{Card, Shoe};
use cutcard_input::{Node, Result, printable};
use cutcard_sim::Hundredths;

/// Tags and running counts are kept in hundredths.
pub(crate) const WHOLE_TAG: i32 = 100;

/// The tags of the published systems, ace first, as listed by blackjackapprenticeship.com.
const SYSTEMS: [(&str, &str, [f32; 10]); 8] = [
    ("hi-lo", "Hi-Lo", [-1., 1., 1., 1., 1., 1., 0., 0., 0., -1.]),
    ("ko", "KO", [-1., 1., 1., 1., 1., 1., 1., 0., 0., -1.]),
    ("red-7", "Red 7 (every seven as a half)", [-1., 1., 1., 1., 1., 1., 0.5, 0., 0., -1.]),
    ("hi-opt-i", "Hi-Opt I", [0., 0., 1., 1., 1., 1., 0., 0., 0., -1.]),
    ("hi-opt-ii", "Hi-Opt II", [0., 1., 1., 2., 2., 1., 1., 0., 0., -2.]),
    ("omega-ii", "Omega II", [0., 1., 1., 2., 2., 2., 1., 0., -1., -2.]),
    ("zen", "Zen", [-1., 1., 1., 2., 2., 2., 1., 0., 0., -2.]),
    ("halves", "Halves", [-1., 0.5, 1., 1., 1.5, 1., 0.5, 0., -0.5, -1.]),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub enum System {
    /// An index into the published systems.
    #[serde(rename = "system", serialize_with = "write_name")]
    Published(usize),
    #[serde(rename = "tags", serialize_with = "write_tags")]
    Own([i32; 10]),
}

impl System {
    pub(crate) fn named(node: &Node) -> Result<Self> {
        match Self::published(&node.word().unwrap_or_default()) {
            Some(system) => Ok(system),
            None => node.choice(&std::array::from_fn::<_, 8, _>(|at| (SYSTEMS[at].0, Self::Published(at)))),
        }
    }

    /// The published system called `word`, which is in lower case.
    pub(crate) fn published(word: &str) -> Option<Self> {
        let plain = |name: &str| name.replace('-', "").replace("ii", "2").replace("opti", "opt1");
        SYSTEMS.iter().position(|(name, ..)| plain(name) == plain(word)).map(Self::Published)
    }

    pub fn names() -> impl Iterator<Item = &'static str> {
        SYSTEMS.iter().map(|(name, ..)| *name)
    }

    pub(crate) fn is_hi_lo(self) -> bool {
        self.tags() == Self::Published(0).tags()
    }

    /// Cards that are left out count as 0.
    pub(crate) fn tagged(node: &Node) -> Result<Self> {
        match by_card(node, Some(0), |tag| hundredths(tag, -100.0..=100.0))? {
            [0, 0, 0, 0, 0, 0, 0, 0, 0, 0] => {
                Err(node.error("every tag is 0").remedy("give some card a tag"))
            }
            tags => Ok(Self::Own(tags)),
        }
    }

    pub fn label(self) -> &'static str {
        if let Self::Published(index) = self { SYSTEMS[index].1 } else { "own tags" }
    }

    /// In hundredths, ace first.
    pub fn tags(self) -> [i32; 10] {
        match self {
            Self::Published(index) => SYSTEMS[index].2.map(|tag| (tag * WHOLE_TAG as f32) as i32),
            Self::Own(tags) => tags,
        }
    }

    /// Whether a whole deck counts to 0.
    pub fn is_balanced(self) -> bool {
        self.sum_over(&Shoe::of_decks(1)) == 0
    }

    /// A balanced count ends on 0, even in a Spanish shoe. A published unbalanced one has the same pivot in every shoe.
    pub(crate) fn usual_start(self, shoe: &Shoe) -> i32 {
        match self {
            Self::Published(index) if SYSTEMS[index].0 == "ko" => 4 * WHOLE_TAG - self.sum_over(shoe),
            Self::Own(_) if !self.is_balanced() => 0,
            _ => -self.sum_over(shoe),
        }
    }

    /// How well the tags track `effects`, what removing one card of each value is worth.
    pub fn correlation(self, effects: [f64; 10]) -> f64 {
        let deck = Shoe::of_decks(1);
        let mean = |of: &dyn Fn(usize) -> f64| -> f64 {
            Card::ALL.iter().map(|&card| deck.chance(card) * of(card.index())).sum()
        };
        let covariance = |a: [f64; 10], b: [f64; 10]| {
            mean(&|card| a[card] * b[card]) - mean(&|card| a[card]) * mean(&|card| b[card])
        };
        let tags = self.tags().map(f64::from);
        covariance(tags, effects) / (covariance(tags, tags) * covariance(effects, effects)).sqrt()
    }

    pub(crate) fn sum_over(self, shoe: &Shoe) -> i32 {
        self.tags().iter().zip(shoe.counts()).map(|(tag, cards)| tag * i32::from(cards)).sum()
    }
}

/// A number of at most two decimals, in hundredths.
pub(crate) fn hundredths(node: &Node, range: std::ops::RangeInclusive<f64>) -> Result<i32> {
    let scaled = node.number(range)? * 100.0;
    if (scaled - scaled.round()).abs() > 1e-6 {
        return Err(node.must_be("a number with at most two decimals"));
    }
    Ok(scaled.round() as i32)
}

/// Reads a table with a key for each card. `absent` stands for a card that is left out, if one may be.
pub(crate) fn by_card<T: Copy + PartialEq + Default>(
    table: &Node,
    absent: Option<T>,
    read: impl Fn(&Node) -> Result<T>,
) -> Result<[T; 10]> {
    let mut given = [None; 10];
    for (key, node) in table.table()? {
        let card = Card::parse(key).ok_or_else(|| {
            node.key_error(format!("unknown card `{}`", printable(key))).remedy("cards are A, 2 to 9, and T")
        })?;
        let value = read(node)?;
        if given[card.index()].replace(value).is_some_and(|earlier| earlier != value) {
            return Err(node.key_error(format!("{card} is given twice, differently")).remedy("keep one"));
        }
    }
    match Card::ALL.into_iter().find(|card| given[card.index()].or(absent).is_none()) {
        Some(card) => Err(table.error(format!("`{}` has nothing for {card}", table.key())).remedy("add it")),
        None => Ok(given.map(|value| value.or(absent).unwrap_or_default())),
    }
}

fn write_name<S: Serializer>(index: &usize, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(SYSTEMS[*index].0)
}

fn write_tags<S: Serializer>(tags: &[i32; 10], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(Card::ALL.map(|card| (card.to_string(), Hundredths(tags[card.index()]))))
}
