//! The `threshold` policy: hit while the chance that standing wins or draws is below a threshold.

use std::sync::{Arc, LazyLock};

use serde::{Serialize, Serializer};

use super::policy::hit_while;
use cutcard_game::{Card, Policy, Rules};
use cutcard_input::{Fields, Node, Result};
use cutcard_solver::{Memo, dealer_odds};

/// For each up card, ace first, the chances that the dealer ends on a bust and on 17 to 21.
type Odds = [[f64; 6]; 10];

/// The table that Yu Kasugai (春日井 優) published. It was sampled, and its 21 includes naturals.
const ARTICLE: Odds = [
    [0.1163, 0.1259, 0.1308, 0.1291, 0.1318, 0.3660],
    [0.3533, 0.1386, 0.1325, 0.1321, 0.1236, 0.1199],
    [0.3758, 0.1307, 0.1313, 0.1235, 0.1228, 0.1160],
    [0.4023, 0.1308, 0.1140, 0.1218, 0.1165, 0.1147],
    [0.4291, 0.1193, 0.1229, 0.1174, 0.1049, 0.1064],
    [0.4205, 0.1668, 0.1062, 0.1073, 0.1010, 0.0982],
    [0.2598, 0.3724, 0.1382, 0.0776, 0.0789, 0.0732],
    [0.2390, 0.1313, 0.3625, 0.1294, 0.0678, 0.0700],
    [0.2340, 0.1213, 0.1036, 0.3578, 0.1222, 0.0611],
    [0.2141, 0.1143, 0.1131, 0.1146, 0.3293, 0.1148],
];

#[derive(Clone, Debug, Serialize)]
pub struct Threshold {
    pub threshold: f64,
    pub dealer_odds: DealerOdds,
    /// The policy always hits below this total.
    pub min_total: u8,
}

#[derive(Clone, Debug)]
pub enum DealerOdds {
    Exact,
    Article,
    Own(Box<Odds>),
}

impl Threshold {
    pub const ARTICLE_ODDS: Odds = ARTICLE;

    pub(crate) fn read(fields: Fields<'_>) -> Result<Self> {
        Ok(Self {
            threshold: fields.require("threshold", "0.3")?.number(0.0..=1.0)?,
            dealer_odds: fields.read("dealer_odds", DealerOdds::read)?.unwrap_or(DealerOdds::Exact),
            min_total: fields.read("min_total", |total| total.integer(0..=21))?.unwrap_or(0),
        })
    }

    /// For each up card, the chances that standing wins or draws on 16 or less and on 17 to 21.
    pub fn standing_chances(&self, rules: &Rules) -> Odds {
        let odds = match &self.dealer_odds {
            DealerOdds::Exact => exact_odds(rules),
            DealerOdds::Article => ARTICLE,
            DealerOdds::Own(odds) => **odds,
        };
        odds.map(|row| {
            let mut sum = 0.0;
            // Rounded, so that a sum of short decimals equals the threshold that is typed as that sum.
            row.map(|chance| {
                sum += chance;
                (sum * 1e12).round() / 1e12
            })
        })
    }

    pub(crate) fn for_rules(&self, rules: &Rules) -> Arc<dyn Policy> {
        let (chances, threshold, min_total) = (self.standing_chances(rules), self.threshold, self.min_total);
        hit_while(move |turn| {
            let chance = chances[turn.up().index()][usize::from(turn.total().saturating_sub(16))];
            turn.total() < min_total || chance < threshold
        })
    }
}

/// A sweep of thresholds asks this of one game many times.
fn exact_odds(rules: &Rules) -> Odds {
    static KNOWN: LazyLock<Memo<Rules, Odds>> = LazyLock::new(|| Memo::new(1024));
    KNOWN.get(rules.off_the_top(), || Card::ALL.map(|up| dealer_odds(rules, up)))
}

impl DealerOdds {
    fn read(node: &Node) -> Result<Self> {
        if node.as_table().is_some() {
            return Ok(Self::Own(Box::new(super::systems::by_card(node, None, odds_row)?)));
        }
        Ok(if node.choice(&[("exact", true), ("article", false)])? { Self::Exact } else { Self::Article })
    }
}

fn odds_row(node: &Node) -> Result<[f64; 6]> {
    let chances = node.items().iter().map(|chance| chance.number(0.0..=1.0)).collect::<Result<Vec<_>>>()?;
    let row: [f64; 6] =
        chances.try_into().map_err(|_| node.must_be("six chances: of a bust, 17, 18, 19, 20 and 21"))?;
    match row.iter().sum() {
        // Rounded figures may add up to a little over 1.
        ..=1.03 => Ok(row),
        sum => Err(node.error(format!("these chances add up to {sum:.3}")).remedy("make them add up to 1")),
    }
}

impl Serialize for DealerOdds {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Exact => serializer.serialize_str("exact"),
            Self::Article => serializer.serialize_str("article"),
            Self::Own(odds) => serializer.collect_map(Card::ALL.map(|up| (up.to_string(), odds[up.index()]))),
        }
    }
}

impl super::Strategy {
    /// Whether this is the article's own policy at `threshold`, with nothing added.
    pub fn is_the_articles(&self, threshold: f64) -> bool {
        let super::PolicyKind::Threshold(own) = &self.policy else { return false };
        let is_plain = self.count.is_none() && self.bet.is_plain() && own.min_total == 0;
        is_plain && own.threshold == threshold && matches!(own.dealer_odds, DealerOdds::Article)
    }
}
