//! The balanced whole-number tags that follow a bet's effects of removal best.

use std::collections::BTreeMap;

use cutcard_game::{Card, Rules};

use crate::Effects;

/// The largest tag that is worth trying to keep in one's head.
const HIGHEST_LEVEL: i32 = 3;
/// Effects that scatter by less than this differ only by rounding.
const NO_SCATTER: f64 = 1e-11;
/// A higher level is offered only if it adds this much to the correlation.
const WORTHWHILE: f64 = 0.002;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tags {
    /// Ace first.
    pub tags: [i32; 10],
    /// With the effect of each card, so that what no count by value can see tells against it.
    pub correlation: f64,
}

/// The best tags of each level that beats the one below. There are none where every value has the same effect.
pub fn suggest_tags(effects: &Effects, rules: &Rules) -> Vec<Tags> {
    let mut suggested = Vec::<Tags>::new();
    for level in 1..=HIGHEST_LEVEL {
        let to_beat = suggested.last().map_or(0.0, |last| last.correlation) + WORTHWHILE;
        let rated = candidates(effects, rules, level)
            .filter_map(|tags| Some(Tags { tags, correlation: correlation(tags, effects)? }));
        // Of tags that differ only by rounding the first, which are the smallest, stand.
        let best =
            rated.reduce(|best, next| if next.correlation > best.correlation + 1e-9 { next } else { best });
        suggested.extend(best.filter(|best| best.correlation > to_beat));
    }
    suggested
}

/// For each sum of squares, the balanced tags whose product with the effects is largest. The best are among them.
fn candidates(effects: &Effects, rules: &Rules, level: i32) -> impl Iterator<Item = [i32; 10]> {
    #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
    struct Sums {
        squares: i32,
        tags: i32,
    }
    let shoe = rules.full_shoe();
    let mut best = BTreeMap::from([(Sums { squares: 0, tags: 0 }, (0.0, [0; 10]))]);
    for card in Card::ALL {
        let (ranks, effect) =
            (i32::from(shoe.count(card) / shoe.count(Card::ACE)), effects.of_value(card).unwrap_or(0.0));
        let mut next = BTreeMap::<Sums, (f64, [i32; 10])>::new();
        for (sums, (product, mut tags)) in best {
            for tag in -level..=level {
                tags[card.index()] = tag;
                let sums = Sums { squares: sums.squares + ranks * tag * tag, tags: sums.tags + ranks * tag };
                let product = product + f64::from(ranks * tag) * effect;
                if next.get(&sums).is_none_or(|known| product > known.0 + NO_SCATTER) {
                    next.insert(sums, (product, tags));
                }
            }
        }
        best = next;
    }
    best.into_iter().filter(|(sums, _)| sums.tags == 0).map(|(_, (_, tags))| tags)
}

fn correlation(tags: [i32; 10], effects: &Effects) -> Option<f64> {
    let cards =
        effects.faces.iter().map(|own| (own.share, [f64::from(tags[own.face.card().index()]), own.effect]));
    let mean =
        |of: &dyn Fn([f64; 2]) -> f64| cards.clone().map(|(share, pair)| share * of(pair)).sum::<f64>();
    let means = [0, 1].map(|side| mean(&|pair| pair[side]));
    let covariance = |a: usize, b: usize| mean(&|pair| (pair[a] - means[a]) * (pair[b] - means[b]));
    let [tags_sd, effects_sd] = [0, 1].map(|side| covariance(side, side).sqrt());
    (tags_sd.min(effects_sd) > NO_SCATTER).then(|| (covariance(0, 1) / tags_sd / effects_sd).min(1.0))
}
