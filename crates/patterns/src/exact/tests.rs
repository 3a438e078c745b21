//! The counts, against dealing every hand of a small deck card by card.

use proptest::prelude::*;

use std::cmp::Ordering;

use super::*;

/// The roles of each group: three single roles, two overlaps, and cards with none.
fn roles() -> Vec<Vec<usize>> {
    vec![vec![0], vec![1], vec![2], vec![0, 1], vec![0, 1, 2], vec![3]]
}

/// A card's group, and whether it is in the opening hand.
type Held = (usize, bool);

fn subsets(cards: &[usize], size: usize) -> Vec<(Vec<usize>, Vec<usize>)> {
    let part = |mask: u32, inside| {
        (0..cards.len()).filter(|at| (mask >> at & 1 == 1) == inside).map(|at| cards[at]).collect()
    };
    let masks = (0..1u32 << cards.len()).filter(|mask| mask.count_ones() as usize == size);
    masks.map(|mask| (part(mask, true), part(mask, false))).collect()
}

fn cards(sizes: &[usize]) -> Vec<usize> {
    sizes.iter().enumerate().flat_map(|(group, &size)| std::iter::repeat_n(group, size)).collect()
}

fn held(hand: &[usize], later: &[usize]) -> Vec<Held> {
    hand.iter().map(|&group| (group, true)).chain(later.iter().map(|&group| (group, false))).collect()
}

/// Evaluates a condition as written, given the roles in which each card serves.
fn plainly(condition: &Condition, cards: &[(Vec<usize>, bool)]) -> bool {
    let count = |term: &Term| {
        cards
            .iter()
            .filter(|(roles, opening)| roles.contains(&term.role) && (*opening || term.time == Time::End))
            .count()
    };
    let value = |sum: &Sum| sum.constant + sum.terms.iter().map(count).sum::<usize>() as i64;
    match condition {
        Condition::Not(inner) => !plainly(inner, cards),
        Condition::All(parts) => parts.iter().all(|part| plainly(part, cards)),
        Condition::Any(parts) => parts.iter().any(|part| plainly(part, cards)),
        Condition::Compare(left, relation, right) => match (value(left).cmp(&value(right)), relation) {
            (Ordering::Less, Relation::Below | Relation::AtMost | Relation::Unequal) => true,
            (Ordering::Equal, Relation::Equal | Relation::AtMost | Relation::AtLeast) => true,
            (order, Relation::Above | Relation::AtLeast | Relation::Unequal) => order.is_gt(),
            _ => false,
        },
    }
}

fn shared(condition: &Condition, cards: &[Held]) -> bool {
    plainly(
        condition,
        &cards.iter().map(|&(group, opening)| (roles()[group].clone(), opening)).collect::<Vec<_>>(),
    )
}

fn separate(condition: &Condition, cards: &[Held], served: &[(Vec<usize>, bool)]) -> bool {
    let Some((&(group, opening), rest)) = cards.split_first() else { return plainly(condition, served) };
    roles()[group].iter().any(|&role| separate(condition, rest, &[served, &[(vec![role], opening)]].concat()))
}

fn by_dealing(sizes: &[usize], deal: Deal, holds: impl Fn(&[Held]) -> bool) -> BigUint {
    let good = |(hand, rest): (Vec<usize>, Vec<usize>)| {
        subsets(&rest, deal.draws).iter().filter(|(later, _)| holds(&held(&hand, later))).count()
    };
    subsets(&cards(sizes), deal.hand).into_iter().map(good).sum::<usize>().into()
}

fn matcher(condition: &Condition, reading: Reading) -> Matcher {
    let group = |(name, roles)| GroupTraits { roles, name, is_playable: false };
    let groups: Vec<GroupTraits> = roles().into_iter().enumerate().map(group).collect();
    Matcher::new(condition, &groups, Deal::of_hand(1), reading, &mut StepLimit::for_conditions()).unwrap()
}

fn counter(condition: &Condition, reading: Reading, deal: Deal) -> Diagram {
    Diagram::new(&matcher(condition, reading), deal, &[12; 6], 12, &mut StepLimit::for_conditions()).unwrap()
}

fn count(odds: &Odds) -> BigUint {
    odds.counts().unwrap()[0].clone()
}

fn sum(terms: std::ops::Range<usize>, constant: std::ops::Range<i64>) -> impl Strategy<Value = Sum> {
    let term = (0..4usize, prop::sample::select(vec![Time::Opening, Time::End]))
        .prop_map(|(role, time)| Term { role, time, distinct: false });
    (prop::collection::vec(term, terms), constant).prop_map(|(terms, constant)| Sum { terms, constant })
}

fn joined(leaf: impl Strategy<Value = Condition> + 'static) -> impl Strategy<Value = Condition> {
    leaf.prop_recursive(2, 8, 3, |inner| {
        let parts = || prop::collection::vec(inner.clone(), 2..4);
        prop_oneof![parts().prop_map(Condition::All), parts().prop_map(Condition::Any)]
    })
}

fn conditions() -> impl Strategy<Value = Condition> {
    use Relation::*;
    let relation = prop::sample::select(vec![Equal, Unequal, Below, AtMost, Above, AtLeast]);
    let compare =
        (sum(0..3, 0..2), relation, sum(0..2, 0..3)).prop_map(|(a, is, b)| Condition::Compare(a, is, b));
    joined((joined(compare), any::<bool>()).prop_map(|(part, not)| if not { part.negated() } else { part }))
}

fn needs() -> impl Strategy<Value = Condition> {
    joined((sum(1..3, 0..1), sum(0..1, 1..3)).prop_map(|(a, b)| Condition::Compare(a, Relation::AtLeast, b)))
}

fn decks() -> impl Strategy<Value = (Vec<usize>, Deal)> {
    let sizes = prop::collection::vec(0..3usize, 6)
        .prop_filter("fits", |sizes| (5..=8).contains(&sizes.iter().sum::<usize>()));
    (sizes, (1..4usize, 0..3usize).prop_map(|(hand, draws)| Deal { hand, draws, going: None }))
}

proptest! {
    #![proptest_config(crate::seeded_cases(300))]

    #[test]
    fn shared_roles_count_as_dealing_does((sizes, deal) in decks(), condition in conditions()) {
        let odds = counter(&condition, Reading::Shared, deal).odds(&sizes);
        prop_assert_eq!(count(&odds), by_dealing(&sizes, deal, |cards| shared(&condition, cards)));
        prop_assert_eq!(odds.counts().unwrap()[1].clone(), by_dealing(&sizes, deal, |_| true));
    }

    #[test]
    fn separate_roles_count_as_trying_every_choice_of_roles_does((sizes, deal) in decks(), met in needs(), denied in needs()) {
        let condition = Condition::All(vec![met.clone(), denied.clone().negated()]);
        let count = |condition| count(&counter(condition, Reading::Separate, deal).odds(&sizes));
        prop_assert_eq!(count(&met), by_dealing(&sizes, deal, |cards| separate(&met, cards, &[])));
        let holds = |cards: &[Held]| separate(&met, cards, &[]) && !separate(&denied, cards, &[]);
        prop_assert_eq!(count(&condition), by_dealing(&sizes, deal, holds));
    }

    #[test]
    fn merging_partial_deals_loses_nothing((sizes, deal) in decks(), condition in conditions()) {
        let matcher = matcher(&condition, Reading::Separate);
        let pattern = |cards: &[Held], opening: bool| (0..6).map(|group| cards.iter().filter(|&&(own, is_opening)| own == group && (is_opening || !opening)).count()).collect::<Vec<_>>();
        let holds = |cards: &[Held]| matcher.holds(&[pattern(cards, true), pattern(cards, false)]).unwrap();
        let odds = counter(&condition, Reading::Separate, deal).odds(&sizes);
        prop_assert_eq!(count(&odds), by_dealing(&sizes, deal, holds));
    }

    #[test]
    fn mulligans_count_as_playing_them_out_does(
        (sizes, deal) in decks(), keep in needs(), condition in conditions(), times in 0..3usize, free in prop::option::of(0..2usize),
    ) {
        let mulligans = Mulligans { rule: free.map_or(MulliganRule::Redraw, |_| MulliganRule::London), hand: deal.hand, keep: vec![matcher(&keep, Reading::Shared)], times: Some(times), free: free.unwrap_or(0) };
        let goal = matcher(&condition, Reading::Shared);
        let hands = subsets(&cards(&sizes), deal.hand);
        let mut chance = 0.0;
        for taken in (0..=times).rev() {
            let size = deal.hand.saturating_sub(free.map_or(0, |free| taken.saturating_sub(free)));
            let value = |(hand, rest): &(Vec<usize>, Vec<usize>)| {
                if taken < times && !shared(&keep, &held(hand, &[])) {
                    return chance;
                }
                let draws = subsets(rest, deal.draws);
                let good = |kept: &[usize]| draws.iter().filter(|(later, _)| shared(&condition, &held(kept, later))).count();
                subsets(hand, size).iter().map(|(kept, _)| good(kept)).max().unwrap() as f64 / draws.len() as f64
            };
            chance = hands.iter().map(value).sum::<f64>() / hands.len() as f64;
        }
        let odds = odds_after_mulligans(&mulligans, deal, &goal, &goal, &sizes).unwrap();
        prop_assert!((odds.probability() - chance).abs() < 1e-12);
        prop_assert!((mulligans.keeping(&sizes).unwrap().after.iter().sum::<f64>() - 1.0).abs() < 1e-12);
    }

    #[test]
    fn the_best_split_is_the_best_of_all((sizes, deal) in decks(), condition in needs()) {
        let counter = counter(&condition, Reading::Shared, deal);
        let bounds = Bounds { least: vec![1, 0, 0, 0, 0, 1], most: vec![2, 2, 2, 1, 0, 8] };
        let deck: usize = sizes.iter().sum();
        let splits = (0..36usize).map(|code| vec![1 + code % 2, code / 2 % 3, code / 6 % 3, code / 18, 0]);
        let splits = splits.filter(|split| split.iter().sum::<usize>() < deck);
        let splits = splits.map(|split| [&split[..], &[deck - split.iter().sum::<usize>()]].concat());
        let mut counts: Vec<BigUint> = splits.map(|split| count(&counter.odds(&split))).collect();
        counts.sort_by(|a, b| b.cmp(a));
        prop_assert_eq!(bounds.splits(deck), counts.len() as u64);
        let best = best_splits(|split| Ok(counter.odds(split)), 2, &bounds, &sizes, 3).unwrap();
        prop_assert!(best.iter().map(|(_, odds)| count(odds)).eq(counts.into_iter().take(3)));
    }

    #[test]
    fn the_likeliest_patterns_head_the_full_list(sizes in prop::collection::vec(1..9usize, 5..7), most in 1..30usize) {
        let deal = Deal { hand: 4, draws: 1, going: None };
        let all = likeliest_patterns(&sizes, deal, 1000).unwrap();
        prop_assert_eq!(count_patterns(&sizes, 5), all.len().into());
        prop_assert_eq!(all.iter().map(|(_, deals)| deals).sum::<BigUint>(), deal.total(sizes.iter().sum()));
        let few = likeliest_patterns(&sizes, deal, most).unwrap();
        prop_assert!(few.iter().map(|(_, deals)| deals).eq(all.iter().take(most).map(|(_, deals)| deals)));
        prop_assert!(few.iter().all(|pattern| all.contains(pattern)));
    }
}

#[test]
fn five_groups_make_126_patterns_in_five_cards_and_210_in_six() {
    assert_eq!(count_patterns(&[8; 5], 5), 126u8.into());
    assert_eq!(count_patterns(&[8; 5], 6), 210u8.into());
    assert!(PatternWalk::new(&[1, 2], 4).advance().is_none());
}

#[test]
fn counts_past_128_bits_are_exact() {
    let (role, none) = (
        Sum { terms: vec![Term { role: 0, time: Time::Opening, distinct: false }], constant: 0 },
        Sum::default(),
    );
    let matcher = matcher(&Condition::Compare(role, Relation::Above, none), Reading::Shared);
    let (sizes, deal) = ([10, 0, 0, 0, 0, 290], Deal { hand: 60, draws: 20, going: None });
    let counter = Diagram::new(&matcher, deal, &sizes, 300, &mut StepLimit::for_conditions()).unwrap();
    assert_eq!(count(&counter.odds(&sizes)), (choose(300, 60) - choose(290, 60)) * choose(240, 20));
}
