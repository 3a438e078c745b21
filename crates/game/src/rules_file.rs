//! Reading the `[rules]` table of a config.

use super::rules::Penetration;
use super::{Decks, Double, HoleCard, Payout, Rules, Shuffle, Surrender};
use cutcard_input::{Node, Result};

impl Rules {
    pub const KEYS: [&str; 15] = [
        "decks",
        "shuffle",
        "penetration",
        "burn",
        "dealer_hits_soft_17",
        "blackjack_pays",
        "hole_card",
        "double",
        "double_after_split",
        "max_hands",
        "resplit_aces",
        "hit_split_aces",
        "surrender",
        "show_hole_card",
        "other_players",
    ];

    pub fn read(table: &Node) -> Result<Self> {
        let (fields, usual) = (table.fields(&Self::KEYS)?, Self::default());
        let flag = |key: &str, usual: bool| fields.get(key).map_or(Ok(usual), Node::boolean);
        let shuffles = [("cut-card", Shuffle::CutCard), ("every-round", Shuffle::EveryRound)];
        let hole_cards = [
            ("peek", HoleCard::Peek),
            ("none", HoleCard::None),
            ("none-original-bets", HoleCard::NoneOriginalBets),
        ];
        let doubles = [
            ("any", Double::Any),
            ("9-11", Double::NineToEleven),
            ("10-11", Double::TenOrEleven),
            ("none", Double::None),
        ];
        let surrenders = [
            ("none", Surrender::None),
            ("late", Surrender::Late),
            ("early", Surrender::Early),
            ("early-not-ace", Surrender::EarlyNotAce),
        ];
        let mut rules = Self {
            decks: fields.read("decks", decks)?.unwrap_or(usual.decks),
            shuffle: fields.read("shuffle", |node| node.choice(&shuffles))?.unwrap_or(usual.shuffle),
            penetration: fields.read("penetration", penetration)?.unwrap_or(usual.penetration),
            burn: usual.burn,
            dealer_hits_soft_17: flag("dealer_hits_soft_17", usual.dealer_hits_soft_17)?,
            blackjack_pays: fields.read("blackjack_pays", payout)?.unwrap_or(usual.blackjack_pays),
            hole_card: fields.read("hole_card", |node| node.choice(&hole_cards))?.unwrap_or(usual.hole_card),
            double: fields.read("double", |node| node.choice(&doubles))?.unwrap_or(usual.double),
            double_after_split: flag("double_after_split", usual.double_after_split)?,
            max_hands: fields.read("max_hands", |node| node.integer(1..=4))?.unwrap_or(usual.max_hands),
            resplit_aces: flag("resplit_aces", usual.resplit_aces)?,
            hit_split_aces: flag("hit_split_aces", usual.hit_split_aces)?,
            surrender: fields.read("surrender", |node| node.choice(&surrenders))?.unwrap_or(usual.surrender),
            show_hole_card: flag("show_hole_card", usual.show_hole_card)?,
            other_players: fields
                .read("other_players", |node| node.integer(0..=6))?
                .unwrap_or(usual.other_players),
        };
        if rules.decks == Decks::Infinite {
            rules.shuffle = Shuffle::EveryRound;
        }
        let cards = rules.full_shoe().cards();
        rules.burn = fields.read("burn", |node| node.integer(0..=cards - 1))?.unwrap_or(usual.burn);
        if rules.cut() <= rules.burn.into() {
            let (cut, burn) = (rules.cut(), rules.burn);
            let blamed = fields.get("burn").or(fields.get("penetration")).unwrap_or(table);
            return Err(blamed
                .error(format!(
                    "no round is dealt: `penetration` cuts at card {cut} of {cards}, and `burn` takes {burn}"
                ))
                .remedy("deal deeper or burn fewer cards"));
        }
        Ok(rules)
    }

    /// The default rules with `changes` made, written as TOML lines.
    pub fn with(changes: &str) -> Self {
        Self::read(&Node::from_toml(cutcard_input::Source::typed("rules", changes)).unwrap()).unwrap()
    }
}

fn decks(node: &Node) -> Result<Decks> {
    match node.word().as_deref() {
        Some("infinite") => Ok(Decks::Infinite),
        _ => node
            .integer(1..=32)
            .map(Decks::Finite)
            .map_err(|_| node.bad_number("from 1 to 32, or \"infinite\"")),
    }
}

fn penetration(node: &Node) -> Result<Penetration> {
    node.positive(1.0).map(Penetration::new).map_err(|error| match node.as_number() {
        Some(percent @ 2.0..=100.0) => error.remedy(format!("write {} or \"{percent}%\"", percent / 100.0)),
        _ => error,
    })
}

/// Payouts are kept as exact ratios, so that results can be summed in integers.
fn payout(node: &Node) -> Result<Payout> {
    const MOST_PAID: f64 = 100.0;
    const FINEST: u32 = 1_000_000;
    let ratio = node.word().and_then(|word| {
        let word = word.replace("-to-", ":").replace("-:-", ":").replace("-/-", ":");
        let (win, stake) = word.split_once([':', '/'])?;
        Some((win.parse::<f64>().ok()?, stake.parse::<f64>().ok()?))
    });
    let pays = ratio.or(node.as_number().map(|number| (number, 1.0)));
    let pays = pays.filter(|&(win, stake)| win > 0.0 && stake > 0.0).map(|(win, stake)| win / stake);
    let pays = pays
        .filter(|pays| (1.0 / f64::from(FINEST)..=MOST_PAID).contains(pays))
        .ok_or_else(|| node.bad_number("a ratio such as \"3:2\" or a number, above 0 and at most 100"))?;
    (1..=FINEST)
        .map(|stake| (pays * f64::from(stake), stake))
        .find(|(win, _)| (win - win.round()).abs() <= win * 1e-14)
        .map(|(win, stake)| Payout::new(win.round() as u32, stake))
        .ok_or_else(|| node.must_be("a ratio, or a number with at most six decimals"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_payout_is_an_exact_ratio_however_it_is_written() {
        for written in ["'6:5'", "'6/5'", "'12:10'", "1.2", "'6 to 5'", "'1.2:1'", "'6 : 5'"] {
            assert_eq!(
                Rules::with(&format!("blackjack_pays = {written}")).blackjack_pays,
                Payout { win: 6, stake: 5 }
            );
        }
    }

    #[test]
    fn the_cut_is_rounded_to_the_nearest_card() {
        assert_eq!(Rules::default().cut(), 234);
        assert_eq!(Rules::with("decks = 1\npenetration = '62.5%'").cut(), 33);
    }

    #[test]
    fn resolved_rules_read_back_the_same() {
        let rules =
            Rules::with("decks = 2\npenetration = 0.833\ndouble = '9-11'\nhole_card = 'None Original Bets'");
        let json = serde_json::to_value(rules).unwrap();
        assert!(json.as_object().unwrap().keys().eq(Rules::KEYS));
        assert_eq!(Rules::read(&Node::from_json(&json, "rules")).unwrap(), rules);
    }
}
