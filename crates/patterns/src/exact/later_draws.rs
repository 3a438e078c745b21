//! Counting a condition's cases after mulligans: each hand that is kept, and the draws that follow it.

use std::collections::{BTreeSet, HashMap};

use super::deal::ways_to_deal;
use super::diagram::binomials;
use super::{
    Attempt, Deal, Matcher, Mulligans, Odds, PatternWalk, Standing, Tracker, best_cards_to_hold, choose,
    merged, rough_choices, rough_count,
};
use cutcard_input::Result;
use cutcard_stats::combinatorics::BigUint;

/// Bounds the memory for counts that are remembered.
const MOST_REMEMBERED: usize = 200_000;

/// Counts the later draws that meet a condition. There must be fewer than 10^30 ways to make them.
pub struct LaterDraws<'a> {
    matcher: &'a Matcher,
    tracker: Tracker<'a>,
    stages: Vec<usize>,
    /// By the standing, and each class's cards in the deck.
    known: HashMap<(Standing, Vec<usize>), u128>,
}

impl<'a> LaterDraws<'a> {
    pub fn new(matcher: &'a Matcher, deal: Deal) -> Result<Self> {
        Ok(Self {
            matcher,
            tracker: Tracker::new(matcher, deal)?,
            stages: deal.stages(),
            known: HashMap::new(),
        })
    }

    /// The good draws, given each group's cards that are `held` and those `left` to draw from.
    pub fn good(&mut self, held: &[usize], left: &[usize]) -> Result<u128> {
        let (mut standing, mut deck) = (self.tracker.start, vec![0; self.matcher.classes.len()]);
        for (group, &class) in self.matcher.class_of.iter().enumerate() {
            standing = self.tracker.add(standing, class, held[group])?;
            deck[class] += left[group];
        }
        self.good_after(0, standing, deck)
    }

    /// The good draws of the stages that follow `stage`.
    fn good_after(&mut self, stage: usize, standing: Standing, mut deck: Vec<usize>) -> Result<u128> {
        let (standing, to_come) = (self.tracker.end_stage(standing)?, &self.stages[stage + 1..]);
        if let Some(is_met) = standing.verdict() {
            let mut cards: usize = deck.iter().sum();
            let all = to_come.iter().map(|&drawn| {
                cards -= drawn;
                ways_to_draw(cards + drawn, drawn)
            });
            return Ok(if is_met { all.product() } else { 0 });
        }
        let (drawn, idle) = (to_come[0], self.matcher.idle_class());
        for class in (0..idle).filter(|&class| !self.tracker.matters(standing, class)) {
            deck[idle] += std::mem::take(&mut deck[class]);
        }
        let key = (standing, deck);
        if let Some(&good) = self.known.get(&key) {
            return Ok(good);
        }
        let (mut draws, mut good) = (PatternWalk::new(&key.1, drawn), 0);
        while let Some(draw) = draws.advance() {
            let (mut next, mut left, mut ways) = (standing, key.1.clone(), 1);
            for (class, &cards) in draw.iter().enumerate().filter(|(_, cards)| **cards > 0) {
                next = self.tracker.add(next, class, cards)?;
                ways *= ways_to_draw(left[class], cards);
                left[class] -= cards;
            }
            good += ways * self.good_after(stage + 1, next, left)?;
        }
        if self.known.len() >= MOST_REMEMBERED {
            self.known.clear();
        }
        Ok(*self.known.entry(key).or_insert(good))
    }
}

fn ways_to_draw(cards: usize, drawn: usize) -> u128 {
    binomials(1, cards).nth(drawn).unwrap_or(0)
}

/// With a limit on mulligans, the cases are every run of hands that might be dealt, needed or not, and
/// the later draws. With none, they are the deals whose hand is kept.
pub fn odds_after_mulligans(
    mulligans: &Mulligans,
    deal: Deal,
    goal: &Matcher,
    scored: &Matcher,
    sizes: &[usize],
) -> Result<Odds> {
    let (deck, sizes) = (sizes.iter().sum::<usize>(), groups_that_differ(mulligans, goal, scored, sizes));
    let (mut for_goal, mut for_score) = (LaterDraws::new(goal, deal)?, LaterDraws::new(scored, deal)?);
    // A smaller hand leaves more cards to draw from, so each size of hand has later draws of its own.
    let all_draws = |dealt: usize| ways_to_deal(deck - dealt, &deal.stages()[1..]);
    let hand_sizes: BTreeSet<usize> = mulligans.attempts().map(|attempt| attempt.dealt).collect();
    let draws: BigUint = hand_sizes.into_iter().map(all_draws).product();
    let (mut count, mut total, mut reaching) = (BigUint::ZERO, draws.clone(), BigUint::from(1u8));
    for attempt in mulligans.attempts() {
        let (hands, mut good) = (choose(deck, attempt.dealt), BigUint::ZERO);
        let kept = mulligans.each_kept(&sizes, attempt, |hand, ways| {
            let left: Vec<usize> = sizes.iter().zip(hand).map(|(size, dealt)| size - dealt).collect();
            let rate = |held: &[usize]| for_goal.good(held, &left);
            let held = best_cards_to_hold(hand, attempt.held, &goal.class_of, rate, u128::gt)?;
            good += ways * for_score.good(&held, &left)?;
            Ok(())
        })?;
        count = count * &hands + &reaching * good * (&draws / all_draws(attempt.dealt));
        reaching *= &hands - &kept;
        total *= if mulligans.times.is_some() { &hands } else { &kept };
    }
    Ok(Odds::Counted { count, total })
}

/// The steps that [`odds_after_mulligans`] takes, at most.
pub fn cost_after_mulligans(
    mulligans: &Mulligans,
    deal: Deal,
    goal: &Matcher,
    scored: &Matcher,
    sizes: &[usize],
) -> u64 {
    let of_draws = |matcher: &Matcher| {
        let patterns = rough_count(&merged(sizes, None, &[&matcher.class_of]), deal.draws);
        patterns as f64 * (deal.turns() as u64 * matcher.cost()) as f64
    };
    let (by_goal, sizes) =
        (merged(sizes, None, &[&goal.class_of]), groups_that_differ(mulligans, goal, scored, sizes));
    let of_attempt = |Attempt { dealt, held, .. }| {
        let choices = if held < dealt { rough_choices(&by_goal, dealt, dealt - held) } else { 0 };
        rough_count(&sizes, dealt) as f64 * (of_draws(scored) + choices as f64 * of_draws(goal))
    };
    mulligans.cost(&sizes).saturating_add(mulligans.attempts().map(of_attempt).sum::<f64>() as u64)
}

fn groups_that_differ(
    mulligans: &Mulligans,
    goal: &Matcher,
    scored: &Matcher,
    sizes: &[usize],
) -> Vec<usize> {
    let held_by = mulligans.has_choices().then_some(&goal.class_of[..]);
    merged(sizes, held_by, &[mulligans.classes(), vec![&scored.class_of]].concat())
}
